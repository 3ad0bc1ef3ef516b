// The assets of a plan, by path, name and id, and which meta belongs to which.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tool/checks/names/listed_ids.hpp"
#include "tool/checks/names/made_once.hpp"
#include "tool/checks/names/name_table.hpp"
#include "tool/readers/facts.hpp"
#include "tool/readers/hash_index.hpp"

namespace gameship::tool {

/// The file that a meta names, spelled exactly, or no_file. It needs no index.
[[nodiscard]] FileId target_of_meta(const Plan& plan, FileId meta, const MetaFacts& facts, const MetaForm& form);

/// The plan must be sorted and have its facts, and must outlive the index unchanged. Safe for several threads.
class AssetIndex {
 public:
  AssetIndex(const Plan& checked_plan, const CheckSettings& check_settings);

  const Plan& plan;
  const CheckSettings& settings;

  [[nodiscard]] const PlanFile& operator[](FileId file) const { return plan.files[file]; }
  [[nodiscard]] FileId size() const { return static_cast<FileId>(plan.files.size()); }

  [[nodiscard]] FileGroup only(FileId file) const { return FileGroup(all_).subspan(file, 1); }
  /// The files whose path in the release starts so, in exact spelling.
  [[nodiscard]] FileGroup starting_with(std::string_view prefix) const;

  /// By the whole path in a root.
  [[nodiscard]] Match find_path(Root root, std::string_view asset) const;
  /// By the name that a meta gives it.
  [[nodiscard]] const NameTable& given_names() const;
  /// By its file name, alone or with some of the folders before it.
  [[nodiscard]] const NameTable& tails() const;
  /// Likewise, without the extension.
  [[nodiscard]] const NameTable& stems() const;
  /// Makes those three side by side, where threads would otherwise wait for each other at the first look-up.
  void make_name_tables() const;
  /// As tails(), of the metas.
  [[nodiscard]] const NameTable& meta_tails() const;
  /// The first meta with this id, or no_file.
  [[nodiscard]] FileId find_meta_with_id(std::string_view id) const;
  /// The asset that a meta gives this id, or else listed_ids(). For a meta without an asset, the meta.
  [[nodiscard]] FileId find_id(std::string_view id) const;
  [[nodiscard]] const ListedIds& listed_ids() const {
    return listed_ids_.get([&] { return ListedIds(*this); });
  }
  /// A folder's right spelling, or null.
  [[nodiscard]] const PlanFolder* find_folder(Root root, std::string_view asset) const;
  /// The entry that keeps this path, or a folder above it, from shipping. Null when there is none.
  [[nodiscard]] const LeftOut* find_left_out(Root root, std::string_view asset) const;
  /// A left-out file with this name, in any root, or null.
  [[nodiscard]] const LeftOut* find_left_out_name(std::string_view name) const;

  /// It lies in a root, and is neither a meta nor guids.db.
  [[nodiscard]] bool is_asset(FileId file) const { return entries_[file].is_asset; }
  /// The file that a meta names or, failing that, lies beside. no_file for an orphan and for a folder's meta.
  [[nodiscard]] FileId asset_of(FileId meta) const { return is_asset(meta) ? no_file : entries_[meta].partner; }
  [[nodiscard]] FileId meta_of(FileId asset) const { return is_asset(asset) ? entries_[asset].partner : no_file; }
  /// The name that its meta gives an asset, or "".
  [[nodiscard]] std::string_view given_name(FileId asset) const { return facts_of_asset(asset).name; }
  [[nodiscard]] bool has_ids(FileId asset) const { return !facts_of_asset(asset).ids.empty(); }
  /// What the asset's meta says, else the type of its extension, else "".
  [[nodiscard]] std::string_view type_of(FileId asset) const;
  /// folded_hash() of PlanFile::asset(), mixed with the root.
  [[nodiscard]] std::uint64_t path_hash(FileId file) const { return entries_[file].path_hash; }
  [[nodiscard]] static std::uint64_t hash_in(Root root, std::string_view text);
  [[nodiscard]] const HashIndex& paths() const { return paths_; }

  [[nodiscard]] const std::vector<FileId>& metas() const { return metas_; }
  [[nodiscard]] bool uses_metas(Root root) const { return roots_with_metas_.contains(root); }
  /// Those that hold files, in order of rank.
  [[nodiscard]] const std::vector<Root>& roots() const { return roots_; }
  /// Of each of roots().
  [[nodiscard]] const std::vector<std::string>& mount_points() const { return mount_points_; }

 private:
  struct Entry {
    std::uint64_t path_hash = 0;
    FileId partner = no_file;
    bool is_asset = false;
  };
  /// All empty without a readable meta.
  [[nodiscard]] const MetaFacts& facts_of_asset(FileId asset) const;
  [[nodiscard]] FileId partner_of_meta(FileId meta) const;
  /// `list_names(file, add)` calls `add(name)` for each name of an asset.
  template <typename ListNames>
  const NameTable& table(MadeOnce<NameTable>& lazy, const ListNames& list_names) const;

  std::vector<Entry> entries_;
  std::vector<FileId> all_, metas_;
  std::vector<Root> roots_;
  std::vector<std::string> mount_points_;
  std::set<Root> roots_with_metas_;
  HashIndex paths_, ids_;
  std::vector<std::pair<std::string_view, FileId>> id_owners_;
  mutable MadeOnce<NameTable> given_names_, tails_, stems_, meta_tails_;
  mutable MadeOnce<HashIndex> folders_;
  mutable MadeOnce<ListedIds> listed_ids_;
  mutable MadeOnce<std::unordered_map<std::string_view, const LeftOut*>> left_out_;
};

}  // namespace gameship::tool
