#include <sstream>

#include "cmake/sources.hpp"

namespace gameship::test {
namespace {

constexpr std::string_view game_workflow = "templates/project/.github/workflows/release.yml";

/// The `run` of the step with this name, as it is written.
std::string script_of_step(const fs::path& workflow, const std::string& name) {
  std::istringstream lines(read_file(workflow).value());
  std::string line;
  while (std::getline(lines, line) && line != "      - name: " + name) continue;
  while (std::getline(lines, line) && !line.starts_with("        run: ")) REQUIRE_FALSE(line.starts_with("      - "));
  REQUIRE(lines);
  std::string script = line.ends_with("run: |") ? "" : line.substr(line.find(':') + 2);
  while (std::getline(lines, line) && line.starts_with("          ")) script += line + "\n";
  return script;
}

/// Runs a step as GitHub's `shell: bash` does.
void run_step(const Sandbox& runner, const fs::path& workflow, const std::string& name, const Variables& variables) {
  INFO("step " << name);
  runner.write("step.sh", script_of_step(workflow, name));
  require_success(runner.run({THIS_CMAKE, "-E", "chdir", "workspace", "bash", "--noprofile", "--norc", "-eo", "pipefail",
                              to_text(runner / "step.sh")},
                             variables));
}

Variables runner_variables(const Sandbox& runner) {
  Variables variables = this_toolchain();
  variables.insert({{"GITHUB_ACTIONS", "true"},
                    {"GITHUB_WORKSPACE", to_text(runner / "workspace")},
                    {"GITHUB_OUTPUT", to_text(runner / "output")},
                    {"GITHUB_STEP_SUMMARY", to_text(runner / "summary")},
                    {"GITHUB_REF_NAME", "v0.1.0"},
                    {"RUNNER_TEMP", to_text(runner / "temp")}});
  runner.write("output", "");
  runner.write("summary", "");
  return variables;
}

/// From `name=value` or `name<<delimiter`, the two forms of a step's output.
std::string archive_output(const Sandbox& runner) {
  std::istringstream lines(runner.read("output"));
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("archive=")) return line.substr(line.find('=') + 1);
    if (line.starts_with("archive<<") && std::getline(lines, line)) return line;
  }
  return "";
}

void run_the_games_job(const Consumer& runner, Variables variables) {
  const fs::path workflow = source_dir() / game_workflow;
  run_step(runner, workflow, "Configure", variables);
  run_step(runner, workflow, "Package", variables);
  variables["ARCHIVE"] = archive_output(runner);
  REQUIRE(variables["ARCHIVE"] == to_text(runner / "workspace/build" / zip_name("My Game")));
  run_step(runner, workflow, "Try", variables);

  runner.write("workspace/packages/" + zip_name("My Game"), read_file(to_path(*variables["ARCHIVE"])).value());
  run_step(runner, workflow, "Write checksums", variables);
  check_says(runner.read("workspace/packages/SHA256SUMS"), "  " + zip_name("My.Game") + "\n");
}

constexpr std::string_view game_with_a_space = "gameship_add_game(Game ASSETS Assets NAME \"My Game\")";

}  // namespace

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

TEST_CASE("the Linux steps of a game's workflow run as written, building Gameship first") {
  SKIP_UNLESS(runs_slow_tests(), "needs GAMESHIP_FULL_TESTS");
  const Consumer runner(game_with_a_space);
  fs::rename(runner / "src", runner / "workspace");
  copy_gameship(runner, "workspace/.gameship-source");
  const Variables variables = runner_variables(runner);
  run_step(runner, source_dir() / game_workflow, "Build Gameship", variables);
  run_the_games_job(runner, variables);
}

TEST_CASE("Gameship's own release steps make a package, from fetched libraries, that serves a game") {
  SKIP_UNLESS(runs_slow_tests() && !os::environment("GAMESHIP_TEST_SOURCES").empty(),
              "needs GAMESHIP_FULL_TESTS and GAMESHIP_TEST_SOURCES");
  const Consumer runner("gameship_add_game(Game ASSETS Assets)");
  copy_gameship(runner, "workspace");
  Variables variables = runner_variables(runner);
  variables.merge(mirror_pinned_libraries(runner));
  for (const char* step : {"Configure", "Package", "Compare the version with the tag"}) {
    run_step(runner, source_dir() / ".github/workflows/release.yml", step, variables);
  }
  std::string package;
  for (const os::FolderEntry& entry : os::Folder::open(runner / "workspace/build/install")->list().value()) {
    if (entry.name.ends_with(".tar.gz")) package = entry.name.substr(0, entry.name.rfind(".tar.gz"));
  }
  runner.unpack("workspace/build/install/" + package + ".tar.gz", "tools");
  runner.remove("workspace");

  require_success(runner.configure({"-DCMAKE_PREFIX_PATH=" + to_text(runner / "tools" / package)}));
  require_success(runner.build("package"));
  runner.unpack("build/" + zip_name());
  CHECK(runner.play("unpacked/Game/Game") == "[game][-]");
}

}  // namespace gameship::test
