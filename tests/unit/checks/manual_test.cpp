#include <regex>
#include <set>

#include "unit/checks/fixture.hpp"

namespace gameship::test {
namespace {

void add_matches(const std::string& text, const std::regex& pattern, std::set<std::string>& found) {
  for (std::sregex_iterator match(text.begin(), text.end(), pattern), end; match != end; ++match)
    found.insert((*match)[1]);
}

/// Every text in the tool's sources that stands where a diagnostic's code does.
std::set<std::string> codes_in_sources() {
  const std::regex code(R"re("([a-z]+(?:-[a-z]+)*)")re");
  std::set<std::string> codes(adjustable_codes().begin(), adjustable_codes().end());
  for (const auto& [path, text] : tree_of(source_dir() / "packager/tool")) {
    for (std::size_t at = 0; (at = text.find(".code = ", at)) != std::string::npos; ++at) {
      add_matches(text.substr(at, text.find_first_of(",;", at) - at), code, codes);
    }
  }
  return codes;
}

}  // namespace

TEST_CASE("the manual has a row for every code, and for no other") {
  const std::string manual = read_file(source_dir() / "docs/diagnostics.md").value();
  // The first cell of a row holds one code, or several that another page explains.
  std::set<std::string> documented;
  for (std::size_t at = 0; (at = manual.find("\n| `", at)) != std::string::npos; ++at) {
    add_matches(manual.substr(at, manual.find(" | ", at) - at), std::regex("`([^`]+)`"), documented);
  }
  for (const std::string& code : codes_in_sources()) {
    INFO("docs/diagnostics.md lacks " << code);
    CHECK(documented.contains(code));
  }
  std::string sources;
  for (const auto& [path, text] : tree_of(source_dir() / "packager/tool"))
    sources += path == "checks/codes.cpp" ? "" : text;
  for (const std::string& code : documented) {
    INFO("nothing reports " << code);
    CHECK((sources.find('"' + code + '"') != std::string::npos));
  }
}

}  // namespace gameship::test
