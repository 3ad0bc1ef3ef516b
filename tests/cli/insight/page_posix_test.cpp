// The report's page in Chromium and Firefox. This writes the pages, and the scripts in page/ use them.
#include <fmt/format.h>

#include "small_game.hpp"
#include "support/browser.hpp"
#include "support/zip_builder.hpp"

namespace gameship::test {
namespace {

std::string page_of(const Sandbox& project, int expected_status) {
  const Finished finished = project.gameship({"report", "--html", "report.html"});
  INFO(finished.errors);
  REQUIRE(finished.status == expected_status);
  return project.read("report.html");
}

std::string page_of_a_game() {
  const SmallGame game(Json{{"ignore", {"*.psd"}}, {"files", {"editor.exe"}}});
  game.write("editor.exe", std::string(PeFile{}));
  game.write(
      "bin/sound.dll",
      std::string(PeFile{.is_dll = true, .imports = {{"codec.dll", {}}, {"KERNEL32.dll", {}}}, .exports = {"play"}}) +
          std::string(30'000, '\0'));
  game.write_asset("Textures/Big/sky.png", noise(40'000, 3));
  game.write_asset("Textures/sea.png", noise(20'000, 4));
  game.write("Assets/Textures/art.psd", "x");
  game.write("Assets/blank.ttf", std::string(100'000, ' '));
  game.write_asset("Music/theme.ogg", noise(30'000, 5));
  for (std::size_t number = 1; number <= 15; ++number) {
    game.write_asset(fmt::format("Levels/a_level_with_a_name_that_is_wider_than_a_phone_{:02}.scene", number),
                     std::string(number, '\n') + R"({"music": "theme.ogg"})");
  }
  game.write_asset("credits.lua", "\n\nauthor = 'phil.fr'\nplay('Music/' .. tune)");
  game.write_asset("po/fr.po", "#");
  game.write("Assets/Tiny/a.txt", std::string(1000, 'a'));
  game.write_asset("Scenes/broken.scene", R"({"texture": ["lost_1.png", "lost_2.png", "lost_3.png", "ship.png"]})");
  game.write("Assets/extra.zip", build_zip(Tree{{"bonus.scene", "\n{\"texture\": \"sea.png\"}"}}, stored_entry));
  return page_of(game, 1);
}

std::string page_with_names_like_markup() {
  // A package can hold names that this machine's disk would refuse. page/safety.mjs lists them too.
  Tree entries = {{"names.json", R"({"texture": ["<img src=x onerror=alert(1)>.png", "<b>lost</b>.png"]})"}};
  for (const char* name : {"</script><script>alert(1)</script>.png", "<!--<script>.png",
                           "<img src=x onerror=alert(1)>.png", "__proto__/constructor.png", "a&amp;\"b'`${c}`.png",
                           "x/* data */\xE9\x9F\xB3.png", "50% #1+&=?/[(.png", "line\nend\xE2\x80\xAEgnp.exe"}) {
    entries[name] = noise(3000);
  }
  return page_of(Sandbox({{"Assets/all.zip", build_zip(entries, stored_entry)},
                          {"gameship.json",
                           R"({"assets": "Assets", "packed": true, "name": "&lt;b&gt;", "target_os": "windows"})"}}),
                 1);
}

/// 100,000 of the files lie in one folder, which 1,000 scripts name.
std::string page_of_200000_files() {
  const Sandbox project(Tree{{"gameship.json", R"({"assets": "Assets", "packed": true})"}});
  for (int part = 0; part < 4; ++part) {
    Tree entries;
    for (int number = part * 50'000; number < (part + 1) * 50'000; ++number) {
      if (number % 200 == 1) {
        entries[fmt::format("scripts/{}.lua", number)] = "load('flat/' .. name)";
      } else {
        const std::string folder = number % 2 == 0 ? "flat" : fmt::format("set_{}", number % 500);
        entries[fmt::format("{}/tile_{}.png", folder, number)] = std::to_string(number / 2);
      }
    }
    project.write(fmt::format("Assets/part_{}.zip", part), build_zip(entries, stored_entry));
  }
  return page_of(project, 0);
}

void run_page_tests(std::string_view script, const Tree& pages) {
  const Finished finished = run_browser_tests(join_path("tests/cli/insight/page", script), Sandbox(pages));
  INFO(finished.output << finished.errors);
  CHECK(finished.ok());
}

}  // namespace

TEST_CASE("the report's page answers a user, in each browser") {
  SKIP_WITHOUT_BROWSERS();
  run_page_tests("page.test.mjs", {{"game.html", page_of_a_game()}, {"markup.html", page_with_names_like_markup()}});
}

TEST_CASE("with 200,000 files the page draws a screenful, and still finds each one") {
  SKIP_WITHOUT_BROWSERS();
  const std::string page = page_of_200000_files();
  CHECK(page.size() < 20'000'000);
  run_page_tests("large.test.mjs", {{"large.html", page}});
}

}  // namespace gameship::test
