#include <fmt/format.h>

#include "tool/checks/references/classifier.hpp"
#include "unit/checks/fixture.hpp"

namespace gameship::test {
namespace {

Fixture with_art(const std::string& name, const std::string& text) {
  return Fixture(Tree{{"art/a.png", "x"}, {"art/b.png", "x"}, {"art/c.png", "x"}, {"art/d.png", "x"}, {name, text}});
}

Words said_of_literals(const std::string& bytes) {
  const Fixture game(Tree{{"media/board.png", "x"}, {"media/ui/Icon.png", "x"}});
  Plan plan = game.plan();
  plan.files.push_back({.path = "game", .source = Source::in_memory(bytes, "game"), .reason = Reason::executable});
  plan.sort();
  inspect_all(plan, game.settings());
  Diagnostics diagnostics;
  Words found;
  run_checks(plan, game.settings(), diagnostics);
  for (const Diagnostic& one : diagnostics.sorted())
    found.push_back(fmt::format("{}: {}", word_for(one.severity), one.message));
  return found;
}

}  // namespace

TEST_CASE("in every format, a deleted or misspelled asset is an error at its line") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({
      {"m.xml",
       "<material><texture name=\"art/a.png\"/>\n<texture name=\"art/b.png\"/><texture unit=\"2\"\n "
       "name=\"art/c.png\"/></material>"},
      {"m.world",
       "<w><attribute name=\"Sky\" value=\"Texture;art/a.png;art/b.png\"/>\n\n<attribute name=\"Sky\" "
       "value=\"Texture;art/c.png\"/></w>"},
      {"m.mat",
       "\xEF\xBB\xBF<?xml version=\"1.0\"?><m><map>art/a.png</map>\r\n<map>art/b.png</map>\r\n<map> art/c.png "
       "</map></m>"},
      {"m.level", "looks: [art/a.png, 'art/b.png']\n---\nlooks: [art/c.png]"},
      {"m.yml", "- look: art/a.png\n- look: art/b.png # art/gone.png\n- {look: art/c.png}"},
      {"m.unity", "%YAML 1.1\n--- !u!1 &1 stripped\nlook: art/a.png, art/b.png, art/c.png\n\tlook: x"},
      {"m.lua",
       "a = love.newImage('art/a.png')\nb = love.newImage \"art/b.png\"\nc = f(love.newImage('art/c.png'), 1)"},
      {"m.nut",
       "load(\"Texture\", \"art/a.png\");\nload(\"Texture\", \"art/b.png\");\nload(\"Texture\", \"art/c.png\");"},
      {"m.py", "skins = [\n'art/a.png', 'art/b.png',\n'art/c.png']"},
      {"m.sprite", "(sprite (name \"run\")\n(images \"art/a.png\" \"art/b.png\" ; \"art/gone.png\"\n\"art/c.png\"))"},
      {"m.ini", "[a]\nimage=art/a.png,art/b.png ; art/gone.png\nimage = art/c.png"},
      {"m.toml", "skins = [ # \"art/gone.png\"\n'art/a.png', \"art/b.png\",\n\"art/c.png\"]"},
      {"m.package", "png = [\n\"art/a\" \"art/b\" \"art/d\"\n\"art/c\"\n]"},
      {"m.csv", "name;picture\n\"a;1\";art/a.png\nc;\"art/c.png\"\nb;art/b.png"},
      {"m.material", "texture art/a.png\ntexture art/b.png\ntexture art/c.png"},
  }));
  CAPTURE(name);
  Fixture game = with_art(name, text);
  CHECK(game.verdict().empty());
  CHECK(game.drop("art/c.png").verdict() == Words{"error reference-missing " + name + ":3"});
  CHECK(game.file("art/C.png").verdict() == Words{"error case-mismatch " + name + ":3"});
}

