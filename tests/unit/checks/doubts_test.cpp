// What a game that runs well may hold, beside the nearest case that is a fault.
#include <fmt/format.h>

#include "tool/readers/facts.hpp"
#include "unit/checks/fixture.hpp"

namespace gameship::test {
namespace {

/// Twelve sprites with an image each, and a level that names them all.
Fixture game_of_sprites() {
  Fixture game;
  std::string level;
  for (char name = 'a'; name <= 'l'; ++name) {
    game.file(fmt::format("art/{}.png", name));
    game.file(fmt::format("sprites/{}.sprite", name), fmt::format("image=art/{}.png", name));
    level += fmt::format("look=sprites/{}.sprite\n", name);
  }
  return game.file("one.level", level);
}

Words warning_at(const std::string& place) { return {"warning reference-missing " + place}; }
Words error_at(const std::string& place) { return {"error reference-missing " + place}; }

}  // namespace

TEST_CASE("that nothing names a file does not excuse its lost image") {
  CHECK(game_of_sprites().file("sprites/z.sprite", "image=art/z.png").verdict() == error_at("sprites/z.sprite:1"));
}

TEST_CASE("files that nothing names and that have lost many names are left over") {
  Fixture game = game_of_sprites();
  for (const std::string name : {"w", "x", "y", "z"})
    game.file("sprites/" + name + ".sprite", "image=art/" + name + ".png");
  CHECK(game.verdict().front() == error_at("sprites/w.sprite:1")[0]);
  game.file("sprites/v.sprite", "image=art/v.png");
  CHECK(game.verdict().front() == warning_at("sprites/v.sprite:1")[0]);
  CHECK(game.diagnostics().front().note.starts_with("only a warning: this file looks left over"));
  CHECK(game.file("two.level", "look=sprites/v").verdict().front() == error_at("sprites/v.sprite:1")[0]);
}

TEST_CASE("one lost image is an error however many files name it") {
  Fixture game = game_of_sprites();
  for (const std::string name : {"v", "w", "x", "y", "z"}) game.file("sprites/" + name + ".sprite", "image=art/z.png");
  CHECK(game.verdict().front() == error_at("sprites/v.sprite:1")[0]);
}

TEST_CASE("a command's quoted settings are fields") {
  Fixture game(Tree{{"ai/ant.txt", "x"}, {"ai/bee.txt", "x"}, {"ai/fly.txt", "x"}});
  game.file("scene.txt",
            "CreateObject type=AlienAnt power=1 script=\"ant.txt\" run=1 // script=\"old.txt\"\n"
            "CreateObject type=AlienBee pos= 4; -2.5 script=\"bee.txt\" run=1\n"
            "CreateObject type=AlienFly power=1 script=\"fly.txt\" run=1\n"
            "CreateObject pos=1 dir=2 type=PowerCell power=1\n"
            "if script==\"moth.txt\"");
  CHECK(game.verdict().empty());
  CHECK(game.drop("ai/bee.txt").verdict() == error_at("scene.txt:2"));
}

TEST_CASE("a file that a script opens to write need not ship") {
  const auto verdict = [](const std::string& mode) {
    return Fixture(Tree{{"a.txt", "x"}, {"b.txt", "x"}})
        .file("m.py", "open('a.txt')\nopen('b.txt')\nopen('out.txt', " + mode + ")")
        .verdict();
  };
  for (const std::string mode : {"'w'", "\"ab\"", "mode='x'"}) CHECK(verdict(mode).empty());
  CHECK(verdict("'r'") == error_at("m.py:3"));
}

TEST_CASE("a script's list of bare names of which a third is lost gives warnings") {
  const std::string list = "frames = ['a.png', 'b.png', 'c.png', 'd.png', 'e.png', 'F.png', 'z1.png'";
  CHECK(game_of_sprites().file("m.py", list + "]").diagnostics().back().severity == tool::Severity::error);
  const auto found = game_of_sprites().file("m.py", list + ", 'z2.png', 'z3.png', 'z4.png', 'z5.png']").diagnostics();
  CHECK(found.size() == 6);
  for (const Diagnostic& one : found) CHECK(one.severity == tool::Severity::warning);
}

TEST_CASE("a theme whose images each have a key of their own keeps them beside it") {
  Fixture game;
  for (const std::string theme : {"dark", "light"}) {
    std::string style = "<style>";
    for (char name = 'a'; name <= 'l'; ++name) {
      game.file(fmt::format("{}/{}.png", theme, name));
      style += fmt::format("<button_{0} value=\"{0}.png\"/>", name);
    }
    game.file(theme + "/style.xml", style + "</style>");
  }
  CHECK(game.verdict().empty());
  CHECK(game.drop("dark/a.png").verdict() == warning_at("dark/style.xml:1"));
  CHECK(game.drop("light/a.png").verdict().front() == error_at("dark/style.xml:1")[0]);
}

TEST_CASE("a folder of sprites that has lost all its images is not left over") {
  Fixture game = game_of_sprites();
  for (const std::string name : {"v", "w", "x", "y", "z"})
    game.file("ui/" + name + ".sprite", "image=art/" + name + ".png");
  CHECK(game.verdict().front() == error_at("ui/v.sprite:1")[0]);
}

TEST_CASE("a file that nothing names is left over if its image's folder has changed format") {
  Fixture game = game_of_sprites().file("sprites/z.sprite", "image=../art/z.jpg");
  CHECK(game.verdict() == warning_at("sprites/z.sprite:1"));
  for (const std::string name : {"u", "v", "w", "x", "y"}) game.file("art/" + name + ".jpg");
  CHECK(game.verdict() == error_at("sprites/z.sprite:1"));
}

TEST_CASE("unrelated files change no verdict") {
  const auto [holder, verdict] = GENERATE(table<std::string, Words>({
      {"ui/z.sprite", error_at("ui/z.sprite:1")},
      {"tests/z.sprite", warning_at("tests/z.sprite:1")},
  }));
  Fixture game(Tree{{"art/a.png", "x"}, {"art/b.png", "x"}, {"ui/a.sprite", "image=art/a.png\nimage=art/b.png"}});
  game.file(holder, "image=art/z.png");
  std::string level;
  for (int added = 0; added < 14; ++added) {
    CAPTURE(added);
    CHECK(game.verdict() == verdict);
    level += fmt::format("look=more/{}.sprite\n", added);
    game.file(fmt::format("more/{}.sprite", added), "image=art/a.png").file("more.level", level);
  }
}

TEST_CASE("the only path that a script loads is an error if its folder ships") {
  const auto verdict = [](const std::string& script) { return game_of_sprites().file("m.lua", script).verdict(); };
  CHECK(verdict("font = lg.newImageFont('art/z.png', 'ABC')") == error_at("m.lua:1"));
  CHECK(verdict("love.filesystem.load('art/z.lua')()") == error_at("m.lua:1"));
  CHECK(verdict("upload('art/z.png')") == warning_at("m.lua:1"));
  CHECK(verdict("lg.newImage('mods/z.png')") == warning_at("m.lua:1"));
}

TEST_CASE("a command's file may have numbers after it") {
  const std::string command = GENERATE("*", "page");
  Fixture game;
  for (const std::string name : {"hero", "enemy", "items"}) {
    game.file(name + "/" + name + "_first_page.png");
    game.file(
        name + "/atlas.txt",
        fmt::format("{0} {1}_first_page.png size 512 512\n{1}_walking_0001.png 0 0 36 42 off -15 -38", command, name));
  }
  CHECK(game.verdict().empty());
  CHECK(game.drop("hero/hero_first_page.png").verdict() == error_at("hero/atlas.txt:1"));
}

TEST_CASE("a test or a disabled file gives warnings until something names it") {
  const std::string path = GENERATE("tests/z.cfg", "z-test.cfg", "old/z.cfg", "z.cfg.disabled");
  const std::string text = "image=art/z.png\nimage=art/a.png";
  Fixture game = game_of_sprites().file(path, text);
  CHECK(game.verdict() == warning_at(path + ":1"));
  CHECK(game.file("two.level", "include=" + path).verdict() == error_at(path + ":1"));
  CHECK(game_of_sprites().file("old_contest.cfg", text).verdict() == error_at("old_contest.cfg:1"));
}

TEST_CASE("a name that the game may complete, write or do without is a warning") {
  const auto [value, other_file] = GENERATE(table<std::string, std::string>({
      {"art/z.png", "art/z.dds"},
      {"sky/z.png", "sky/night/y.png"},
      {"sky/z.png", "base/sky/night/y.png"},
      {"extra/z.png", "y.png"},
      {"z.tga", "y.png"},
      {"C:/Users/me/z.png", "art/z.png"},
  }));
  CAPTURE(value);
  Fixture game = game_of_sprites().file(other_file).file("sprites/a.sprite", "image=" + value);
  CHECK(game.verdict() == warning_at("sprites/a.sprite:1"));
  game.project_file = R"({"references": {"fields": ["image"]}})";
  CHECK(game.verdict() == error_at("sprites/a.sprite:1"));
}

TEST_CASE("a sound does not stand in for an image, and a lost folder is an error") {
  CHECK(game_of_sprites().drop("art/a.png").file("art/a.wav").verdict() == error_at("sprites/a.sprite:1"));
  Fixture game = game_of_sprites();
  for (const std::string name : {"a", "b", "c"}) game.file("sprites/" + name + ".sprite", "image=ui/_" + name + ".png");
  CHECK(game.verdict().back() == error_at("sprites/c.sprite:1")[0]);
}

TEST_CASE("a script may load the preferences that the game writes") {
  Fixture game(
      Tree{{"a.lua", "x"}, {"b.lua", "x"}, {"main.lua", "Load('a.lua') Load('b.lua') Load('preferences.lua')"}});
  CHECK(game.verdict() == warning_at("main.lua:1"));
  CHECK(game.file("preferences.lua").drop("b.lua").verdict() == error_at("main.lua:1"));
}

TEST_CASE("frames, paths from a folder above and command lines raise nothing") {
  const std::string line = GENERATE("image=art/smoke", "image=/icons/z.png", "#include \"/icons/z.png\"",
                                    "#include \"*.macros\"", "hint=\"view a.png\"");
  Fixture game = game_of_sprites().file("art/smoke+0.png").file("mod/icons/z.png");
  CHECK(game.file("mod/units/z.cfg", "image=art/b\n" + line).verdict().empty());
}

TEST_CASE("a unit that has lost its copy of a file does not get another unit's") {
  Fixture game;
  for (int unit = 0; unit < 24; ++unit) {
    game.file(fmt::format("units/{}/sounds/hit.wav", unit));
    game.file(fmt::format("units/{}/unit.xml", unit), R"(<unit><sound path="sounds/hit.wav"/></unit>)");
  }
  CHECK(game.drop("units/1/sounds/hit.wav").verdict() == error_at("units/1/unit.xml:1"));
  CHECK(game.file("units/default/sounds/hit.wav").verdict() == warning_at("units/1/unit.xml:1"));
}

TEST_CASE("models in several groups that have lost their textures do not get each other's") {
  Fixture game;
  const auto folder = [](int model) { return fmt::format("group{}/model{}/", model % 3, model); };
  for (int model = 0; model < 30; ++model)
    game.file(folder(model) + "tex.png").file(folder(model) + "m.ac", "texture \"tex.png\"");
  CHECK(game.drop(folder(0) + "tex.png").verdict() == error_at(folder(0) + "m.ac:1"));
  CHECK(game.drop(folder(1) + "tex.png").verdict().front() == error_at(folder(0) + "m.ac:1")[0]);
  CHECK(game.file("textures/tex.png").verdict().front() == warning_at(folder(0) + "m.ac:1")[0]);
}

TEST_CASE("a mod may use the files of the game below it") {
  Fixture game;
  std::string list = "<set>";
  for (const std::string folder : {"a", "b", "c", "d", "e"}) {
    game.file("mods/base/" + folder + "/shared.png");
    list += fmt::format("<map>{}/shared.png</map>", folder);
    for (const char* name : {"x", "y"}) {
      game.file(fmt::format("mods/mine/{}/{}.png", folder, name));
      list += fmt::format("<map>{}/{}.png</map>", folder, name);
    }
  }
  CHECK(game.file("mods/mine/set.xml", list + "</set>").verdict().empty());
  CHECK(game.drop("mods/base/a/shared.png").verdict() == error_at("mods/mine/set.xml:1"));
}

TEST_CASE("a file name inside a longer text is a warning where the others name assets") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({
      {"m.lua", "f('a.png^b.png') f('button[1,2;c.png;' .. n) f('e.png^d.png')"},
      {"m.lst", "*[map] a.png [near] b.png [far] c.png [mask] d.png [depth] 3"},
      {"m.cfg", "image=a.png~FL(),b.png~CROP(1,2),c.png~FL(),d.png~O(1)"},
  }));
  Fixture game = game_of_sprites().file(name, text).drop("one.level").drop("sprites/d.sprite");
  CHECK(game.verdict().empty());
  CHECK(game.drop("art/d.png").verdict() == warning_at(name + ":1"));
}

