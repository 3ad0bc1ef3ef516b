#include "tool/commands/meta/meta_pairing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/formats/mount_file.hpp"
#include "tool/checks/findings.hpp"
#include "tool/checks/names/spelling.hpp"
#include "tool/commands/meta/git_contents.hpp"

namespace gameship::tool {

MetaPairing::MetaPairing(const Project& project, const AssetIndex& index, Diagnostics& diagnostics)
    : project_(project), index_(index), form_(index.settings.meta), has_meta_(index.size()) {
  sort_metas();
  spare_metas_of_damaged_packages();
  if (!form_.has_five_keys()) return;
  contents_ = git_contents(project, index, {orphans_.begin(), orphans_.end()}, bare_assets());
  follow_by_content();
  follow_by_name();
  report_unclear_orphans(diagnostics);
}

bool MetaPairing::is_bare(FileId asset) const {
  return index_.is_asset(asset) && !has_meta_[asset] &&
         (unread_names_.empty() || !unread_names_.contains(folded(name_of(index_[asset].asset()))));
}

bool MetaPairing::is_ours(FileId id) {
  const PlanFile& file = index_[id];
  if (!file.source.is_on_disk()) return false;
  const auto [known, is_new] = own_folders_.try_emplace(file.source.home.get());
  if (is_new) {
    std::string& real_root = real_roots_[file.root];
    if (real_root.empty()) real_root = to_text(os::real_path(project_.roots[file.root].from).value());
    const SourceHome& home = *file.source.home;
    // To resolve a path again takes time with the square of its depth.
    const fs::path real = home.real.empty() ? os::real_path(home.path).value() : home.real;
    known->second = to_text(real) == join_path(real_root, folder_of(file.asset()));
  }
  return known->second;
}

void MetaPairing::sort_metas() {
  std::vector<std::pair<FileId, FileId>> apart;
  for (const FileId meta : index_.metas()) {
    const PlanFile& file = index_[meta];
    const std::string_view beside = form_.beside(file.asset());
    const FileId neighbour = index_.find_path(file.root, beside).file;
    if (neighbour != no_file) has_meta_[neighbour] = true;
    if (content_of(file) != ContentKind::meta) {
      // Its asset, wherever that is now, must not get a second GUID.
      if (neighbour == no_file) unread_names_.insert(folded(name_of(beside)));
      continue;
    }
    const FileId target = target_of_meta(index_.plan, meta, meta_facts(file), form_);
    if (!is_ours(meta) || index_.find_folder(file.root, beside) != nullptr ||
        index_.find_left_out(file.root, beside) != nullptr) {
      if (target != no_file) has_meta_[target] = true;
    } else if (neighbour != no_file) {
      pairs_.push_back({meta, neighbour, target == neighbour});
    } else {
      apart.emplace_back(meta, target);
    }
  }
  // A meta that lies elsewhere is right, unless its asset has a meta of its own.
  for (const auto& [meta, target] : apart) {
    if (target == no_file || (has_meta_[target] && form_.has_five_keys())) {
      orphans_.insert(meta);
    } else {
      has_meta_[target] = true;
      pairs_.push_back({meta, target, true});
    }
  }
}

/// A package's files appear in its folder, so an asset that seems gone from there may be in the package.
void MetaPairing::spare_metas_of_damaged_packages() {
  for (FileId id = 0; id < index_.size() && !orphans_.empty(); ++id) {
    const PlanFile& file = index_[id];
    if (package_rank(file.path) == PackageRank::none) continue;
    const Result<zip::Reader> zip = zip::Reader::open(file.source.map(), file.source.shown());
    if (zip && std::all_of(zip->entries().begin(), zip->entries().end(), zip::is_supported)) continue;
    const std::string_view folder = std::string_view(file.path).substr(0, file.path.rfind('/') + 1);
    std::erase_if(orphans_, [&](FileId meta) { return index_[meta].path.starts_with(folder); });
  }
}

std::vector<FileId> MetaPairing::bare_assets() {
  std::vector<FileId> bare;
  for (FileId file = 0; file < index_.size() && !orphans_.empty(); ++file) {
    if (index_.is_asset(file) && !has_meta_[file] && is_free(file)) bare.push_back(file);
  }
  return bare;
}

/// Drops each file whose content is known to differ from that of all the others.
void MetaPairing::drop_unlike(std::vector<FileId>& files, const std::vector<FileId>& others) const {
  std::set<std::string_view> theirs;
  for (const FileId other : others) {
    if (!contents_.contains(other)) return;
    theirs.insert(contents_.at(other));
  }
  std::erase_if(files, [&](FileId file) { return contents_.contains(file) && !theirs.contains(contents_.at(file)); });
}

std::map<std::string, MetaPairing::Candidates> MetaPairing::namesakes() {
  std::map<std::string, Candidates> by_name;
  for (const FileId meta : orphans_) by_name[folded(name_of(form_.beside(index_[meta].asset())))].metas.push_back(meta);
  for (const FileId file : bare_assets()) {
    const auto found = by_name.find(folded(name_of(index_[file].asset())));
    if (found != by_name.end()) found->second.assets.push_back(file);
  }
  for (auto& [name, group] : by_name) {
    drop_unlike(group.assets, group.metas);
    drop_unlike(group.metas, group.assets);
  }
  return by_name;
}

void MetaPairing::follow(FileId meta, FileId asset) {
  orphans_.erase(meta);
  has_meta_[asset] = true;
  pairs_.push_back({meta, asset, false, true});
}

/// An asset was moved without its meta when it is the one bare asset with the name of one orphan.
void MetaPairing::follow_by_name() {
  for (const auto& [name, group] : namesakes()) {
    if (group.metas.size() == 1 && group.assets.size() == 1) follow(group.metas[0], group.assets[0]);
  }
}

/// An asset was renamed without its meta when it is the one bare asset with the content of one orphan's.
void MetaPairing::follow_by_content() {
  std::map<std::string_view, Candidates> by_content;
  for (const auto& [file, content] : contents_) {
    if (orphans_.contains(file)) {
      by_content[content].metas.push_back(file);
    } else if (index_[file].source.size() > 0) {
      by_content[content].assets.push_back(file);
    }
  }
  for (const auto& [content, group] : by_content) {
    if (group.metas.size() == 1 && group.assets.size() == 1) follow(group.metas[0], group.assets[0]);
  }
}

void MetaPairing::report_unclear_orphans(Diagnostics& diagnostics) {
  for (const auto& [name, group] : namesakes()) {
    if (group.assets.empty() || group.metas.empty()) continue;
    for (const FileId asset : group.assets) has_meta_[asset] = true;
    for (const FileId meta : group.metas) orphans_.erase(meta);
    diagnostics.add(about(index_[group.metas[0]],
                          {.code = "meta-orphan",
                           .message = fmt::format("its asset is gone, and it is not clear whether '{}' is that asset",
                                                  index_[group.assets[0]].source.shown()),
                           .note = "several metas without an asset, or assets without a meta, have that name",
                           .help = "move each such meta beside its asset or delete it, and run again"}));
  }
}

bool MetaPairing::is_free(FileId asset) {
  const PlanFile& file = index_[asset];
  const std::string meta = std::string(file.asset()) + form_.suffix;
  return is_ours(asset) && index_.find_left_out(file.root, meta) == nullptr &&
         index_.find_folder(file.root, meta) == nullptr;
}

}  // namespace gameship::tool
