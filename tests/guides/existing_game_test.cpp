// The real games of docs/existing-game.md, with their code unchanged.
#include <fmt/format.h>

#include "guides/guide.hpp"

namespace gameship::test {
namespace {

constexpr std::string_view existing_game_page = "docs/existing-game.md";
constexpr std::string_view second_game = "## Any other build";

bool has_games() { return !os::environment("GAMESHIP_TEST_GAMES").empty(); }

void unpack_and_enter(Terminal& terminal, const std::string& archive, const std::string& folder) {
  terminal.type(
      fmt::format(R"(mkdir {1}; cd {1}; tar -xf "$GAMESHIP_TEST_GAMES/{0}" --strip-components=1)", archive, folder));
}

void check_page_has_what_init_says_to_do(const Guide& guide, Terminal& terminal) {
  const std::string steps = terminal.type("gameship init . | sed -n '/:$/,$ s/^  //p'");
  CHECK_FALSE(steps.empty());
  guide.check_shows(steps);
}

void check_game_ran_on_its_data(const Terminal& terminal) {
  CHECK_THAT(terminal.printed(), Contains("still running") && Contains(" files of the release's data"));
}

}  // namespace

TEST_CASE("a CMake game with a DATADIR and a helper starts from its zip") {
  SKIP_UNLESS(has_games(), "needs GAMESHIP_TEST_GAMES");
  Terminal terminal;
  Guide guide(existing_game_page, terminal);
  unpack_and_enter(terminal, "dreamchess_0.3.0.orig.tar.gz", "copy");
  check_page_has_what_init_says_to_do(guide, terminal);

  unpack_and_enter(terminal, "dreamchess_0.3.0.orig.tar.gz", "../game");
  guide.follow_until(second_game);
  check_game_ran_on_its_data(terminal);
  CHECK_THAT(terminal.printed(), !Contains("not in the zip"));
  CHECK(terminal.has("game/start.png"));

  terminal.type("cd ..; unzip -q game/build/dreamchess-0.3.0-linux-*64.zip; rm -r game");
  CHECK_THAT(terminal.type(R"(printf 'xboard\nprotover 2\nquit\n' | dreamchess/dreamer)"), Contains("Dreamer"));
}

TEST_CASE("a Make game is refused as it is built, and starts from its zip as the guide builds it") {
  SKIP_UNLESS(has_games(), "needs GAMESHIP_TEST_GAMES");
  Terminal terminal;
  Guide guide(existing_game_page, terminal);
  unpack_and_enter(terminal, "bugsquish_0.0.6.orig.tar.gz", "copy");
  check_page_has_what_init_says_to_do(guide, terminal);
  terminal.type("make");
  const Finished refused = terminal.attempt("gameship pack");
  CHECK(refused.status == 1);
  CHECK_THAT(refused.errors, Contains("[root-unreachable]"));
  guide.check_shows(refused.errors.substr(0, refused.errors.find('\n')));

  unpack_and_enter(terminal, "bugsquish_0.0.6.orig.tar.gz", "../game");
  guide.skip_until(second_game);
  guide.follow_to_end();
  check_game_ran_on_its_data(terminal);
}

}  // namespace gameship::test