TEST_CASE("comments, prose, translations, tests and pieces of names raise nothing") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({
      {"m.lua", "load('art/a.png') load('art/b.png') -- load('art/gone.png')\n--[[\nload('art/gone.png')\n]]"},
      {"m.lua", "load('art/a.png') load('art/b.png') load(folder .. 'art/gone.png') load('art/gone.png' ..\nx)"},
      {"m.lua", "load('art/' .. name .. '.png') load(('art/%s.png'):format(n)) if x == 'art/gone.png' then end"},
      {"m.lua", "fs.write('art/shot.png', data) if fs.exists('art/mod.png') then print('art/mod.png') end"},
      {"m.js", "load('art/a.png'); load('art/b.png'); /* load('art/gone.png') */ load(`art/${n}.png`, dir + 'x.png')"},
      {"m.xml",
       "<a><!-- <b image=\"art/gone.png\"/> --><text>Put your own picture in the folder as art/me.png or "
       "not</text></a>"},
      {"m.ini",
       "# image=art/gone.png\n; image=art/gone.png\nhelp=Save it as art/me.png to use it\ntip=_(\"art/me.png\")"},
      {"m.cfg", "image=art/a.png\nimage=art/b.png\nimage=art/c.png~CS(-2,x.png,5)\nimage=art/[a,gone.png,b]"},
      {"m.cfg", "image=art/a.png\nimage=art/b.png\nimage={BASE} + \"gone.png\"\n\"-pressed.png\""},
      {"m.cfg", "value=art/a.png\nvalue=art/b.png\nvalue=\"\\d+\"\n{LINK \"units/attack\"}"},
      {"m.yaml", "about: Drawn by me, see also gone.png"},
      {"notes.txt", "The file \"art/gone.png\" was drawn by me.\nSee art/gone.png for it."},
      {"README.md", "image: art/gone.png"},
      {"CREDITS", "art/gone.png"},
      {"de.po", "msgid \"art/gone.png\"\nmsgstr \"art/weg.png\""},
  }));
  CAPTURE(text);
  CHECK(with_art(name, text).verdict().empty());
}

TEST_CASE("a sentence that ends in a file's name raises nothing, even under a key that names assets") {
  const auto verdict = [](const std::string& value) {
    return with_art("m.xml", R"(<m><var value="art/a.png"/><var value="art/b.png"/><var value="art/c.png"/>)"
                             R"(<var value=")" +
                                 value + R"("/></m>)")
        .verdict();
  };
  for (const char* sentence : {"Describe the server here. To do so, edit data/server.xml", "Otherwise, edit gone.xml",
                               "Draw one yourself; art/me.png", "To change it you must edit data/server.xml"}) {
    CAPTURE(sentence);
    CHECK(verdict(sentence).empty());
  }
  for (const char* names : {"art/d.png, art/my hero.png", "Sprite Sheet;art/my hero.png", "Image, art/gone.png",
                            "art/gone.png, Big Hero", "0 0 1, art/gone.png", "art/a long name for one picture.png"}) {
    CAPTURE(names);
    CHECK(verdict(names) == Words{"error reference-missing m.xml:1"});
  }
}

TEST_CASE("a path without an extension among file names is a warning, since the game may add an ending") {
  CHECK(with_art("m.cfg", "icon=art/a.png\nicon=art/b.png\nicon=art/button").file("art/button_30.png").verdict() ==
        Words{"warning reference-missing m.cfg:3"});
}

TEST_CASE("a key that holds all of a file's settings gives warnings, but for a wrong letter case") {
  const auto settings = [](const Words& values) {
    std::string text = "<track>";
    for (const std::string& value : values) text += fmt::format("<attstr val=\"{}\"/>", value);
    return text + "</track>";
  };
  Fixture game = with_art("a.xml", settings({"a.png", "b.png", "c.png", "d.png"}));
  CHECK(game.file("b.xml", settings({"a.png", "gone.png"})).verdict() == Words{"error reference-missing b.xml:1"});
  CHECK(game.file("b.xml", settings({"left", "right", "wall", "gone.png"})).verdict() ==
        Words{"warning reference-missing b.xml:1"});
  CHECK(game.file("b.xml", settings({"left", "right", "wall", "A.png"})).verdict() ==
        Words{"error case-mismatch b.xml:1"});
}

