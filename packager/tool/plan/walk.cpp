#include "tool/plan/walk.hpp"

#include <algorithm>

#include "common/base/files.hpp"
#include "tool/base/parallel.hpp"
#include "tool/base/wording.hpp"
#include "tool/plan/packages.hpp"
#include "tool/settings/limits.hpp"

namespace gameship::tool {
namespace {

std::string shown_place(const std::string& place) { return shown_path(to_path(place)); }

Diagnostic diagnostic_of(const WalkProblem& problem) {
  const auto about = [&](const char* code, std::string message, const char* help) {
    return Diagnostic{.code = code,
                      .file = shown_place(problem.place),
                      .message = std::move(message),
                      .help = help,
                      .subject = problem.path};
  };
  switch (problem.kind) {
    case WalkProblem::Kind::unlisted: fail("{}", problem.detail);
    case WalkProblem::Kind::path_too_long:
      fail("a path in '{}' is longer than the limit of {} bytes", shown_place(problem.place).substr(0, 200),
           max_asset_path);
    case WalkProblem::Kind::bad_name:
      return about("name-not-portable", "a name that is not UTF-8, or holds a backslash, cannot ship in an archive",
                   "rename it");
    case WalkProblem::Kind::link_broken:
      return about("link-broken", "the link leads nowhere, or round in a circle", "point it at a file, or remove it");
    case WalkProblem::Kind::link_loops:
      return about("link-broken", "the link leads to a folder that holds it, so it never ends", "remove it");
    case WalkProblem::Kind::link_outside:
      return about("link-outside", fmt::format("the link leads out of the roots, to '{}'", shown_place(problem.detail)),
                   R"(move its target into a root, or set "severity": {"link-outside": "off"} to ship it)");
    case WalkProblem::Kind::special:
      return about("special-file", "a FIFO, socket or device cannot ship", "remove it, or add it to `ignore`");
    case WalkProblem::Kind::mount_invalid:
    case WalkProblem::Kind::mount_outside: break;
  }
  return about("mount-invalid", problem.detail, "");
}

/// The order of whole paths, in which a folder's name is followed by a slash.
bool comes_before(const WalkedEntry& a, const WalkedEntry& b) {
  const std::size_t shared = std::min(a.name.size(), b.name.size());
  if (const int order = a.name.compare(0, shared, b.name, 0, shared); order != 0) return order < 0;
  const auto next = [&](const WalkedEntry& entry) {
    if (entry.name.size() > shared) return static_cast<int>(static_cast<unsigned char>(entry.name[shared]));
    return entry.kind == EntryKind::folder ? int{'/'} : -1;
  };
  return next(a) < next(b);
}

class TreePlanner {
 public:
  TreePlanner(const PlannedTree& tree, Plan& plan, Diagnostics& diagnostics)
      : tree_(tree), plan_(plan), diagnostics_(diagnostics) {}

  /// Empties the folder as it goes, so that the tree and the plan are never both whole in memory.
  void add_folder(WalkedFolder& folder, const std::string& shown) {
    for (const WalkProblem& problem : folder.problems) diagnostics_.add(diagnostic_of(problem));
    if (folder.mount->depth > 0 && folder.path == folder.mount->path) name_if_outside(*folder.mount, shown);
    if (folder.is_package) return add_mounted_package(folder);
    const auto home = std::make_shared<const SourceHome>(
        SourceHome{.path = to_path(folder.mount->place_of(folder.path)), .shown = shown, .real = to_path(folder.real)});
    if (tree_.root != Root::none) plan_.folders.push_back({tree_.root, folder.path});
    const std::size_t files_before = plan_.files.size();
    for (WalkedEntry& entry : folder.entries) {
      if (entry.content) {
        const SourceMount& mount = *entry.content->mount;
        add_folder(*entry.content,
                   &mount == folder.mount.get() ? join_path(shown, entry.name) : shown_place(mount.place));
      } else {
        path_.assign(folder.path).append(folder.path.empty() ? "" : "/").append(entry.name);
        add_entry(*folder.mount, path_, entry.kind, entry.fate,
                  {.home = home, .name = std::move(entry.name), .is_linked = folder.is_behind_link});
      }
    }
    if (tree_.root == Root::none && plan_.files.size() == files_before)
      plan_.listed_folders.push_back(join_path(tree_.place, folder.path));
    folder.entries = std::vector<WalkedEntry>();
  }

