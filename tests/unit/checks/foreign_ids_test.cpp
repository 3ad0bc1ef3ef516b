#include <fmt/format.h>

#include "tool/checks/form_guess.hpp"
#include "unit/checks/fixture.hpp"

namespace gameship::test {
namespace {

std::string id_of(char digit) { return std::string(39, digit) + 'f'; }

/// Gives the project the `meta` setting that its files call for.
std::string adopt_form(Fixture& game) {
  const Plan plan = game.plan();
  const CheckSettings settings = game.settings();
  const std::string setting = guess_meta_form(AssetIndex(plan, settings)).value().setting();
  game.project_file = fmt::format(R"({{"meta": {}}})", setting);
  return setting;
}

std::string database_of(const Fixture& game) { return make_guid_database(game.plan(), Root::project, game.settings()); }

}  // namespace

TEST_CASE("sidecars in YAML, XML and INI are found, and work as JSON ones do") {
  const auto [sidecar, setting] = GENERATE(table<std::string, std::string>(
      {{"name: a\r\nguid: ID\r\n", R"({"suffix": ".meta", "format": "yaml", "id": "guid"})"},
       {"<?xml version=\"1.0\"?>\n<asset><guid>ID</guid><type>texture</type></asset>",
        R"({"suffix": ".meta", "format": "xml", "id": "asset.guid", "type": "asset.type"})"},
       {"; generated\n[remap]\nuid=\"ID\"\n", R"({"suffix": ".meta", "format": "ini", "id": "remap.uid"})"}}));
  Fixture game(Tree{{"a.png", "x"},
                    {"a.png.meta", with_replaced(sidecar, "ID", id_of('1'))},
                    {"b.png", "x"},
                    {"b.png.meta", with_replaced(sidecar, "ID", id_of('2'))},
                    {"wall.mat", fmt::format("look:\n- guid://{}\n- {}\n", id_of('1'), id_of('2'))}});
  CHECK(game.verdict() == Words{"warning meta-form a.png.meta"});
  CHECK(adopt_form(game) == setting);
  CHECK(game.verdict().empty());
  CHECK(database_of(game) == write_guid_database({{id_of('1'), "a.png"}, {id_of('2'), "b.png"}}));
  CHECK(game.drop("b.png").verdict() == Words{"error reference-missing wall.mat:3"});
  CHECK(game.drop("wall.mat").file("c.png").file("c.png.meta", game.files["a.png.meta"]).only().code == "duplicate-id");
  CHECK(game.file("c.png.meta", "").only().code == "meta-invalid");
}

TEST_CASE("XML in UTF-16 is read as it is in UTF-8") {
  const auto sidecar = [](char digit) {
    return as_utf16(fmt::format(R"(<node><list><string name="guid" value="{}"/></list></node>)", id_of(digit)));
  };
  const std::string scene = "<?xml version=\"1.0\"?>\r\n<a>\r\n<!--\r\n-->\r\n<image>caf\xE9.png</image>\r\n</a>";
  Fixture game(Tree{{"a.png", "x"}, {"a.png.meta", sidecar('1')}, {"café.png", "x"}, {"café.png.meta", sidecar('2')}});
  game.file("a.scene", as_utf16(scene));
  CHECK(adopt_form(game) == R"({"suffix": ".meta", "format": "xml", "id": "node.list.string.guid"})");
  CHECK(game.verdict().empty());
  CHECK(database_of(game) == write_guid_database({{id_of('1'), "a.png"}, {id_of('2'), "café.png"}}));
  CHECK(game.drop("café.png").verdict() == Words{"error reference-missing a.scene:5"});
  CHECK(game.file("a.scene", as_utf16("<a><b></a>")).only().code == "data-invalid");
}

TEST_CASE("sidecars that hold only import settings are no fault") {
  Fixture game(Tree{{"a.png", "x"}, {"a.png.meta", "MIPMAPS=false\n"}, {"b.png", "x"}});
  CHECK(adopt_form(game) == R"({"suffix": ".meta", "format": "ini"})");
  CHECK(game.verdict().empty());
}

TEST_CASE("a registry gives ids, and a stale entry is an error only where its id is used") {
  Fixture game(
      Tree{{"Art/a.png", "x"},
           {"Art/b.png", "x"},
           {"Art/c.png", "x"},
           {"AssetRegistry.reg",
            "Assets:\n- Handle: 18000000000000000001\n  FilePath: Art\\a.png\n"
            "- {FilePath: Art/b.png, Handle: 18000000000000000002}\n"
            "- {FilePath: Art/c.png, Handle: 18000000000000000003}\n"},
           {"one.map",
            "Entities:\n- Entity: 17000000000000000001\n  Skin: 18000000000000000001\n"
            "- Entity: 17000000000000000002\n  Parent: 17000000000000000001\n  Skin: 0\n  Hash: 1542751596\n"}});
  CHECK(game.verdict() == Words{"warning meta-form AssetRegistry.reg"});
  CHECK(adopt_form(game) ==
        R"({"registry": "AssetRegistry.reg", "format": "yaml", "id": "Handle", "path": "FilePath"})");
  CHECK(game.verdict().empty());
  CHECK(game.drop("Art/c.png").verdict() == Words{"warning asset-missing AssetRegistry.reg:5"});
  CHECK(database_of(game) ==
        write_guid_database({{"18000000000000000001", "Art/a.png"}, {"18000000000000000002", "Art/b.png"}}));
  CHECK(game.drop("Art/a.png").verdict().front() == "error reference-missing one.map:3");
  CHECK(game.drop("one.map").drop("AssetRegistry.reg").only().message ==
        "the registry 'AssetRegistry.reg' is in no root");
}

TEST_CASE("a registry's paths may start at the folder of assets beside it") {
  Fixture game(Tree{{"Assets/a.png", "x"},
                    {"Assets/one.map", "Skin: 18000000000000000001"},
                    {"AssetRegistry.yaml", "Assets:\n- {Handle: 18000000000000000001, Path: a.png}"}});
  CHECK(adopt_form(game) == R"({"registry": "AssetRegistry.yaml", "format": "yaml", "id": "Handle", "path": "Path"})");
  CHECK(game.verdict().empty());
  CHECK(database_of(game) == write_guid_database({{"18000000000000000001", "Assets/a.png"}}));
  CHECK(game.drop("Assets/a.png").verdict().front() == "error reference-missing Assets/one.map:1");
}

TEST_CASE("a registry may be keyed by id or by path") {
  const auto [text, keys] = GENERATE(table<std::string, std::string>({
      {R"({"version": "1.0", "1800000000000001": "a.png", "1800000000000002": "b.png"})", R"("id": "*")"},
      {"all:\n  1800000000000001: {file: a.png}\n  1800000000000002: {file: b.png, type: image}",
       R"("format": "yaml", "id": "*", "path": "file")"},
      {"[a.png]\nuid=1800000000000001\n[b.png]\nuid=1800000000000002", R"("format": "ini", "id": "uid", "path": "*")"},
  }));
  Fixture game(Tree{{"a.png", "x"}, {"b.png", "x"}, {"registry.db", text}, {"one.map", "Skin: 1800000000000002"}});
  CHECK(adopt_form(game) == R"({"registry": "registry.db", )" + keys + "}");
  CHECK(game.verdict().empty());
  CHECK(database_of(game) == write_guid_database({{"1800000000000001", "a.png"}, {"1800000000000002", "b.png"}}));
  CHECK(game.drop("b.png").verdict().front() == "error reference-missing one.map:1");
}

TEST_CASE("an address names no translation, and a module names its script") {
  const Sandbox box(Tree{{"Assets/one.level", "(author \"me@example.fr\" \"https://example.fr\") (use \"ai.patrol\")"},
                         {"Assets/fr.po", "x"},
                         {"Assets/patrol.lua", "x"},
                         {"gameship.json", R"({"assets": "Assets", "prune": {"entry": ["one.level"]}})"}});
  const Report report = box.report({"verify"});
  REQUIRE(report.codes() == Words{"pruned"});
  CHECK(report.json.at("diagnostics").at(0).at("file") == "Assets/fr.po");
}

TEST_CASE("a compiled file that a sidecar lists must ship") {
  const std::string compiled = ".runtimes/11/" + id_of('1') + ".texture";
  const std::string sidecar = fmt::format(R"(<asset><guid>{0}</guid><runtimes><runtime id="{1}" name="a.png" link="0"/>
    <runtime id="{0}" name="a.texture" link="1"/></runtimes></asset>)",
                                          id_of('1'), id_of('2'));
  Fixture game(Tree{{"a.png", "x"}, {"a.png.meta", sidecar}, {compiled, "x"}, {".runtimes/other", "x"}});
  adopt_form(game);
  CHECK(game.verdict().empty());
  CHECK(game.drop(compiled).verdict() == Words{"warning asset-missing a.png.meta:2"});
  CHECK(game.only().message.starts_with("'" + compiled + "' not found"));
  CHECK(game.drop(".runtimes/other").only().message.starts_with("'.runtimes/' not found"));
}

