#include "common/assets/walk/walker.hpp"

#include <algorithm>
#include <atomic>

#include "common/base/affixes.hpp"
#include "common/base/files.hpp"

namespace gameship {
namespace {

bool leads_back(const WalkedFolder& folder, std::string_view real) {
  return path_below(folder.real, real) || (folder.parent != nullptr && leads_back(*folder.parent, real));
}

class TreeWalk {
 public:
  TreeWalk(const WalkRules& rules, const WalkOptions& options) : rules_(rules), options_(options) {}

  /// Goes level by level, so that the folders of one can be listed at the same time.
  Result<> run(WalkedFolder& top) {
    for (std::vector<WalkedFolder*> level = {&top}, next; !level.empty(); level.swap(next)) {
      const auto list_at = [&](std::size_t at) { list(*level[at]); };
      if (options_.for_each_index) {
        options_.for_each_index(level.size(), list_at);
      } else {
        for (std::size_t at = 0; at < level.size(); ++at) list_at(at);
      }
      if (is_past_limit()) return limit_error();
      next.clear();
      for (WalkedFolder* folder : level) {
        for (WalkedEntry& entry : folder->entries) {
          if (entry.content) next.push_back(entry.content.get());
        }
      }
    }
    return {};
  }

 private:
  using Problem = WalkProblem::Kind;

  [[nodiscard]] bool is_past_limit() const { return entries_ > options_.max_entries || links_ > max_nested_links; }

  [[nodiscard]] Error limit_error() const {
    return {links_ > max_nested_links
                ? "its links and mount points branch past the limit of " + std::to_string(max_nested_links)
                : "it holds more than the limit of " + std::to_string(options_.max_entries) + " files and folders",
            std::make_error_code(std::errc::value_too_large)};
  }

  static Fate refuse(WalkedFolder& folder, Problem kind, const std::string& path, std::string detail = {}) {
    folder.problems.push_back({kind, path, folder.mount->place_of(path), std::move(detail)});
    return Fate::unusable;
  }

  [[nodiscard]] bool is_wanted(Fate fate) const {
    return options_.enters_ignored ? is_readable(fate) : fate < Fate::ignored;
  }

  void list(WalkedFolder& folder) {
    if (is_past_limit()) return;
    if (options_.before_listing) options_.before_listing(folder);
    if (folder.is_package) return;
    Result<std::vector<os::FolderEntry>> listed = list_folder(to_path(folder.real));
    if (!listed) {
      refuse(folder, Problem::unlisted, folder.path, listed.error().message);
      return;
    }
    entries_ += listed->size();
    if (entries_ > options_.max_entries) return;
    folder.entries.reserve(listed->size());
    std::string path = folder.path.empty() ? "" : folder.path + '/';
    const std::size_t name_start = path.size();
    for (os::FolderEntry& found : *listed) {
      path.replace(name_start, std::string::npos, found.name);
      WalkedEntry entry{std::move(found.name)};
      entry.fate = examine(folder, path, found.kind, entry);
      if (rules_.has_mount_files() && entry.kind == EntryKind::file && has_suffix(path, mount_suffix)) {
        if (is_wanted(entry.fate)) follow_mount_point(folder, path, entry.fate);
        entry.fate = std::max(entry.fate, Fate::hidden);
      }
      folder.entries.push_back(std::move(entry));
    }
    if (options_.after_listing) options_.after_listing(folder);
  }

  Fate examine(WalkedFolder& folder, const std::string& path, os::Kind kind, WalkedEntry& entry) {
    const SourceMount& mount = *folder.mount;
    entry.is_link = kind == os::Kind::link;
    const fs::path link = entry.is_link ? to_path(join_path(folder.real, entry.name)) : fs::path();
    if (entry.is_link) kind = os::status(link).value_or({}).kind;
    entry.kind = kind == os::Kind::folder ? EntryKind::folder : EntryKind::file;
    Fate fate = std::max(folder.fate, rules_.fate_of(mount, path, entry.kind));
    if (!is_wanted(fate)) return fate;

    if (path.size() > max_asset_path) return refuse(folder, Problem::path_too_long, path);
    if (entry.name.find('\\') != std::string::npos || (rules_.kind != TreeKind::plain && !is_utf8(entry.name)))
      return refuse(folder, Problem::bad_name, path);
    if (kind == os::Kind::missing) return refuse(folder, Problem::link_broken, path);
    if (kind == os::Kind::special) return refuse(folder, Problem::special, path);
    const bool is_linked = entry.is_link || folder.is_behind_link;
    if (!is_linked && kind == os::Kind::file) return fate;

    std::string real = entry.is_link ? to_text(os::real_path(link).value_or({})) : join_path(folder.real, entry.name);
    if (entry.is_link && leads_back(folder, real)) return refuse(folder, Problem::link_loops, path);
    if (is_linked) fate = std::max(fate, rules_.fate_of_target(mount, real, entry.kind));
    if (!is_wanted(fate)) return fate;
    if (entry.is_link && !rules_.is_inside(mount, real)) {
      refuse(folder, Problem::link_outside, path, real);
      if (!rules_.link_may_leave(path)) return Fate::unusable;
      folder.problems.back().is_left_out = false;
    }
    if (kind == os::Kind::folder) {
      if (entry.is_link) count_link_in(folder);
      entry.content = std::make_unique<WalkedFolder>(
          WalkedFolder{&folder, folder.mount, path, std::move(real), fate, entry.is_link, false, is_linked});
    }
    return fate;
  }

