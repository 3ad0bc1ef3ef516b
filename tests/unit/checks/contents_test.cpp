#include "tool/readers/facts_record.hpp"
#include "unit/checks/fixture.hpp"

namespace gameship::test {

using namespace std::string_literals;

TEST_CASE("a Git LFS pointer is no asset, and no meta") {
  const std::string pointer =
      "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, 'a') + "\nsize 12345\n";
  const std::string line_end = GENERATE("\n", "\r\n");
  const Diagnostic found = Fixture().asset("a.png", with_replaced(pointer, "\n", line_end)).only();
  CHECK(found.code == "lfs-pointer");
  CHECK(found.help == "run 'git lfs pull'; in GitHub Actions, set 'lfs: true' on actions/checkout");
  CHECK(Fixture().file("a.png").file("a.png.meta", pointer).verdict() == Words{"error lfs-pointer a.png.meta"});
  CHECK(Fixture().file("notes.txt", "A pointer starts with\n" + pointer).verdict().empty());
}

TEST_CASE("secrets do not ship") {
  const std::string marker = std::string("-----BEGIN RSA PRIVATE") + " KEY-----";
  const auto [name, content] = GENERATE_COPY(table<std::string, std::string>(
      {{".env", "A=1"},
       {"Config/.env.local", "A=1"},
       {"sign.PFX", "x"},
       {"prod.env", "export DB_PASSWORD=a"},
       {"db.env", as_utf16("URL=postgres://me:a@db/game")},
       {".env-prod", "A=1"},
       {"ssfn1234567890123456789", "x"},
       {".gnupg/secring.gpg", "x"},
       {".netrc", "machine a"},
       {".git-credentials", "a"},
       {".aws/credentials", "[default]"},
       {"vault.kdbx", "x"},
       {"wide.pem", as_utf16(marker + "\r\nMIIE\r\n")},
       {"late.json", R"({"pad": ")" + std::string((256 << 10) - 30, ' ') + R"(", "key": ")" + marker + R"(\nMIIE\n"})"},
       {"sign.lua", prose(9000) + "key = \"" + marker + "\\n\" ..\n  \"" + std::string(64, 'M') + "\""},
       {"id_rsa", marker + "\nMIIE\n"},
       {"account.json", R"({"key": ")" + marker + R"(\nMIIE"})"},
       {"server.pem", "-----BEGIN CERTIFICATE-----\n" + std::string(6000, 'A') + "\n" + marker + "\r\nMIIE"}}));
  CHECK(Fixture().file(name, content).verdict() == Words{"error secret-file " + name});
  CHECK(Fixture(Tree{{".env.example", "A="},
                     {"sky.env", "x"},
                     {"cave.env", "FOG=1\npass=2"},
                     {"pem.lua", "return \"" + marker + "\\n\" .. body .. tail"},
                     {"manual.md", marker + "\n...\n"},
                     {"ca.pem", "-----BEGIN PUBLIC KEY-----\nMIIE"},
                     {"help.txt", "A key starts with " + marker + " and so on"}})
            .verdict()
            .empty());
}

TEST_CASE("source code and symbols do not ship, but headers do") {
  CHECK(Fixture().file("a.cpp").file("b.C").file("game.pdb").file("shared.h").file("x.hpp").verdict() ==
        Words{"error source-file a.cpp", "error source-file b.C", "error source-file game.pdb"});
}

TEST_CASE("the script of a UNIGINE world is no source code") {
  CHECK(Fixture().file("vfx/a.world").file("vfx/a.cpp").file("a.cpp").verdict() == Words{"error source-file a.cpp"});
}

TEST_CASE("an image, a sound or a font that a checkout has damaged does not ship") {
  const std::string png = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s, sound = "OggS\0"s + noise(9000);
  const auto [name, content, message] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {"a.png", "", "it is empty"},
      {"a.TTF", "", "it is empty"},
      {"a.png", with_replaced(png, "\r\n", "\n"), "its line ends have been converted, as if it were text"},
      {"a.png", with_replaced(png, "\n", "\r\n"), "its line ends have been converted, as if it were text"},
      {"a.ogg", with_replaced(sound, "\n", "\r\n"), "its line ends have been converted, as if it were text"},
      {"ui/a.wav", "../my sounds/a.wav", "it is a link to '../my sounds/a.wav' that was checked out as text"},
      {"a.png", "b.png", "it is a link to 'b.png' that was checked out as text"},
  }));
  const Diagnostic found = Fixture().file(name, content).only();
  CHECK(found.code == "asset-damaged");
  CHECK(found.severity == Severity::error);
  CHECK(found.message == message);

  std::string flat_colour = "BM\0"s;
  for (int pixel = 0; pixel < 100; ++pixel) flat_colour += "\r\n\x20";
  CHECK(Fixture(Tree{{"a.png", png},
                     {"a.ogg", sound},
                     {"own.png", noise(500)},
                     {"flat.bmp", flat_colour},
                     {"to do.png", "draw this like b.png"},
                     {"empty.txt", ""}})
            .verdict()
            .empty());
}

