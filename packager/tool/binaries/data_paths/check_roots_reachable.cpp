#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "tool/base/wording.hpp"
#include "tool/binaries/binary_checks.hpp"
#include "tool/binaries/data_paths/folder_names.hpp"
#include "tool/binaries/data_paths/sought_places.hpp"
#include "tool/binaries/system_loader.hpp"

namespace gameship::tool {
namespace {

using Start = SoughtPlace::Start;

/// The game as its own binaries and its settings show it.
struct Game {
  const Project& project;
  const Plan& plan;
  std::string_view fixed_path;
  std::vector<const Binary*> binaries;
  std::vector<SoughtPlace> places;

  [[nodiscard]] bool holds(std::string_view text) const {
    return std::ranges::any_of(binaries, [&](const Binary* binary) { return binary->image.holds(text); });
  }

  [[nodiscard]] bool calls(std::initializer_list<std::string_view> functions) const {
    return std::ranges::any_of(binaries, [&](const Binary* binary) {
      return std::ranges::any_of(binary->image.linked_names, [&](std::string_view name) {
        return is_among(name.substr(name.starts_with('_') ? 1 : 0), functions);
      });
    });
  }

  /// Of the game's file system, so that an absolute path leads into it.
  [[nodiscard]] bool is_release_at_top() const { return fixed_path == "/"; }

  [[nodiscard]] bool leads_to_root(const SoughtPlace& place) const {
    const std::string to = ascii_lower(plan.roots[place.root].to);
    if (place.start == Start::system) return is_release_at_top() && ascii_lower(place.path) == to;
    const auto leads_from = [&](std::string_view folder) {
      const std::optional<std::string> path = plain_relative_path(join_path(folder, "./" + place.path));
      return path && ascii_lower(*path) == to;
    };
    if (leads_from("")) return true;
    if (place.start == Start::release) return place.files == 0 && path_below(to, ascii_lower(place.path));
    // The game may join the start of a place to the rest of it.
    return leads_from(project.working_folder.value_or("")) ||
           (!place.path.empty() && to.ends_with("/" + ascii_lower(place.path)) &&
            may_name(to.substr(0, to.find('/')), {}));
  }

  /// A bare name, or the name of a file at the root's top, says nothing of the folder before it.
  [[nodiscard]] bool leads_elsewhere(const SoughtPlace& place) const {
    return !place.path.empty() && !leads_to_root(place);
  }

  [[nodiscard]] bool may_name(std::string_view folder, const LiteralSet& elsewhere) const {
    return std::ranges::any_of(binaries,
                               [&](const Binary* one) { return may_name_folder(one->image, folder, elsewhere); });
  }

