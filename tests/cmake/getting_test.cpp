#include <fmt/format.h>

#include "cmake/sources.hpp"

namespace gameship::test {
namespace {

constexpr std::string_view plain_game = R"(
add_executable(Game main.cpp)
gameship_add_game(Game ASSETS Assets)
)";

std::string given_packager() { return "-DGAMESHIP_EXECUTABLE=" + to_text(gameship_executable()); }

std::string vendored() { return fmt::format("add_subdirectory([==[{}]==] gameship)\n", to_text(source_dir())); }

std::string fetched(const Sandbox& sandbox) {
  copy_gameship(sandbox, "repository");
  commit_and_tag(sandbox, "repository", "v0.1.0");
  return fmt::format("include(FetchContent)\nFetchContent_Declare(Gameship GIT_REPOSITORY \"file://{}\" GIT_TAG v0.1.0)\n"
                     "FetchContent_MakeAvailable(Gameship)\n", to_text(sandbox / "repository"));
}

void check_packages_and_plays(const Consumer& project) {
  require_success(project.build("package"));
  project.unpack("build/" + zip_name());
  CHECK(project.play("unpacked/Game/Game") == "[game][-]");
}

/// Looks for headers, libraries and packages in an empty folder only.
Words with_no_libraries(const Sandbox& sandbox, Words options) {
  options.insert(options.end(), {"-DCMAKE_FIND_ROOT_PATH=" + to_text(sandbox / "nothing"), "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY",
                                 "-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY", "-DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY"});
  return options;
}

}  // namespace

TEST_CASE("FetchContent builds only what the game uses, and adds nothing to its flags, tests or install tree") {
  const Consumer project("");
  project.rewrite(plain_game, "enable_testing()\nadd_compile_options(-fno-exceptions -Wpadded -Wno-system-headers)\n" +
                                   fetched(project));
  require_success(project.configure({given_packager(), "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"}));
  check_packages_and_plays(project);

  Words built;
  for (const std::string& file : names_in(tree_of(project / "build/_deps/gameship-build"))) {
    if (file.ends_with(".a") || name_of(file) == "gameship") built.emplace_back(name_of(file));
  }
  CHECK(built == Words{"libgameship_common.a", "libgameship_paths.a"});
  for (const nlohmann::json& entry : nlohmann::json::parse(project.read("build/compile_commands.json"))) {
    if (!entry.at("file").get<std::string>().ends_with("src/main.cpp")) continue;
    const std::string command = entry.at("command");
    for (const char* ours : {"++20", "-Wall", " -w ", "-fexceptions", "-fPI", "/packager "}) {
      INFO(command);
      CHECK(command.find(ours) == std::string::npos);
    }
  }
  require_success(project.install("prefix"));
  CHECK(tree_of(project / "prefix").size() == tree_of(project / "unpacked").size());
  check_says(said(project.run({to_text(to_path(project.cmake).replace_filename("ctest")), "--test-dir", "build", "-N"})),
             "Total Tests: 0");
}

TEST_CASE("find_package checks the version and the components, and its libraries link") {
  const Consumer project("", "find_package(Gameship 0.1 REQUIRED COMPONENTS resources vfs_archive)\n");
  require_success(project.configure());
  project.rewrite("", "find_package(Gameship 0.2 REQUIRED)\n");
  check_refused(project.configure(), "compatible with requested version \"0.2\"");
  project.rewrite("", "find_package(Gameship REQUIRED COMPONENTS sound)\n");
  check_refused(project.configure(), "Gameship has no component 'sound'");

  // Found in one directory, used in another, and with no target left that could meet the game's own.
  project.write("src/deps/CMakeLists.txt", "find_package(Gameship REQUIRED COMPONENTS vfs OPTIONAL_COMPONENTS sound)\n"
                                           "add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)\n");
  project.write("src/main.cpp", R"(#include <cstdio>
#include <gameship/paths.hpp>
#include <gameship/vfs.hpp>
int main() {
  gameship::Vfs vfs;
  if (vfs.mount("/assets", gameship::project_assets_dir())) std::printf("%zu", vfs.read("/assets/a.txt")->size());
})");
  project.rewrite(std::string(plain_game) + "target_link_libraries(Game PRIVATE gameship::vfs)", "add_subdirectory(deps)\n");
  require_success(project.configure());
  require_success(project.build());
  CHECK(project.play("build/Game") == "4");
  CHECK_FALSE(project.has("build/_gameship/runtime/source"));
  CHECK(is_file(installed_prefix() / "share/gameship/templates/starter-game/CMakeLists.txt"));
}

