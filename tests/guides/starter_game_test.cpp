// The guides that go on with the starter game. They share one build of it, to save time.
#include "guides/guide.hpp"
#include "support/web_server.hpp"

namespace gameship::test {
namespace {

void follow_starter_guide(Terminal& terminal) {
  Guide guide("docs/starter-game.md", terminal);
  guide.follow_to_end();
  guide.check_shows(terminal.type("ls build/release/*64.zip"));
  CHECK_THAT(terminal.type("build/debug/bin/Starter --frames 5 --colliders"), Contains("played 5 frames"));
}

void follow_publishing_guide(Terminal& terminal) {
  const std::string stand_in = read_file(source_dir() / "tests/cli/publish/stand_in.py").value();
  for (const std::string name : {"butler", "steamcmd", "gh"})
    write_file(terminal / ("bin/" + name), stand_in, Durability::cached, os::Mode::program).value();
  terminal.environment["PATH"] = to_text(terminal / "bin") + ':' + terminal.environment["PATH"].value_or("");
  terminal.environment["STORE"] = to_text(terminal / "store");
  terminal.write("MyGame/icon.png", read_file(source_dir() / "tests/fixtures/icon.png").value());

  Guide("docs/publishing.md", terminal).follow_to_end();
  CHECK_THAT(terminal.type("cat ../store/linux*/.itch.toml"), Contains("Starter"));
  CHECK(terminal.read("store/builds").ends_with(" beta\n"));
  CHECK(terminal.has("store/482/Starter.desktop"));
  CHECK_THAT(terminal.read("store/v1.0.0/SHA256SUMS"), Contains("Starter-1.0.0-linux-"));
  CHECK_THAT(terminal.read("MyGame/public/index.html"), Contains("Harbour Games"));
  CHECK_THAT(terminal.read("MyGame/build/identity/game.rc"), Contains("Harbour Games"));
}

std::string version_in(const Terminal& terminal, const std::string& release) {
  return nlohmann::json::parse(terminal.read(release + "/gameship.manifest.json")).at("version");
}

void follow_updates_guide(Terminal& terminal) {
  const WebServer host(terminal.path(), WebServer::Program::busybox);
  Guide guide("docs/updates.md", terminal);
  guide.replace("https://example.com/starter", host.url + "MyGame/public");
  guide.follow_until("For each update, raise the version");
  terminal.type("unzip -q public/*.zip -d Games; cp -r Games ../friend");
  terminal.type("sed -i 's/VERSION 1.0.0/VERSION 1.1.0/' CMakeLists.txt");
  terminal.type("cmake --build build/release --config Release --target Starter_publish");

  guide.follow_to_end();
  CHECK(version_in(terminal, "MyGame/Games/Starter") == "1.1.0");

  // A game that quits during the download goes on with it at the next start.
  for (int start = 0; start < 30 && version_in(terminal, "friend/Starter") == "1.0.0"; ++start)
    CHECK_THAT(terminal.type("../friend/Starter/Starter --frames 3000"), Contains("played 3000 frames"));
  CHECK(version_in(terminal, "friend/Starter") == "1.1.0");
}

}  // namespace

TEST_CASE("the guides start a new game, publish it and update it") {
  Terminal terminal;
  follow_starter_guide(terminal);
  const std::string first_settings = terminal.read("MyGame/gameship.json");
  follow_publishing_guide(terminal);

  // Neither guide may need the other.
  terminal.write("MyGame/gameship.json", first_settings);
  terminal.remove("MyGame/public");
  follow_updates_guide(terminal);
}

}  // namespace gameship::test
