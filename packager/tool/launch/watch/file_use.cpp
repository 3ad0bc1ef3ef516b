#include "tool/launch/watch/file_use.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <optional>

#include "common/assets/letters.hpp"
#include "common/assets/walk/litter.hpp"
#include "common/base/files.hpp"
#include "common/formats/guid_database.hpp"
#include "common/formats/launcher_names.hpp"
#include "common/formats/mount_file.hpp"
#include "tool/base/wording.hpp"
#include "tool/launch/watch/ownership.hpp"

namespace gameship::tool {
namespace {

/// Finds a path as Windows would.
class CaselessFinder {
 public:
  /// The path from `top` as the disk spells it.
  std::optional<std::string> find(const fs::path& top, std::string path) {
    std::ranges::replace(path, '\\', '/');
    std::string found;
    for (const fs::path& part : to_path(plain_relative_path(path).value_or(""))) {
      const Names& names = names_in(top / to_path(found));
      const auto name = names.find(case_folded(to_text(part)));
      if (name == names.end()) return std::nullopt;
      found = join_path(found, name->second);
    }
    return found.empty() ? std::nullopt : std::optional(found);
  }

 private:
  using Names = std::map<std::string, std::string>;

  const Names& names_in(const fs::path& folder) {
    const auto [names, is_new] = folders_.try_emplace(folder);
    if (!is_new) return names->second;
    for (const os::FolderEntry& entry : list_folder(folder).value_or({})) {
      names->second.emplace(case_folded(entry.name), entry.name);
    }
    return names->second;
  }

  std::map<fs::path, Names> folders_;
};

/// Where the libraries of a system look for their own optional files.
bool is_in_system(std::string_view path) {
  // Such as /.flatpak-info, and .cache in the account's real home.
  if (path.find("/.") != std::string_view::npos) return true;
  return std::ranges::any_of(std::array{"/usr", "/etc", "/lib", "/lib32", "/lib64", "/bin", "/sbin", "/var", "/run",
                                        "/sys", "/proc", "/dev", "/opt"},
                             [&](const char* folder) { return path_below(path, folder).has_value(); });
}

/// What Gameship's own runtime looks for, and libdbus in each folder of PATH.
bool is_for_library(std::string_view path) {
  const std::string_view name = name_of(path);
  return is_litter(name) || name.starts_with("gameship.") || name == "portable.txt" || name.ends_with(".roots") ||
         name.ends_with(mount_suffix) || name == guid_database_name || name == "dbus-launch";
}

class UseClassifier {
 public:
  UseClassifier(const PathUses& uses, const Manifest& manifest, const LaunchPlaces& places)
      : uses_(uses), manifest_(manifest), places_(places), ownership_(manifest, places.roots, places.system) {
    for (const auto& [path, use] : uses) {
      if (use.was_read) names_read_.insert(name_of(path));
    }
  }

  FileUse classify() {
    FileUse result;
    std::multimap<std::size_t, Miss, std::greater<>> misses;
    for (const auto& [path, use] : uses_) {
      if (const auto inside = path_below(path, places_.release)) {
        if (use.was_read && is_shipped_data(*inside)) result.read_in_release.emplace(*inside);
        if (use.was_written) result.written_in_release.emplace(inside->empty() ? "." : *inside);
      } else if (use.was_read && is_data_from_outside(path)) {
        result.read_outside.insert(path);
      }
      if (!use.was_missed || use.was_found || use.was_written || is_for_library(path)) continue;
      if (std::optional<Miss> miss = miss_of(path, use)) misses.emplace(use.last_miss, std::move(*miss));
    }
    for (auto& [order, miss] : misses) result.misses.push_back(std::move(miss));
    return result;
  }

 private:
  [[nodiscard]] bool is_shipped_data(std::string_view path) const {
    const bool is_asset =
        places_.roots.holder_of(path).first != Root::none && !std::ranges::binary_search(manifest_.not_assets, path);
    return manifest_.find(path) != nullptr && !is_game(path) && (is_asset || !is_for_loader(path));
  }

  /// The executable, its launcher or its loader.
  [[nodiscard]] bool is_game(std::string_view path) const {
    std::string_view launcher = manifest_.executable;
    if (launcher.ends_with(launched_suffix)) launcher.remove_suffix(launched_suffix.size());
    if (!path.starts_with(launcher)) return false;
    path.remove_prefix(launcher.size());
    return path.empty() || path == launched_suffix || path == loader_suffix;
  }

  /// Whether any call named something below the folder, and satisfies `test`.
  template <typename Test>
  [[nodiscard]] bool has_below(const std::string& folder, const Test& test) const {
    // '0' follows '/'.
    return std::any_of(uses_.lower_bound(folder + "/"), uses_.lower_bound(folder + "0"),
                       [&](const auto& entry) { return test(entry.second); });
  }

  /// A game that tries several places, and gets to the right one, has no fault.
  [[nodiscard]] bool was_reached(std::string_view shipped) const {
    const std::string path = join_path(places_.release, shipped);
    const auto own = uses_.find(path);
    return (own != uses_.end() && own->second.was_found) || has_below(path, std::mem_fn(&PathUse::was_found));
  }

