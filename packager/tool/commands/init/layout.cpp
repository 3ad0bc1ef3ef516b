#include "tool/commands/init/layout.hpp"

#include <algorithm>
#include <set>

#include "common/base/files.hpp"
#include "tool/binaries/system_loader.hpp"
#include "tool/commands/init/root_search.hpp"

namespace gameship::tool {
namespace {

using Candidates = std::vector<RootCandidate>;

/// A folder beside the project counts only when a meta there says that it is an engine's, or the project's build
/// names it. Any other may be an unrelated project.
std::optional<RootCandidate> engine_root_beside(const fs::path& folder, const ProjectText& text) {
  const std::string build = text.cmake_lists.empty() ? "" : text.cmake_lists.front().text;
  for (const os::FolderEntry& entry : visible_entries(folder.parent_path())) {
    const fs::path sibling = folder.parent_path() / to_path(entry.name);
    if (sibling == folder || ascii_lower(entry.name).find("engine") == std::string::npos) continue;
    const bool is_named = build.find("../" + entry.name) != std::string::npos;
    for (const RootCandidate& root : find_root_candidates(sibling, text)) {
      if (is_named || root.has_engine_metas) return root;
    }
  }
  return std::nullopt;
}

bool overlaps(const Candidates& roots, const fs::path& path) {
  return std::ranges::any_of(roots, [&](const RootCandidate& root) {
    return path_below(to_text(root.path), to_text(path)) || path_below(to_text(path), to_text(root.path));
  });
}

/// What a CMakeLists.txt gives to `install(DIRECTORY)`, itself or in a variable, as paths from its own folder.
std::set<std::string> installed_folders(const BuildFile& file) {
  std::set<std::string> words, folders;
  for (const auto& call : file.calls_of("install")) {
    if (call.front() == "DIRECTORY") words.insert(call.begin() + 1, std::ranges::find(call, "DESTINATION"));
  }
  for (const auto& call : file.calls_of("set")) {
    if (words.contains("${" + call.front() + "}")) words.insert(call.begin() + 1, call.end());
  }
  for (const std::string& word : words) {
    for (const auto& found : matches_in(word, R"(^(?:\$\{\w*(?:SOURCE|LIST)_DIR\}/|\./)?([^$/]+)/?$)"))
      folders.insert(found[0]);
  }
  return folders;
}

/// The files and folders in `home` that the build's install rules may copy.
std::set<std::string> installed_names(const fs::path& home, const ProjectText& text) {
  std::set<std::string> names;
  for (const BuildFile& file : text.cmake_lists) {
    if (file.path.parent_path() == home) names.merge(installed_folders(file));
  }
  for (const auto* files : {&text.makefiles, &text.autotools_files}) {
    for (const BuildFile& file : *files) {
      for (const auto& line : matches_in(file.text, R"(^(?:cp|install|\$\(INSTALL\w*\)|\w*pkgdata_DATA\s*=)\s(.*))")) {
        for (const auto& word : matches_in(line[0], R"((\S+))")) names.insert(word[0]);
      }
    }
  }
  return names;
}

bool is_licence(std::string_view name) {
  return is_among(ascii_lower(name), {"licen*", "copying*", "copyright*", "unlicense*"}) && !is_source_name(name);
}

/// Of the build, or for a Linux desktop.
bool is_not_for_players(std::string_view name) {
  return is_among(name, {"Makefile*", "configure*", "premake*", "xmake.lua", "meson.build", "CMakeLists.txt",
                         "gameship.json", "compile", "missing"}) ||
         is_among(extension_of(name), {".6", ".desktop", ".spec", ".xpm"}) || is_source_name(name);
}

/// Code may have a folder's name for any reason: as a word, as a place to write to, or in a tool of the project.
bool seems_not_for_players(const RootCandidate& folder) {
  return 3 * folder.other_code >= folder.files ||
         is_among(ascii_lower(to_text(folder.path.filename())),
                  {"android", "ios", "build", "tools", "documents", "save", "saves", "logs", "screenshots", "cache"});
}

/// What the code names, or the build installs, in a folder where the game may start.
void add_named_entries(const fs::path& home, const fs::path& top, const ProjectText& text, Candidates& roots,
                       Layout& layout) {
  const std::set<std::string> installed = installed_names(home, text);
  for (const os::FolderEntry& entry : visible_entries(home)) {
    const fs::path path = home / to_path(entry.name);
    if (is_not_for_players(entry.name) || is_licence(entry.name) || overlaps(roots, path)) continue;
    if (!text.names(entry.name) && !installed.contains(entry.name)) continue;
    if (is_file(path)) {
      // All ship at the top of the release.
      if (std::ranges::count(layout.files, path.filename(), &fs::path::filename) == 0) layout.files.push_back(path);
    } else if (!is_foreign_name(entry.name) && !is_output(visible_entries(path)) && entry.name != "dist") {
      const std::optional<RootCandidate> root = as_root(path, top);
      if (!root || root->sources > 0) continue;
      if (!installed.contains(entry.name) && seems_not_for_players(*root)) {
        layout.other_roots.push_back(path);
        continue;
      }
      roots.push_back(*root);
      layout.has_named_root = true;
    }
  }
}

bool is_taken(std::string_view place, const std::vector<RootFolder>& roots) {
  return std::ranges::any_of(roots, [&](const RootFolder& one) { return ascii_lower(one.to) == ascii_lower(place); });
}

/// Its name, or as much more of its path as the code says, or as tells it from the roots before it.
std::string place_of(const RootCandidate& root, const fs::path& top, const ProjectText& text,
                     const std::vector<RootFolder>& earlier) {
  std::string path = to_text(root.path.lexically_relative(top));
  while (path.starts_with("../")) path.erase(0, 3);
  std::string name = to_text(root.path.filename());
  if (path == "." || (root.is_whole_game && earlier.empty())) return "";
  if (!is_taken(name, earlier) && text.names(name)) return name;
  for (std::string end = path; end.find('/') != std::string::npos; end.erase(0, end.find('/') + 1)) {
    if (text.names(end)) return end;
  }
  return is_taken(name, earlier) ? path : name;
}

}  // namespace

Layout find_layout(const fs::path& folder, const ProjectText& text) {
  Layout layout;
  Candidates found = find_root_candidates(folder, text), roots;
  for (const bool is_engine : {false, true}) {
    const auto first = std::ranges::find(found, is_engine, &RootCandidate::is_engine);
    if (first == found.end()) continue;
    roots.push_back(*first);
    found.erase(first);
  }
  if (roots.size() == 1 && !roots.front().is_engine) {
    if (const std::optional<RootCandidate> engine = engine_root_beside(folder, text)) roots.push_back(*engine);
  }
  const auto is_named = [&](const RootCandidate& root) {
    return text.names(to_text(root.path.filename())) || text.names(to_text(root.path.lexically_relative(folder)));
  };
  layout.has_default_places =
      text.calls_gameship || (!roots.empty() && roots.front().metas > 0 && std::ranges::none_of(roots, is_named));
  const std::size_t default_places = layout.has_default_places ? roots.size() : 0;

  std::set<fs::path> homes{folder};
  for (const RootCandidate& root : roots) {
    if (path_below(to_text(root.path.parent_path()), to_text(folder))) homes.insert(root.path.parent_path());
  }
  for (const RootCandidate& root : found) {
    if (homes.contains(root.path.parent_path()) || text.names(to_text(root.path.lexically_relative(folder)))) {
      roots.push_back(root);
    } else {
      layout.other_roots.push_back(root.path);
    }
  }
  if (!layout.has_default_places) {
    for (const fs::path& home : homes) add_named_entries(home, folder, text, roots, layout);
  }
  for (const RootCandidate& root : roots) {
    layout.is_own_root |= root.path == folder;
    const auto id = static_cast<Root>(layout.roots.size() + 1);
    const std::string place = layout.roots.size() < default_places ? Roots::of_default_release()[id].to
                                                                   : place_of(root, folder, text, layout.roots);
    if (is_taken(place, layout.roots)) {
      layout.other_roots.push_back(root.path);
    } else {
      layout.roots.push_back({id, root.path, place});
    }
  }
  // A game that is run from its build folder opens "../data", which leads to the root from the root too.
  if (const std::string first = roots.empty() ? "" : layout.roots.front().to;
      text.first_above.contains(first) && !text.first_here.contains(first) && !first.empty())
    layout.working_folder = first;

  for (const os::FolderEntry& entry : visible_entries(folder)) {
    const fs::path path = folder / to_path(entry.name);
    if (is_licence(entry.name) && !overlaps(roots, path)) layout.licences.push_back(path);
    const bool is_solution = entry.name.ends_with(".sln") || entry.name.ends_with(".slnx");
    if (entry.name.ends_with(".vcxproj")) layout.visual_studio_folder = "$(ProjectDir)";
    if (is_solution && layout.visual_studio_folder.empty()) layout.visual_studio_folder = "$(SolutionDir)";
  }
  return layout;
}

}  // namespace gameship::tool
