// The ways in which engines without JSON spell a path, and what they keep beside their references.
#include "tool/checks/references/classifier.hpp"
#include "unit/checks/fixture.hpp"

namespace gameship::test {
namespace {

Fixture three_images() { return Fixture(Tree{{"art/a.png", "x"}, {"art/b.png", "x"}, {"art/c.png", "x"}}); }

Words lost_at(const std::string& severity, const std::string& place) {
  return {severity + " reference-missing " + place};
}

}  // namespace

TEST_CASE("the only path of a data file is an error, however its root is spelled") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({
      {"m.tscn", "[ext_resource type=\"Texture2D\" path=\"res://art/c.png\" id=\"1\"]"},
      {"m.godot", "Splash=\"*res://art/c.png\""},
      {"m.tilesource", "image: \"/art/c.png\""},
      {"m.material", "path = res/art/c.png"},
      {"m.material", "path = art/c.png#floor"},
      {"m.level", "Path: ../Sandbox/Content/art/c.png"},
      {"m.list", "load hero art/c.png"},
      {"m.list", "*portrait: art/c.png"},
      {"m.list", "texture art/c.png 2d gamma"},
      {"m.list", "lighting_stage normal_map art/c.png"},
      {"m.godot", "window/splash=\"res://art/c.png\""},
      {"m.atlas", "image: \"/art/c.png\""},
      {"m.angelscript", "LoadSprite(\"art/c.png\"); // LoadSprite(\"art/z.png\");"},
      {"m.stage", "12, art/c.png, 1.5"},
      {"m.stage", "12, art\\c.png, 1.5"},
      {"m.list", "load hero art\\c.png"},
      {"m.ini", "@art/c.png@"},
      {"m.rpy", "define menu_image = \"art/c.png\""},
      {"m.gd", "Audio.load(\"res://art/c.png\")"},
      {"m.rml", "<rml><img src=\"art/c.png\"><br>\n<!--\n<img src=\"art/z.png\">\n-->\n</rml>"},
      {"m.plist", "<plist><dict><key>skin</key><string>art/c.png</string></dict></plist>"},
  }));
  const std::string start = GENERATE("", "\xEF\xBB\xBF"), end = GENERATE("", "\r\n");
  CAPTURE(text);
  Fixture game = three_images().file(name, start + text + end);
  CHECK(game.verdict().empty());
  CHECK(game.drop("art/c.png").verdict() == lost_at("error", name + ":1"));
}

TEST_CASE("the folders before a root's name are passed over only outside JSON and off its author's drive") {
  CHECK(three_images().file("m.json", R"({"image": "../Game/Content/art/c.png"})").verdict() ==
        lost_at("warning", "m.json:1"));
  CHECK(three_images().file("m.ini", "image=C:/Game/Content/art/c.png").verdict() == lost_at("warning", "m.ini:1"));
}

TEST_CASE("a path that only a game's own loader finds is refused in a listed field, and where the VFS loads it") {
  Fixture game = three_images().file("m.yaml", "skin: ../Game/Content/art/c.png");
  Plan plan = game.plan();
  CHECK(reference_fields(AssetIndex(plan, game.settings())).empty());
  const auto is_refused_with = [&](std::string_view code) {
    plan = game.plan();
    plan.files.push_back(
        {.path = "game", .source = Source::in_memory(std::string(code), "game"), .reason = Reason::executable});
    plan.sort();
    inspect_all(plan, game.settings());
    Diagnostics diagnostics;
    run_checks(plan, game.settings(), diagnostics);
    return diagnostics.has_errors();
  };
  CHECK_FALSE(is_refused_with("a loader of its own"));
  CHECK(is_refused_with(vfs_mark));
  game.project_file = R"({"references": {"fields": ["skin"]}})";
  CHECK(is_refused_with("a loader of its own"));
}

TEST_CASE("the last file of its kind is missed too") {
  const std::string text = GENERATE("heights = art/hill.r16", "texture \"a.png\"\ntexture \"hill.r16\"");
  Fixture game = three_images().file("art/hill.r16", std::string(9, '\1')).file("art/m.mat", text);
  CHECK(game.verdict().empty());
  CHECK(game.drop("art/hill.r16").only().message.ends_with("hill.r16' not found"));
}

TEST_CASE("a path to other data is an error if its key or its element says what it is") {
  const auto verdict = [](const std::string& text) {
    return three_images().file("art/a.room", "x").file("m.def", text).verdict();
  };
  CHECK(verdict("room = art/z.room") == lost_at("error", "m.def:1"));
  CHECK(verdict(R"(<m><texture name="art/z.room"/></m>)") == lost_at("error", "m.def:1"));
  CHECK(verdict("last = art/z.room") == lost_at("warning", "m.def:1"));
}

TEST_CASE("a bare name is an error among others that resolve") {
  Fixture game = three_images().file("art/d.png");
  game.file("art/sky.xml",
            R"(<cube><face name="a.png"/><face name="b.png"/><face name="c.png"/><face name="d.png"/></cube>)");
  CHECK(game.drop("art/d.png").verdict() == lost_at("error", "art/sky.xml:1"));
}

