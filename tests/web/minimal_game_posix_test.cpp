#include "cli/try/puppet_game.hpp"
#include "web/emscripten.hpp"

namespace gameship::test {

TEST_CASE("the minimal game ships for the web and passes the launch test, with Gameship installed or as source") {
  SKIP_WITHOUT_EMSCRIPTEN();
  const Sandbox box;
  fs::copy(source_dir() / "templates/minimal-game", box / "src", fs::copy_options::recursive);
  const bool is_installed = GENERATE(true, false);
  configure_for_web(box, "src",
                    is_installed ? Words{}
                                 : Words{"-DCMAKE_FIND_ROOT_PATH=", "-DGAMESHIP_SOURCE_DIR=" + to_text(source_dir()),
                                         "-DGAMESHIP_EXECUTABLE=" + to_text(gameship_executable())});
  build_for_web(box);
  fs::rename(box / "build/Minimal-1.0.0-web.zip", box / "shipped.zip");
  if (is_installed) {
    CHECK(mentions(build_for_web(box, "Minimal_try"), "Launch test passed: Minimal 1.0.0 exited with status 0"));
    // No check can know that the game's code names this file.
    box.remove("src/Game/Assets/Config/GameSettings.json");
    const Finished refused = box.run({"cmake", "--build", "build", "--target", "Minimal_try"});
    CHECK_FALSE(refused.ok());
    CHECK(mentions(refused.output + refused.errors, "could not load 'ProjectAssets/Config/GameSettings.json'"));
  }

  box.remove("src");
  box.remove("build");
  const Report tried = box.report({"try", "shipped.zip"});
  INFO(tried.json.dump(1));
  CHECK(tried.status == 0);
  CHECK(tried.json["missed"].empty());
  CHECK(mentions(tried.json.value("output", ""), "game: Minimal (release)\nproject assets: /ProjectAssets\n"));
}

}  // namespace gameship::test
