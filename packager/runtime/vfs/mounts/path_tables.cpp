#include "runtime/vfs/mounts/path_tables.hpp"

#include "common/text.hpp"
#include "runtime/vfs/virtual_path.hpp"

namespace gameship::vfs {

template <typename Key, typename Value, typename Add>
const Value* PathTables::look_up(Table<Key, Value>& table, const Key& key, const Add& add) const {
  const std::lock_guard lock(mutex_);
  for (; table.files_seen < index_.files().size(); ++table.files_seen) {
    if (const IndexedFile& file = index_.files()[table.files_seen]; !file.is_removed()) add(file.path);
  }
  const auto found = table.map.find(key);
  return found == table.map.end() ? nullptr : &found->second;
}

const PathTables::Folder* PathTables::folder(std::string_view path) const {
  return look_up(folders_, path, [&](std::string_view file) {
    for (std::string_view entry = file; !entry.empty(); entry = folder_of(entry)) {
      const auto [parent, is_new] = folders_.map.try_emplace(folder_of(entry));
      (entry.size() == file.size() ? parent->second.files : parent->second.folders).push_back(entry);
      if (!is_new) break;
    }
  });
}

std::optional<std::string_view> PathTables::spelling_of(std::string_view path) const {
  const std::string_view* spelling = look_up(spellings_, case_folded(path), [&](std::string_view entry) {
    while (!entry.empty() && spellings_.map.try_emplace(case_folded(entry), entry).second) entry = folder_of(entry);
  });
  return spelling == nullptr ? std::nullopt : std::optional(*spelling);
}

std::optional<std::string_view> PathTables::case_twin_of(std::string_view path) const {
  if (index_.find(path) != nullptr) return std::nullopt;
  for (; !path.empty() && folder(path) == nullptr; path = folder_of(path)) {
    if (const auto spelling = spelling_of(path); spelling && spelling != path) return spelling;
  }
  return std::nullopt;
}

const std::vector<std::string_view>& PathTables::files_called(std::string_view name) const {
  static const std::vector<std::string_view> none;
  const auto* files = look_up(names_, name, [&](std::string_view file) {
    const std::string_view whole = name_of(file), stem = whole.substr(0, whole.size() - extension_of(whole).size());
    names_.map[whole].push_back(file);
    if (stem != whole) names_.map[stem].push_back(file);
  });
  return files == nullptr ? none : *files;
}

const IndexedFile* PathTables::modified(std::string_view path) const {
  if (modifiers_.empty()) return nullptr;
  const Modified* found = look_up(modified_, std::string(path), [&](std::string_view file) {
    std::optional<Unmodified> plain = without_modifiers(file, modifiers_);
    if (!plain) return;
    Modified& best = modified_.map[plain->path];
    if (plain->rank > best.rank || (plain->rank == best.rank && file < best.path))
      best = {file, std::move(plain->rank)};
  });
  return found == nullptr ? nullptr : index_.find(found->path);
}

void PathTables::forget() {
  folders_ = {};
  spellings_ = {};
  names_ = {};
  modified_ = {};
}

void PathTables::set_modifiers(std::vector<std::string> modifiers) {
  modifiers_ = std::move(modifiers);
  modified_ = {};
}

}  // namespace gameship::vfs
