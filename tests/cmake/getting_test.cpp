#include "cmake/sources.hpp"

namespace gameship::test {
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
  CHECK(built == Words{"libgameship_assets.a", "libgameship_base.a", "libgameship_formats.a", "libgameship_paths.a"});
  for (const nlohmann::json& entry : nlohmann::json::parse(project.read("build/compile_commands.json"))) {
    if (!entry.at("file").get<std::string>().ends_with("src/main.cpp")) continue;
    const std::string command = entry.at("command");
    for (const char* ours : {"++20", "-Wall", " -w ", "-fexceptions", "-fPI", "/packager "}) {
      INFO(command);
      CHECK(command.find(ours) == std::string::npos);
    }
  }
  require_success(project.install("prefix"));
  CHECK(count_installed(project / "prefix") == tree_of(project / "unpacked").size());
  check_says(
      said(project.run({to_text(to_path(project.cmake).replace_filename("ctest")), "--test-dir", "build", "-N"})),
      "Total Tests: 0");
}

TEST_CASE("find_package checks the version and the components, and its libraries link") {
  // As the manual of 0.1.0 had it.
  const Consumer project("", "find_package(Gameship 0.1 REQUIRED COMPONENTS resources vfs_archive)\n");
  require_success(project.configure());
  project.rewrite("", "find_package(Gameship 0.2 REQUIRED)\n");
  require_success(project.configure());
  project.rewrite("", "find_package(Gameship 0.3 REQUIRED)\n");
  check_refused(project.configure(), "compatible with requested version \"0.3\"");
  project.rewrite("", "find_package(Gameship REQUIRED COMPONENTS sound)\n");
  check_refused(project.configure(), "Gameship has no component 'sound'");

  // Found in one directory, used in another, and with no target left that could meet the game's own.
  project.write("src/deps/CMakeLists.txt",
                "find_package(Gameship REQUIRED COMPONENTS vfs OPTIONAL_COMPONENTS sound)\n"
                "add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)\n");
  project.write("src/main.cpp", R"(#include <cstdio>
#include <gameship/paths.hpp>
#include <gameship/vfs.hpp>
int main() {
  gameship::Vfs vfs;
  if (vfs.mount("/assets", gameship::project_assets_dir())) std::printf("%zu", vfs.read("/assets/a.txt")->size());
})");
  project.rewrite(std::string(plain_game) + "target_link_libraries(Game PRIVATE gameship::vfs)",
                  "add_subdirectory(deps)\n");
  require_success(project.configure());
  require_success(project.build());
  CHECK(project.play("build/Game") == "4");
  CHECK_FALSE(project.has("build/_gameship/runtime/source"));
  CHECK(is_file(installed_prefix() / "share/gameship/templates/starter-game/CMakeLists.txt"));
}

TEST_CASE("the runtime's hashing compiles for a game that debugs at -Og") {
  const Sandbox box(Tree{{"hash.cpp", R"(#include "common/base/xxhash.hpp"
unsigned long long hash(const char* bytes, size_t size) { return XXH3_64bits(bytes, size); })"}});
  require_success(box.run({"c++", "-Og", "-c", "hash.cpp", "-I", to_text(source_dir() / "packager")}));
}

TEST_CASE("a game with another ABI in any of its configurations compiles the runtime") {
  Consumer project("");
  project.generator = "Ninja Multi-Config";
  require_success(project.configure());
  CHECK_FALSE(project.has("build/_gameship/runtime/source"));
  require_success(project.configure({"-DCMAKE_CXX_FLAGS_DEBUG=-D_GLIBCXX_DEBUG"}));
  CHECK(project.has("build/_gameship/runtime/source"));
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

TEST_CASE("installing over an earlier version leaves none of its sources") {
  const Sandbox sandbox(Tree{{"prefix/share/gameship/packager/runtime/paths/gone.cpp", "#error"}});
  require_success(sandbox.run({THIS_CMAKE, "--install", to_text(binary_dir()), "--prefix", "prefix"}));
  CHECK_FALSE(sandbox.has("prefix/share/gameship/packager/runtime/paths/gone.cpp"));
  CHECK(sandbox.has("prefix/share/gameship/packager/runtime/paths/paths.cpp"));
}

}  // namespace gameship::test