TEST_CASE("where each line has a key of its own, a path to media in a folder that ships is an error") {
  Fixture game = game_of_sprites().file("all.properties",
                                        "ui.one=art/a.png\nui.two=art/b.png\nui.six=art/c.png\nui.ten=art/z.png");
  CHECK(game.verdict() == error_at("all.properties:4"));
  CHECK(game.file("all.properties", "ui.ten=art/z.png").verdict() == error_at("all.properties:1"));
  CHECK(game.file("all.properties", "state=art/z.level").verdict() == warning_at("all.properties:1"));
}

TEST_CASE("lists of licences, DTDs and titles raise nothing") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({
      {"ART_LICENSE.yaml", "by: [a.png, b.png, c.png, z.png]"},
      {"all.dtd", "<?xml version=\"1.0\"?>\n<!ELEMENT resources (section+)>"},
      {"sol.xml", "<system><asset>Earth</asset></system>"},
  }));
  CHECK(game_of_sprites().file("earth.xml", "<a/>").file(name, text).verdict().empty());
}

TEST_CASE("a dead link in a page is a warning, and its lost image an error") {
  const auto page = [](std::string_view start) {
    return fmt::format("<p><{0}='art/a.png'/><{0}='art/b.png'/>\n<{0}='art/z.png'/></p>", start);
  };
  CHECK(game_of_sprites().file("help.txt", page("a href")).verdict() == warning_at("help.txt:2"));
  CHECK(game_of_sprites().file("help.txt", page("img src")).verdict() == error_at("help.txt:2"));
}