TEST_CASE("a script's path is a warning when its file has moved further down") {
  Fixture game = with_art("m.lua", "load('art/a.png') load('art/b.png') load('art/e.png')");
  CHECK(game.verdict() == Words{"error reference-missing m.lua:1"});
  CHECK(game.file("core/art/e/e.png").verdict() == Words{"warning reference-missing m.lua:1"});
}

TEST_CASE("a file that three folders use lies on a search path") {
  Fixture game(Tree{{"shared/horn.wav", "x"}});
  for (const std::string car : {"a", "b", "c"})
    game.file(fmt::format("{0}/{0}.wav", car)).file(car + "/car.ini", fmt::format("sound={}.wav", car));
  CHECK(game.file("a/more.ini", "sound=horn.wav").verdict() == Words{"warning reference-missing a/more.ini:1"});
  CHECK(game.file("b/more.ini", "sound=horn.wav").file("c/more.ini", "sound=horn.wav").verdict().empty());
}

TEST_CASE("an id is a warning at most where the settings read none") {
  const Tree files = {{"a.xml", "<skin>guid://girl</skin>"}};
  CHECK(Fixture(files).verdict() == Words{"error reference-missing a.xml:1"});
  CHECK(Fixture(files, R"({"meta": false})").verdict() == Words{"warning reference-missing a.xml:1"});
}

TEST_CASE("a script may name a folder by the end of its path") {
  Fixture game(Tree{{"data/ai/a.lua", "x"},
                    {"data/ai/b.lua", "x"},
                    {"data/ai/defs/c.lua", "x"},
                    {"m.lua", "require('ai/a.lua') require('ai/b.lua') require('ai/a') require('ai/defs')"}});
  CHECK(game.verdict().empty());
  CHECK(game.drop("data/ai/defs/c.lua").verdict().size() == 1);
}

TEST_CASE("the end of a joined name is a warning where the others with its extension name assets") {
  Fixture game = with_art("m.lua",
                          "f(dir .. '/a.png') f(dir .. 'b.png') f(root .. '/art/d.png')\n"
                          "f(name .. '_top.png') f(world .. '/state.txt') f(dir .. 'x.png' .. n) print(n .. 'y.png')\n"
                          "f(dir .. '/c.png')");
  CHECK(game.verdict().empty());
  CHECK(game.drop("art/c.png").verdict() == Words{"warning reference-missing m.lua:3"});
  CHECK(game.file("art/C.png").verdict() == Words{"warning case-mismatch m.lua:3"});
}

TEST_CASE("a name that many files miss is one warning, and a relative one is one for each folder") {
  Fixture game = with_art("a.ini", "image=gone.png");
  game.file("b.ini", "image=gone.png\nicon=gone.png").file("more/c.ini", "image=gone.png");
  CHECK(game.verdict() == Words{"warning reference-missing a.ini:1"});
  CHECK(game.only().note == "also named in 2 other files");

  Fixture models(Tree{{"a/1.obj", "mtllib m.mtl"}, {"a/2.obj", "mtllib m.mtl"}, {"b/1.obj", "mtllib m.mtl"}});
  CHECK(models.verdict() == Words{"warning reference-missing a/1.obj:1", "warning reference-missing b/1.obj:1"});
}

TEST_CASE("a warning that the rules make an error of is reported in each file") {
  const Fixture game = with_art("a.ini", "image=gone.png").file("b.ini", "image=gone.png");
  Diagnostics diagnostics(Diagnostics::Warnings::are_errors);
  run_checks(game.plan(), game.settings(), diagnostics);
  CHECK(diagnostics.count(Severity::error) == 2);
}

TEST_CASE("a field is not listed when that would make an error of a name that several files have") {
  Fixture game;
  for (const std::string set : {"a", "b", "c"})
    game.file(set + "/tiles.png").file(set + "/set.yaml", "sheet: tiles.png");
  const auto listed = [&] {
    const Plan plan = game.plan();
    const CheckSettings settings = game.settings();
    return reference_fields(AssetIndex(plan, settings));
  };
  CHECK(listed() == Words{"sheet"});
  game.file("d/set.yaml", "sheet: tiles.png");
  CHECK(listed().empty());
}