TEST_CASE("a scene that cannot be read, among others that can, is an error") {
  const std::string scene = R"({"texture": "a.png"})";
  const std::string damaged =
      GENERATE_COPY(as<std::string>(), "w" + scene, scene.substr(1), "{'texture': 'a.png'}", "{texture: 1}",
                    "# note\n" + scene, "\xEF\xBB\xBF\xEF\xBB\xBF" + scene, std::string(200, '\0'), "", noise(100));
  Fixture game(Tree{{"a.png", "x"}, {"good.scene", "{}"}, {"bad.scene", damaged}});
  CHECK(game.only().code == "data-invalid");
  CHECK(game.only().severity == Severity::error);
  CHECK(game.only().file == "bad.scene");
  game.project_file = R"({"references": {"ignore": ["bad.scene"]}})";
  CHECK(game.verdict().empty());
}

TEST_CASE("a map or a model that cannot be read, among others that can, is an error") {
  const auto [extension, good] =
      GENERATE(table<std::string, std::string>({{".tmx", R"(<map tilewidth="8"></map>)"},
                                                {".tsx", R"(<tileset tilewidth="8"></tileset>)"},
                                                {".tmj", R"({"tilewidth": 8, "tilesets": []})"},
                                                {".gltf", R"({"asset": {"version": "2.0"}, "nodes": []})"}}));
  for (const std::string& damaged :
       Words{"", "\r\n", std::string(200, '\0'), "w" + good, good.substr(0, good.size() - 3)}) {
    INFO(extension + ": " + damaged);
    const Diagnostic found = Fixture().file("good" + extension, good).file("bad" + extension, damaged).only();
    CHECK(found.code == "data-invalid");
    CHECK(found.severity == Severity::error);
    CHECK(found.file == "bad" + extension);
  }
}

TEST_CASE("a damaged data file is reported when others of its kind are JSON") {
  const auto [name, content, severity] =
      GENERATE(table<std::string, std::string, Severity>({{"Scenes/a.json", "", Severity::error},
                                                          {"a.json", "", Severity::warning},
                                                          {"a.json", std::string(200, '\0'), Severity::error},
                                                          {"a.level", std::string(200, '\0'), Severity::error},
                                                          {"a.level", R"(w{"sky": 1})", Severity::warning}}));
  CAPTURE(name, content);
  CHECK(Fixture(Tree{{"good.json", "{}"}, {"good.level", "{}"}, {name, content}}).only().severity == severity);
  CHECK(Fixture(Tree{{"a.level", std::string(200, '\0')}, {"own.tmx", "1 2 3"}, {"empty.json", ""}}).verdict().empty());
}