  [[nodiscard]] bool is_data_from_outside(const std::string& path) const {
    if (path_below(path, places_.own) || is_for_loader(path)) return false;
    const auto holds_it = [&](const fs::path& tree) { return path_below(path, to_text(tree)).has_value(); };
    if (std::ranges::any_of(places_.source_trees, holds_it) && is_file(to_path(path))) return true;
    return ownership_.is_installed_data(path);
  }

  std::optional<Miss> miss_of(const std::string& path, const PathUse& use) {
    std::optional<Miss> miss;
    if (const auto inside = path_below(path, places_.release)) {
      miss = miss_in_release(std::string(*inside));
    } else if (const auto relative = path_below(path, places_.working_folder)) {
      miss = miss_in_working_folder(std::string(*relative));
    } else if (const auto in_home = path_below(path, places_.home)) {
      if (ownership_.has_games_name(*in_home)) miss = Miss{join_path("~", *in_home)};
    } else if (!path_below(path, places_.own)) {
      miss = miss_outside(path);
    }
    if (!miss) return std::nullopt;
    miss->was_wanted = use.was_wanted || places_.ignores_case;
    if (miss->cause != Miss::Cause::unknown && miss->cause != Miss::Cause::other_place &&
        miss->cause != Miss::Cause::in_no_root)
      return miss;
    // Loaders search many folders, and they and Wine then ask for the folders too.
    const bool is_search = is_for_loader(path) || names_read_.contains(name_of(path)) ||
                           has_below(path, std::mem_fn(&PathUse::was_missed));
    return is_search ? std::nullopt : miss;
  }

  std::optional<Miss> miss_in_release(const std::string& path) {
    if (is_game(path) || path_below(path, "lib/carried")) return std::nullopt;
    if (const std::optional<std::string> shipped = finder_.find(to_path(places_.release), path)) {
      if (places_.ignores_case || *shipped == path || was_reached(*shipped)) return std::nullopt;
      return Miss{path, Miss::Cause::spelling, *shipped};
    }
    // A library that is left to the system may lie in a root all the same.
    if (is_for_loader(path) && names_read_.contains(name_of(path))) return std::nullopt;
    for (const RootFolder& root : places_.roots) {
      const auto inside = path_below(path, root.to);
      // What a packed root holds has no path of its own.
      const bool is_packed = manifest_.find(root.package()) != nullptr;
      if (is_packed && path == root.to && was_reached(root.package())) return std::nullopt;
      if (!is_packed && path == root.package() && was_reached(root.to)) return std::nullopt;
      if (!inside || root.from.empty() || is_packed) continue;
      const std::optional<std::string> source = finder_.find(root.from, std::string(*inside));
      if (source && is_file(root.from / to_path(*source)) && !lies_in_litter(*source)) {
        return Miss{path, Miss::Cause::not_shipped, shown_path(root.from / to_path(*source))};
      }
    }
    for (const fs::path& folder : places_.start_folders) {
      if (is_file(folder / to_path(path)))
        return Miss{path, Miss::Cause::in_no_root, shown_path(folder / to_path(path))};
    }
    return unexplained(path, "/" + path);
  }

  std::optional<Miss> miss_in_working_folder(const std::string& path) {
    const std::optional<std::string> shipped = finder_.find(to_path(places_.release), path);
    if (!shipped) return unexplained(path, "/" + path);
    if (was_reached(*shipped)) return std::nullopt;
    return Miss{path, is_shipped_data(*shipped) ? Miss::Cause::working_folder : Miss::Cause::other_place, *shipped};
  }

  [[nodiscard]] std::optional<Miss> miss_outside(const std::string& path) const {
    for (const RootFolder& root : places_.roots) {
      const auto inside = root.from.empty() ? std::nullopt : path_below(path, to_text(root.from));
      if (!inside || !is_file(to_path(path)) || is_for_loader(path)) continue;
      const std::string shipped = join_path(root.to, *inside);
      if (was_reached(shipped) || was_reached(root.package())) return std::nullopt;
      if (manifest_.find(shipped) == nullptr) return Miss{path, Miss::Cause::not_shipped, shown_path(to_path(path))};
      return Miss{path, Miss::Cause::source_path, shipped};
    }
    const bool may_be_games = !is_in_system(path) || ownership_.has_games_name(path) || is_media(path);
    return may_be_games ? std::optional(unexplained(path, path)) : std::nullopt;
  }

  [[nodiscard]] Miss unexplained(const std::string& shown, const std::string& whole) const {
    const ManifestFile* const namesake = ownership_.namesake_of(whole);
    return namesake != nullptr && !was_reached(namesake->path) ? Miss{shown, Miss::Cause::other_place, namesake->path}
                                                               : Miss{shown};
  }

  const PathUses& uses_;
  const Manifest& manifest_;
  const LaunchPlaces& places_;
  Ownership ownership_;
  CaselessFinder finder_;
  std::set<std::string_view> names_read_;
};

}  // namespace

FileUse classify_file_use(const PathUses& uses, const Manifest& manifest, const LaunchPlaces& places) {
  return UseClassifier(uses, manifest, places).classify();
}

}  // namespace gameship::tool
