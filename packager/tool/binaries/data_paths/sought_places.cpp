#include "tool/binaries/data_paths/sought_places.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <tuple>

#include "tool/binaries/system_loader.hpp"
#include "tool/readers/string_literals.hpp"

namespace gameship::tool {
namespace {

using Start = SoughtPlace::Start;

/// "Jump 'n Bump" and "jumpnbump" give the same.
std::string bare_name(std::string_view name) {
  std::string bare = ascii_lower(name);
  std::erase_if(bare, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return bare;
}

/// Takes from a literal what says where its path starts, and leaves the path's parts.
Start take_start(std::string& path, std::string_view fixed_path) {
  std::replace(path.begin(), path.end(), '\\', '/');
  Start start = Start::unknown;
  if (!fixed_path.empty() && path_below(path, fixed_path)) {
    path.erase(0, fixed_path.size());
    start = Start::release;
  } else if (path_below(path, "/proc/self/cwd")) {
    path.erase(0, std::string_view("/proc/self/cwd").size());
  } else if (is_among(path, {"/usr/*", "/opt/*", "/app/*", "/var/*", "/home/*", "/tmp/*"}) ||
             (path.starts_with('/') && path.find("/share/", 1) != std::string::npos && !path.starts_with("/.."))) {
    start = Start::system;
  } else if (path.starts_with("%s") || path.starts_with("{}")) {
    path.erase(0, 2);
  }
  // Any other that starts with a slash is joined to a folder that the game finds out.
  path.erase(0, path.find_first_not_of('/'));
  const bool names_folder = path.ends_with('/');
  path = to_text(to_path(path).lexically_normal());
  if (path == ".") path.clear();
  if (!names_folder && path.ends_with('/')) path.pop_back();
  return start;
}

class PlaceSearch {
 public:
  PlaceSearch(const Plan& plan, const Binary& executable)
      : plan_(plan), game_names_{bare_name(plan.name), bare_name(to_text(to_path(executable.name).stem()))} {}

  void look_at(const Binary& binary, std::string_view literal, std::string_view fixed_path) {
    std::string path(literal);
    const Start start = take_start(path, fixed_path);
    if (path.empty()) return;
    const auto add = [&](Root root, std::string_view folder) -> SoughtPlace& {
      if (folder.ends_with('/')) folder.remove_suffix(1);
      SoughtPlace& place =
          places_
              .try_emplace({root, start, std::string(folder)}, SoughtPlace{root, start, std::string(folder), &binary})
              .first->second;
      place.literals.push_back(literal);
      return place;
    };

    // The longest end that is a file of a root.
    for (std::size_t at = 0; at < path.size(); at = std::min(path.find('/', at), path.size()) + 1) {
      for (const RootFolder& root : plan_.roots) {
        const PlanFile* file = plan_.find(plan_.path_of(root.id, path.substr(at)));
        if (file == nullptr || file->root != root.id) continue;
        ++add(root.id, path.substr(0, at)).files;
        return;
      }
    }
    // Else a folder with a root's name or the game's, and then nothing, a folder of that root or a pattern.
    for (std::size_t end = 0; end < path.size();) {
      end = std::min(path.find('/', end + 1), path.size());
      const std::string_view folder = std::string_view(path).substr(0, end);
      const std::string rest = end < path.size() ? path.substr(end + 1) : "";
      for (const RootFolder& root : plan_.roots) {
        if (!is_named_for(root, start, folder) || !leads_into(root.id, rest)) continue;
        add(root.id, folder);
        return;
      }
    }
  }

  std::vector<SoughtPlace> likely_places() && {
    std::vector<SoughtPlace> likely;
    for (auto& [key, place] : places_) {
      const bool has_known_name = is_named_for(plan_.roots[place.root], place.start, place.path);
      if (place.path.empty() || has_known_name || place.files >= SoughtPlace::files_beyond_chance)
        likely.push_back(std::move(place));
    }
    std::ranges::stable_sort(likely, std::greater(), [](const SoughtPlace& place) { return place.literals.size(); });
    return likely;
  }

 private:
  [[nodiscard]] bool is_games_folder(std::string_view folder) const {
    const std::string name = bare_name(name_of(folder));
    return !name.empty() && std::ranges::find(game_names_, name) != game_names_.end();
  }

  [[nodiscard]] bool is_named_for(const RootFolder& root, Start start, std::string_view folder) const {
    const bool has_roots_name = name_of(folder) == to_text(root.from.filename());
    if (start == Start::unknown) return has_roots_name || (is_games_folder(folder) && holds_a_file(root.id, folder));
    if (has_roots_name && is_games_folder(folder_of(folder))) folder = folder_of(folder);
    // Not /var/games/<game>, /usr/bin/<game> or /usr/share/doc/<game>.
    const bool is_data_folder = is_among(name_of(folder_of(folder)), {"share", "games", "lib", "opt"});
    return is_games_folder(folder) && (is_data_folder || start == Start::release) && !folder.starts_with("var/") &&
           folder_of(folder) != "usr/games";
  }

  /// Whether a literal has led to a file of the root through that folder.
  [[nodiscard]] bool holds_a_file(Root root, std::string_view folder) const {
    const auto place = places_.find({root, Start::unknown, std::string(folder)});
    return place != places_.end() && place->second.files > 0;
  }

  [[nodiscard]] bool leads_into(Root root, std::string_view rest) const {
    const std::string start = plan_.path_of(root, rest.substr(0, rest.find_first_of("%{*")));
    const auto next = std::ranges::lower_bound(plan_.files, start, {}, &PlanFile::path);
    return next != plan_.files.end() && next->path.starts_with(start);
  }

  const Plan& plan_;
  std::vector<std::string> game_names_;
  std::map<std::tuple<Root, Start, std::string>, SoughtPlace> places_;
};

}  // namespace

std::vector<SoughtPlace> sought_places(const std::vector<const Binary*>& binaries, const Plan& plan,
                                       std::string_view fixed_path) {
  constexpr std::size_t longest_path = 260;
  std::set<std::string, std::less<>> root_names;
  for (const RootFolder& root : plan.roots) root_names.insert(to_text(root.from.filename()));
  PlaceSearch search(plan, *binaries.front());
  for (const Binary* binary : binaries) {
    for (const std::string_view literal : literals_in(binary->image.constants)) {
      const bool has_form = literal.find_first_of("/\\.") != std::string::npos || root_names.contains(literal);
      if (has_form && literal.size() <= longest_path && is_utf8(literal) && literal.find("://") == std::string::npos)
        search.look_at(*binary, literal, fixed_path);
    }
  }
  return std::move(search).likely_places();
}

}  // namespace gameship::tool
