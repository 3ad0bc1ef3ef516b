// MinGW and Wine, for the tests that run on Linux.
#pragma once

#include "cli/try/puppet_game.hpp"

namespace gameship::test {

/// The folder that .ci/windows-dependencies filled: GAMESHIP_WINDOWS_DEPENDENCIES, or build/windows-dependencies.
[[nodiscard]] fs::path windows_dependencies();
/// Empty when the Windows tests can run.
[[nodiscard]] std::string why_no_windows_build();

/// A program of the Windows build, by its target's name.
[[nodiscard]] fs::path windows_program(const std::string& name);
/// The options that configure a project for Windows. `flags` go to the compiler.
[[nodiscard]] Words cross_options(const std::string& flags = "");
/// Runs CMake, and fails the test with its output unless it succeeds.
void require_cmake(Words arguments);

/// The tests' own prefix: GAMESHIP_TEST_WINEPREFIX, or one in the build folder.
[[nodiscard]] fs::path wine_prefix();
[[nodiscard]] Variables wine_variables();
[[nodiscard]] Finished run_under_wine(const fs::path& program, Words arguments, const fs::path& working_folder);

/// Runs a suite of the Windows build, and fails the test with its output unless it passes.
void require_suite_under_wine(const std::string& name);

}  // namespace gameship::test

#define SKIP_WITHOUT_WINDOWS_BUILD() \
  SKIP_UNLESS(::gameship::test::why_no_windows_build().empty(), ::gameship::test::why_no_windows_build())
