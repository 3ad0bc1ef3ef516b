#include <regex>
#include <set>
#include <sstream>

#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace gameship::test {
namespace {

/// The lines outside fenced blocks.
Words prose_of(const fs::path& page) {
  std::istringstream lines(read_file(page).value());
  Words prose;
  bool is_in_block = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) is_in_block = !is_in_block;
    if (!is_in_block) prose.push_back(line);
  }
  return prose;
}

/// As GitHub makes them from the headings.
std::set<std::string> anchors_of(const fs::path& page) {
  std::set<std::string> anchors;
  for (const std::string& line : prose_of(page)) {
    if (!line.starts_with('#')) continue;
    const std::string words = std::regex_replace(ascii_lower(line), std::regex("^#+ |[^-a-z0-9_ ]"), "");
    anchors.insert(std::regex_replace(words, std::regex(" "), "-"));
  }
  return anchors;
}

struct Link {
  fs::path file;
  std::string anchor;
};

/// Those that stay in the checkout.
std::vector<Link> links_of(const fs::path& page) {
  const std::regex link(R"(\]\((?!https://)([^)#]*)#?([^)]*)\))");
  std::vector<Link> links;
  for (const std::string& line : prose_of(page)) {
    for (std::sregex_iterator match(line.begin(), line.end(), link), end; match != end; ++match) {
      const fs::path file = match->str(1).empty() ? page : page.parent_path() / match->str(1);
      links.push_back({file.lexically_normal(), match->str(2)});
    }
  }
  return links;
}

std::vector<fs::path> pages() {
  std::vector<fs::path> all = {source_dir() / "README.md", source_dir() / "CHANGELOG.md"};
  for (const fs::directory_entry& entry : fs::directory_iterator(source_dir() / "docs")) {
    if (entry.path().extension() == ".md") all.push_back(entry.path());
  }
  return all;
}

}  // namespace

TEST_CASE("every link of the manual leads to a file and a heading") {
  for (const fs::path& page : pages()) {
    for (const Link& link : links_of(page)) {
      INFO(page.filename() << " links to " << link.file << " #" << link.anchor);
      CHECK((fs::exists(link.file) && (link.anchor.empty() || anchors_of(link.file).contains(link.anchor))));
    }
  }
}

TEST_CASE("the README or the index leads to every page") {
  std::set<fs::path> listed;
  for (const char* index : {"README.md", "docs/README.md"}) {
    for (const Link& link : links_of(source_dir() / index)) listed.insert(link.file);
  }
  for (const fs::path& page : pages()) {
    INFO(page);
    CHECK(listed.contains(page));
  }
}

}  // namespace gameship::test
