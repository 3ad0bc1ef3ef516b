// A real browser game on its way to each store.
#include "cli/publish/studio.hpp"
#include "support/web_server.hpp"
#include "web/emscripten.hpp"

namespace gameship::test {

TEST_CASE("itch.io gets a browser game with its page at the top, and Steam passes it over") {
  SKIP_WITHOUT_EMSCRIPTEN();
  const Studio studio(
      nlohmann::json{{"name", "Puppet"},
                     {"publish",
                      {{"itch", {{"project", "me/game"}}},
                       {"steam", {{"app", 480}, {"depots", {{"windows", 481}}}, {"user", "builder"}}}}}});
  const std::string web = to_text(web_puppet());
  const Report done = studio.succeed({"publish", web, studio.pack("windows")});
  CHECK(done.codes() == Words{"publish-skipped"});
  studio.must({"unzip", "-q", web, "-d", "unzipped"});
  CHECK(tree_of(studio / "store/web") == tree_of(studio / "unzipped"));
  CHECK(studio.has("store/481/Game.exe"));

  // By itself, as a web build's own target publishes it.
  studio.remove("store");
  CHECK(studio.succeed({"publish", web}).codes() == Words{"publish-skipped"});
  CHECK(studio.has("store/web/index.html"));
  CHECK_FALSE(studio.has("store/builds"));
  CHECK(studio.attempt({"publish", web, "--to", "steam"}).codes() == Words{"publish-refused", "publish-skipped"});
}

TEST_CASE("the site's button leads to a browser game that can be played") {
  SKIP_WITHOUT_EMSCRIPTEN();
  const Studio studio(nlohmann::json{
      {"name", "Puppet"}, {"publish", {{"site", {{"folder", "www/my game"}, {"key", "keys/gameship.key"}}}}}});
  studio.succeed({"keys", "keys"});
  studio.succeed({"publish", to_text(web_puppet())});
  // A part of an earlier version, which must not pile up.
  studio.write("www/my game/play/gameship-data/0123456789abcdef.bin", "old");
  studio.succeed({"publish", to_text(web_puppet()), studio.pack("windows")});
  studio.succeed({"verify", "www/my game/play"});

  const WebServer server(studio / "www", WebServer::Program::busybox);
  const Finished played = run_browser_tests("tests/web/site.test.mjs", studio, {{"SITE", server.url + "my%20game/"}});
  INFO(played.output << played.errors);
  CHECK(played.ok());
}

}  // namespace gameship::test
