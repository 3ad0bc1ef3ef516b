// What the CMake route adds to the packager, `gameship init`, and how long a newcomer waits for Gameship's own build.
#include "bench/bench.hpp"
#include "common/base/files.hpp"
#include "support/sandbox.hpp"
#include "tool/base/host/host.hpp"

namespace gameship::bench {
namespace {

/// CPack's own start costs the same for any game, so the target is a margin in seconds.
constexpr double cpack_margin_seconds = 0.15;
constexpr const char* commit_of_0_1_0 = "0ee2afbed4312bb7e5c492f6ce7b5b0334d1e162";

void time_package_target(Bench& bench, const std::string& data, const fs::path& assets) {
  const fs::path folder = bench.fresh_folder("package"), generated = folder / "build/_gameship/games/Game";
  const std::string packager = to_text(test::gameship_executable()), cmake = to_text(newest_cmake());
  write_file(folder / "main.cpp", "int main() {}\n").value();
  write_file(folder / "gameship.json", lenient_project).value();
  write_file(folder / "CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(Game VERSION 1.0 LANGUAGES CXX)
add_subdirectory("${GAMESHIP}" gameship)
add_executable(Game main.cpp)
gameship_add_game(Game ASSETS "${ROOT}" PROJECT_FILE gameship.json)
)")
      .value();
  run_or_throw({{cmake, "-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Unoptimised", "-DROOT=" + to_text(assets),
                 "-DGAMESHIP=" + to_text(test::source_dir()), "-DGAMESHIP_EXECUTABLE=" + packager},
                folder});
  run_or_throw({{cmake, "--build", "build"}, folder});

  const Command package{{cmake, "--build", "build", "--target", "package"}, folder};
  const Command pack{{packager, "pack", to_text(generated), "--no-stage", "--archive", "direct/", "--cache", "cache"},
                     folder};
  const auto compare = [&](const std::string& measure, const std::function<void()>& prepare) {
    const Timing direct = bench.time_process(pack, prepare), ours = bench.time_process(package, prepare);
    bench.add({.measure = measure,
               .data = data,
               .ours = ours,
               .peer = "gameship pack",
               .peer_seconds = direct.seconds,
               .ratio = ours.seconds / direct.seconds,
               .at_most = 1.1 + cpack_margin_seconds / direct.seconds});
  };
  compare("--target package, cold", [&] {
    // A pack reuses the previous zip even without a cache.
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / "build")) {
      if (entry.path().extension() == ".zip") os::remove(entry.path()).value();
    }
    clear_away(folder / "direct");
    clear_away(folder / "cache");
    clear_away(generated / "cache");
  });
  run_or_throw(pack);
  compare("--target package, nothing changed", {});
  clear_away(folder);
}

void time_init(Bench& bench, const std::string& data, const fs::path& assets) {
  const fs::path folder = bench.fresh_folder("init");
  const std::string packager = to_text(test::gameship_executable());
  fs::create_directory_symlink(assets, folder / "Assets");
  const Timing ours =
      bench.time_process({{packager, "init", "."}, folder}, [&] { os::remove(folder / "gameship.json").value(); });
  bench.add({.measure = "init, existing project", .data = data, .ours = ours});
}

/// Times a shell script in an empty folder, once for the last commit and once for 0.1.0, if the checkout has that.
/// The script finds Gameship in $REPOSITORY, at $COMMIT.
void time_first_build(Bench& bench, const std::string& measure, const std::string& data, const std::string& script) {
  const auto time_at = [&](const std::string& commit) {
    const fs::path folder = bench.fresh_folder("first-build");
    const Timing timing = bench.with_runs(1).time_process({{"sh", "-ec", script},
                                                           folder,
                                                           {{"REPOSITORY", to_text(test::source_dir())},
                                                            {"COMMIT", commit},
                                                            {"CMAKE_CXX_COMPILER_LAUNCHER", std::nullopt},
                                                            {"DISPLAY", std::nullopt},
                                                            {"WAYLAND_DISPLAY", std::nullopt}}});
    clear_away(folder);
    return timing;
  };
  const auto hash_of_commit = [](const std::string& name) {
    const std::string said =
        run_command({{"git", "rev-parse", "--verify", "--quiet", name + "^{commit}"}, test::source_dir()})->output;
    return said.substr(0, said.find('\n'));
  };
  const std::string last = hash_of_commit("HEAD"), earlier = hash_of_commit(commit_of_0_1_0);
  Row row{.measure = measure, .data = data};
  if (last.empty()) return host::print(stderr, "not measured, as this is no Git checkout: " + measure + "\n");
  row.ours = time_at(last);
  if (!earlier.empty()) {
    row.peer = "Gameship 0.1.0";
    row.peer_seconds = time_at(earlier).seconds;
    row.ratio = row.ours.seconds / row.peer_seconds;
    row.at_most = 0.5;
  }
  bench.add(row);
}

constexpr const char* demo_script = R"(git clone --no-checkout "$REPOSITORY" .
git checkout "$COMMIT"
./dev demo
)";

constexpr const char* fetch_content_script = R"sh(mkdir Assets
echo text >Assets/a.txt
echo 'int main() {}' >main.cpp
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(Game VERSION 1.0 LANGUAGES CXX)
include(FetchContent)
FetchContent_Declare(Gameship GIT_REPOSITORY "$ENV{REPOSITORY}" GIT_TAG $ENV{COMMIT})
FetchContent_MakeAvailable(Gameship)
add_executable(Game main.cpp)
gameship_add_game(Game ASSETS Assets)
END
cmake -B build -G Ninja -DCMAKE_BUILD_TYPE=Release
cmake --build build --target package
)sh";

const Section cmake_section("cmake", [](Bench& bench) {
  const fs::path folder = bench.fresh_folder("starter");
  bench.add({.measure = "init, new folder",
             .data = "starter-game",
             .ours = bench.time_process({{to_text(test::gameship_executable()), "init", to_text(folder)}},
                                        [&] { remove_tree(folder).value(); })});
  for (const auto& [data, assets] :
       {std::pair("minimal-game", test::source_dir() / "templates/minimal-game/Game/Assets"),
        std::pair("wesnoth-1.16-data", bench.game("wesnoth-1.16-data").folder / "Assets")}) {
    time_init(bench, data, assets);
    time_package_target(bench, data, assets);
  }
  time_first_build(bench, "./dev demo, in a fresh clone", "starter-game", demo_script);
  time_first_build(bench, "first package through FetchContent", "one file", fetch_content_script);
});

}  // namespace
}  // namespace gameship::bench