TEST_CASE("a game's only scene is not excused for starting with a curly quote") {
  CHECK(Fixture().file("a.scene", "{\u201Csky\u201D: 1}").verdict() == Words{"error data-invalid a.scene:1"});
}

TEST_CASE("other files are held to JSON only when they resemble it") {
  CHECK(Fixture(Tree{{"a.mat", "{}"}, {"b.mat", R"({"a": )"}}).verdict() == Words{"warning data-invalid b.mat:1"});
  CHECK(Fixture(Tree{{"a.config", "{}"}, {"b.config", "<a/>"}, {"a.txt", "{}"}, {"b.txt", "[1] A note"}})
            .verdict()
            .empty());
}

TEST_CASE("a mistake deep in a large file is found") {
  const std::string mistake =
      GENERATE(as<std::string>(), "2,,3", "1.2.3", "01", "1 2", "-", '"' + std::string(3000, 'Q') + "\\x\"");
  std::string tiles;
  for (int tile = 0; tile < 9000; ++tile) tiles += "17,\n";
  CHECK(Fixture().file("a.scene", R"({"tiles": [)" + tiles + mistake + ", 4]}").verdict() ==
        Words{"error data-invalid a.scene:9001"});
}

TEST_CASE("a scene or a model of any size is searched, and a map that is too large is refused") {
  const std::string filling(std::size_t{64} << 20, 'Q');
  CHECK(Fixture().file("a.scene", R"({"blob": ")" + filling + "\",\n\"sky\": \"sky.png\"}").verdict() ==
        Words{"error reference-missing a.scene:2"});
  CHECK(Fixture().file("a.tmx", "<map >" + filling + "</map>").verdict() == Words{"error not-searched a.tmx"});
  CHECK(Fixture()
            .file("a.obj",
                  std::string((256 << 10) - 3, '\n') + "mtllib a.mtl\n" + std::string(600'000, '\n') + "mtllib b.mtl")
            .verdict() == Words{"warning reference-missing a.obj:262142", "warning reference-missing a.obj:862143"});
}

TEST_CASE("fonts and materials are read as their writers save them") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({
      {"a.fnt", "<font><common lineHeight=\"8\"/><page id=\"0\" file=\"b &amp; w.png\"/></font>"},
      {"a.fnt", "<font><common lineHeight=\"8\"/><page id=\"0\" file=\"b & w.png\"/></font>"},
      {"a.fnt", "info\tface=a\ncommon\tlineHeight=8\npage\tid=0\tfile=\"b & w.png\"\n"},
      {"a.mtl", "# From C:\\Art\\\nmap_Kd -s 1 1 1 \\\r\n  b & w.png\r\n"},
  }));
  CHECK(Fixture().file(name, text).file("b & w.png").verdict().empty());
  CHECK(Fixture().file(name, text).only().message.starts_with("'b & w.png' not found"));
}

TEST_CASE("facts are small, and do not depend on how much of the file was at hand") {
  std::string tiles = R"({"tiles": [)";
  for (int tile = 0; tile < 20000; ++tile) tiles += "17,\n";
  tiles += R"(0], "blob": ")" + std::string(50000, 'Q') + R"(", "sky": "sky.png"})";
  const Fixture game(Tree{
      {"a.scene", tiles}, {"noise.png", noise(9000)}, {"text.txt", prose(9000)}, {"a.cfg", "[unit]\nimage=noise.png"}});
  for (const PlanFile& file : game.plan().files) {
    PlanFile again = file;
    again.facts = inspect(file, game.files.at(std::string(file.asset())), {});
    CHECK(facts_of(again) == facts_of(file));
    again.facts = read_facts_record(facts_record(file));
    CHECK(facts_of(again) == facts_of(file));
    CHECK(facts_record(file).size() <= (file.asset().starts_with("a.") ? 41 : 0));
  }
  CHECK(game.verdict() == Words{"error reference-missing a.scene:20001"});
}

}  // namespace gameship::test
