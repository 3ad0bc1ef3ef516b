// Tests in real browsers. They are node:test scripts that use browser/browser.mjs. Not on Windows.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "support/sandbox.hpp"

namespace gameship::test {

/// Whether this machine has Node, Chromium and Firefox ESR, and `npm ci` has been run in tests/support/browser.
[[nodiscard]] bool has_browsers();

/// Runs a script, given from the top of the checkout, with the sandbox as its working folder. Its output says which
/// of its tests failed.
[[nodiscard]] Finished run_browser_tests(std::string_view script, const Sandbox& box,
                                         std::map<std::string, std::optional<std::string>> environment = {});

}  // namespace gameship::test

/// Ends the test as skipped on a machine that cannot run browser tests.
#define SKIP_WITHOUT_BROWSERS() \
  SKIP_UNLESS(::gameship::test::has_browsers(), "it needs chromium, firefox-esr, and npm ci in tests/support/browser")