TEST_CASE("a capital letter starts a word in the name of a test") {
  const auto verdict = [](const std::string& name) {
    return game_of_sprites().file(name, "image=art/z.png").verdict();
  };
  CHECK(verdict("sprites/bossTest.sprite") == warning_at("sprites/bossTest.sprite:1"));
  CHECK(verdict("sprites/bossContest.sprite") == error_at("sprites/bossContest.sprite:1"));
}

TEST_CASE("a code editor's list of open files raises nothing") {
  const std::string list = "badd art/a.png\nbadd art/b.png\nbadd art/z.png";
  CHECK(game_of_sprites().file("Session.vim", list).verdict().empty());
  CHECK(game_of_sprites().file("Session.cfg", list).verdict() == error_at("Session.cfg:3"));
}

TEST_CASE("a name alone among many sentences is a text") {
  std::string texts = "Same view as the main window\n";
  Fixture game = game_of_sprites();
  CHECK(game.file("cz.tab", texts + "One.level").verdict() == Words{"error case-mismatch cz.tab:2"});
  for (int text = 0; text < 10; ++text) texts += "Show the plan that is selected\n";
  CHECK(game.file("cz.tab", texts + "One.level").verdict().empty());
  CHECK(game.file("cz.tab", texts + "image=art/z.png").verdict() == error_at("cz.tab:12"));
}

