#include <gameship/json.hpp>
#include <gameship/meta.hpp>

#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace gameship::test {

TEST_CASE("a meta's Location picks the root, and anything but Engine is the project") {
  CHECK(asset_path(parse_meta(meta_for("Fonts/é.ttf", "Engine")).value()) ==
        engine_assets_dir() / to_path("Fonts/é.ttf"));
  CHECK(asset_path(parse_meta(meta_for("a.png", "Game")).value()) == project_assets_dir() / "a.png");
  CHECK(asset_path(Json::parse(meta_for("a.png", "Engine"))) == engine_assets_dir() / "a.png");
}

TEST_CASE("a meta saved on Windows gives the same five values") {
  const Meta meta = parse_meta(
                        "\xEF\xBB\xBF{\r\n\"Asset\" : \".\\\\Prefabs\\\\b.prefab\",\r\n\"FileName\" : \"b.prefab\",\r\n"
                        "\"Guid\" : \"8f62\",\r\n\"Location\" : \"Project\",\r\n\"Type\" : \"PrefabAsset\"\r\n}\r\n")
                        .value();
  CHECK(Words{meta.asset, meta.file_name, meta.guid, meta.type} ==
        Words{"Prefabs/b.prefab", "b.prefab", "8f62", "PrefabAsset"});
  CHECK(meta.location == AssetRoot::project);
}

TEST_CASE("no meta leads out of its root") {
  const std::string asset = GENERATE("../a.png", "a/../../b.png", "/a.png", "C:\\a.png", "..\\a.png", ".");
  CHECK(parse_meta(meta_for(asset), "a.meta").error().message ==
        "a.meta:2: 'Asset' must name a file inside its root, and '" + asset + "' does not");
  CHECK(asset_path(Json{{"Asset", asset}}).empty());
}

TEST_CASE("a meta without an Asset is an error") {
  const Sandbox sandbox(Tree{{"a.meta", R"({"Guid": "1"})"}});
  CHECK_THAT(read_meta(sandbox / "a.meta").error().message,
             Catch::Matchers::StartsWith(to_text(sandbox / "a.meta") + ":1: "));
  CHECK(asset_path(Json::object()).empty());
}

}  // namespace gameship::test
