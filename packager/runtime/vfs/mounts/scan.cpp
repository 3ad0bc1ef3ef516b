// scan_place: a data folder with its filters, mount points and packages.
#include <chrono>

#include "common/assets/letters.hpp"
#include "common/base/files.hpp"
#include "runtime/paths/layout.hpp"
#include "runtime/vfs/backends/zip_package.hpp"
#include "runtime/vfs/mounts/contents.hpp"

namespace gameship::vfs {
namespace {

WalkRules rules_for(const fs::path& place, Root root, const MountOptions& options) {
  const std::optional<WalkRules> of_root = options.plain ? std::nullopt : game_layout().rules_of_root_at(place);
  WalkRules rules =
      of_root && !options.writable ? *of_root : WalkRules{options.plain ? TreeKind::plain : TreeKind::data};
  // Any other folder may be a stranger's mod.
  rules.mount_points_may_leave = of_root || root != Root::none;
  if (!rules.mount_points_may_leave) rules.link_areas.push_back({to_text(os::real_path(place).value_or(place))});
  for (const fs::path& target : options.link_targets) {
    if (const Result<fs::path> real = os::real_path(target)) rules.link_areas.push_back({to_text(*real)});
  }
  return rules;
}

/// Empty for what is no file to begin with, and so is not missed.
std::string why_left_out(const WalkProblem& problem) {
  switch (problem.kind) {
    case WalkProblem::Kind::unlisted: return problem.detail;
    case WalkProblem::Kind::path_too_long:
      return "its path is longer than the limit of " + std::to_string(max_asset_path) + " bytes";
    case WalkProblem::Kind::bad_name: return "its name holds a backslash, or is not UTF-8";
    case WalkProblem::Kind::link_loops: return "it is a link to a folder that holds it";
    case WalkProblem::Kind::link_outside: return problem.is_left_out ? "it is a link that leads out of the mount" : "";
    case WalkProblem::Kind::mount_outside:
      return "it is a mount point that leads out of the mount, to '" + problem.detail +
             "', which is not in link_targets";
    default: return "";
  }
}

/// A game that crashes while it writes leaves a temporary file, which nothing shows and cloud sync would carry for
/// ever. A younger one may belong to a stream that is still open.
void remove_if_abandoned(const fs::path& temporary) {
  const std::optional<FileTime> written = time_of(os::status(temporary).value_or({}));
  if (written && *written < FileTime::clock::now() - std::chrono::weeks(1)) (void)os::remove(temporary);
}

class PlaceScan {
 public:
  PlaceScan(Contents& contents, const MountOptions& options, Watcher* watcher, Warnings& warnings)
      : contents_(contents), options_(options), watcher_(watcher), warnings_(warnings) {}

  Result<> run(const fs::path& place) {
    const auto watch_folder = [&](const WalkedFolder& folder) {
      const WatchedAs role = folder.is_top ? WatchedAs::top_folder : WatchedAs::inner_folder;
      watch(to_path(folder.real), folder.path, folder.is_package ? WatchedAs::file : role);
    };
    WalkOptions options{.max_entries = max_mount_entries, .enters_ignored = true};
    if (watcher_ != nullptr) options.before_listing = watch_folder;
    const Result<std::unique_ptr<WalkedFolder>> top = walk_tree(place, contents_.rules, options);
    if (top) {
      Result<> done = add_folder(**top, 0);
      add_composed_names();
      return done;
    }
    const bool is_limit = top.error().code == std::errc::value_too_large;
    return is_limit ? Error{"'" + to_text(place) + "': " + top.error().message, top.error().code} : top.error();
  }

