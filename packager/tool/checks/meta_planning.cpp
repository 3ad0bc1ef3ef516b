#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "tool/checks/checks.hpp"
#include "tool/checks/findings.hpp"
#include "tool/checks/git_renames.hpp"
#include "tool/checks/meta_changes.hpp"
#include "tool/checks/spelling.hpp"
#include "tool/project/scan.hpp"

namespace gameship {
namespace {

using ChangeKind = MetaChange::Kind;

class MetaPlanner {
 public:
  MetaPlanner(const Project& project, const AssetIndex& index, Diagnostics& diagnostics)
      : project_(project),
        index_(index),
        form_(index.settings.meta),
        diagnostics_(diagnostics),
        has_meta_(index.size()) {}

  std::vector<MetaChange> plan(Orphans orphans) {
    sort_metas();
    if (form_.has_five_keys()) {
      follow_by_name();
      follow_by_content();
      // That may have left one of several namesakes.
      follow_by_name();
      report_unclear_orphans();
      repair_pairs();
      create_missing();
    }
    for (const FileId meta : orphans_) {
      if (orphans == Orphans::remove && !is_on_disk(form_.beside(to_text(index_[meta].source.path())))) {
        changes_.push_back({ChangeKind::remove, meta});
        continue;
      }
      report(meta, {.severity = Severity::warning,
                    .code = "meta-orphan",
                    .message = "its asset is gone",
                    .help = "if the asset was renamed, give this meta its name, in place of any new one, and run "
                            "again; else run with --remove-orphans"});
    }
    return std::move(changes_);
  }

 private:
  struct Pair {
    FileId meta, asset;
    /// The meta names this asset already.
    bool is_true;
    bool follows = false;
  };

  struct Namesakes {
    std::vector<FileId> metas, assets;
  };

  static bool is_on_disk(std::string_view path) {
    return os::status(to_path(path), os::Links::keep)->kind != os::Kind::missing;
  }

  /// False for what a package, a mount point or a linked folder brings in. It may be read-only, or be seen under two
  /// names, one of which would pass for a copy.
  bool is_ours(FileId id) {
    const PlanFile& file = index_[id];
    if (!file.source.is_on_disk()) return false;
    const auto [known, is_new] = own_folders_.try_emplace(file.source.home.get());
    if (is_new) {
      const fs::path& root = file.root == Root::engine ? project_.engine_assets : project_.assets;
      const std::string real_root = to_text(os::real_path(root).value());
      known->second =
          to_text(os::real_path(file.source.home->path).value()) == join_path(real_root, folder_of(file.asset()));
    }
    return known->second;
  }

