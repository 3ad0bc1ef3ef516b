#include "runtime/vfs/mounts/contents.hpp"

#include <algorithm>
#include <gameship/paths.hpp>

#include "common/base/files.hpp"
#include "runtime/vfs/virtual_path.hpp"

namespace gameship::vfs {

fs::path from_executable(const fs::path& place) {
  return tidy_path(is_absolute_path(place) ? place : executable_dir() / place);
}

std::uint32_t Contents::home_of(std::string_view path) const {
  std::uint32_t home = 0;
  for (std::uint32_t at = 1; at < layers.size(); ++at) {
    if (layers[at]->depth > layers[home]->depth && path_below(path, layers[at]->path)) home = at;
  }
  return home;
}

Fate Contents::fate_of(std::string_view path, EntryKind kind) const {
  const Layer& home = *layers[home_of(path)];
  return kind == EntryKind::folder ? rules.fate_of_folders(home, path) : FileJudge(rules, home).fate_of(path);
}

std::vector<std::string_view> Contents::folders_in(std::string_view folder) const {
  const std::string start = folder.empty() ? "" : std::string(folder) + '/';
  std::vector<std::string_view> inner;
  for (auto at = folders.upper_bound(start); at != folders.end() && at->starts_with(start); ++at) {
    if (at->find('/', start.size()) == std::string::npos) inner.emplace_back(*at);
  }
  return inner;
}

FilePlace Contents::place_in(std::uint32_t layer, Fate fate, std::uint32_t number) const {
  // An editor source that is in a release was named. In a source root it must not take the name of its export.
  const bool ships = fate == Fate::ships || (fate == Fate::editor_source && !is_development_build());
  return {layer, number, ships && layers[layer]->ships};
}

void Contents::add_file(std::string_view path, FilePlace place, PathStorage storage) {
  const IndexedFile& file = index.add(path, storage);
  if (file.is_removed() || (place.ships && !file.place.ships)) return index.set_place(file, place);
  beaten.emplace(path, place);
}

Result<> Contents::add_package(Layer layer, Warnings& warnings, std::string_view subfolder, PathStorage storage) {
  const auto layer_number = static_cast<std::uint32_t>(layers.size());
  const Layer& added = *layers.emplace_back(std::make_shared<const Layer>(std::move(layer)));
  const Package& package = *added.package;
  const std::size_t count = package.file_count();
  if (count > max_mount_entries - std::min(index.files().size(), max_mount_entries)) {
    return vfs_error(std::errc::value_too_large, "'" + package.name() + "' takes its mount past the limit of " +
                                                     std::to_string(max_mount_entries) + " files");
  }
  index.reserve(count);
  // A plain mount has no rules for what is on disk, but a package's litter is no use to anyone.
  const WalkRules data_rules;
  FileJudge judge(rules.kind == TreeKind::plain ? data_rules : rules, added);
  std::string rewritten;
  bool has_subfolder = subfolder.empty();
  for (std::uint32_t number = 0; number < count; ++number) {
    const std::string_view given = package.file_path(number);
    if (given.ends_with('/')) {
      has_subfolder = has_subfolder || path_below(given, subfolder);
      continue;
    }
    std::string_view path = given;
    const bool is_plain = is_plain_already(given);
    if (!is_plain) path = rewritten = plain_relative_path(given).value_or("");
    const std::size_t nul = is_plain ? std::string_view::npos : given.find('\0');
    if (path.empty() || path.size() > max_asset_path || nul != std::string_view::npos) {
      warnings.add("'" + std::string(given.substr(0, std::min<std::size_t>(nul, 200))) + "' in '" + package.name() +
                   "' is left out: its path " +
                   (nul != std::string_view::npos ? "holds a NUL" : "is too long or leads out of the package"));
      continue;
    }
    if (!subfolder.empty()) {
      path = path_below(path, subfolder).value_or("");
      if (path.empty()) continue;
      has_subfolder = true;
    }
    if (!added.path.empty()) path = rewritten = join_path(added.path, path);
    const Fate fate = judge.fate_of(path);
    if (!is_readable(fate)) continue;
    add_file(path, place_in(layer_number, fate, number),
             is_plain && added.path.empty() ? storage : PathStorage::copied);
  }
  if (has_subfolder) return {};
  return vfs_error(std::errc::no_such_file_or_directory,
                   "'" + package.name() + "' has no folder '" + std::string(subfolder) + "'");
}

}  // namespace gameship::vfs
