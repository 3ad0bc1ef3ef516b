// What a project's code and build files say, as far as their text shows it. Nothing is built or run.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/os/file.hpp"

namespace gameship::tool {

struct BuildFile {
  fs::path path;
  /// Without comments, and with continued lines joined.
  std::string text;

  /// The arguments of each call of a CMake command, whose name is given in lower case.
  [[nodiscard]] std::vector<std::vector<std::string>> calls_of(std::string_view command) const;
};

struct ProjectText {
  using Words = std::set<std::string, std::less<>>;

  /// The string literals of its C and C++, with `/` for `\\`, and without a leading "./", "../", "/" or "%s/".
  /// A list such as "Data;CoreData" gives each item.
  Words literals;
  /// The first part of those that start with "../", and of the others.
  Words first_above, first_here;
  /// What it includes, such as "SDL2/SDL.h".
  Words headers;
  /// Its lines that define a version.
  std::string version_lines;
  /// It has C or C++ at all.
  bool has_code = false;
  bool calls_gameship = false, changes_folder = false;
  /// Each is nearest to the project's folder first. Makefiles that `configure` writes are left out.
  std::vector<BuildFile> cmake_lists, makefiles, autotools_files;

  /// Whether a literal is this path, or leads into it.
  [[nodiscard]] bool names(std::string_view path) const;
};

/// Passes over build trees, releases, tests and others' libraries.
[[nodiscard]] ProjectText read_project_text(const fs::path& folder);

/// For each line that matches, the pattern's groups from 1 on. Letter case counts. Very long lines are passed over.
[[nodiscard]] std::vector<std::vector<std::string>> matches_in(std::string_view text, const std::string& pattern);

/// Sorted, without hidden files and litter. A folder that cannot be read holds nothing of use.
[[nodiscard]] std::vector<os::FolderEntry> visible_entries(const fs::path& folder);
[[nodiscard]] bool is_source_name(std::string_view name);
/// Such as "tests" or "third_party".
[[nodiscard]] bool is_foreign_name(std::string_view name);
/// Whether a folder with these entries is a build tree or a release.
[[nodiscard]] bool is_output(const std::vector<os::FolderEntry>& entries);

}  // namespace gameship::tool
