#include "windows/cross.hpp"

namespace gameship::test {

TEST_CASE("Gameship builds for Windows and starts under Wine") {
  SKIP_WITHOUT_WINDOWS_BUILD();
  const fs::path build = binary_dir() / "windows";
  Words configure = cross_options();
  configure.insert(configure.end(), {"-S", to_text(source_dir()), "-B", to_text(build), "-DGAMESHIP_BUILD_TESTS=ON",
                                     "-DZLIB_USE_STATIC_LIBS=ON", "-DCMAKE_EXE_LINKER_FLAGS=-static -s"});
  require_cmake(configure);
  require_cmake({"--build", to_text(build), "--target", "gameship", "puppet", "windows_tests", "pack_tests",
                 "paths_tests", "vfs_tests", "resources_tests"});
  fs::copy(windows_dependencies() / "prefix/bin", build / "bin",
           fs::copy_options::update_existing | fs::copy_options::recursive);

  const Finished version = run_under_wine(windows_program("gameship"), {"--version"}, build);
  INFO(version.errors);
  CHECK(version.output == Sandbox().gameship({"--version"}).output);

  // To Wine, this folder is \\gameship\share.
  create_folders(wine_prefix() / "dosdevices/unc/gameship/share").value();
}

}  // namespace gameship::test