TEST_CASE("a path inside a longer text of a data file is a warning if its folder ships") {
  const std::string text = GENERATE("body {\n decorator: image( /art/c.png );", "click = \"show:art/c.png\"",
                                    "Show(1, \"art/c.png\")", "bitmap = \"@art/c.png\"");
  Fixture game = three_images().file("m.rcss", text);
  CHECK(game.verdict().empty());
  CHECK(game.drop("art/c.png").only().severity == tool::Severity::warning);
}

TEST_CASE("a row of numbers may name a file of any kind") {
  Fixture game;
  std::string table;
  for (const std::string name : {"a", "b", "c", "d"}) {
    game.file(name + ".mesh", "\1\2");
    table += "0001\t" + name + ".mesh\t0.0\t90\n";
  }
  CHECK(game.file("m.cfg", table).verdict().empty());
  CHECK(game.drop("d.mesh").verdict() == lost_at("warning", "m.cfg:4"));
}

TEST_CASE("a module is a script, whatever else has its stem") {
  Fixture game(Tree{{"ui/a.lua", "x"}, {"ui/b.lua", "x"}, {"ui/logo.lua", "x"}, {"sprites/ui/logo.dat", "x"}});
  game.file("main.lua", "require('ui/a') require('ui/b') require('ui/logo')");
  CHECK(game.verdict().empty());
  CHECK(game.drop("ui/logo.lua").verdict() == lost_at("error", "main.lua:1"));
}

TEST_CASE("an include is an error where three others of its kind ship, unless it may be the engine's") {
  Fixture game(Tree{{"a.glsl", "x"}, {"b.glsl", "x"}, {"c.glsl", "x"}});
  game.file("all.frag", "#include \"a.glsl\"\n#include \"b.glsl\"\n#include \"engine/c.glsl\"");
  const auto verdict = [&](const std::string& text) { return game.file("m.frag", text).verdict(); };
  CHECK(verdict("#ifndef M\n#define M 1\n#include \"z.glsl\"\n#endif") == lost_at("error", "m.frag:3"));
  CHECK(verdict("#ifndef GL_ES\n#define M\n#include \"z.glsl\"\n#endif") == lost_at("warning", "m.frag:3"));
  CHECK(verdict("#ifdef FOG\n#include \"z.glsl\"\n#endif") == lost_at("warning", "m.frag:2"));
  CHECK(verdict("#include <z.glsl>") == lost_at("warning", "m.frag:1"));
  CHECK(verdict("#include \"z.cginc\"") == lost_at("warning", "m.frag:1"));
}

TEST_CASE("the frames of a sheet in XML are no files, and its image is one") {
  const std::string sheet = GENERATE(
      R"(<TextureAtlas imagePath="art/c.png"><SubTexture name="art/run.png"/></TextureAtlas>)",
      "<plist><dict><key>frames</key><dict><key>art/run.png</key><dict><key>x</key><string>1</string></dict></dict>"
      "<key>metadata</key><dict><key>textureFileName</key><string>art/c.png</string></dict></dict></plist>");
  Fixture game = three_images().file("sheet.xml", sheet).file("m.lua", "newImage('art/a.png') newImage('art/run.png')");
  CHECK(game.verdict().empty());
  CHECK(game.drop("art/c.png").verdict() == lost_at("error", "sheet.xml:1"));
}

TEST_CASE("a particle list that holds its image needs no file") {
  const auto verdict = [](const std::string& data) {
    return three_images()
        .file("m.plist",
              "<plist><dict><key>textureFileName</key><string>art/z.png</string>"
              "<key>textureImageData</key><string>" +
                  data + "</string></dict></plist>")
        .verdict();
  };
  CHECK(verdict(std::string(200, 'H')).empty());
  CHECK(verdict("") == lost_at("error", "m.plist:1"));
}

TEST_CASE("what a file defines, shows as an example or keeps for an editor raises nothing") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({
      {"art/b.asset.xml", R"(<ImageAsset AssetName="B" ImageFile="@assetFile=b.png"/>)"},
      {"m.ini", "image=art/a.png\nimage=art/b.png\nimage=path/to/Image.png"},
      {"m.project", "first = /art/a.asset.xmlc"},
      {"m.lua", "require('art/a') require('art/b') require('love.image') require('ffi')"},
      {"m.csproj.FileListAbsolute.txt", "art/z.png"},
      {"m.rc", "#include \"afxres.h\"\nicon art/z.png"},
      {"app.config", R"(<c><assemblyIdentity publicKeyToken="b03f5f7f11d50a3a"/></c>)"},
      {"m.vcxitems", R"(<Project><Image Include="art/z.png"/></Project>)"},
      {"m.fbx", "; FBX\nHeader:  {\n\tFileName: \"art/z.png\""},
      {".editor/recent.xml", R"(<recent file="z.png"/>)"},
  }));
  CAPTURE(text);
  Fixture game = three_images().file("art/a.asset.xml", R"(<ImageAsset AssetName="a" ImageFile="a.png"/>)");
  CHECK(game.file(name, text).verdict().empty());
}

