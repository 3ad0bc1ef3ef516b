#include "tool/checks/names/asset_index.hpp"

#include <algorithm>
#include <array>

#include "common/assets/resolver.hpp"
#include "tool/base/hash.hpp"
#include "tool/base/parallel.hpp"
#include "tool/checks/names/spelling.hpp"

namespace gameship::tool {
namespace {

/// Among paths, of which no two are spelled the same.
template <typename SpellingOf>
Match search_spellings(const HashIndex& index, Root root, std::string_view wanted, const SpellingOf& spelling_of) {
  Match match;
  index.search(AssetIndex::hash_in(root, wanted), [&](FileId file) {
    const std::string_view spelling = spelling_of(file);
    if (spelling == wanted) {
      match = {.file = file};
    } else if (match.alike == no_file && is_alike(spelling, wanted)) {
      match = {.alike = file, .spelling = spelling};
    }
    return static_cast<bool>(match);
  });
  return match;
}

template <typename Visit>
void for_each_tail(std::string_view path, const Visit& visit) {
  if (!path.empty()) visit(path);
  for (std::size_t at = 0; (at = path.find('/', at)) != std::string_view::npos;) visit(path.substr(++at));
}

}  // namespace

FileId target_of_meta(const Plan& plan, FileId meta, const MetaFacts& facts, const MetaForm& form) {
  const PlanFile& file = plan.files[meta];
  const std::string_view beside = form.beside(file.asset());
  // An asset sorts just before its meta, unless another name starts like it.
  if (facts.path.empty() && meta > 0 && plan.files[meta - 1].root == facts.root &&
      plan.files[meta - 1].asset() == beside) {
    return meta - 1;
  }
  const auto asset = facts.path.empty() ? std::string(beside) : plain_relative_path(facts.path);
  const PlanFile* found = asset ? plan.find(plan.path_of(facts.root, *asset)) : nullptr;
  return found != nullptr && found->root == facts.root ? static_cast<FileId>(found - plan.files.data()) : no_file;
}

std::uint64_t AssetIndex::hash_in(Root root, std::string_view text) {
  return mix_hashes(static_cast<std::uint64_t>(root), folded_hash(text));
}

AssetIndex::AssetIndex(const Plan& checked_plan, const CheckSettings& check_settings)
    : plan(checked_plan),
      settings(check_settings),
      entries_(plan.files.size()),
      all_(plan.files.size()),
      paths_(plan.files.size()) {
  parallel_ranges(size(), 8192, [&](std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) {
      const PlanFile& file = plan.files[at];
      all_[at] = static_cast<FileId>(at);
      entries_[at].path_hash = hash_in(file.root, file.asset());
      entries_[at].is_asset = file.root != Root::none && !is_meta(file, settings) && !is_guid_database(file);
    }
  });
  // Backwards, here and below, so that a search meets the files in the plan's order.
  for (FileId file = size(); file-- > 0;) paths_.add(entries_[file].path_hash, file);

  std::set<Root> roots;
  for (FileId file = 0; file < size(); ++file) {
    const PlanFile& entry = plan.files[file];
    if (entry.root != Root::none) roots.insert(entry.root);
    if (is_asset(file) || !is_meta(entry, settings)) continue;
    metas_.push_back(file);
    roots_with_metas_.insert(entry.root);
  }
  roots_.assign(roots.begin(), roots.end());
  for (const Root root : roots_) mount_points_.push_back(plan.roots[root].mount_point());

  ids_ = HashIndex(metas_.size());
  id_owners_.reserve(metas_.size());
  for (const FileId meta : metas_) {
    const FileId asset = entries_[meta].partner = partner_of_meta(meta);
    if (asset != no_file) {
      const bool is_beside = plan.files[asset].path == settings.meta.beside(plan.files[meta].path);
      if (entries_[asset].partner == no_file || is_beside) entries_[asset].partner = meta;
    }
    if (content_of(plan.files[meta]) != ContentKind::meta) continue;
    for (const auto& [id, line] : meta_facts(plan.files[meta]).ids) {
      if (find_meta_with_id(id) != no_file) continue;
      ids_.add(hash_of(id), static_cast<std::uint32_t>(id_owners_.size()));
      id_owners_.emplace_back(id, meta);
    }
  }
}

FileId AssetIndex::partner_of_meta(FileId meta) const {
  const PlanFile& file = plan.files[meta];
  FileId asset = no_file;
  if (content_of(file) == ContentKind::meta) asset = target_of_meta(plan, meta, meta_facts(file), settings.meta);
  if (asset == no_file) {
    const Match beside = find_path(file.root, settings.meta.beside(file.asset()));
    asset = beside ? beside.file : beside.alike;
  }
  return asset != no_file && is_asset(asset) ? asset : no_file;
}