TEST_CASE("the loops of other scripts do not speak for a loop") {
  Fixture game = game_of_sprites().file("a.py", "for name in ['a.png', 'b.png']: show(name)");
  CHECK(game.file("b.py", "for name in ['z.png']: offer(name)").verdict() == warning_at("b.py:1"));
  CHECK(game.file("b.py", "for name in ['c.png', 'z.png']: show(name)").verdict() == error_at("b.py:1"));
}

TEST_CASE("names in joined paths, in angle brackets and before numbers are checked") {
  const auto [name, line, lost, severity] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"m.py", "load(os.path.join(ART, '{}.png'))\n", "art/d.png", "warning"},
      {"m.txt", "portrait <{}.png>\n", "art/d.png", "error"},
      {"m.txt", "{}.sprite 130 0\n", "sprites/d.sprite", "warning"},
  }));
  std::string text;
  for (const char stem : {'a', 'b', 'c', 'd'}) text += fmt::format(fmt::runtime(line), stem);
  Fixture game = game_of_sprites().file(name, text).drop("one.level").file("sprites/d.sprite", "speed=1");
  CHECK(game.verdict().empty());
  CHECK(game.drop(lost).verdict() == Words{fmt::format("{} reference-missing {}:4", severity, name)});
}

TEST_CASE("one ending that is gone from many folders gives warnings") {
  Fixture game;
  std::string table;
  for (const std::string kind : {"lava", "mud", "oil", "sea"}) {
    game.file(fmt::format("{0}/{0}.png", kind)).file(fmt::format("{0}/{0}_drop.png", kind));
    table += fmt::format("file={0}/{0}.png\nfile={0}/{0}_drop.png\nfile={0}/{0}_floor.png\n", kind);
  }
  CHECK(game.file("t.ini", table).verdict().front() == warning_at("t.ini:3")[0]);
  CHECK(game.file("mud/mud_floor.png").verdict().front() == error_at("t.ini:3")[0]);
}