  /// The network path to which a mount point leads and may not, or empty. It is judged by its text, as Windows would
  /// log in to the server, with the player's name, only to find out where the path really lies.
  [[nodiscard]] std::string forbidden_share(const SourceMount& mount, std::string_view file) const {
    const std::string target = rules_.mount_points_may_leave ? "" : mount.read_rules(file).value_or({}).data_path;
    const bool is_share = has_prefix(target, "//") || has_prefix(target, "/?");
    return is_share && !rules_.is_inside(mount, target) ? target : "";
  }

  void follow_mount_point(WalkedFolder& folder, const std::string& file, Fate file_fate) {
    const std::string point(folder.mount->point_of(file));
    if (point.empty()) return;
    WalkedEntry entry{std::string(name_of(point)), EntryKind::folder,
                      std::max(file_fate, rules_.fate_of(*folder.mount, point, EntryKind::folder))};
    if (is_wanted(entry.fate)) {
      if (const std::string share = forbidden_share(*folder.mount, file); !share.empty()) {
        refuse(folder, Problem::mount_outside, file, share);
        return;
      }
      Result<SourceMount> led_to = folder.mount->follow(file);
      if (led_to && !rules_.mount_points_may_leave && !rules_.is_inside(*folder.mount, led_to->real_place)) {
        refuse(folder, Problem::mount_outside, file, led_to->real_place);
        return;
      }
      if (led_to && leads_back(folder, led_to->real_place))
        led_to = Error{"its \"data_path\" leads to a folder that holds this mount point, in a loop"};
      if (led_to && rules_.fate_of_target(*folder.mount, led_to->real_place, EntryKind::folder) == Fate::litter)
        led_to = Error{"its \"data_path\" leads into litter, such as a version-control folder, which never ships"};
      if (!led_to) {
        if (entry.fate == Fate::ships) refuse(folder, Problem::mount_invalid, file, led_to.error().message);
        return;
      }
      count_link_in(folder);
      const auto mount = std::make_shared<const SourceMount>(std::move(*led_to));
      entry.content = std::make_unique<WalkedFolder>(
          WalkedFolder{&folder, mount, point, mount->real_place, entry.fate, true, !is_folder(to_path(mount->place))});
    }
    folder.entries.push_back(std::move(entry));
  }

  void count_link_in(const WalkedFolder& folder) {
    if (folder.is_behind_link || folder.mount->depth != 0) ++links_;
  }

  const WalkRules& rules_;
  const WalkOptions& options_;
  std::atomic<std::size_t> entries_ = 0, links_ = 0;
};

}  // namespace

void WalkedFolder::for_each(const std::function<void(const WalkedFolder&)>& visit) const {
  visit(*this);
  for (const WalkedEntry& entry : entries) {
    if (entry.content) entry.content->for_each(visit);
  }
}

Result<std::unique_ptr<WalkedFolder>> walk_tree(const fs::path& top, const WalkRules& rules,
                                                const WalkOptions& options) {
  const Result<fs::path> real = os::real_path(top);
  if (!real) return real.error();
  const auto mount = std::make_shared<SourceMount>(SourceMount{"", to_text(top), to_text(*real), {}, 0});
  auto folder = std::make_unique<WalkedFolder>(
      WalkedFolder{nullptr, mount, "", mount->real_place, Fate::ships, true, !is_folder(top)});
  if (const std::string file(root_mount_name); rules.has_mount_files() && is_file(top / file)) {
    const Result<MountFile> filters = mount->read_rules(file);
    mount->rules = filters.value_or({});
    if (!filters)
      folder->problems.push_back({WalkProblem::Kind::mount_invalid, file, mount->place_of(file), filters.error()});
  }
  if (const Result<> done = TreeWalk(rules, options).run(*folder); !done) return done.error();
  return Result<std::unique_ptr<WalkedFolder>>(std::move(folder));
}

}  // namespace gameship