TEST_CASE("a part of an asset that its sidecar lists is no lost asset") {
  const auto sidecar = [](char id, const std::string& more) {
    return fmt::format("<asset><guid>{}</guid>{}</asset>", id_of(id), more);
  };
  Fixture game(Tree{{"a.prop", "x"},
                    {"a.prop.meta", sidecar('1', "<runtime id=\"" + id_of('3') + R"(" name="child" link="0"/>)")},
                    {"b.prop", "x"},
                    {"b.prop.meta", sidecar('2', "")},
                    {"m.world", fmt::format(R"(<w><p parent="{}"/><p parent="{}"/></w>)", id_of('2'), id_of('3'))},
                    {"m.world.meta", sidecar('4', "")}});
  adopt_form(game);
  CHECK(game.verdict().empty());
  CHECK(game.drop("a.prop").verdict() == Words{"error reference-missing m.world:1"});
}

TEST_CASE("a key that names assets in XML may hold a thing's own id in JSON") {
  Fixture game({}, R"({"meta": {"format": "yaml", "id": "guid"}})");
  const auto add = [&](const std::string& path, const std::string& text, char id) {
    game.file(path, text).file(path + ".meta", "guid: " + id_of(id));
  };
  add("a.png", "x", '1');
  add("b.png", "x", '2');
  add("a.track", fmt::format(R"(<t><input guid="{}"/><input guid="{}"/></t>)", id_of('1'), id_of('2')), '3');
  add("a.graph", R"({"input": {"guid": ")" + id_of('9') + "\"}}", '4');
  CHECK(game.verdict().empty());
  add("b.track", fmt::format(R"(<t><input guid="{}"/></t>)", id_of('8')), '5');
  CHECK(game.verdict() == Words{"error reference-missing b.track:1"});
}