 private:
  Result<> add_folder(const WalkedFolder& folder, std::uint32_t layer_number) {
    if (Result<> done = take_problems(folder); !done) return done;
    if (folder.parent == nullptr || folder.mount != folder.parent->mount) {
      Layer layer{*folder.mount};
      layer.ships = folder.fate == Fate::ships;
      if (folder.is_package)
        return add_package_file(std::move(layer), folder.parent == nullptr ? options_.subfolder : "");
      layer_number = static_cast<std::uint32_t>(contents_.layers.size());
      contents_.layers.push_back(std::make_shared<const Layer>(std::move(layer)));
    }
    contents_.folders.insert(folder.path);
    contents_.index.reserve(folder.entries.size());
    for (const WalkedEntry& entry : folder.entries) {
      if (entry.content) {
        if (Result<> done = add_folder(*entry.content, layer_number); !done) return done;
      }
      if (entry.kind == EntryKind::folder) continue;
      const std::string path = join_path(folder.path, entry.name);
      if (options_.writable && !folder.mount->rules.read_only && path.ends_with(temporary_suffix))
        remove_if_abandoned(to_path(folder.mount->place_of(path)));
      if (entry.is_link && entry.fate < Fate::litter)
        watch(os::real_path(to_path(folder.mount->place_of(path))).value_or({}), path, WatchedAs::file);
      if (is_readable(entry.fate)) contents_.add_file(path, contents_.place_in(layer_number, entry.fate));
    }
    return {};
  }

  /// macOS may give a name back decomposed. The composed one is a layer of that one file, which yields to every other.
  void add_composed_names() {
    for (std::size_t at = 0, count = contents_.index.files().size(); at < count; ++at) {
      const IndexedFile file = contents_.index.files()[at];
      if (contents_.layer_of(file).package || is_ascii(file.path)) continue;
      const std::string path = composed(file.path);
      if (contents_.index.find(path) != nullptr) continue;
      Layer layer{{.path = path, .place = contents_.layer_of(file).place_of(file.path)}};
      layer.stamp = os::status(layer.native(path)).value_or({}).stamp;
      contents_.add_file(path, {static_cast<std::uint32_t>(contents_.layers.size()), 0, false});
      contents_.layers.push_back(std::make_shared<const Layer>(std::move(layer)));
    }
  }

  Result<> take_problems(const WalkedFolder& folder) {
    for (const WalkProblem& problem : folder.problems) {
      if (problem.kind == WalkProblem::Kind::mount_invalid)
        return vfs_error(std::errc::invalid_argument, "'" + problem.place + "': " + problem.detail);
      if (problem.kind == WalkProblem::Kind::unlisted && folder.parent == nullptr) return Error{problem.detail};
      if (const std::string why = why_left_out(problem); !why.empty())
        warnings_.add("'" + problem.place + "' is left out: " + why);
    }
    return {};
  }

  Result<> add_package_file(Layer layer, std::string_view subfolder) {
    layer.stamp = os::status(to_path(layer.place)).value_or({}).stamp;
    const Result<std::shared_ptr<ZipPackage>> package = ZipPackage::from_file(to_path(layer.place), contents_.access);
    if (!package) return package.error();
    layer.package = *package;
    return contents_.add_package(std::move(layer), warnings_, subfolder,
                                 (*package)->owns_its_paths() ? PathStorage::borrowed : PathStorage::copied);
  }

  void watch(const fs::path& real, const std::string& path, WatchedAs role) {
    if (watcher_ != nullptr && !real.empty()) watcher_->add({real, path, role});
  }

  Contents& contents_;
  const MountOptions& options_;
  Watcher* watcher_;
  Warnings& warnings_;
};

}  // namespace

Result<Contents> scan_place(const fs::path& place, Root root, const MountOptions& options, Watcher* watcher,
                            Warnings& warnings) {
  Contents contents{.rules = rules_for(place, root, options),
                    .access = options.map_packages ? PackageAccess::map : PackageAccess::read};
  Result<> done = PlaceScan(contents, options, watcher, warnings).run(place);
  if (done && !options.plain) done = contents.add_found_packages(warnings);
  if (!done) return done.error();
  return contents;
}

}  // namespace gameship::vfs
