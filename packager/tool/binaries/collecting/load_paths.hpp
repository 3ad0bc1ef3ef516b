// The paths inside ELF and Mach-O files: what they mean in a release, and what the shipped copies need instead.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tool/binaries/binary_set.hpp"

namespace gameship::tool {

/// A path that starts at a binary's folder: `$ORIGIN`, `@loader_path` or `@executable_path`.
struct AnchoredPath {
  const Binary* anchor = nullptr;
  /// Without a leading slash.
  std::string_view rest;
};

[[nodiscard]] std::optional<AnchoredPath> anchored_path(std::string_view written, const Binary& holder,
                                                        const BinarySet& set);

/// Where such a path leads in the release. Nothing for any other path, or one that leaves the release.
[[nodiscard]] std::optional<std::string> place_in_release(std::string_view written, const Binary& holder,
                                                          const BinarySet& set);

/// The path from a binary's folder to another folder of the release.
[[nodiscard]] std::string way_from(const Binary& binary, const std::string& folder);

/// The loader resolves a program's links, but takes a library's folder as it found it.
[[nodiscard]] fs::path origin_of(const Binary& binary);

/// Where a path in a binary may lead on this machine.
[[nodiscard]] std::vector<fs::path> places_on_disk(std::string_view written, const Binary& holder,
                                                   const BinarySet& set);

/// The same for the search paths of a binary and of those that it is loaded through, in that order.
enum class Runpaths { skipped, included };
[[nodiscard]] std::vector<fs::path> inherited_folders(const Binary& asker, const BinarySet& set, Runpaths runpaths);

struct SearchPathRules {
  /// What stands for a binary's own folder, and what precedes the name of a library that is to be searched for.
  std::string_view origin, search_prefix;
  /// Search paths that are right on every player's machine, by how they start.
  std::vector<std::string_view> system_paths;
  /// The programs that can be given Binary::launcher_paths.
  std::set<const Binary*> launchable;
};

/// Fills in Binary::edits, with as few files changed as will do. Reports where a binary that must stay as it is
/// would need an edit.
void plan_load_edits(BinarySet& set, const SearchPathRules& rules, Diagnostics& diagnostics);

}  // namespace gameship::tool
