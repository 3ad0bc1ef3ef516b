#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "tool/binaries/collecting/load_paths.hpp"
#include "tool/binaries/system_loader.hpp"

namespace gameship::tool {
namespace {

using FolderSet = std::set<std::string>;

// A program's RPATH serves every library below it that has no RUNPATH, and so does LC_RPATH. So each program gets
// the folders of all that it loads, and most libraries ship as they are.
class EditPlanner {
 public:
  EditPlanner(BinarySet& set, const SearchPathRules& rules, Diagnostics& diagnostics)
      : set_(set), rules_(rules), diagnostics_(diagnostics) {
    has_extras_ = std::any_of(set.all.begin(), set.all.end(), [](const Binary& one) { return one.is_extra; });
  }

  void run() {
    for_each_shipped([&](Binary& binary) {
      if (!stays_as_it_is(binary)) return plan(binary);
      if (!binary.is_fixed && rules_.launchable.contains(&set_.host_of(binary))) return plan_launcher(binary);
      check_as_it_is(binary);
    });
    // The folder and the archive share the other binaries, so those were planned for the unchanged ones.
    for_each_shipped([&](Binary& binary) {
      if (binary.is_fixed && set_.gets_copy(binary) && !has_appended_data(binary)) plan(binary);
    });
  }

 private:
  static bool has_appended_data(const Binary& binary) { return !binary.image.trailer.empty(); }
  static bool stays_as_it_is(const Binary& binary) { return binary.is_fixed || has_appended_data(binary); }

  /// Programs first, as the libraries count on their search paths.
  template <typename Visit>
  void for_each_shipped(Visit visit) {
    for (const bool programs : {true, false}) {
      for (Binary& binary : set_.all) {
        if (binary.ships() && binary.runs() == programs) visit(binary);
      }
    }
  }

  /// The search path through which the need, as it is written, leads to its library.
  [[nodiscard]] std::optional<std::string> folder_as_asked(const LibraryLink& link) const {
    const std::optional<std::string_view> name = set_.loader->searched_name(link.need.name);
    const std::string& path = link.target->path;
    if (name == path) return "";
    if (!name || !path.ends_with(fmt::format("/{}", *name))) return std::nullopt;
    return path.substr(0, path.size() - name->size() - 1);
  }

  [[nodiscard]] bool is_direct(const Binary& asker, const LibraryLink& link) const {
    return place_in_release(link.need.name, asker, set_) == link.target->path;
  }

  /// The folders that must be searched for this binary's own needs.
  [[nodiscard]] FolderSet wanted_by(const Binary& binary) const {
    FolderSet folders;
    for (const LibraryLink& link : binary.links) {
      if (!link.target->ships() || link.target->is_carried || is_direct(binary, link)) continue;
      folders.insert(folder_as_asked(link).value_or(std::string(folder_of(link.target->path))));
    }
    // Any of the game's code may open an extra library by its bare name.
    const bool opens_extras = &binary == &set_.executable() || (!binary.runs() && binary.image.has_runpath);
    if (has_extras_ && opens_extras) folders.insert(set_.library_folder);
    return folders;
  }

  template <typename Paths>
  [[nodiscard]] FolderSet folders_named(const Paths& paths, const Binary& holder) const {
    FolderSet folders;
    for (const std::string_view path : paths) {
      if (auto folder = place_in_release(path, holder, set_)) folders.insert(std::move(*folder));
    }
    return folders;
  }

  [[nodiscard]] FolderSet own_folders(const Binary& binary) const {
    return binary.edits.search_paths ? folders_named(*binary.edits.search_paths, binary)
                                     : folders_named(binary.image.search_paths, binary);
  }

  [[nodiscard]] FolderSet launcher_folders(const Binary& program) const {
    return folders_named(program.launcher_paths, program);
  }

  /// An edited copy gets an RPATH in place of its RUNPATH.
  static bool keeps_runpath(const Binary& binary) { return binary.image.has_runpath && !binary.edits.search_paths; }

  [[nodiscard]] FolderSet searched_for(const Binary& binary) const {
    FolderSet folders = own_folders(binary);
    if (keeps_runpath(binary)) return folders;
    if (!keeps_runpath(set_.host_of(binary))) folders.merge(own_folders(set_.host_of(binary)));
    for (const Binary* above = binary.needed_by; above != nullptr; above = above->needed_by) {
      if (stays_as_it_is(*above) && !keeps_runpath(*above)) folders.merge(own_folders(*above));
    }
    return folders;
  }

  /// What the libraries of a program's process do not find by themselves.
  [[nodiscard]] FolderSet wanted_below(const Binary& program) const {
    std::vector<const Binary*> loaded = {&program};
    for (const Binary& one : set_.all) {
      if (&program == &set_.executable() && one.needed_by == nullptr && !one.runs()) loaded.push_back(&one);
    }
    std::set<const Binary*> seen(loaded.begin(), loaded.end());
    FolderSet folders;
    for (std::size_t i = 0; i < loaded.size(); ++i) {
      const Binary& binary = *loaded[i];
      for (const LibraryLink& link : binary.links) {
        if (seen.insert(link.target).second) loaded.push_back(link.target);
      }
      if (i == 0 || !binary.ships() || binary.image.has_runpath) continue;
      const FolderSet own = own_folders(binary), wanted = wanted_by(binary);
      std::set_difference(wanted.begin(), wanted.end(), own.begin(), own.end(), std::inserter(folders, folders.end()));
      if (has_extras_ && &program == &set_.executable() && !binary.is_extra) folders.insert(set_.library_folder);
    }
    return folders;
  }

