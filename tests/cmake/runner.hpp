// Runs the steps of a workflow as GitHub Actions would, in the folder "workspace" of a sandbox.
#pragma once

#include <string>
#include <string_view>

#include "cmake/consumer.hpp"

namespace gameship::test {

inline constexpr std::string_view game_workflow = "templates/project/.github/workflows/release.yml";
inline constexpr std::string_view game_with_a_space = R"(gameship_add_game(Game ASSETS Assets NAME "My Game"))";

[[nodiscard]] Variables runner_variables(const Sandbox& runner);
/// Runs the step with this name as `shell: bash` does.
void run_step(const Sandbox& runner, const fs::path& workflow, const std::string& name, const Variables& variables);
/// The steps of game_workflow from "Configure" on, for game_with_a_space.
void run_the_games_job(const Consumer& runner, Variables variables);

}  // namespace gameship::test
