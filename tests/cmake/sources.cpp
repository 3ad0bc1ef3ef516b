#include "cmake/sources.hpp"

#include <fmt/format.h>

namespace gameship::test {

void copy_gameship(const Sandbox& sandbox, const std::string& folder) {
  create_folders(sandbox / folder).value();
  for (const char* part :
       {"CMakeLists.txt", "CMakePresets.json", "LICENSE", "vcpkg.json", "cmake", "packager", "templates"}) {
    fs::copy(source_dir() / part, sandbox / folder / part, fs::copy_options::recursive);
  }
}

Variables mirror_pinned_libraries(const Sandbox& sandbox, const std::string& build_tree) {
  const fs::path sources = to_path(os::environment("GAMESHIP_TEST_SOURCES"));
  const std::string table = read_file(source_dir() / "cmake/dependencies/Libraries.cmake").value();
  for (const auto& [name, content] : tree_of(sources / "downloads")) {
    const std::string file =
        fmt::format("{}/_deps/gameship_{}-tmp/{}", build_tree, to_text(to_path(name).stem()), name);
    sandbox.write(file, content);
    // With any other hash, CMake would go to the network.
    INFO(name);
    REQUIRE(table.find("SHA256 " + require_success(sandbox.run({"sha256sum", file})).substr(0, 64)) !=
            std::string::npos);
  }
  std::string settings;
  for (const fs::directory_entry& folder : fs::directory_iterator(sources / "unpacked")) {
    settings += fmt::format("set(FETCHCONTENT_SOURCE_DIR_GAMESHIP_{} [==[{}]==] CACHE PATH \"\")\n",
                            to_text(folder.path().filename()), to_text(folder.path()));
  }
  sandbox.write("sources.cmake", settings);
  return {{"CMAKE_TOOLCHAIN_FILE", to_text(sandbox / "sources.cmake")}};
}

std::string given_packager() { return "-DGAMESHIP_EXECUTABLE=" + to_text(gameship_executable()); }

std::string vendored() { return fmt::format("add_subdirectory([==[{}]==] gameship)\n", to_text(source_dir())); }

std::string fetched(const Sandbox& sandbox) {
  copy_gameship(sandbox, "repository");
  for (const Words& command : {Words{"init", "-q"}, {"add", "-Af"}, {"commit", "-qm", "All"}, {"tag", "v0.2.0"}}) {
    Words words{"git", "-C", "repository", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"};
    words.insert(words.end(), command.begin(), command.end());
    require_success(sandbox.run(words, {{"GIT_CONFIG_GLOBAL", "/dev/null"}}));
  }
  return fmt::format(
      "include(FetchContent)\nFetchContent_Declare(Gameship GIT_REPOSITORY \"file://{}\" GIT_TAG v0.2.0)\n"
      "FetchContent_MakeAvailable(Gameship)\n",
      to_text(sandbox / "repository"));
}

void check_packages_and_plays(const Consumer& project) {
  require_success(project.build("package"));
  project.unpack("build/" + zip_name());
  CHECK(project.play("unpacked/Game/Game") == "[game][-]");
}

Words with_no_libraries(const Sandbox& sandbox, Words options) {
  options.insert(options.end(),
                 {"-DCMAKE_FIND_ROOT_PATH=" + to_text(sandbox / "nothing"), "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY",
                  "-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY", "-DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY"});
  return options;
}

void prepare_cross_build(Consumer& project, const std::string& gameship) {
  project.rewrite(plain_game, gameship);
  project.write("src/Assets/ship.png", "pixels");
  project.environment["CXX"] = mingw_compiler;
  project.environment["CXXFLAGS"] = "";
  project.environment["CMAKE_TOOLCHAIN_FILE"] = to_text(source_dir() / "cmake/dev/mingw-w64.cmake");
}

}  // namespace gameship::test