TEST_CASE("a missing library is named with the package to install") {
  const Consumer project(plain_game, "set(GAMESHIP_COMPONENTS vfs)\n" + vendored());
  const Finished refused = project.configure(with_no_libraries(project, {"-DGAMESHIP_FETCH=NONE"}));
  for (const char* package : {"nlohmann-json3-dev", "libdeflate-dev", "zlib1g-dev"}) check_refused(refused, package);
  CHECK(said(refused).find("libarchive") == std::string::npos);

  // The game's own copy serves, and a part that was not asked for says what it lacks only when it is linked.
  project.rewrite(std::string(plain_game) + "target_link_libraries(Game PRIVATE gameship::vfs)",
                  "add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)\n" + vendored());
  require_success(project.configure());
  check_refused(project.build("gameship_missing_deflate"), "Install libdeflate-dev");
}

TEST_CASE("each way of getting Gameship serves a C++17 game, with each compiler and CMake") {
  SKIP_UNLESS(runs_slow_tests(), "needs GAMESHIP_FULL_TESTS");
  const std::string cmake_4 = os::environment("GAMESHIP_TEST_CMAKE");
  SKIP_UNLESS(find_program("g++") && find_program("clang++") && !cmake_4.empty(),
              "needs g++, clang++, and a CMake 4 in GAMESHIP_TEST_CMAKE");
  const std::string way = GENERATE("find_package", "add_subdirectory", "FetchContent");
  const std::string compiler = GENERATE("g++", "clang++");
  const bool is_cmake_4 = GENERATE(false, true);
  CAPTURE(way, compiler, is_cmake_4);

  Consumer project("");
  if (is_cmake_4) project.cmake = cmake_4;
  project.environment["CXX"] = compiler;
  project.environment["CXXFLAGS"] = "-Wall -Wextra -Wpedantic -Werror";
  project.rewrite(plain_game, way == "find_package"       ? "find_package(Gameship REQUIRED)\n"
                               : way == "add_subdirectory" ? vendored()
                                                           : fetched(project));
  require_success(project.configure({given_packager()}));
  check_packages_and_plays(project);
}

TEST_CASE("the packager is built from source for the first release, and not before") {
  SKIP_UNLESS(runs_slow_tests(), "needs GAMESHIP_FULL_TESTS");
  const Consumer project(plain_game, vendored());
  require_success(project.configure({"-DGAMESHIP_PACKAGER_OPTIONS=-DCMAKE_CXX_FLAGS_RELEASE=-O0"}));
  require_success(project.build());
  CHECK_FALSE(project.has("build/_gameship/packager/build"));
  check_packages_and_plays(project);
  CHECK(require_success(project.build("Game_verify")).find("Building") == std::string::npos);
}

TEST_CASE("a game's missing libraries are fetched, and stay out of its install tree and its cache") {
  SKIP_UNLESS(runs_slow_tests() && !os::environment("GAMESHIP_TEST_SOURCES").empty(),
              "needs GAMESHIP_FULL_TESTS and GAMESHIP_TEST_SOURCES");
  Consumer project(std::string(plain_game) + "target_link_libraries(Game PRIVATE gameship::vfs_archive)",
                   "set(GAMESHIP_COMPONENTS vfs_archive)\n" + vendored());
  if (const std::string cmake_4 = os::environment("GAMESHIP_TEST_CMAKE"); !cmake_4.empty()) project.cmake = cmake_4;
  project.environment.merge(mirror_pinned_libraries(project));
  check_says(require_success(project.configure(with_no_libraries(project, {given_packager(), "-DCMAKE_BUILD_TYPE=Shipping"}))),
             "fetching libarchive");
  check_says(project.read("build/CMakeCache.txt"), "CMAKE_BUILD_TYPE:STRING=Shipping");
  check_packages_and_plays(project);
  require_success(project.install("prefix"));
  CHECK(tree_of(project / "prefix").size() == tree_of(project / "unpacked").size());
}

}  // namespace gameship::test
