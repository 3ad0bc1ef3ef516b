#include "runtime/paths/layout.hpp"

#include <algorithm>

#include "common/base/files.hpp"
#include "common/formats/launcher_names.hpp"
#include "common/formats/manifest.hpp"
#include "runtime/paths/system.hpp"
#include "runtime/paths/trace.hpp"

namespace gameship {
namespace {

bool is_inside_app_bundle(const fs::path& folder) {
  const fs::path contents = folder.parent_path();
  return folder.filename() == "MacOS" && contents.filename() == "Contents" &&
         contents.parent_path().extension() == ".app";
}

/// A relative one starts at the executable's folder.
fs::path source_path(const GameLayout& layout, const char* text) {
  const fs::path path = to_path(text);
  return tidy_path(path.has_root_directory() ? path : layout.executable_dir / path);
}

std::vector<fs::path> compiled_roots(const GameLayout& layout, const GameInfo& game) {
  std::vector<fs::path> folders = {source_path(layout, game.project_root)};
  if (game.engine_root != nullptr) folders.push_back(source_path(layout, game.engine_root));
  for (const char* const* more = game.more_roots; more != nullptr && *more != nullptr; ++more)
    folders.push_back(source_path(layout, *more));
  return folders;
}

fs::path release_settings_file(const GameLayout& layout) {
  for (const std::string_view name : {manifest_name, std::string_view("gameship.settings.json")}) {
    if (fs::path file = layout.roots_dir / name; is_file(file)) return file;
  }
  return layout.release_dir / manifest_name;
}

/// The settings give each root's place. Its source is the one that was compiled in, else theirs.
void place_roots(GameLayout& layout, const std::vector<fs::path>& compiled) {
  const Roots set = layout.settings.roots(), usual = Roots::of_default_release();
  layout.declared_roots = std::max({layout.declared_roots, set.size(), compiled.size()});
  for (std::size_t at = 0; at < std::max(layout.declared_roots, usual.size()); ++at) {
    const auto root = static_cast<Root>(at + 1);
    const std::string to = set.has(root)     ? set[root].to
                           : usual.has(root) ? usual[root].to
                                             : to_text(compiled[at].filename());
    fs::path from = to.empty() ? layout.roots_dir : layout.roots_dir / to_path(to).make_preferred();
    // In a browser, a development build has a manifest, which names no sources.
    if (layout.development && set.has(root) && !set[root].from.empty()) from = set[root].from;
    layout.roots.add(at < compiled.size() ? compiled[at] : from, to);
  }
}

}  // namespace

GameLayout game_layout_of(const GameInfo* game, const fs::path& executable) {
  GameLayout layout;
  layout.name =
      to_text(ascii_lower(to_text(executable.extension())) == ".exe" ? executable.stem() : executable.filename());
  layout.executable_dir = layout.release_dir = layout.roots_dir = executable.parent_path();
  if (is_inside_app_bundle(layout.executable_dir)) {
    layout.roots_dir = layout.executable_dir.parent_path() / "Resources";
    layout.release_dir = layout.roots_dir.parent_path().parent_path().parent_path();
  }
  // In a build tree, when another game or a real folder has taken the usual place.
  if (const fs::path own = fs::path(executable) += ".roots"; is_folder(own)) layout.roots_dir = own;
  if (game != nullptr && game->name != nullptr && *game->name != '\0') layout.name = game->name;
  if (game != nullptr && game->has_engine_root) layout.declared_roots = 2;
  layout.development = game != nullptr && game->project_root != nullptr;

  std::vector<fs::path> compiled;
  if (layout.development) {
    compiled = compiled_roots(layout, *game);
    layout.settings = read_game_settings(game->project_file != nullptr ? source_path(layout, game->project_file)
                                                                       : compiled[0].parent_path() / "gameship.json");
  } else {
    layout.settings = read_game_settings(release_settings_file(layout));
  }
  place_roots(layout, compiled);
  return layout;
}

const GameLayout& game_layout() {
  // Never destroyed, so that a game may save from the destructor of a global.
  static const GameLayout* const layout = [] {
    start_trace();
    return new GameLayout(game_layout_of(os::find_game_info(), started_as(os::executable_path().value_or({}))));
  }();
  return *layout;
}

const GameSettings& game_settings() { return game_layout().settings; }

bool GameLayout::has(Root root) const {
  return static_cast<std::size_t>(root) <= declared_roots || (roots.has_default_places() && find(root).has_value());
}

Result<fs::path> GameLayout::find(Root root) const {
  const fs::path& folder = roots[root].from;
  const std::error_code missing = std::make_error_code(std::errc::no_such_file_or_directory);
  // Relative only when the executable's place is unknown, and the working directory must not stand in for it.
  // MinGW does not count a network path as absolute.
  if (!folder.has_root_directory()) return Error{name + " cannot find the folder that it was started from.", missing};
  const Result<os::Status> status = os::status(folder);
  if (!status) return Error{name + " cannot open its game data: " + status.error().message, status.error().code};
  const std::string& place = roots[root].to;
  fs::path package = roots_dir / to_path(roots[root].package()).make_preferred();
  const bool is_packed = !development && is_file(package);
  // The folder is there in a packed release too when it holds the executable, or another root's package.
  const bool holds_more = place.empty() || std::any_of(roots.begin(), roots.end(), [&](const RootFolder& other) {
                            return other.id != root && path_below(other.to, place);
                          });
  if (status->kind == os::Kind::folder && !(is_packed && holds_more)) return folder;
  if (is_packed) return package;
  if (development) {
    return Error{"This development build of " + name + " reads its assets from '" + to_text(folder) +
                     "', which is not there.\nBuild it again, or make a release to run it on another machine.",
                 missing};
  }
  return Error{name + " cannot find its game data: '" + place + "' is missing from '" + to_text(roots_dir) +
                   "'.\nIf you started the game from inside a zip file, extract the whole zip first, then start it "
                   "from the extracted folder. Keep the game's files together.",
               missing};
}

Result<fs::path> find_root(Root root) {
  Result<fs::path> found = game_layout().find(root);
  if (!found) trace_failure(game_layout().trace_name(root), found.error().message);
  return found;
}

std::optional<WalkRules> GameLayout::rules_of_root_at(const fs::path& place) const {
  for (const RootFolder& root : roots) {
    const Result<fs::path> found = find(root.id);
    if (!found || !has(root.id) || os::real_path(*found).value_or({}) != os::real_path(place).value_or({})) continue;
    WalkRules rules = WalkRules::of_root(roots, root.id, settings.shipping, settings.meta);
    if ((!development || !settings.not_assets.empty()) && root.to.empty() && is_folder(place)) {
      rules.foreign.insert(settings.not_assets.begin(), settings.not_assets.end());
      rules.foreign.insert({std::string(manifest_name), "gameship.settings.json", "portable.txt", "Saves"});
    }
    return rules;
  }
  return std::nullopt;
}

std::string GameLayout::trace_name(Root root) const { return roots[root].traced_place(); }

std::string GameLayout::trace_name(const fs::path& file) const {
  Roots on_disk;
  for (const RootFolder& root : roots) on_disk.add({}, to_text(root.from));
  const std::string text = to_text(tidy_path(file));
  const auto [root, asset] = on_disk.holder_of(text);
  return root == Root::none ? to_text(file) : join_path(trace_name(root), asset);
}

std::string GameLayout::folder_name() const {
  std::string folder = name;
  const auto is_forbidden = [](char c) {
    return static_cast<unsigned char>(c) < ' ' || std::string_view("<>:\"/\\|?*").find(c) != std::string_view::npos;
  };
  std::replace_if(folder.begin(), folder.end(), is_forbidden, '_');
  if (folder.empty() || folder.back() == '.' || folder.back() == ' ') folder += '_';
  return folder;
}

}  // namespace gameship
