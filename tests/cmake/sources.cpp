#include "cmake/sources.hpp"

#include <fmt/format.h>

#include <sstream>

namespace gameship::test {

void copy_gameship(const Sandbox& sandbox, const std::string& folder) {
  create_folders(sandbox / folder).value();
  for (const char* part :
       {"CMakeLists.txt", "CMakePresets.json", "LICENSE", "vcpkg.json", "cmake", "packager", "templates"}) {
    fs::copy(source_dir() / part, sandbox / folder / part, fs::copy_options::recursive);
  }
}

void commit_and_tag(const Sandbox& sandbox, const std::string& folder, const std::string& tag) {
  for (const Words& command : {Words{"init", "-q"}, {"add", "-Af"}, {"commit", "-qm", "All"}, {"tag", tag}}) {
    Words words{"git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"};
    words.insert(words.end(), command.begin(), command.end());
    require_success(sandbox.run(words, {{"GIT_CONFIG_GLOBAL", "/dev/null"}}));
  }
}

Variables mirror_pinned_libraries(const Sandbox& sandbox) {
  const fs::path sources = to_path(os::environment("GAMESHIP_TEST_SOURCES"));
  create_folders(sandbox / "mirror").value();
  std::istringstream table(read_file(source_dir() / "cmake/dependencies/Libraries.cmake").value());
  std::string config;
  for (std::string word, url, tag; table >> word;) {
    if (word != "GIT" || !(table >> url >> word >> tag)) continue;
    tag.pop_back();
    const std::string name = to_text(to_path(url).stem());
    fs::copy(sources / name, sandbox / "mirror" / name, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    commit_and_tag(sandbox, "mirror/" + name, tag);
    config += fmt::format("[url \"file://{}\"]\ninsteadOf = {}\n", to_text(sandbox / "mirror" / name), url);
  }
  sandbox.write("mirror/config", config);
  return {{"GIT_CONFIG_GLOBAL", to_text(sandbox / "mirror/config")}, {"GIT_ALLOW_PROTOCOL", "file"}};
}

std::string given_packager() { return "-DGAMESHIP_EXECUTABLE=" + to_text(gameship_executable()); }

std::string vendored() { return fmt::format("add_subdirectory([==[{}]==] gameship)\n", to_text(source_dir())); }

std::string fetched(const Sandbox& sandbox) {
  copy_gameship(sandbox, "repository");
  commit_and_tag(sandbox, "repository", "v0.1.0");
  return fmt::format(
      "include(FetchContent)\nFetchContent_Declare(Gameship GIT_REPOSITORY \"file://{}\" GIT_TAG v0.1.0)\n"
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
  project.rewrite(plain_game, "add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)\n" + gameship);
  project.write("src/Assets/ship.png", "pixels");
  project.environment["CXX"] = mingw_compiler;
  project.environment["CXXFLAGS"] = "";
  project.environment["CMAKE_TOOLCHAIN_FILE"] = to_text(source_dir() / "cmake/dev/mingw-w64.cmake");
}

}  // namespace gameship::test
