#include "cli/web/web_game.hpp"
#include "common/formats/zip/reader.hpp"

using namespace gameship;
using namespace gameship::test;

namespace {

Words names_in_zip(const fs::path& path) {
  Words names;
  const zip::Reader reader = zip::Reader::open(map_file(path).value(), "").value();
  for (const zip::Entry& entry : reader.entries()) {
    const std::string name(entry.name);
    names.push_back(name.starts_with("gameship-data/") ? "a part" : name);
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace

TEST_CASE("a web zip has its page at the top, and the game and its assets in parts") {
  const WebGame game;
  game.write("README.txt", "Fly.");
  game.write("keys.ini", "up=W");
  game.configure({{"files", {"README.txt", "keys.ini"}}, {"packed", true}});
  game.pack();
  CHECK(names_in_zip(game / game.zip) ==
        Words{"README.txt", "a part", "a part", "gameship.js", "gameship.manifest.json", "index.html"});
  const Report verified = game.report({"verify", game.zip, "--strict"});
  CHECK(verified.status == 0);
  // The four that are served, the module, its script, keys.ini, two assets and guids.db.
  CHECK(verified.json["files"] == 10);
}

TEST_CASE("a web zip is the same from another folder, on one thread, and after a repack") {
  const WebGame game, other;
  other.write("data/maps/one.txt", "an older map");
  other.pack();
  other.write("data/maps/one.txt", "one");
  other.pack();
  REQUIRE(game.gameship({"pack", "--jobs", "1"}).ok());
  CHECK(game.read(game.zip) == other.read(game.zip));
  CHECK(game.parts() == other.parts());
  // The second run learns that the parts, which the first wrote, are as it left them.
  game.pack();
  CHECK(game.gameship({"pack"}).output.starts_with("Up to date: Orbit 1.0 for web: "));
}

TEST_CASE("a new version changes only the parts of the files that changed") {
  const WebGame game;
  for (std::uint32_t level = 0; level < 40; ++level)
    game.write("data/levels/" + std::to_string(level) + ".dat", std::string(600'000, static_cast<char>(level)));
  game.pack();
  const Words first = game.parts();
  CHECK(first.size() >= 4);
  CHECK(first.size() <= 16);

  game.write("data/levels/17.dat", std::string(600'000, 'x'));
  game.pack();
  CHECK(game.parts_new_since(first) == 1);
  const Words second = game.parts();
  CHECK(second.size() == first.size());

  game.write("build/Orbit.wasm", wasm_module("data/maps/one.txt"));
  game.pack();
  CHECK(game.parts_new_since(second) == 1);
}

TEST_CASE("the parts are smaller than a zip of the same files") {
  const WebGame game;
  for (std::uint32_t index = 0; index < 200; ++index) {
    game.write("data/text/" + std::to_string(index) + ".dat", prose(3000, index));
    game.write("data/sound/" + std::to_string(index) + ".dat", noise(3000, index));
  }
  game.pack();
  REQUIRE(game.run({"cmake", "-E", "tar", "cf", "data.zip", "--format=zip", "data"}).ok());
  std::size_t size = 0;
  for (const auto& part : tree_of(game / "dist/Release/gameship-data")) size += part.second.size();
  CHECK(size < game.read("data.zip").size());
}

TEST_CASE("a file that is larger than a part is split, and read back whole") {
  const WebGame game;
  std::string film(40 << 20, 'f');
  game.write("data/film.dat", film);
  game.pack();
  CHECK(game.parts().size() >= 3);
  CHECK(game.gameship({"verify", game.zip, "--strict"}).ok());

  fs::copy_file(game / game.zip, game / "old.zip");
  film.back() = 'g';
  game.write("data/film.dat", film);
  game.pack();
  const std::string difference = game.gameship({"diff", "old.zip", game.zip}).output;
  CHECK(difference.find("data/film.dat") != std::string::npos);
  CHECK(difference.find("one.txt") == std::string::npos);
  CHECK(difference.find("gameship-data") == std::string::npos);
}

TEST_CASE("why and report see the assets in a web zip") {
  const WebGame game;
  game.pack();
  CHECK(game.gameship({"why", "maps/one.txt", game.zip}).output.find("level.json") != std::string::npos);
  REQUIRE(game.gameship({"report", game.zip, "--html", "report.html"}).ok());
  CHECK(game.read("report.html").find("one.txt") != std::string::npos);
}

TEST_CASE("a broken reference stops a web pack") {
  const WebGame game;
  game.write("data/level.json", R"({"map": "Maps/one.txt"})");
  CHECK(game.problems() == Words{"case-mismatch"});
  CHECK_FALSE(game.has(game.zip));
}

TEST_CASE("verify reports a part that is cut short") {
  const WebGame game;
  game.pack();
  const std::string part = "dist/Release/gameship-data/" + game.parts().front();
  game.write(part, game.read(part).substr(0, 40));
  const Report report = game.report({"verify", "dist/Release"});
  CHECK(report.status == 1);
  CHECK(std::ranges::count(report.codes(), "package-invalid") == 1);
  CHECK(std::ranges::count(report.codes(), "file-changed") == 1);
}

TEST_CASE("a root beside the executable keeps its assets apart from the page's files") {
  const WebGame game;
  game.write("build/Orbit.wasm", wasm_module("level.json"));
  game.configure({{"roots", {{{"from", "data"}, {"to", ""}}}}});
  game.pack();
  CHECK(game.gameship({"verify", game.zip, "--strict"}).ok());
  game.write("data/index.html", "<p>The manual");
  CHECK(game.problems() == Words{"path-conflict"});
}

TEST_CASE("itch.io's limits count the zip's files, not the assets") {
  const WebGame game;
  const std::string long_folder = std::string(120, 'a') + '/' + std::string(120, 'b') + '/';
  for (int index = 0; index < 1001; ++index) game.write("data/many/" + std::to_string(index) + ".dat", "x");
  game.pack();

  game.write("data/many/index.html", R"(<script src="gameship.js"></script>)");
  game.configure({{"web", {{"page", "data/many"}}}});
  const Finished many = game.gameship({"pack"});
  CHECK(many.errors.find("the zip holds 1,006 files, and itch.io takes at most 1,000 files") != std::string::npos);
  game.configure({{"web", {{"page", "data/many"}}}, {"severity", {{"store-limit", "off"}}}});
  game.pack();

  game.write("web/index.html", R"(<script src="gameship.js"></script>)");
  game.write("web/" + long_folder + "c.css", "p {}");
  game.configure({{"web", {{"page", "web"}}}});
  CHECK(game.problems() == Words{"store-limit", "path-too-long"});
}
