#include "web/emscripten.hpp"

namespace gameship::test {

std::string must_run(const Sandbox& box, const Words& words) {
  // The flags of this build are not for Emscripten.
  const Finished finished =
      box.run(words, {{"CFLAGS", std::nullopt}, {"CXXFLAGS", std::nullopt}, {"LDFLAGS", std::nullopt}});
  INFO(finished.output << finished.errors);
  REQUIRE(finished.ok());
  return finished.output + finished.errors;
}

void configure_for_web(const Sandbox& box, const fs::path& source, const Words& options) {
  const fs::path prefix = to_path(INSTALLED_PREFIX);
  if (!is_folder(prefix)) FAIL("Gameship is not installed for the tests; run them through ctest");
  Words words = {"emcmake", "cmake", "-S", to_text(source), "-B", "build", "-G", "Ninja", "-Werror=dev",
                 "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_C_FLAGS_RELEASE=-O0", "-DCMAKE_CXX_FLAGS_RELEASE=-O0",
                 // A link at -O0 would first build debug copies of the system libraries.
                 "-DCMAKE_EXE_LINKER_FLAGS_RELEASE=-O1", "-DCMAKE_FIND_ROOT_PATH=" + to_text(prefix)};
  words.insert(words.end(), options.begin(), options.end());
  must_run(box, words);
}

std::string build_for_web(const Sandbox& box, const std::string& target) {
  return must_run(box, {"cmake", "--build", "build", "--target", target});
}

fs::path web_puppet() {
  static const Sandbox box(
      {{"src/Assets/level.txt", "one"}, {"src/Assets/ship.png", "pixels"}, {"src/CMakeLists.txt", R"(
cmake_minimum_required(VERSION 3.25)
project(Puppet VERSION 1.0 LANGUAGES C CXX)
find_package(Gameship REQUIRED)
add_executable(Puppet puppet.c)
gameship_add_game(Puppet ASSETS Assets))"}});
  constexpr std::string_view zip = "build/Puppet-1.0-web.zip";
  if (!box.has(zip)) {
    box.write("src/puppet.c", read_file(source_dir() / "tests/web/puppet/puppet.c").value());
    configure_for_web(box, "src", {"-DCMAKE_EXE_LINKER_FLAGS_RELEASE=-O3"});
    build_for_web(box);
  }
  return box / zip;
}

}  // namespace gameship::test