TEST_CASE("an id alone under an invented key is a reference, where others like it name assets") {
  Fixture game({}, R"({"meta": {"format": "yaml", "id": "guid"}})");
  const auto add = [&](const std::string& path, const std::string& text, char id) {
    game.file(path, text).file(path + ".meta", "guid: " + id_of(id));
  };
  for (const char id : {'1', '2', '3'}) add(id + std::string(".png"), "x", id);
  add("a.sky",
      fmt::format("left: {{uuid: {0}}}\nup: {{uuid: {1}}}\nback: {{uuid: {2}}}\nEntities:\n- uuid: {3}\n"
                  "follow: {{uuid: {3}}}\nsun: {{uuid: {4}, name: Sun}}",
                  id_of('1'), id_of('2'), id_of('3'), id_of('8'), id_of('9')),
      '4');
  CHECK(game.verdict().empty());
  CHECK(game.drop("3.png").verdict() == Words{"error reference-missing a.sky:3"});
  CHECK(game.drop("2.png").verdict() ==
        Words{"warning reference-missing a.sky:2", "warning reference-missing a.sky:3"});
}

TEST_CASE("a compiled file answers to the id that is its name, and has a sidecar of its own kind") {
  const std::string compiled = ".runtimes/33/" + id_of('3') + ".dds";
  Fixture game(Tree{{"a.png", "x"},
                    {"a.png.meta", fmt::format("<asset><guid>{}</guid></asset>", id_of('1'))},
                    {compiled, "x"},
                    {compiled + ".meta", R"({"alias": "a.dds"})"},
                    {"a.mat", fmt::format("<m><texture>guid://{}</texture></m>", id_of('3'))}});
  adopt_form(game);
  CHECK(game.verdict().empty());
  CHECK(game.drop(compiled).verdict() == Words{"error reference-missing a.mat:1"});
}

TEST_CASE("an engine's own guids.db vouches for the files in its closed packages, and for no others") {
  Sandbox box(
      Tree{{"Assets/guids.db", write_guid_database({{id_of('1'), "core/white.dds"}, {id_of('2'), "art/gone.png"}})},
           {"Assets/core.ung", "\1"},
           {"Assets/art/a.png", "x"},
           {"Assets/a.mat",
            fmt::format("<m><texture>guid://{}</texture><texture>core/white.dds</texture></m>", id_of('1'))}});
  const Words verify = {"verify", "--assets", "Assets"};
  CHECK(box.report(verify).codes().empty());
  fs::remove(box / "Assets/core.ung");
  CHECK(box.report(verify).codes() == Words{"guids-stale"});
  CHECK(box.report(verify).status == 0);
  box.write("Assets/b.mat", fmt::format("<m><texture>guid://{}</texture></m>", id_of('2')));
  CHECK(box.report(verify).status == 1);
}

TEST_CASE("gameship meta writes nothing among another engine's ids") {
  const auto [name, text] = GENERATE(table<std::string, std::string>(
      {{"a.png.meta", "guid: " + id_of('1')},
       {"a.png.meta", "MIPMAPS=false"},
       {"AssetRegistry.reg", "Assets:\n- Handle: 18000000000000000001\n  FilePath: a.png\n"}}));
  const Sandbox box(Tree{{"Assets/a.png", "x"}, {"Assets/b.png", "x"}, {"Assets/" + name, text}});
  const Tree before = tree_of(box / "Assets");
  CHECK(box.report({"meta", "--assets", "Assets"}).codes() == Words{"meta-form"});
  CHECK(tree_of(box / "Assets") == before);
}

TEST_CASE("pruning follows the ids of a registry, and not the registry itself") {
  const Sandbox box(
      Tree{{"Assets/a.png", "x"},
           {"Assets/b.png", "x"},
           {"Assets/one.map", "Skin: 18000000000000000001"},
           {"Assets/ids.yml", "- {id: 18000000000000000001, file: a.png}\n- {id: 18000000000000000002, file: b.png}"},
           {"gameship.json", R"({"assets": "Assets", "prune": {"entry": ["one.map"]},
                            "meta": {"registry": "ids.yml", "format": "yaml", "id": "id", "path": "file"}})"}});
  const Report report = box.report({"verify"});
  REQUIRE(report.codes() == Words{"pruned"});
  CHECK(report.json.at("diagnostics").at(0).at("file") == "Assets/b.png");
}

}  // namespace gameship::test
