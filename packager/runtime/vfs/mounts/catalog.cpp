#include "runtime/vfs/mounts/catalog.hpp"

#include <algorithm>

#include "runtime/paths/layout.hpp"
#include "runtime/vfs/game_settings.hpp"
#include "runtime/vfs/mounts/mount.hpp"

namespace gameship::vfs {

const MetaForm& Catalog::form() const {
  const std::lock_guard lock(form_mutex_);
  if (const std::optional<MetaKeys>& keys = mount_.options.meta; !form_) {
    form_ = keys ? MetaForm{keys->suffix, keys->id, keys->path, keys->name, "", ""} : game_settings().meta;
    if (!keys && !game_settings().problem.empty()) mount_.warnings.add(game_settings().problem);
  }
  return *form_;
}

std::optional<MetaContent> Catalog::read_meta(std::string_view meta) const {
  const IndexedFile* file = mount_.contents.index.find(meta);
  if (file == nullptr) return std::nullopt;
  const Result<Bytes> text = mount_.contents.read(*file);
  if (!text) return mount_.warnings.add(text.error().message), std::nullopt;
  MetaContent content = read_meta_content(text->text(), form());
  if (!content.problem) return content;
  mount_.warnings.add("'" + mount_.virtual_path(meta) + "' is not read as a meta: line " +
                      std::to_string(content.problem->line) + ": " + content.problem->cause);
  return std::nullopt;
}

std::optional<MetaContent> Catalog::meta_beside(std::string_view path) const {
  if (form().suffix.empty()) return std::nullopt;
  const std::string meta = std::string(path) + form().suffix;
  std::optional<MetaContent> content = read_meta(meta);
  if (content && described_by(meta, *content) != mount_.virtual_path(path)) return std::nullopt;
  return content;
}

/// A virtual path, or empty when there is no such file. A meta's own path starts at a root, so where that leads
/// nowhere, as in a mounted part of a root, the file beside the meta stands in.
std::string Catalog::described_by(std::string_view meta, const MetaContent& content) const {
  const std::string named = plain_relative_path(content.path.value).value_or("");
  const std::string_view beside = form().beside(meta);
  if (mount_.root && content.location.line != 0 && !named.empty()) {
    const AssetRoot root = content.location.value == "Engine" ? AssetRoot::engine : AssetRoot::project;
    const bool is_beside = named == beside && mount_.contents.index.find(beside) != nullptr;
    if (root != mount_.root && !is_beside) {
      return join_path(root == AssetRoot::engine ? engine_mount_point : project_mount_point, named);
    }
  }
  for (const std::string_view path : {std::string_view(named), beside}) {
    if (mount_.contents.index.find(path) != nullptr) return mount_.virtual_path(path);
  }
  return {};
}

Catalog::Database& Catalog::database() const {
  if (database_) return *database_;
  Database& database = database_.emplace(Database());
  const IndexedFile* file = mount_.contents.index.find(guid_database_name);
  if (file == nullptr || mount_.options.skip_guid_database) return database;
  const Result<Bytes> text = mount_.contents.read(*file);
  Result<std::vector<GuidEntry>> entries = text ? read_guid_database(text->text()) : text.error();
  if (!entries) {
    mount_.warnings.add("'" + mount_.virtual_path(guid_database_name) +
                        "' is damaged, so ids come from the metas: " + entries.error().message);
    return database;
  }
  database.is_usable = true;
  database.entries = std::move(*entries);
  database.confirmed.resize(database.entries.size());
  return database;
}

const Catalog::Metas& Catalog::metas() const {
  if (metas_) return *metas_;
  Metas found;
  const MetaForm& meta_form = form();
  for (const IndexedFile& file : mount_.contents.index.files()) {
    if (file.is_removed() || !meta_form.is_meta(file.path)) continue;
    std::optional<MetaContent> content = read_meta(file.path);
    const std::string path = content ? described_by(file.path, *content) : "";
    if (path.empty()) continue;
    if (!content->name.value.empty()) found.paths_by_name.emplace(std::move(content->name.value), path);
    for (const MetaField& id : content->ids) {
      std::string& owner = found.path_by_id.try_emplace(id.value, path).first->second;
      if (owner == path) continue;
      if (mount_.is_ignored(owner) != mount_.is_ignored(path)) {
        if (mount_.is_ignored(owner)) owner = path;
        continue;
      }
      mount_.warnings.add("'" + std::min(owner, path) + "' and '" + std::max(owner, path) + "' share the id '" +
                          id.value + "'; the first answers to it");
      owner = std::min(owner, path);
    }
  }
  return metas_.emplace(std::move(found));
}

/// Whether the file is there, and its own meta, if it has one, agrees.
bool Catalog::is_confirmed(const GuidEntry& entry) const {
  if (mount_.contents.index.find(entry.path) == nullptr) return false;
  const std::optional<MetaContent> meta = meta_beside(entry.path);
  return !meta ||
         std::any_of(meta->ids.begin(), meta->ids.end(), [&](const MetaField& id) { return id.value == entry.id; });
}

/// A release does not hold the filters that kept an id out of its guids.db, so there any may be missing.
bool Catalog::may_leave_out(std::string_view virtual_path) const {
  const Layer& top = *mount_.contents.layers[0];
  const std::string origin = top.package ? top.package->name() : top.place;
  const bool is_named_as_root =
      name_of(origin) == release_name_of(AssetRoot::project) || name_of(origin) == release_name_of(AssetRoot::engine);
  if (package_rank(origin) == PackageRank::gpak) return true;
  if (is_named_as_root && !(mount_.root && is_development_build())) return true;
  const std::optional<std::string_view> path = path_below(virtual_path, mount_.point);
  // The other root's files are in its own database.
  if (!path) return true;
  const Layer& home = *mount_.contents.layers[mount_.contents.home_of(*path)];
  return home.rules.left_out_of_guids.covers(home.inner(*path));
}

std::optional<std::string> Catalog::path_with_id(std::string_view id, Search search) const {
  const std::lock_guard lock(mutex_);
  Database& listed = database();
  const auto entry = std::partition_point(listed.entries.begin(), listed.entries.end(),
                                          [&](const GuidEntry& other) { return other.id < id; });
  const bool is_listed = entry != listed.entries.end() && entry->id == id;
  if (is_listed) {
    auto confirmed = listed.confirmed.begin() + (entry - listed.entries.begin());
    if (!*confirmed) *confirmed = is_confirmed(*entry);
    if (*confirmed) return mount_.virtual_path(entry->path);
  } else if (listed.is_usable && search == Search::quick) {
    return std::nullopt;
  }
  const auto& paths = metas().path_by_id;
  const auto found = paths.find(std::string(id));
  std::optional<std::string> path = found == paths.end() ? std::nullopt : std::optional(found->second);
  const bool disagrees = is_listed ? path != mount_.virtual_path(entry->path) : path && !may_leave_out(*path);
  if (listed.is_usable && disagrees && !std::exchange(listed.has_warned, true)) {
    mount_.warnings.add("'" + mount_.virtual_path(guid_database_name) + "' is stale, so ids come from the metas: it " +
                        (is_listed ? "is wrong about" : "lacks") + " the id '" + std::string(id) + "'");
  }
  return path;
}

std::vector<std::string> Catalog::paths_with_name(std::string_view name) const {
  std::vector<std::string> paths;
  if (form().name.empty()) return paths;
  const std::lock_guard lock(mutex_);
  for (auto [at, end] = metas().paths_by_name.equal_range(std::string(name)); at != end; ++at) {
    paths.push_back(at->second);
  }
  return paths;
}

bool Catalog::gives_name(std::string_view path, std::string_view name) const {
  const std::optional<MetaContent> meta = meta_beside(path);
  return meta && meta->name.value == name;
}

std::optional<std::string> Catalog::id_of(std::string_view path) const {
  if (const auto meta = meta_beside(path); meta && !meta->ids.empty()) return meta->ids.front().value;
  const std::lock_guard lock(mutex_);
  for (const GuidEntry& entry : database().entries) {
    if (entry.path == path) return entry.id;
  }
  const std::string wanted = mount_.virtual_path(path);
  std::optional<std::string> least;
  for (const auto& [id, owner] : metas().path_by_id) {
    if (owner == wanted && (!least || id < *least)) least = id;
  }
  return least;
}

bool Catalog::has_read(std::string_view path) const {
  return (database_ || metas_) && (path == guid_database_name || is_meta(path));
}

void Catalog::forget() {
  database_.reset();
  metas_.reset();
}

}  // namespace gameship::vfs