  /// The literals that lead to another folder of this name.
  [[nodiscard]] LiteralSet namesakes_of(std::string_view folder) const {
    LiteralSet elsewhere;
    for (const SoughtPlace& place : places) {
      const bool is_path = place.start != Start::unknown || place.path.find('/') != std::string::npos;
      if (!is_path || name_of(place.path) != folder || leads_to_root(place)) continue;
      for (const std::string_view literal : place.literals) elsewhere.insert(literal.data());
    }
    return elsewhere;
  }
};

/// Whether a script, a small file of settings or an argument may tell the game of the place.
bool is_told(const Game& game, const RootFolder& root) {
  constexpr std::uint64_t largest = 16384;
  const auto tells = [&](std::string_view text) { return text.find(root.to) != std::string_view::npos; };
  return std::ranges::any_of(game.project.launch.arguments, tells) ||
         std::ranges::any_of(game.plan.files, [&](const PlanFile& file) {
           const bool is_settings = is_among(
               ascii_lower(extension_of(file.path)),
               {".bat", ".cfg", ".cmd", ".conf", ".ini", ".json", ".lua", ".sh", ".toml", ".xml", ".yaml", ".yml"});
           return is_settings && file.root != root.id && file.asset().find('/') == std::string_view::npos &&
                  file.source.size() <= largest && tells(file.source.read());
         });
}

bool may_reach(const Game& game, const RootFolder& root) {
  const auto leads_here = [&](const SoughtPlace& place) { return place.root == root.id && game.leads_to_root(place); };
  if (std::ranges::any_of(game.places, leads_here)) return true;
  // A game needs no name for the folder that it is in, so only a whole path to a file shows that it looks elsewhere.
  if (root.to.empty() || root.to == game.project.working_folder) {
    if (std::ranges::none_of(game.places, [&](const SoughtPlace& one) { return one.root == root.id && one.files > 0; }))
      return true;
    if (root.to.empty()) return false;
  }
  const std::string_view name = name_of(root.to);
  const auto misses_only_the_start = [&](const SoughtPlace& place) {
    return place.root == root.id && place.path == name;
  };
  return (std::ranges::none_of(game.places, misses_only_the_start) && game.may_name(name, game.namesakes_of(name))) ||
         is_told(game, root);
}

/// The place that shows best where the game looks instead, if any does.
const SoughtPlace* wrong_place(const Game& game, const RootFolder& root, bool reaches_a_root) {
  const auto is_of_root = [&](const SoughtPlace& place) { return place.root == root.id; };
  const bool names_files =
      std::ranges::any_of(game.places, [&](auto& one) { return is_of_root(one) && one.files > 0; });
  const SoughtPlace* wrong = nullptr;
  for (const SoughtPlace& place : game.places) {
    if (!is_of_root(place) || !game.leads_elsewhere(place)) continue;
    // The game's folder under /usr may stand for any root, and a word such as "data" for anything.
    const auto is_word = [](std::string_view literal) {
      return literal.find_first_of("/\\") == std::string_view::npos;
    };
    const bool is_weak = place.start != Start::unknown ? reaches_a_root && place.files == 0
                                                       : !names_files && std::ranges::all_of(place.literals, is_word);
    if (!is_weak && (wrong == nullptr || (wrong->start == Start::system && place.start != Start::system)))
      wrong = &place;
  }
  if (wrong != nullptr) return wrong;
  // It names many of the files, and knows no folder for them.
  const auto bare = std::ranges::find_if(game.places, [&](const SoughtPlace& place) {
    return is_of_root(place) && place.path.empty() && place.files >= SoughtPlace::files_beyond_chance;
  });
  return bare == game.places.end() ? nullptr : &*bare;
}

std::string how_to_ship_as(const RootFolder& root, std::string_view to) {
  const std::string from = shown_path(root.from);
  if (to == to_text(root.from.filename()))
    return fmt::format(R"(name the root in "roots": ["{0}"], ROOTS {0} or --root {0})", from);
  return fmt::format(
      R"(ship the root there: "roots": [{{"from": "{0}", "to": "{1}"}}], ROOTS {0}={1} or --root {0}={1})", from, to);
}

/// A folder that lies so many levels down when the root ships as `to`. Else one that the user must add.
std::string folder_at_depth(const Plan& plan, Root root, std::string_view to, std::ptrdiff_t levels) {
  for (const PlanFolder& folder : plan.folders) {
    std::string path = join_path(to, folder.asset);
    while (std::ranges::count(path, '/') >= levels) path = std::string(folder_of(path));
    if (folder.root == root && std::ranges::count(path, '/') == levels - 1) return path;
  }
  return fmt::format("<a folder {} levels down>", levels);
}

std::string help_for_relative(const Game& game, const RootFolder& root, const SoughtPlace& place) {
  std::string to = place.path, start = game.project.working_folder.value_or("");
  if (place.start == Start::release && to == join_path(root.to, root.to)) {
    return fmt::format(
        "the game adds '{1}' itself, so build with '{0}/' in place of '{0}/{1}/', or DATA_MACRO <its name>=.",
        game.fixed_path, root.to);
  }
  if (place.start == Start::release) return how_to_ship_as(root, to);
  if (const auto inside = plain_relative_path(join_path(start, to))) {
    to = *inside;
  } else {
    std::ptrdiff_t levels = 0;
    for (; path_below(to, ".."); to.erase(0, 3)) ++levels;
    levels = std::max<std::ptrdiff_t>(levels, 1);
    start = folder_at_depth(game.plan, root.id, to, levels);
  }
  std::string shipping = to == root.to ? "" : how_to_ship_as(root, to);
  if (start == game.project.working_folder) return shipping;
  return fmt::format(
      R"({0}{1}start the game in that folder: "working_folder": "{2}", WORKING_FOLDER {2} or --working-folder {2})",
      shipping, shipping.empty() ? "" : "\nand ", start.empty() ? "." : start);
}

std::string help_for_installed(const Game& game, const RootFolder& root, const SoughtPlace& place) {
  if (game.is_release_at_top()) return how_to_ship_as(root, place.path);
  const std::string start = game.fixed_path.empty() ? "." : std::string(game.fixed_path);
  std::string help = fmt::format(
      "build with '{}/' in place of '/{}'{}\nunder CMake, DATA_MACRO <its name> does that to a -D definition such as "
      "DATADIR",
      join_path(start, root.to), place.path, game.fixed_path.empty() ? R"(, and set "working_folder": ".")" : "");
  const std::size_t below_prefix = std::min(place.path.rfind("/share/"), place.path.rfind("/lib/"));
  if (below_prefix != std::string::npos && !game.fixed_path.empty()) {
    help += fmt::format("\nor build with the install prefix {} in place of /{}, and {}", start,
                        place.path.substr(0, below_prefix), how_to_ship_as(root, place.path.substr(below_prefix + 1)));
  }
  return help;
}

void report_unreachable(const Game& game, const RootFolder& root, const SoughtPlace& place, Diagnostics& diagnostics) {
  const bool is_installed = place.start == Start::system;
  diagnostics.add(
      {.code = "root-unreachable",
       .file = place.binary->source.shown(),
       .message = fmt::format("the game looks in '{}{}', but the root '{}' ships {}", is_installed ? "/" : "",
                              place.path.empty() ? "." : place.path, shown_path(root.from),
                              root.to.empty() ? "beside the executable" : "as '" + root.to + "'"),
       .note =
           fmt::format("it holds the path '{}', and none that leads to where the root ships", place.literals.front()),
       .help = is_installed ? help_for_installed(game, root, place) : help_for_relative(game, root, place),
       .subject = place.binary->path});
}

/// Windows starts a game in its folder.
bool may_start_anywhere(const Game& game) {
  return !game.project.working_folder && game.plan.target.rules.has_unix_programs;
}

/// Only a note, as a game can find its folder in `argv[0]` without a trace.
void mention_working_folder(const Game& game, Diagnostics& diagnostics) {
  const auto place = std::ranges::find_if(game.places, [&](const SoughtPlace& one) {
    return one.start == Start::unknown && !one.literals.front().starts_with('/') && game.leads_to_root(one);
  });
  if (place == game.places.end() || !may_start_anywhere(game) || game.holds("/proc/self/exe") ||
      game.calls({"SDL_GetBasePath", "PHYSFS_getBaseDir", "_NSGetExecutablePath", "CFBundleGetMainBundle"}))
    return;
  diagnostics.add({.severity = Severity::note,
                   .code = "root-unreachable",
                   .file = place->binary->source.shown(),
                   .message = fmt::format("the game seems to open '{}' from its working folder, which may be anywhere",
                                          place->literals.front()),
                   .help = R"(set "working_folder": ".", WORKING_FOLDER . or --working-folder .)",
                   .subject = place->binary->path});
}

}  // namespace

void check_roots_reachable(const BinarySet& set, const Project& project, const Plan& plan, std::string_view fixed_path,
                           Diagnostics& diagnostics) {
  // A finished release does not know its roots' own names.
  if (set.is_finished_release) return;
  Game game{project, plan, fixed_path};
  for (const Binary& binary : set.all) {
    if (binary.ships() && !set.is_of_distribution(binary)) game.binaries.push_back(&binary);
  }
  // The runtime holds this name, and finds the roots wherever they are.
  if (game.holds("gameship.settings.json")) return;
  const auto starts_a_path = [&](const RootFolder& root) { return game.holds('\0' + root.to + '/'); };
  if (!may_start_anywhere(game) && std::ranges::all_of(plan.roots, starts_a_path)) return;
  game.places = sought_places(game.binaries, plan, fixed_path);
  if (game.places.empty()) return;

  std::vector<const RootFolder*> unreached;
  for (const RootFolder& root : plan.roots) {
    if (!may_reach(game, root)) unreached.push_back(&root);
  }
  for (const RootFolder* root : unreached) {
    if (const SoughtPlace* place = wrong_place(game, *root, unreached.size() < plan.roots.size()))
      report_unreachable(game, *root, *place, diagnostics);
  }
  mention_working_folder(game, diagnostics);
}

}  // namespace gameship::tool