  [[nodiscard]] bool may_stay(std::string_view path, const Binary& binary) const {
    const auto starts_it = [&](std::string_view start) { return path.starts_with(start); };
    return std::ranges::any_of(rules_.system_paths, starts_it) || place_in_release(path, binary, set_).has_value();
  }

  [[nodiscard]] std::string search_path_to(const std::string& folder, const Binary& binary) const {
    std::string path = join_path(rules_.origin, way_from(binary, folder));
    while (path.ends_with("/.") || path.ends_with('/')) path.pop_back();
    return path;
  }

  void rename_needs(Binary& binary) const {
    for (const LibraryLink& link : binary.links) {
      if (!link.target->ships() || is_direct(binary, link) || folder_as_asked(link)) continue;
      binary.edits.renamed_needs.emplace_back(link.need.name, std::string(rules_.search_prefix) + link.target->name);
    }
  }

  /// A static program has no table to hold a search path.
  static bool is_static(const Binary& binary) {
    return binary.runs() && binary.links.empty() && binary.image.search_paths.empty();
  }

  /// An edit would move the data that is appended to it, so its program's launcher gives it the folders.
  void plan_launcher(Binary& binary) const {
    if (is_static(binary)) return;
    rename_needs(binary);
    Binary& program = set_.all[set_.host_of(binary).index];
    const FolderSet searched = searched_for(binary), launched = launcher_folders(program);
    for (const std::string& folder : wanted_by(binary)) {
      if (searched.contains(folder) || launched.contains(folder)) continue;
      program.launcher_paths.push_back(search_path_to(folder, program));
    }
    report_outside_path(binary);
  }

  void plan(Binary& binary) const {
    if (is_static(binary)) return;
    rename_needs(binary);
    FolderSet wanted = wanted_by(binary);
    const FolderSet below = binary.runs() ? wanted_below(binary) : FolderSet();
    wanted.insert(below.begin(), below.end());
    std::vector<std::string> paths;
    for (const std::string_view path : binary.image.search_paths) {
      if (may_stay(path, binary)) paths.emplace_back(path);
    }
    const FolderSet searched = searched_for(binary), own = own_folders(binary);
    const bool finds_all = std::includes(searched.begin(), searched.end(), wanted.begin(), wanted.end());
    const bool hands_down = below.empty() || !binary.image.has_runpath;
    const bool keeps_all = paths.size() == binary.image.search_paths.size() && !binary.image.has_uneven_search_paths();
    if (finds_all && hands_down && keeps_all) return;
    for (const std::string& folder : wanted) {
      if (!own.contains(folder)) paths.push_back(search_path_to(folder, binary));
    }
    binary.edits.search_paths = std::move(paths);
  }

  void report(const Binary& binary, const char* code, Severity severity, std::string message,
              const std::string& folder) const {
    Diagnostic problem = binary.problem(code, std::move(message), "pack the game again, which sets the search paths");
    problem.severity = severity;
    const std::string link_it = fmt::format("link it with -Wl,-rpath,'{}' alone", search_path_to(folder, binary));
    if (has_appended_data(binary)) {
      problem.note = "data is appended to it, which an edit would move, so it stays as it is";
      problem.help = link_it;
    } else if (!set_.is_finished_release) {
      problem.note = set_.output.has_archive
                         ? "the archive gets a mended copy, but the file in the folder stays as it is"
                         : "it lies in the output, so it stays as it is";
      problem.help = "build it elsewhere, or " + link_it;
    }
    diagnostics_.add(std::move(problem));
  }

  void check_as_it_is(const Binary& binary) const {
    FolderSet searched = searched_for(binary);
    searched.merge(launcher_folders(set_.host_of(binary)));
    const bool is_mended = set_.gets_copy(binary) && !has_appended_data(binary);
    for (const LibraryLink& link : binary.links) {
      if (!link.target->ships() || link.target->is_carried || is_direct(binary, link)) continue;
      const std::optional<std::string> folder = folder_as_asked(link);
      if (folder && (link.target->needed_by != &binary || searched.contains(*folder))) continue;
      const bool stops_players = binary.is_required && !link.need.is_optional && !is_mended;
      report(binary, is_mended ? "build-path" : "library-missing", stops_players ? Severity::error : Severity::warning,
             fmt::format("'{}' ships as '{}', where the loader will not look", link.need.name, link.target->path),
             std::string(folder_of(link.target->path)));
      if (is_mended) return;
    }
    report_outside_path(binary);
  }

  void report_outside_path(const Binary& binary) const {
    for (const std::string_view path : binary.image.search_paths) {
      if (may_stay(path, binary)) continue;
      return report(binary, "build-path", Severity::warning,
                    fmt::format("it searches for libraries outside the release, in '{}'", path.empty() ? "." : path),
                    set_.library_folder);
    }
  }

  BinarySet& set_;
  const SearchPathRules& rules_;
  Diagnostics& diagnostics_;
  bool has_extras_ = false;
};

}  // namespace

void plan_load_edits(BinarySet& set, const SearchPathRules& rules, Diagnostics& diagnostics) {
  EditPlanner(set, rules, diagnostics).run();
}

}  // namespace gameship::tool
