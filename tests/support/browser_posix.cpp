#include "support/browser.hpp"

namespace gameship::test {

bool has_browsers() {
  return find_program("node") && find_program("chromium") && find_program("firefox-esr") &&
         is_folder(source_dir() / "tests/support/browser/node_modules");
}

Finished run_browser_tests(std::string_view script, const Sandbox& box,
                           std::map<std::string, std::optional<std::string>> environment) {
  return box.run({"node", "--test-reporter=spec", to_text(source_dir() / to_path(script))}, std::move(environment));
}

}  // namespace gameship::test
