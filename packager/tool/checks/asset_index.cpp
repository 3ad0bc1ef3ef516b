#include "tool/checks/asset_index.hpp"

#include <algorithm>

#include "tool/checks/spelling.hpp"
#include "tool/system/hash.hpp"
#include "tool/system/parallel.hpp"

namespace gameship {
namespace {

/// A search gives up after this many files that are alike, so a name that thousands share costs no more than another.
constexpr int most_alike_files = 64;

std::string_view without_extension(std::string_view path) {
  return path.substr(0, path.size() - extension_of(path).size());
}

/// The end of `path` that has as many parts as `like`.
std::string_view tail_like(std::string_view path, std::string_view like) {
  std::string_view head = folder_of(path);
  for (auto slashes = std::count(like.begin(), like.end(), '/'); slashes > 0; --slashes) head = folder_of(head);
  return path.substr(head.empty() ? 0 : head.size() + 1);
}

template <typename SpellingOf>
Match search_spellings(const HashIndex& index, Root root, std::string_view wanted, const SpellingOf& spelling_of,
                       std::vector<FileId>* all = nullptr) {
  Match match;
  int passed = 0;
  index.search(AssetIndex::hash_in(root, wanted), [&](FileId file) {
    const std::string_view spelling = spelling_of(file);
    if (spelling == wanted) {
      if (all != nullptr) all->push_back(file);
      if (match.file != file) (match ? match.rival : match.file) = file;
    } else if (match.alike == no_file && is_alike(spelling, wanted)) {
      match.alike = file;
      match.spelling = spelling;
    }
    return (match.rival != no_file && all == nullptr) || ++passed == most_alike_files;
  });
  if (match) match.alike = no_file;
  return match;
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
    : plan(checked_plan), settings(check_settings), entries_(plan.files.size()), paths_(plan.files.size()) {
  parallel_ranges(size(), 8192, [&](std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) {
      const PlanFile& file = plan.files[at];
      entries_[at].path_hash = hash_in(file.root, file.asset());
      entries_[at].is_asset = file.root != Root::none && !is_meta(file, settings) && !is_guid_database(file);
    }
  });
  // Backwards, here and below, so that a search meets the files in the plan's order.
  for (FileId file = size(); file-- > 0;) paths_.add(entries_[file].path_hash, file);

  bool has_root[3] = {};
  for (FileId file = 0; file < size(); ++file) {
    const PlanFile& entry = plan.files[file];
    has_root[static_cast<int>(entry.root)] = true;
    if (is_asset(file) || !is_meta(entry, settings)) continue;
    metas_.push_back(file);
    uses_metas_[static_cast<int>(entry.root)] = true;
  }
  for (const Root root : {Root::project, Root::engine}) {
    if (has_root[static_cast<int>(root)]) roots_.push_back(root);
  }

  ids_ = HashIndex(metas_.size());
  id_owners_.reserve(metas_.size());
  for (const FileId meta : metas_) {
    const FileId asset = entries_[meta].partner = partner_of_meta(meta);
    if (asset != no_file) {
      const bool is_beside = plan.files[asset].path == settings.meta.beside(plan.files[meta].path);
      if (entries_[asset].partner == no_file || is_beside) entries_[asset].partner = meta;
    }
    if (content_of(plan.files[meta]) != ContentKind::meta) continue;
    MetaFacts::of(plan.files[meta]).for_each_id([&](std::string_view id, int) {
      if (find_meta_with_id(id) != no_file) return;
      ids_.add(hash_of(id), static_cast<std::uint32_t>(id_owners_.size()));
      id_owners_.emplace_back(id, meta);
    });
  }
}

FileId AssetIndex::partner_of_meta(FileId meta) const {
  const PlanFile& file = plan.files[meta];
  FileId asset = no_file;
  if (content_of(file) == ContentKind::meta) asset = target_of_meta(plan, meta, MetaFacts::of(file), settings.meta);
  if (asset == no_file) {
    const Match beside = find_path(file.root, settings.meta.beside(file.asset()));
    asset = beside ? beside.file : beside.alike;
  }
  return asset != no_file && is_asset(asset) ? asset : no_file;
}

template <typename Fill>
const HashIndex& AssetIndex::filled(LazyIndex& lazy, std::size_t expected, const Fill& fill) const {
  std::call_once(lazy.once, [&] {
    lazy.index = HashIndex(expected);
    fill(lazy.index);
  });
  return lazy.index;
}

Match AssetIndex::find_path(Root root, std::string_view asset) const {
  return search_spellings(paths_, root, asset, [&](FileId file) { return plan.files[file].asset(); });
}

Match AssetIndex::search_names(Root root, std::string_view name, std::vector<FileId>* all) const {
  const HashIndex& names = filled(names_, metas_.size(), [&](HashIndex& index) {
    for (FileId file = size(); file-- > 0;) {
      const std::string_view given = given_name(file);
      if (!given.empty()) index.add(hash_in(plan.files[file].root, given), file);
    }
  });
  return search_spellings(names, root, name, [&](FileId file) { return given_name(file); }, all);
}

Match AssetIndex::search_tails(Root root, std::string_view tail, std::vector<FileId>* all) const {
  const HashIndex& tails = filled(tails_, 2 * (size() - metas_.size()), [&](HashIndex& index) {
    for (FileId file = size(); file-- > 0;) {
      if (!is_asset(file)) continue;
      index.add(path_hash(file), file);
      const std::string_view asset = plan.files[file].asset();
      for (std::size_t at = 0; (at = asset.find('/', at)) != std::string_view::npos;) {
        index.add(hash_in(plan.files[file].root, asset.substr(++at)), file);
      }
    }
  });
  return search_spellings(
      tails, root, tail, [&](FileId file) { return tail_like(plan.files[file].asset(), tail); }, all);
}

Match AssetIndex::search_stems(Root root, std::string_view stem, std::vector<FileId>* all) const {
  const HashIndex& stems = filled(stems_, 2 * (size() - metas_.size()), [&](HashIndex& index) {
    for (FileId file = size(); file-- > 0;) {
      if (!is_asset(file)) continue;
      const std::string_view whole = without_extension(plan.files[file].asset()), last = name_of(whole);
      index.add(hash_in(plan.files[file].root, whole), file);
      if (last.size() != whole.size()) index.add(hash_in(plan.files[file].root, last), file);
    }
  });
  return search_spellings(
      stems, root, stem, [&](FileId file) { return tail_like(without_extension(plan.files[file].asset()), stem); },
      all);
}

std::vector<FileId> AssetIndex::find_all(std::string_view text) const {
  std::vector<FileId> all;
  for (const auto search : {&AssetIndex::search_names, &AssetIndex::search_tails, &AssetIndex::search_stems}) {
    for (const Root root : roots_) (this->*search)(root, text, &all);
    if (!all.empty()) break;
  }
  return all;
}

FileId AssetIndex::find_meta_with_id(std::string_view id) const {
  FileId meta = no_file;
  ids_.search(hash_of(id), [&](std::uint32_t owner) {
    if (id_owners_[owner].first == id) meta = id_owners_[owner].second;
    return meta != no_file;
  });
  return meta;
}

const PlanFolder* AssetIndex::find_folder(Root root, std::string_view asset) const {
  const HashIndex& folders = filled(folders_, plan.folders.size(), [&](HashIndex& index) {
    for (auto at = static_cast<std::uint32_t>(plan.folders.size()); at-- > 0;) {
      index.add(hash_in(plan.folders[at].root, plan.folders[at].asset), at);
    }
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
  const HashIndex& names = filled(left_out_, plan.left_out.size(), [&](HashIndex& index) {
    for (auto at = static_cast<std::uint32_t>(plan.left_out.size()); at-- > 0;) {
      if (!plan.left_out[at].is_folder) index.add(hash_of(name_of(plan.left_out[at].asset)), at);
    }
  });
  const LeftOut* found = nullptr;
  names.search(hash_of(name), [&](std::uint32_t at) { return found = &plan.left_out[at], true; });
  return found;
}

MetaFacts AssetIndex::facts_of_asset(FileId asset) const {
  const FileId meta = meta_of(asset);
  return meta != no_file && content_of(plan.files[meta]) == ContentKind::meta ? MetaFacts::of(plan.files[meta])
                                                                              : MetaFacts();
}

std::string_view AssetIndex::type_of(FileId asset) const {
  const std::string_view type = facts_of_asset(asset).type;
  return type.empty() || type == "Unknown" ? settings.type_of(plan.files[asset].asset()) : type;
}

}  // namespace gameship
