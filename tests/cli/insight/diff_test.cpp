#include "small_game.hpp"

namespace gameship::test {

TEST_CASE("diff lists added, removed and changed files, whatever holds the two sides") {
  const SmallGame game(Json{{"packed", GENERATE(false, true)}});
  game.write("Assets/gone.json", "[" + std::string(998, ' ') + "]");
  game.write("Assets/same_size.json", "[1]");
  game.write("Assets/here.json", "[3]");
  game.pack("old.zip");
  game.remove("Assets/gone.json");
  game.remove("Assets/here.json");
  game.write("Assets/there.json", "[3]");
  game.write("Assets/same_size.json", "[2]");
  game.write("Assets/Textures/ship.png", noise(7000));
  game.set({{"packed", GENERATE(false, true)}, {"version", "1.1"}});
  game.pack("new.tar.zst");
  game.pack("new.zip");

  const Json zipped = game.must({"diff", "old.zip", "new.zip"});
  CHECK(each(zipped["added"]) == Words{"ProjectAssets/there.json"});
  CHECK(zipped["added"][0]["moved_from"] == "ProjectAssets/here.json");
  CHECK(each(zipped["removed"]) == Words{"ProjectAssets/gone.json", "ProjectAssets/here.json"});
  CHECK(each(zipped["changed"]) == Words{"ProjectAssets/Textures/ship.png", "ProjectAssets/same_size.json"});
  CHECK(zipped["changed"][0]["size_change"] == 2000);
  CHECK(zipped["size_change"] == 1000);
  CHECK(zipped["packed_size_change"] > 1950);
  CHECK(zipped["new"]["version"] == "1.1");
  CHECK(zipped["new"]["archive_size"] == game.read("new.zip").size());
  for (const char* newer : {"new.tar.zst", "dist/Release", "gameship.json", "."}) {
    const Json other = game.must({"diff", "old.zip", newer});
    for (const char* key : {"added", "removed", "changed", "unchanged", "size_change", "packed_size_change"}) {
      CAPTURE(newer, key);
      CHECK(other[key] == zipped[key]);
    }
  }
}

TEST_CASE("diff shows what a release folder holds now, not what its manifest says") {
  const SmallGame game;
  game.pack("game.zip");
  CHECK(game.gameship({"diff", "game.zip", "dist/Release"}).output.starts_with("No difference in 18 files\n"));
  game.write("dist/Release/ProjectAssets/Textures/ship.png", noise(3500));
  const Finished finished = game.gameship({"diff", "game.zip", "dist/Release"});
  CHECK(finished.ok());
  CHECK(finished.output.starts_with("0 files added, 0 removed, 1 changed, 17 unchanged\n"));
  CHECK(finished.output.ends_with("  Packed:  -1.5 kB\n  changed    -1.5 kB  ProjectAssets/Textures/ship.png\n"));
}

TEST_CASE("diff refuses what is no release") {
  const SmallGame game;
  game.pack("game.zip");
  game.write("cut.zip", game.read("game.zip").substr(0, 5000));
  CHECK(game.report({"diff", "game.zip", "absent.zip"}).status == 2);
  CHECK(game.report({"diff", "cut.zip", "game.zip"}).status == 2);
  game.remove("dist/Release/gameship.manifest.json");
  CHECK(game.report({"diff", "dist/Release", "game.zip"}).codes() == Words{"manifest-invalid"});
}

}  // namespace gameship::test
