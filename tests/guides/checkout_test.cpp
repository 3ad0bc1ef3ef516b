// The commands that start from a checkout of Gameship, and so build it.
#include "guides/guide.hpp"

namespace gameship::test {

TEST_CASE("a fresh checkout runs the README's demo, and installs as the manual says") {
  SKIP_UNLESS(!os::environment("GAMESHIP_FULL_TESTS").empty(), "needs GAMESHIP_FULL_TESTS");
  Terminal terminal;
  terminal.environment["PATH"] = os::environment("PATH");
  terminal.environment["CHECKOUT"] = to_text(source_dir());
  terminal.type(R"(mkdir gameship; cd gameship; tar -c -C "$CHECKOUT" --exclude=./build --exclude=./.git . | tar -x)");

  Guide readme("README.md", terminal);
  // It is the command that runs this test.
  readme.replace("./dev test", "");
  readme.skip_until("To see it work");
  readme.follow_to_end();
  CHECK_THAT(terminal.printed(), Contains("played 60 frames"));

  Guide("docs/install.md", terminal).follow_to_end();
  terminal.type("cd ..; rm -r gameship; gameship-install/bin/gameship init MyGame");
  CHECK(terminal.has("MyGame/gameship.json"));
}

}  // namespace gameship::test
