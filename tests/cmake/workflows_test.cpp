#include "cmake/runner.hpp"

namespace gameship::test {
TEST_CASE("the workflows pass actionlint") {
  SKIP_UNLESS(find_program("actionlint"), "needs actionlint");
  Words words{"actionlint", to_text(source_dir() / game_workflow)};
  for (const std::string& name : names_in(tree_of(source_dir() / ".github/workflows"))) {
    words.push_back(to_text(source_dir() / ".github/workflows" / name));
  }
  require_success(Sandbox().run(words));
}

TEST_CASE("the Linux steps of a game's workflow run as written, with Gameship in the cache") {
  const Consumer runner(game_with_a_space);
  fs::rename(runner / "src", runner / "workspace");
  create_folders(runner / "temp").value();
  fs::create_directory_symlink(installed_prefix(), runner / "temp/gameship");
  run_the_games_job(runner, runner_variables(runner));
}

}  // namespace gameship::test
