#include "tool/commands/init/project_text.hpp"

#include <algorithm>
#include <list>
#include <regex>

#include "common/assets/walk/litter.hpp"
#include "common/base/files.hpp"
#include "common/formats/manifest.hpp"
#include "common/formats/markup/lines.hpp"
#include "tool/binaries/system_loader.hpp"

namespace gameship::tool {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
  }
  return parts;
}

void add_literal(std::string_view literal, ProjectText& project) {
  for (std::string_view item : split(literal, ';')) {
    if (item.starts_with("%s") || item.starts_with("{}")) item.remove_prefix(2);
    ProjectText::Words& first = item.starts_with("../") ? project.first_above : project.first_here;
    item.remove_prefix(std::min(item.find_first_not_of("./"), item.size()));
    first.emplace(item.substr(0, item.find('/')));
    project.literals.emplace(item);
  }
}

void read_literals(std::string_view line, ProjectText& project) {
  for (std::size_t at = 0; (at = line.find_first_of("\"/", at)) != npos; ++at) {
    if (line.substr(at).starts_with("//")) return;
    if (line[at] == '/' || (at > 0 && line.substr(at - 1).starts_with("'\"'"))) continue;
    std::string literal;
    for (++at; at < line.size() && line[at] != '"'; ++at) {
      if (line[at] != '\\') {
        literal += line[at];
        continue;
      }
      literal += line.substr(at + 1).starts_with('\\') ? '/' : ' ';
      ++at;
    }
    add_literal(literal, project);
  }
}

void read_source(std::string_view text, ProjectText& project) {
  project.has_code = true;
  for (const std::string_view whole_line : split(text, '\n')) {
    const std::string_view line = trimmed(whole_line);
    const std::string_view directive = line.starts_with('#') ? trimmed(line.substr(1)) : "";
    if (const std::size_t open = directive.find_first_of("<\""); directive.starts_with("include") && open != npos) {
      const std::string_view header = directive.substr(open + 1, directive.find_first_of(">\"", open + 1) - open - 1);
      project.headers.emplace(header);
      if (header.starts_with("gameship/")) project.calls_gameship = true;
      continue;
    }
    if (directive.starts_with("define") && line.find("VERSION") != npos) project.version_lines.append(line) += '\n';
    if (line.find("chdir") != npos) project.changes_folder = true;
    read_literals(line, project);
  }
}

BuildFile read_build_file(const fs::path& path) {
  BuildFile file{path};
  const std::string text = read_file(path).value_or("");
  for (const std::string_view whole_line : split(without_bom(text), '\n')) {
    const std::string_view line = trimmed(whole_line);
    if (line.starts_with('#')) continue;
    file.text += line;
    if (line.ends_with('\\')) {
      file.text.back() = ' ';
    } else {
      file.text += '\n';
    }
  }
  return file;
}

}  // namespace

std::vector<std::vector<std::string>> BuildFile::calls_of(std::string_view command) const {
  constexpr std::string_view gaps = " \t\n\"";
  const std::string lower = ascii_lower(text);
  std::vector<std::vector<std::string>> calls;
  for (std::size_t at = lower.find(command); at != npos; at = lower.find(command, at + 1)) {
    const std::size_t open = lower.find_first_not_of(" \t", at + command.size());
    if ((at > 0 && lower[at - 1] != '\n') || open == npos || lower[open] != '(') continue;
    at = std::min(lower.find(')', open), lower.size());
    const std::string_view inside = std::string_view(text).substr(open + 1, at - open - 1);
    std::vector<std::string> arguments;
    for (std::size_t start = 0, end = 0; (start = inside.find_first_not_of(gaps, end)) != npos;) {
      end = inside.find_first_of(gaps, start);
      arguments.emplace_back(inside.substr(start, end - start));
    }
    if (!arguments.empty()) calls.push_back(std::move(arguments));
  }
  return calls;
}

bool ProjectText::names(std::string_view path) const {
  const std::string inside = std::string(path) + '/';
  const auto next = literals.lower_bound(inside);
  return literals.contains(path) || (next != literals.end() && next->starts_with(inside));
}

ProjectText read_project_text(const fs::path& folder) {
  ProjectText project;
  for (std::list<fs::path> pending{folder}; !pending.empty(); pending.pop_front()) {
    const fs::path& here = pending.front();
    const std::vector<os::FolderEntry> entries = visible_entries(here);
    if (here != folder && is_output(entries)) continue;
    for (const os::FolderEntry& entry : entries) {
      const fs::path path = here / to_path(entry.name);
      if (entry.kind == os::Kind::folder) {
        if (!is_foreign_name(entry.name)) pending.push_back(path);
      } else if (!is_file(path)) {
        continue;
      } else if (is_source_name(entry.name) || entry.name.ends_with(".h.in") || entry.name.ends_with(".h.cmake")) {
        read_source(read_file(path).value_or(""), project);
      } else if (entry.name == "CMakeLists.txt") {
        project.cmake_lists.push_back(read_build_file(path));
      } else if (is_among(entry.name, {"Makefile.am", "configure.ac", "configure.in"})) {
        project.autotools_files.push_back(read_build_file(path));
      } else if (is_among(entry.name, {"Makefile", "makefile", "GNUmakefile"}) && !is_file(here / "Makefile.in")) {
        project.makefiles.push_back(read_build_file(path));
      }
    }
  }
  return project;
}

std::vector<std::vector<std::string>> matches_in(std::string_view text, const std::string& pattern) {
  // std::regex takes stack in proportion to a match.
  constexpr std::size_t longest_line = 1000;
  const std::regex expression(pattern);
  std::vector<std::vector<std::string>> matches;
  for (const std::string_view line : split(text, '\n')) {
    if (line.size() > longest_line) continue;
    for (std::cregex_iterator at(line.data(), line.data() + line.size(), expression), end; at != end; ++at)
      matches.emplace_back(at->begin() + 1, at->end());
  }
  return matches;
}

std::vector<os::FolderEntry> visible_entries(const fs::path& folder) {
  std::vector<os::FolderEntry> entries = list_folder(folder).value_or(std::vector<os::FolderEntry>());
  std::erase_if(entries, [](const os::FolderEntry& one) { return one.name.starts_with('.') || is_litter(one.name); });
  std::ranges::sort(entries, {}, &os::FolderEntry::name);
  return entries;
}

bool is_source_name(std::string_view name) {
  return is_among(ascii_lower(extension_of(name)), {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".m", ".mm"});
}

bool is_foreign_name(std::string_view name) {
  return is_among(ascii_lower(name),
                  {"3rdparty", "debian", "deps", "doc", "docs", "extern", "external", "externals", "node_modules",
                   "test", "tests", "third-party", "third_party", "thirdparty", "vendor", "vcpkg_installed"});
}

bool is_output(const std::vector<os::FolderEntry>& entries) {
  return std::ranges::any_of(entries,
                             [](const auto& one) { return is_among(one.name, {"CMakeCache.txt", manifest_name}); });
}

}  // namespace gameship::tool