FileGroup AssetIndex::starting_with(std::string_view prefix) const {
  const auto first =
      std::partition_point(all_.begin(), all_.end(), [&](FileId file) { return plan.files[file].path < prefix; });
  const auto last =
      std::partition_point(first, all_.end(), [&](FileId file) { return plan.files[file].path.starts_with(prefix); });
  return {all_.data() + (first - all_.begin()), static_cast<std::size_t>(last - first)};
}

Match AssetIndex::find_path(Root root, std::string_view asset) const {
  return search_spellings(paths_, root, asset, [&](FileId file) { return plan.files[file].asset(); });
}

template <typename ListNames>
const NameTable& AssetIndex::table(MadeOnce<NameTable>& lazy, const ListNames& list_names) const {
  return lazy.get([&] {
    std::vector<NameTable::Entry> entries;
    for (FileId file = 0; file < size(); ++file) {
      if (is_asset(file)) list_names(file, [&](std::string_view name) { entries.push_back({name, file}); });
    }
    return NameTable(plan, entries);
  });
}

const NameTable& AssetIndex::given_names() const {
  return table(given_names_, [&](FileId file, const auto& add) {
    if (const std::string_view given = given_name(file); !given.empty()) add(given);
  });
}

const NameTable& AssetIndex::tails() const {
  return table(tails_, [&](FileId file, const auto& add) { for_each_tail(plan.files[file].asset(), add); });
}

const NameTable& AssetIndex::stems() const {
  return table(stems_, [&](FileId file, const auto& add) { for_each_tail(stem_of(plan.files[file].asset()), add); });
}

void AssetIndex::make_name_tables() const {
  constexpr std::array tables = {&AssetIndex::tails, &AssetIndex::stems, &AssetIndex::given_names};
  parallel_ranges(tables.size(), 1, [&](std::size_t at, std::size_t) { (void)(this->*tables[at])(); });
}

const NameTable& AssetIndex::meta_tails() const {
  return meta_tails_.get([&] {
    std::vector<NameTable::Entry> entries;
    for (const FileId meta : metas_)
      for_each_tail(plan.files[meta].asset(), [&](std::string_view tail) { entries.push_back({tail, meta}); });
    return NameTable(plan, entries);
  });
}

FileId AssetIndex::find_meta_with_id(std::string_view id) const {
  FileId meta = no_file;
  ids_.search(hash_of(id), [&](std::uint32_t owner) {
    if (id_owners_[owner].first == id) meta = id_owners_[owner].second;
    return meta != no_file;
  });
  return meta;
}

FileId AssetIndex::find_id(std::string_view id) const {
  if (const FileId meta = find_meta_with_id(id); meta != no_file)
    return asset_of(meta) != no_file ? asset_of(meta) : meta;
  const ListedIds::Entry* listed = listed_ids().find(id);
  return listed == nullptr ? no_file : listed->asset;
}

const PlanFolder* AssetIndex::find_folder(Root root, std::string_view asset) const {
  const HashIndex& folders = folders_.get([&] {
    HashIndex index(plan.folders.size());
    for (auto at = static_cast<std::uint32_t>(plan.folders.size()); at-- > 0;) {
      index.add(hash_in(plan.folders[at].root, plan.folders[at].asset), at);
    }
    return index;
  });
  const Match match = search_spellings(folders, root, asset,
                                       [&](std::uint32_t at) { return std::string_view(plan.folders[at].asset); });
  return match ? &plan.folders[match.file] : match.alike != no_file ? &plan.folders[match.alike] : nullptr;
}

const LeftOut* AssetIndex::find_left_out(Root root, std::string_view asset) const {
  for (; !asset.empty() && !plan.left_out.empty(); asset = folder_of(asset)) {
    const auto found = std::partition_point(plan.left_out.begin(), plan.left_out.end(), [&](const LeftOut& entry) {
      return entry.root != root ? entry.root < root : entry.asset < asset;
    });
    if (found != plan.left_out.end() && found->root == root && found->asset == asset) return &*found;
  }
  return nullptr;
}

const LeftOut* AssetIndex::find_left_out_name(std::string_view name) const {
  const auto& names = left_out_.get([&] {
    std::unordered_map<std::string_view, const LeftOut*> files;
    for (const LeftOut& one : plan.left_out) {
      if (!one.is_folder) files.emplace(name_of(one.asset), &one);
    }
    return files;
  });
  const auto found = names.find(name);
  return found == names.end() ? nullptr : found->second;
}

const MetaFacts& AssetIndex::facts_of_asset(FileId asset) const {
  const FileId meta = meta_of(asset);
  // An asset has no facts of a meta.
  return meta_facts(plan.files[meta == no_file ? asset : meta]);
}

std::string_view AssetIndex::type_of(FileId asset) const {
  const std::string_view type = facts_of_asset(asset).type;
  return type.empty() || type == "Unknown" ? settings.type_of(plan.files[asset].asset()) : type;
}

}  // namespace gameship::tool