TEST_CASE("a drive is no key, so the rest of its path is not looked for in the root") {
  CHECK(three_images().file("m.list", "X:\\art\\z.png").only().message == "'X:\\art\\z.png' not found");
}

TEST_CASE("a Lua module may have both slashes and dots") {
  Fixture game(Tree{{"lib/ai/walk.lua", "x"}, {"lib/ai/run.lua", "x"}, {"lib/ai/hide.lua", "x"}});
  CHECK(game.file("m.lua", "require 'lib/ai/run'\nrequire 'lib/ai/hide'\nrequire 'lib/ai.walk'").verdict().empty());
  CHECK(game.drop("lib/ai/walk.lua").only().message == "'lib/ai/walk' not found");
}

TEST_CASE("a deep path without its extension is a warning under a key of its own") {
  Fixture game(Tree{{"art/box/lid.material", "x"}, {"art/box/a.png", "x"}, {"box.unit", "Top1 = \"art/box/lid\""}});
  CHECK(game.verdict().empty());
  CHECK(game.drop("art/box/lid.material").verdict() == lost_at("warning", "box.unit:1"));
  CHECK(game.file("box.unit", "Top1 = \"art/lid\"\nTop2 = \"art/box/lid_\"").verdict().empty());
}

TEST_CASE("lines of numbers are counted whatever ends them") {
  CHECK(three_images().file("m.cfg", "1 2\n3 4\r5 6\r\n7\rimage=art/z.png").verdict() == lost_at("error", "m.cfg:5"));
}

TEST_CASE("a line of very many names takes no longer than it is long") {
  std::string line = "x ";
  for (int count = 0; count < 100'000; ++count) line += "a.png~";
  CHECK(three_images().file("m.cfg", line + "\nimage=art/z.png").verdict() == lost_at("error", "m.cfg:2"));
}

TEST_CASE("an image that ships as frames or faces, and a map in a folder of old ones, give warnings") {
  CHECK(three_images().file("art/z_0.png").file("m.mat", "texture art/z.png 8 2").verdict() ==
        lost_at("warning", "m.mat:1"));
  CHECK(three_images().file("art/z_px.png").file("m.mat", "texture art/z.png cubic").verdict() ==
        lost_at("warning", "m.mat:1"));
  const std::string map = R"(<map tilewidth="8"><tileset><image source="z.png"/></tileset></map>)";
  CHECK(Fixture().file("maps/_old2/m.tmx", map).verdict() == lost_at("warning", "maps/_old2/m.tmx:1"));
  CHECK(Fixture().file("maps/gold/test.tmx", map).verdict() == lost_at("error", "maps/gold/test.tmx:1"));
}

TEST_CASE("a folder from which three names are taken is a search path") {
  Fixture game = three_images().file("own/d.png").file("own/e.png").file("own/f.png");
  game.file("own/m.material", "texture d.png\ntexture e.png\ntexture f.png");
  CHECK(game.file("mats/m.material", "texture a.png").verdict() == lost_at("warning", "mats/m.material:1"));
  CHECK(game.file("mats/n.material", "texture b.png").file("mats/o.material", "texture c.png").verdict().empty());
}

TEST_CASE("documents with Unity's tags are read, and ids that name no file are told apart") {
  Fixture game({}, R"({"meta": {"format": "yaml", "id": "guid"}})");
  const std::string id = "3f749ac8fe722b34db7ab2855246c165";
  const auto add = [&](const std::string& path, const std::string& text, const std::string& guid) {
    game.file(path, text).file(path + ".meta", "guid: " + guid);
  };
  add("a.png", "x", id);
  add("b.png", "x", "44749ac8fe722b34db7ab2855246c165");
  add("n.mat", "m_Texture: {guid: 44749ac8fe722b34db7ab2855246c165}", "55749ac8fe722b34db7ab2855246c165");
  add("m.prefab",
      "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!1 &1\nA: {b: 1}\n--- !u!4 &2 stripped\n"
      "B:\n  m_Texture: {fileID: 28, guid: " +
          id + "}\nC:\n  m_Texture: {guid: 0000000000000000f000000000000000}\n",
      "11749ac8fe722b34db7ab2855246c165");
  add("m.basemat", "Texture \"22749ac8fe722b34db7ab2855246c165\"=\"guid://" + id + '"',
      "33749ac8fe722b34db7ab2855246c165");
  CHECK(game.verdict().empty());
  CHECK(game.drop("m.basemat").drop("a.png").verdict() == lost_at("error", "m.prefab:7"));
}

TEST_CASE("sidecars without ids may be empty, lists, or settings for a folder") {
  Fixture game = three_images();
  game.project_file = R"({"meta": {"format": "yaml"}})";
  game.file("art/a.png.meta", "---\n...\n").file("art/b.png.meta", "- trim: true").file("art/_dir.meta", "- atlas: ui");
  CHECK(game.verdict().empty());
  CHECK(game.file("art/z.png.meta", "trim: true").verdict() == Words{"error asset-missing art/z.png.meta"});
}

}  // namespace gameship::test
