// Real CMake projects, built for the web in the folder "build" of a sandbox.
#pragma once

#include <string>

#include "support/browser.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace gameship::test {

/// Runs a program in the sandbox. Ends the test, showing the output, unless it succeeds. Gives that output.
std::string must_run(const Sandbox& box, const Words& words);

/// A Release build, unoptimised, with the installed Gameship. Later options win.
void configure_for_web(const Sandbox& box, const fs::path& source, const Words& options = {});
std::string build_for_web(const Sandbox& box, const std::string& target = "package");

/// The zip of puppet/puppet.c, version 1.0. It is built once for all tests of a file.
[[nodiscard]] fs::path web_puppet();

}  // namespace gameship::test

#define SKIP_WITHOUT_EMSCRIPTEN()                                          \
  SKIP_UNLESS(::gameship::tool::find_program("emcmake"), "needs emcmake"); \
  SKIP_WITHOUT_BROWSERS()