TEST_CASE("very many warnings of one kind are cut short, and the last one names the rest") {
  std::string table, rest;
  for (int frame = 10; frame < 40; ++frame) table += fmt::format("tile=grass{}.png\n", frame);
  for (int frame = 14; frame < 40; ++frame) rest += fmt::format(", 'grass{}.png'", frame);
  const std::vector<Diagnostic> found = game_of_sprites().file("t.ini", table).diagnostics();
  REQUIRE(found.size() == 3);
  CHECK(found.back().note == "and 27 more missing '.png' files in '.ini' files: 'grass13.png'" + rest);
}

TEST_CASE("the backslashes of one kind of text are one warning") {
  Fixture game = game_of_sprites().file("a.ms3", "map=art\\a.png\nmap=art\\b.png").file("b.ms3", "map=art\\c.png");
  game.os = "linux";
  CHECK(game.verdict() == Words{"warning backslash-reference a.ms3:1"});
  CHECK(game.only().note.ends_with("and 2 more with backslashes in '.ms3' files: 'a.ms3', 'b.ms3'"));
}

TEST_CASE("the rows of a database and the strings after a count give warnings") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({
      {"m.sql", "INSERT INTO t VALUES(1, 'art/a.png'); -- 'art/y.png'\n\nINSERT INTO t VALUES(2, 'art/z.png');"},
      {"m.ms3", "Materials: 2\n\"art/a.png\"\n\"z.png\"\n\"brick\""},
  }));
  CHECK(game_of_sprites().file(name, text).verdict() == warning_at(name + ":3"));
}

TEST_CASE("data that has includes is searched as data too") {
  Fixture game = game_of_sprites().file("sprites/a.sprite", "#include \"b.sprite\"\nimage=art/a.png");
  CHECK(game.drop("art/a.png").verdict() == error_at("sprites/a.sprite:2"));
}

TEST_CASE("a table with very many keys keeps its references and few fields") {
  std::string table = R"({"first": {"texture": "art/a.png"})";
  for (int row = 0; row < 6000; ++row) table += fmt::format(R"(, "row{0}": {{"title{0}": "Thing"}})", row);
  Fixture game = game_of_sprites().file("t.scene", table + ",\n" + R"("last": {"texture": "art/z.png"}})");
  CHECK(game.verdict() == error_at("t.scene:2"));
  const Plan plan = game.plan();
  CHECK(plan.files.back().facts->fields.size() < 4100);
}

}  // namespace gameship::test