 private:
  void add_entry(const SourceMount& mount, const std::string& path, EntryKind kind, Fate fate, Source source) {
    if (fate == Fate::replaced && is_file(source.path()))
      plan_.own_guid_databases.emplace(tree_.root, Source::on_disk(source.path()));
    if (fate >= Fate::ignored) return add_left_out(plan_, tree_.root, path, kind, fate);
    PlanFile& file = plan_.files.emplace_back(PlanFile{join_path(tree_.place, path), std::move(source)});
    file.root = tree_.root;
    file.reason = tree_.root == Root::none ? Reason::listed : Reason::asset;
    file.is_editor_source = fate == Fate::editor_source;
    if (tree_.root != Root::none) file.asset_start = static_cast<std::uint16_t>(file.path.size() - path.size());
    file.left_out_of_guids = mount.rules.left_out_of_guids.covers(mount.inner(path));
  }

  void add_mounted_package(const WalkedFolder& folder) {
    const SourceMount& mount = *folder.mount;
    Result<PackageContent> package = open_package(Source::on_disk(to_path(mount.place)));
    if (!package || !package->unusable.empty()) {
      const std::string file = folder.path + std::string(mount_suffix);
      diagnostics_.add(diagnostic_of({WalkProblem::Kind::mount_invalid, file, folder.parent->mount->place_of(file),
                                      package ? package->unusable : package.error().message}));
      return;
    }
    if (plan_.files.size() + package->files.size() > max_release_entries) fail_as_too_many(shown_place(mount.place));
    FileJudge judge(tree_.rules, mount);
    for (auto& [inner, entry] : package->files) {
      const std::string path = join_path(mount.path, inner);
      const Fate fate = judge.fate_of(path);
      add_entry(mount, path, EntryKind::file, fate, std::move(entry));
      if (fate < Fate::ignored) add_folders_above(plan_, tree_.root, path);
    }
  }

  void name_if_outside(const SourceMount& mount, const std::string& shown) {
    const auto holds_it = [&](const LinkArea& area) { return path_below(mount.real_place, area.real).has_value(); };
    if (std::none_of(tree_.rules.link_areas.begin(), tree_.rules.link_areas.end(), holds_it)) {
      plan_.summary.push_back(fmt::format("A mount point brings '{}', from outside the roots, as '{}'", shown,
                                          join_path(tree_.place, mount.path)));
    }
  }

  const PlannedTree& tree_;
  Plan& plan_;
  Diagnostics& diagnostics_;
  std::string path_;
};

/// Apart from the listing, so that one huge folder keeps all cores busy too.
void take_stamps(Plan& plan, std::size_t first) {
  parallel_ranges(plan.files.size() - first, 256, [&](std::size_t begin, std::size_t end) {
    FolderCache folders;
    for (; begin < end; ++begin) {
      Source& source = plan.files[first + begin].source;
      if (!source.is_on_disk()) continue;
      const os::Status status = folders.folder_of(source).status(source.name).value();
      if (status.kind == os::Kind::file) {
        source.stamp = status.stamp;
      } else {
        source = Source::on_disk(source.path());
      }
    }
  });
}

}  // namespace

void add_tree(const fs::path& top, const PlannedTree& tree, Plan& plan, Diagnostics& diagnostics) {
  WalkOptions options{.max_entries = max_release_entries};
  options.for_each_index = [](std::size_t count, const std::function<void(std::size_t)>& work) {
    parallel_ranges(count, 4, [&](std::size_t begin, std::size_t end) {
      for (; begin < end; ++begin) work(begin);
    });
  };
  options.after_listing = [](WalkedFolder& folder) {
    std::sort(folder.entries.begin(), folder.entries.end(), comes_before);
  };
  const std::string shown = shown_path(top);
  const Result<std::unique_ptr<WalkedFolder>> walked = walk_tree(top, tree.rules, options);
  if (!walked) fail("cannot ship '{}': {}", shown, walked.error().message);

  const std::size_t first = plan.files.size();
  std::size_t entries = first;
  (*walked)->for_each([&](const WalkedFolder& folder) { entries += folder.entries.size(); });
  if (entries + plan.folders.size() > max_release_entries) fail_as_too_many(shown);
  // With room for what is added after the roots, as growing the list would for a moment double its memory.
  plan.files.reserve(entries + 256);
  TreePlanner(tree, plan, diagnostics).add_folder(**walked, shown == "." ? "" : shown);
  take_stamps(plan, first);
}

void add_left_out(Plan& plan, Root root, std::string asset, EntryKind kind, Fate fate) {
  const LeftOut::Why why = fate == Fate::unusable                           ? LeftOut::Why::unusable
                           : fate == Fate::litter || fate == Fate::replaced ? LeftOut::Why::litter
                                                                            : LeftOut::Why::ignored;
  if (root != Root::none) plan.left_out.push_back({root, std::move(asset), kind == EntryKind::folder, why});
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

}  // namespace gameship::tool
