#include "runtime/vfs/mounts/catalog.hpp"

#include <algorithm>

#include "runtime/paths/game_settings.hpp"
#include "runtime/paths/layout.hpp"
#include "runtime/vfs/mounts/mount.hpp"

namespace gameship::vfs {
namespace {

/// The game never asked for these files, and a small zip of a mod may unpack one to gigabytes.
Result<Bytes> read_at_most(const Mount& mount, const IndexedFile& file, std::uint64_t limit) {
  const Layer& layer = mount.contents.layer_of(file);
  if (!layer.package || layer.package->file_size(file.place.number).value_or(0) <= limit)
    return mount.contents.read(file);
  return vfs_error(std::errc::file_too_large, "'" + mount.virtual_path(file.path) + "' is larger than the limit of " +
                                                  std::to_string(limit >> 20) + " MiB");
}

/// Of a guids.db or a registry, which has an entry for each file.
std::uint64_t largest_id_list(const Mount& mount) {
  return max_meta_size + std::uint64_t{max_asset_path} * mount.contents.index.files().size();
}

}  // namespace

std::atomic<TextWalker> sidecar_walker = nullptr;

const MetaForm& Catalog::form() const {
  const std::lock_guard lock(form_mutex_);
  if (const std::optional<MetaKeys>& keys = mount_.options.meta; !form_) {
    form_ = keys ? MetaForm{keys->suffix, keys->id, keys->path, keys->name, "", ""} : game_settings().meta;
    if (keys) form_->syntax = static_cast<Syntax>(keys->format);
    if (!keys && !game_settings().problem.empty()) mount_.warnings.add(game_settings().problem);
  }
  return *form_;
}

std::optional<MetaContent> Catalog::read_meta(std::string_view meta) const {
  const IndexedFile* file = mount_.contents.index.find(meta);
  if (file == nullptr || !can_read_form()) return std::nullopt;
  const Result<Bytes> text = read_at_most(mount_, *file, max_meta_size);
  if (!text) {
    mount_.warnings.add(text.error().message);
    return std::nullopt;
  }
  MetaContent content = read_meta_content(text->text(), form(), sidecar_walker);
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
  if (mount_.root != Root::none && content.location.line != 0 && !named.empty()) {
    const Root root = root_located_by(content.location.value, mount_.root);
    const bool is_beside = named == beside && mount_.contents.index.find(beside) != nullptr;
    if (root != mount_.root && !is_beside) return join_path(game_layout().roots[root].mount_point(), named);
  }
  for (const std::string_view path : {std::string_view(named), beside}) {
    if (mount_.contents.index.find(path) != nullptr) return mount_.virtual_path(path);
  }
  return {};
}

std::vector<GuidEntry> Catalog::read_registry() const {
  const IndexedFile* file = mount_.contents.index.find(form().registry);
  if (file == nullptr || !can_read_form()) return {};
  const Result<Bytes> text = read_at_most(mount_, *file, largest_id_list(mount_));
  const RegistryContent content = read_registry_content(text ? text->text() : "", form(), sidecar_walker);
  if (!text || content.problem) {
    mount_.warnings.add(!text ? text.error().message
                              : "'" + mount_.virtual_path(form().registry) + "' is not read as a registry: line " +
                                    std::to_string(content.problem->line) + ": " + content.problem->cause);
    return {};
  }
  std::vector<GuidEntry> entries;
  for (const RegistryEntry& entry : content.entries) {
    const auto paths = paths_in_registry(form(), entry.path);
    const auto is_there = [&](const std::string& path) { return mount_.contents.index.find(path) != nullptr; };
    entries.push_back({entry.id, *std::find_if(paths.begin(), paths.end() - 1, is_there)});
  }
  std::ranges::stable_sort(entries, {}, &GuidEntry::id);
  return entries;
}

Catalog::Database& Catalog::database() const {
  if (database_) return *database_;
  Database& database = database_.emplace(Database());
  const IndexedFile* file = mount_.contents.index.find(guid_database_name);
  if (file == nullptr || mount_.options.skip_guid_database) {
    if (!can_read_form() && !form().id.empty()) {
      mount_.warnings.add("the ids under '" + mount_.point + "' are in " +
                          std::string(syntax_words[static_cast<std::size_t>(form().syntax)]) +
                          "; to read them without a guids.db, link gameship::vfs_sidecars and call "
                          "read_all_sidecar_formats()");
    }
    database.entries = read_registry();
    database.confirmed.resize(database.entries.size());
    return database;
  }
  const Result<Bytes> text = read_at_most(mount_, *file, largest_id_list(mount_));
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

void Catalog::read_again(const std::string& meta) const {
  Metas& known = *metas_;
  const auto for_each_value = [&](const MetaContent& content, const auto& take) {
    for (const MetaField& id : content.ids) take(known.by_id, id.value);
    if (!content.name.value.empty()) take(known.by_name, content.name.value);
    // The meta beside a file is found without a table.
    const std::string asset = plain_relative_path(content.path.value).value_or("");
    if (!asset.empty() && asset != form().beside(meta)) take(known.by_asset, asset);
  };
  if (const auto old = known.by_path.find(meta); old != known.by_path.end()) {
    for_each_value(old->second, [&](MetasByValue& table, const std::string& value) { table.erase({value, meta}); });
    known.by_path.erase(old);
  }
  std::optional<MetaContent> content = read_meta(meta);
  if (!content) return;
  const auto added = known.by_path.emplace(meta, std::move(*content)).first;
  for_each_value(added->second,
                 [&](MetasByValue& table, const std::string& value) { table.emplace(value, added->first); });
}

const Catalog::Metas& Catalog::metas() const {
  if (!metas_) {
    metas_.emplace(Metas());
    const MetaForm& meta_form = form();
    for (const IndexedFile& file : mount_.contents.index.files()) {
      if (meta_form.is_meta(file.path)) read_again(std::string(file.path));
    }
  }
  for (const std::string& meta : std::exchange(metas_->stale, {})) read_again(meta);
  return *metas_;
}

bool Catalog::is_among(std::string_view path, Among among) const {
  const IndexedFile* file = mount_.contents.index.find(path);
  return file != nullptr && file->place.is_among(among);
}

std::vector<std::string> Catalog::described(const MetasByValue& table, std::string_view value, Among among) const {
  std::set<std::string> paths;
  for (auto at = table.lower_bound({std::string(value), ""}); at != table.end() && at->first == value; ++at) {
    std::string path = described_by(at->second, metas_->by_path.at(std::string(at->second)));
    if (path.empty() || !is_among(at->second, among)) continue;
    const std::optional<std::string_view> inside = path_below(path, mount_.point);
    if (!inside || is_among(*inside, among)) paths.insert(std::move(path));
  }
  return {paths.begin(), paths.end()};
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
  const Roots& roots = game_layout().roots;
  const bool is_named_as_root = std::any_of(roots.begin(), roots.end(), [&](const RootFolder& root) {
    return root.id == mount_.root || name_of(origin) == name_of(root.to);
  });
  if (package_rank(origin) == PackageRank::gpak) return true;
  if (is_named_as_root && !(mount_.root != Root::none && is_development_build())) return true;
  const std::optional<std::string_view> path = path_below(virtual_path, mount_.point);
  // The other root's files are in its own database.
  if (!path) return true;
  const Layer& home = *mount_.contents.layers[mount_.contents.home_of(*path)];
  return home.rules.left_out_of_guids.covers(home.inner(*path));
}

std::optional<std::string> Catalog::path_with_id(std::string_view id, Search search, Among among) const {
  const std::lock_guard lock(mutex_);
  Database& listed = database();
  const auto entry = std::partition_point(listed.entries.begin(), listed.entries.end(),
                                          [&](const GuidEntry& other) { return other.id < id; });
  const bool is_listed = entry != listed.entries.end() && entry->id == id;
  if (is_listed) {
    auto confirmed = listed.confirmed.begin() + (entry - listed.entries.begin());
    if (!*confirmed) *confirmed = is_confirmed(*entry);
    if (*confirmed && is_among(entry->path, among)) return mount_.virtual_path(entry->path);
  } else if (listed.is_usable && search == Search::quick) {
    return std::nullopt;
  }
  const std::vector<std::string> paths = described(metas().by_id, id, among);
  if (paths.size() > 1) {
    mount_.warnings.add("'" + paths[0] + "' and '" + paths[1] + "' share the id '" + std::string(id) +
                        "'; the first answers to it");
  }
  std::optional<std::string> path = paths.empty() ? std::nullopt : std::optional(paths[0]);
  if (!path && among == Among::shipped) return path;
  const bool disagrees = is_listed ? path != mount_.virtual_path(entry->path) : path && !may_leave_out(*path);
  if (listed.is_usable && disagrees && !std::exchange(listed.has_warned, true)) {
    mount_.warnings.add("'" + mount_.virtual_path(guid_database_name) + "' is stale, so ids come from the metas: it " +
                        (is_listed ? "is wrong about" : "lacks") + " the id '" + std::string(id) + "'");
  }
  return path;
}

std::vector<std::string> Catalog::paths_with_name(std::string_view name, Among among) const {
  if (form().name.empty()) return {};
  const std::lock_guard lock(mutex_);
  return described(metas().by_name, name, among);
}

bool Catalog::gives_name(std::string_view path, std::string_view name, Among among) const {
  if (!is_among(std::string(path) + form().suffix, among)) return false;
  const std::optional<MetaContent> meta = meta_beside(path);
  return meta && meta->name.value == name;
}

std::optional<std::string> Catalog::id_of(std::string_view path) const {
  if (const auto meta = meta_beside(path); meta && !meta->ids.empty()) return meta->ids.front().value;
  const std::lock_guard lock(mutex_);
  Database& listed = database();
  if (listed.id_by_path.empty()) {
    for (const GuidEntry& entry : listed.entries) listed.id_by_path.emplace(entry.path, entry.id);
  }
  if (const auto found = listed.id_by_path.find(path); found != listed.id_by_path.end()) {
    return std::string(found->second);
  }
  const Metas& known = metas();
  for (auto at = known.by_asset.lower_bound({std::string(path), ""}); at != known.by_asset.end() && at->first == path;
       ++at) {
    const MetaContent& meta = known.by_path.at(std::string(at->second));
    if (!meta.ids.empty() && described_by(at->second, meta) == mount_.virtual_path(path)) return meta.ids.front().value;
  }
  return std::nullopt;
}

void Catalog::note_change(const std::string& path) {
  if (path == guid_database_name || (database_ && path == form().registry)) database_.reset();
  if (database_) std::fill(database_->confirmed.begin(), database_->confirmed.end(), false);
  if (metas_ && is_meta(path)) metas_->stale.insert(path);
}

void Catalog::forget() {
  database_.reset();
  metas_.reset();
}

}  // namespace gameship::vfs