TEST_CASE("a key that is an extension says which of two files with one stem is meant") {
  Fixture game(Tree{{"u/a.unit", "x"},
                    {"u/b.unit", "x"},
                    {"u/c.unit", "x"},
                    {"u/c.lua", "x"},
                    {"boot.package", "unit = [\n\"u/a\" \"u/b\"\n\"u/c\"]"}});
  CHECK(game.verdict().empty());
  CHECK(game.drop("u/c.unit").verdict() == Words{"error reference-missing boot.package:3"});
}

TEST_CASE("a shader has includes under any extension, and a colon leads to the engine's root") {
  Fixture game(Tree{{"engine:Shaders/Utils.fxh2", "x"},
                    {"lit.fx2", "#pass\n#include \":Shaders/Utils.fxh2\""},
                    {"a.mat", "<m><shader>:Shaders\\Utils.fxh2</shader></m>"}});
  CHECK(game.verdict().empty());
  CHECK(game.drop("engine:Shaders/Utils.fxh2").verdict().back() == "warning reference-missing lit.fx2:2");
}

TEST_CASE("XML and YAML that cannot be read say so") {
  CHECK(with_art("a.xml", "<a>\n<b></a>").verdict() == Words{"warning data-invalid a.xml:2"});
  CHECK(with_art("a.yaml", "a: b\n c: d: [").verdict() == Words{"warning data-invalid a.yaml:2"});
  CHECK(with_art("a.mat", "a: b\n<<<<<<< HEAD\n=======\n>>>>>>> b\n").verdict() == Words{"error data-invalid a.mat:2"});
  CHECK(with_art("a.yaml", "a: " + std::string(5000, '[')).verdict() == Words{"warning data-invalid a.yaml:1"});
}

TEST_CASE("a program's paths into a root are references") {
  using namespace std::string_literals;
  CHECK(said_of_literals("\x7F\0media/board.png\0ProjectAssets/media/board.png\0ui/Icon.png\0media/%s.png\0.png\0"s +
                         "src/main.cpp\0/usr/share/icons/a.png\0saves/shot.png\0"s)
            .empty());
  CHECK(said_of_literals("\1media/Board.png\0"s) ==
        Words{"error: 'media/Board.png' differs from 'media/board.png' in letter case"});
  CHECK(said_of_literals("\1projectassets/media/board.png\0"s).at(0).starts_with("error: "));
  const Words missing = {"warning: 'media/gone.png' not found, and the game's code names it"};
  CHECK(said_of_literals("\1media/gone.png\0"s) == missing);
  CHECK(said_of_literals("\0\0"s + as_utf16("media/gone.png").substr(2) + "\0\0"s) == missing);
}

TEST_CASE("a lost file with spaces in its name is an error among others that resolve") {
  Fixture game(Tree{{"sounds/Bolt 1.ogg", "x"}, {"sounds/Bolt 2.ogg", "x"}, {"sounds/Coin 1.ogg", "x"}});
  game.file("main.lua", "Sound('Bolt 1.ogg')\nSound('Bolt 2.ogg')\nSound('Coin 1.ogg')\nSound('Wind 8.ogg')");
  CHECK(game.verdict() == Words{"error reference-missing main.lua:4"});
}

TEST_CASE("a type before its files is a list in JSON too") {
  Fixture game = with_art("map.json", R"({"skins": "Image;art/a.png;art/b.png", "sky": "Image;art/c.png"})");
  CHECK(game.verdict().empty());
  CHECK(game.drop("art/b.png").only().message == "'art/b.png' not found");
}

TEST_CASE("an unknown sidecar does not stand for its lost asset") {
  Fixture game(Tree{{"lit.slang.pmeta", R"({"source": "lit.slang"})"}}, R"({"references": {"fields": ["source"]}})");
  CHECK(game.verdict() == Words{"error reference-missing lit.slang.pmeta:1"});
}

