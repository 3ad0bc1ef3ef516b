// Which meta belongs to which asset, also after one of the two has been moved or renamed.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tool/checks/names/asset_index.hpp"
#include "tool/diagnostics/diagnostics.hpp"
#include "tool/settings/project.hpp"

namespace gameship::tool {

class MetaPairing {
 public:
  struct Pair {
    FileId meta, asset;
    /// The meta names this asset already.
    bool is_true;
    bool follows = false;
  };

  /// An orphan that could belong to several assets goes to `diagnostics`.
  MetaPairing(const Project& project, const AssetIndex& index, Diagnostics& diagnostics);

  [[nodiscard]] const std::vector<Pair>& pairs() const { return pairs_; }
  [[nodiscard]] const std::set<FileId>& orphans() const { return orphans_; }
  /// False also when some meta may be this asset's, which must not get a second GUID.
  [[nodiscard]] bool is_bare(FileId asset) const;
  /// False for what a package, a mount point or a linked folder brings in. It may be read-only, or be seen under two
  /// names, one of which would pass for a copy.
  [[nodiscard]] bool is_ours(FileId id);
  /// Whether a meta may be put beside it. One that is ignored is there, though the plan does not list it.
  [[nodiscard]] bool is_free(FileId asset);

 private:
  struct Candidates {
    std::vector<FileId> metas, assets;
  };

  void sort_metas();
  void spare_metas_of_damaged_packages();
  void drop_unlike(std::vector<FileId>& files, const std::vector<FileId>& others) const;
  std::vector<FileId> bare_assets();
  /// The orphans of each name, and the assets of that name that have no meta, less those that git tells apart.
  std::map<std::string, Candidates> namesakes();
  void follow(FileId meta, FileId asset);
  void follow_by_name();
  void follow_by_content();
  void report_unclear_orphans(Diagnostics& diagnostics);

  const Project& project_;
  const AssetIndex& index_;
  const MetaForm& form_;
  std::vector<bool> has_meta_;
  std::vector<Pair> pairs_;
  std::set<FileId> orphans_;
  std::map<FileId, std::string> contents_;
  std::set<std::string> unread_names_;
  std::map<const SourceHome*, bool> own_folders_;
  std::map<Root, std::string> real_roots_;
};

}  // namespace gameship::tool
