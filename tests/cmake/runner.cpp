#include "cmake/runner.hpp"

#include <sstream>

namespace gameship::test {
namespace {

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

/// From `name=value` or `name<<delimiter`, the two forms of a step's output.
std::string archive_output(const Sandbox& runner) {
  std::istringstream lines(runner.read("output"));
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("archive=")) return line.substr(line.find('=') + 1);
    if (line.starts_with("archive<<") && std::getline(lines, line)) return line;
  }
  return "";
}

Finished attempt_step(const Sandbox& runner, const fs::path& workflow, const std::string& name,
                      const Variables& variables) {
  runner.write("step.sh", script_of_step(workflow, name));
  return runner.run({THIS_CMAKE, "-E", "chdir", "workspace", "bash", "--noprofile", "--norc", "-eo", "pipefail",
                     to_text(runner / "step.sh")},
                    variables);
}

}  // namespace

void run_step(const Sandbox& runner, const fs::path& workflow, const std::string& name, const Variables& variables) {
  INFO("step " << name);
  require_success(attempt_step(runner, workflow, name, variables));
}

Variables runner_variables(const Sandbox& runner) {
  Variables variables = this_toolchain();
  variables.insert({{"GITHUB_ACTIONS", "true"},
                    {"GITHUB_WORKSPACE", to_text(runner / "workspace")},
                    {"GITHUB_OUTPUT", to_text(runner / "output")},
                    {"GITHUB_STEP_SUMMARY", to_text(runner / "summary")},
                    {"GITHUB_REF_NAME", "v0.2.0"},
                    {"RUNNER_TEMP", to_text(runner / "temp")}});
  runner.write("output", "");
  runner.write("summary", "");
  return variables;
}

void run_the_games_job(const Consumer& runner, Variables variables) {
  const fs::path workflow = source_dir() / game_workflow;
  run_step(runner, workflow, "Configure", variables);
  run_step(runner, workflow, "Package", variables);
  variables["ARCHIVE"] = archive_output(runner);
  REQUIRE(variables["ARCHIVE"] == to_text(runner / "workspace/build" / zip_name("My Game")));
  run_step(runner, workflow, "Try", variables);

  runner.write("temp/packages/" + zip_name("My Game"), read_file(to_path(*variables["ARCHIVE"])).value());
  const std::string stand_in = read_file(source_dir() / "tests/cli/publish/stand_in.py").value();
  for (const std::string name : {"gh", "butler"})
    write_file(runner / ("bin/" + name), stand_in, Durability::cached, os::Mode::program).value();
  variables["PATH"] = to_text(runner / "bin") + ':' + os::environment("PATH");
  variables.insert({{"STORE", to_text(runner / "store")}, {"GITHUB_REPOSITORY", "me/game"}, {"ITCH_GAME", "me/game"}});
  variables["GITHUB_REF_NAME"] = "v1.2";
  check_refused(attempt_step(runner, workflow, "Publish", variables), "version is '1.2.0'");
  variables["GITHUB_REF_NAME"] = "v1.2.0";
  run_step(runner, workflow, "Publish", variables);
  check_says(runner.read("store/v1.2.0/SHA256SUMS"), "  " + zip_name("My.Game") + "\n");
  CHECK(runner.has("store/linux/.itch.toml"));
}

}  // namespace gameship::test