TEST_CASE("a lone path under a label's key, or in a map's string property, is a warning") {
  CHECK(with_art("a.xml", R"(<material><technique name="art/lost.png"/></material>)").verdict() ==
        Words{"warning reference-missing a.xml:1"});
  CHECK(with_art("a.xml", R"(<atlas><part name="art/1.png"/><part name="art/2.png"/></atlas>)").verdict().empty());
  CHECK(with_art("a.tmx", R"(<map ><property name="sheet" value="art/lost.png"/></map>)").verdict() ==
        Words{"warning reference-missing a.tmx:1"});
  CHECK(with_art("a.tmx", R"(<map ><property name="a" value="art/a.png"/><property name="b" value="on/off"/></map>)")
            .verdict()
            .empty());
}

TEST_CASE("a notice of copyright opens none of the files that it lists") {
  std::string list;
  for (int line = 0; line < 40; ++line) list += "art/a.png\nart/b.png\nart/c.png\n";
  list += "art/lost.png\n";
  CHECK(with_art("old.txt", "These pictures are copyright of their painter\n" + list).verdict().empty());
  CHECK(with_art("all.txt", "# These pictures are copyright of their painter\n" + list).verdict() ==
        Words{"error reference-missing all.txt:122"});
  CHECK(with_art("a.txt", "art/lost.png\nhttps://creativecommons.org/licenses/by/4.0/\n").verdict().empty());
}

TEST_CASE("the title at the top of a scene names no file") {
  Fixture game = with_art("Cave.level", "Scene: cave.level\nSky: art/a.png\n");
  game.file("Copy.level", "Scene: Untitled.level\nSky: art/a.png\n").file("Hill.level", "Scene: Hill.level\n");
  CHECK(game.verdict().empty());
  CHECK(game.file("Hill.level", "Scene: Hill.level\nDoor:\n  Scene: cave.level\n").only().code == "case-mismatch");
}

TEST_CASE("a path that climbs to a root's name resolves beside a folder of that name") {
  CHECK(with_art("assets/levels/a.yaml", "mesh: ../../../assets/art/a.png\n").verdict().empty());
}

TEST_CASE("a bare name in a script is an error where a call loads it") {
  CHECK(with_art("main.lua", "love.graphics.newFont('lost.ttf', 8)").verdict() ==
        Words{"error reference-missing main.lua:1"});
  CHECK(with_art("main.lua", "choose('lost.ttf')").verdict() == Words{"warning reference-missing main.lua:1"});
}

TEST_CASE("the ending of names is no lost file") {
  const std::string others = "<a>art/a.png</a><b>art/b.png</b><c>art/c.png</c>";
  CHECK(with_art("a.xml", "<x>" + others + R"(<slot ending="_bump.png"/></x>)").verdict().empty());
  CHECK(with_art("a.xml", "<x>" + others + R"(<slot texture="_bump.png"/></x>)").verdict() ==
        Words{"error reference-missing a.xml:1"});
}

TEST_CASE("a name that a call joins to a folder is no error") {
  const std::string calls = "path_join(m, 'a.png'); path_join(m, 'b.png'); path_join(m, 'c.png');\n";
  CHECK(with_art("a.as", calls + "path_join(m, 'logo.png');").verdict() == Words{"warning reference-missing a.as:2"});
}

TEST_CASE("a shader that only lists its stages names them") {
  Fixture game(Tree{{"bin/lit.vert.spv", "x"}, {"bin/lit.frag.spv", "x"}});
  game.file("lit.shader", "#stage vertex\nbin/lit.vert.spv\n#stage fragment\nbin/lit.frag.spv\n");
  CHECK(game.verdict().empty());
  CHECK(game.drop("bin/lit.frag.spv").verdict() == Words{"error reference-missing lit.shader:4"});
}

TEST_CASE("a name that two metas share is only a warning outside JSON and scenes") {
  Fixture game;
  game.asset("a/icon.png").asset("b/icon.png").asset("font.stf", R"((font (glyphs "icon.png")))");
  CHECK(game.verdict() == Words{"warning duplicate-name font.stf:1"});
}

TEST_CASE("the summary counts what no reader could search") {
  const Fixture game(Tree{{"a.png", "x"}, {"a.mdl", "\1"}, {"b.MDL", "\1"}, {"a.lua", "x = 1"}, {"README", "Hello"}});
  CHECK(Unsearched(game.plan()).line() == "Not searched for references: 3 files (2 .mdl, 1 without an extension)");
}

}  // namespace gameship::test
