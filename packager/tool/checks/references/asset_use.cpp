#include "tool/checks/references/asset_use.hpp"

#include <algorithm>
#include <unordered_set>

#include "tool/readers/scanning.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {
namespace {

/// Calls `visit(file)` for what `from` surely names, but for no group that `seen` has had.
template <typename Visit>
void for_each_named(const Mentions& mentions, FileId from, std::unordered_set<std::uint64_t>& seen,
                    const Visit& visit) {
  for (const Mention& mention : mentions.of(from)) {
    const FileGroup targets = mention.is_sure() ? mentions.targets_of(mention) : FileGroup();
    if (targets.size() > 1 && !seen.insert(key_of_group(targets)).second) continue;
    for (const FileId file : targets) {
      if (file != from) visit(file);
    }
  }
}

}  // namespace

AssetUse::AssetUse(const Mentions& mentions) : users_(mentions.index.size(), no_file), in_use_(mentions.index.size()) {
  const AssetIndex& index = mentions.index;
  std::vector<FileId> reached;
  const auto reach = [&](FileId file) {
    if (!in_use_[file]) reached.push_back(file);
    in_use_[file] = true;
  };
  std::unordered_set<std::uint64_t> used_groups, reached_groups;
  for (const FileId from : mentions.files()) {
    for_each_named(mentions, from, used_groups, [&](FileId file) { users_[file] = std::min(users_[file], from); });
    if (content_of(index[from]) == ContentKind::data || !is_among_backups(index[from])) reach(from);
  }
  while (!reached.empty()) {
    const FileId from = reached.back();
    reached.pop_back();
    for_each_named(mentions, from, reached_groups, reach);
  }
}

bool is_among_backups(const PlanFile& file) {
  const bool is_of_tiled = is_one_of(extension_of(file.path), {".tmx", ".tsx"});
  return contains('/' + ascii_lower(file.asset()), "/backups/") ||
         (is_of_tiled && is_in_folder_set_aside(file.asset()));
}

bool leads_into_other_copy(const AssetIndex& index, const PlanFile& from, std::string_view text) {
  std::string path(text);
  std::replace(path.begin(), path.end(), '\\', '/');
  const std::string target = path_beside(from.asset(), text);
  // Each folder of the path may be the copy of one that holds `from`, or of the root, whose own name is not known.
  for (std::size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string::npos;) {
    const std::string_view copy = name_of(std::string_view(path).substr(0, slash));
    const std::string_view rest = std::string_view(path).substr(slash + 1);
    if (copy == ".." || copy == "." || !contains(rest, "/")) continue;
    if (target.empty() && index.find_path(from.root, rest)) return true;
    for (std::string_view folder = folder_of(from.asset()); !folder.empty(); folder = folder_of(folder)) {
      const bool is_its_copy = name_of(folder) == copy && !target.starts_with(std::string(folder) + '/');
      if (is_its_copy && index.find_path(from.root, join_path(folder, rest))) return true;
    }
  }
  return false;
}

}  // namespace gameship::tool
