// Which assets the game is likely to load, going by the references that are sure.
#pragma once

#include <vector>

#include "tool/checks/references/mentions.hpp"

namespace gameship::tool {

class AssetUse {
 public:
  explicit AssetUse(const Mentions& mentions);

  /// The first other file that names it, or no_file.
  [[nodiscard]] FileId user_of(FileId file) const { return users_[file]; }
  /// Of a file that mentions others. False for what looks like an editor's leftover and is named by nothing in use.
  [[nodiscard]] bool is_in_use(FileId file) const { return in_use_[file]; }

 private:
  std::vector<FileId> users_;
  std::vector<bool> in_use_;
};

/// It lies in a folder called "backups", where LDtk keeps copies whose paths start at the original. Or it is a
/// Tiled map in a folder of old maps or tests.
[[nodiscard]] bool is_among_backups(const PlanFile& file);

/// Whether a path that names nothing leads into another copy of the game's folders, as an editor writes it for a file
/// that is saved elsewhere. The file that it stands for ships, so the game may well find that by its own means.
[[nodiscard]] bool leads_into_other_copy(const AssetIndex& index, const PlanFile& from, std::string_view text);

}  // namespace gameship::tool