  void sort_metas() {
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
      const FileId target = target_of_meta(index_.plan, meta, MetaFacts::of(file), form_);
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

  std::vector<FileId> bare_assets() {
    std::vector<FileId> bare;
    for (FileId file = 0; file < index_.size() && !orphans_.empty(); ++file) {
      if (index_.is_asset(file) && !has_meta_[file] && is_free(file)) bare.push_back(file);
    }
    return bare;
  }

  /// The orphans of each name, and the assets of that name that have no meta.
  std::map<std::string, Namesakes> namesakes() {
    std::map<std::string, Namesakes> by_name;
    for (const FileId meta : orphans_)
      by_name[folded(name_of(form_.beside(index_[meta].asset())))].metas.push_back(meta);
    for (const FileId file : bare_assets()) {
      const auto found = by_name.find(folded(name_of(index_[file].asset())));
      if (found != by_name.end()) found->second.assets.push_back(file);
    }
    return by_name;
  }

  void follow(FileId meta, FileId asset) {
    orphans_.erase(meta);
    has_meta_[asset] = true;
    pairs_.push_back({meta, asset, false, true});
  }

  /// An asset was moved without its meta when it is the one bare asset with the name of one orphan.
  void follow_by_name() {
    for (const auto& [name, group] : namesakes()) {
      if (group.metas.size() == 1 && group.assets.size() == 1) follow(group.metas[0], group.assets[0]);
    }
  }

  void follow_by_content() {
    const std::vector<FileId> orphans(orphans_.begin(), orphans_.end());
    for (const RenamedAsset& renamed : find_renames_in_git(project_, index_, orphans, bare_assets()))
      follow(renamed.meta, renamed.asset);
  }

  void report_unclear_orphans() {
    for (const auto& [name, group] : namesakes()) {
      if (group.assets.empty()) continue;
      for (const FileId asset : group.assets) has_meta_[asset] = true;
      for (const FileId meta : group.metas) orphans_.erase(meta);
      report(group.metas[0],
             {.code = "meta-orphan",
              .message = fmt::format("its asset is gone, and it is not clear whether '{}' is that asset",
                                     index_[group.assets[0]].source.shown()),
              .note = "several metas without an asset, or assets without a meta, have that name",
              .help = "move each such meta beside its asset or delete it, and run again"});
    }
  }

  void repair_pairs() {
    std::map<std::string_view, std::vector<Pair>> by_id;
    for (const Pair& pair : pairs_) {
      MetaFacts::of(index_[pair.meta]).for_each_id([&](std::string_view id, int) { by_id[id].push_back(pair); });
    }
    for (const auto& [id, group] : by_id) {
      const bool has_one_original =
          std::count_if(group.begin(), group.end(), [](const Pair& pair) { return pair.is_true; }) == 1;
      for (const Pair& pair : group) {
        if (group.size() > 1 && !has_one_original) {
          if (&pair != &group.front()) report_unclear_copy(pair.meta, id, group.front().meta);
        } else if (group.size() > 1 && !pair.is_true) {
          changes_.push_back({ChangeKind::renew, pair.meta, pair.asset});
        } else if (pair.follows || !meta_corrections(index_, pair.meta, pair.asset).empty()) {
          changes_.push_back({pair.follows ? ChangeKind::follow : ChangeKind::repair, pair.meta, pair.asset});
        }
      }
    }
    // A link shows another meta under this name, and a write would replace the link or change the other.
    std::erase_if(changes_, [&](const MetaChange& change) {
      if (os::status(index_[change.meta].source.path(), os::Links::keep)->kind != os::Kind::link) return false;
      report(change.meta, {.code = "meta-invalid",
                           .message = "it needs repair, but is a link",
                           .help = "replace the link with a copy of the file, and run again"});
      return true;
    });
  }

  void create_missing() {
    for (FileId file = 0; file < index_.size(); ++file) {
      if (!index_.is_asset(file) || has_meta_[file] || !wants_meta(index_[file], index_.settings)) continue;
      if (!unread_names_.empty() && unread_names_.contains(folded(name_of(index_[file].asset())))) continue;
      if (is_free(file)) {
        changes_.push_back({ChangeKind::create, no_file, file});
      } else if (!is_ours(file)) {
        report(file, {.severity = Severity::warning,
                      .code = "meta-missing",
                      .message = "it gets no meta, as it comes from a package, a mount point or a linked folder",
                      .help = "make its meta where the file is kept"});
      }
    }
  }

  /// Whether a meta may be put beside it. One that is ignored is there, though the plan does not list it.
  bool is_free(FileId asset) {
    const PlanFile& file = index_[asset];
    const std::string meta = std::string(file.asset()) + form_.suffix;
    return is_ours(asset) && index_.find_left_out(file.root, meta) == nullptr &&
           index_.find_folder(file.root, meta) == nullptr;
  }

  void report_unclear_copy(FileId meta, std::string_view id, FileId other) {
    report(meta, {.code = "duplicate-id",
                  .message = fmt::format("the id '{}' is also in '{}', and it is not clear which is the copy", id,
                                         index_[other].source.shown()),
                  .help = "delete the copy's meta, and run again"});
  }

  void report(FileId file, Diagnostic diagnostic) { diagnostics_.add(about(index_[file], std::move(diagnostic))); }

  const Project& project_;
  const AssetIndex& index_;
  const MetaForm& form_;
  Diagnostics& diagnostics_;
  std::vector<bool> has_meta_;
  std::vector<Pair> pairs_;
  std::set<FileId> orphans_;
  std::set<std::string> unread_names_;
  std::map<const SourceHome*, bool> own_folders_;
  std::vector<MetaChange> changes_;
};

std::string_view file_name_in(Root root, std::string_view asset) {
  const std::string_view name = name_of(asset);
  return root == Root::engine ? name.substr(0, name.size() - extension_of(name).size()) : name;
}

/// A repair would make project assets of them all, and change every name that the scenes use.
bool report_engine_taken_for_project(const Project& project, const AssetIndex& index, Diagnostics& diagnostics) {
  const auto is_engines = [&](FileId meta) {
    return content_of(index[meta]) == ContentKind::meta && MetaFacts::of(index[meta]).root == Root::engine;
  };
  const std::vector<FileId>& metas = index.metas();
  if (!project.engine_assets.empty() || metas.empty() || !std::all_of(metas.begin(), metas.end(), is_engines))
    return false;
  diagnostics.add(
      about(index[metas.front()],
            {.code = "asset-missing",
             .line = MetaFacts::of(index[metas.front()]).location_line,
             .message = "every meta here belongs to the engine's root, but the folder is given as the project's",
             .help = "give it with --engine-assets or 'engine_assets', beside the project's own root"}));
  return true;
}

}  // namespace

Plan scan_for_metas(const Project& project, Diagnostics& diagnostics) {
  Plan plan;
  scan_roots(project, plan, diagnostics);
  // Without any meta, the other files are read too, as they may be sidecars with another suffix.
  const auto is_ours = [&](const PlanFile& file) { return is_meta(file, project.checks); };
  const bool has_metas = std::any_of(plan.files.begin(), plan.files.end(), is_ours);
  inspect_some(plan, project.checks, [&](const PlanFile& file) {
    const std::string_view name = name_of(file.path);
    return has_metas ? is_ours(file) : name.find('.') != name.rfind('.');
  });
  return plan;
}

MetaValues meta_corrections(const AssetIndex& index, FileId meta, FileId asset) {
  const PlanFile& file = index[asset];
  const MetaFacts facts = meta == no_file ? MetaFacts() : MetaFacts::of(index[meta]);
  const bool has_moved = meta == no_file || target_of_meta(index.plan, meta, facts, index.settings.meta) != asset;
  MetaValues values;
  std::string old_path(file.asset());
  if (has_moved) {
    values = {{"Asset", std::string(file.asset())}, {"Location", file.root == Root::engine ? "Engine" : "Project"}};
    if (meta != no_file) {
      old_path = facts.path.empty() ? index.settings.meta.beside(index[meta].asset()) : facts.path;
      std::replace(old_path.begin(), old_path.end(), '\\', '/');
    }
  }
  // A name that was never the file's is the user's own, and data files may rely on it.
  const std::string_view name = file_name_in(file.root, file.asset()), extension = extension_of(file.asset());
  const bool was_derived =
      (has_moved && facts.name == file_name_in(facts.root, old_path)) || is_alike(facts.name, name) ||
      (!extension.empty() && facts.name.ends_with(extension) && facts.name != name_of(file.asset()));
  if (facts.name != name && (facts.name.empty() || was_derived)) values["FileName"] = name;

  const std::string_view type = index.settings.type_of(file.asset()), old_type = index.settings.type_of(old_path);
  if (facts.type.empty() || (type != old_type && facts.type == (old_type.empty() ? "Unknown" : old_type))) {
    values["Type"] = type.empty() ? "Unknown" : type;
  }
  return values;
}

std::vector<MetaChange> plan_meta_changes(const Project& project, const AssetIndex& index, Orphans orphans,
                                          Diagnostics& diagnostics) {
  // Where another engine's editor keeps the sidecars, a second set would only get in its way.
  if (report_unreadable_metas(index, diagnostics) || index.settings.meta.suffix.empty()) return {};
  if (report_engine_taken_for_project(project, index, diagnostics)) return {};
  return MetaPlanner(project, index, diagnostics).plan(orphans);
}

}  // namespace gameship
