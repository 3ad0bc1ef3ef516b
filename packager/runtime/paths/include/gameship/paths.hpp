// Where a game's files are. A development build reads its asset roots in the source tree; a release finds them
// beside its executable. Nothing depends on the working directory, and every function is safe from any thread.
#pragma once

#include <filesystem>
#include <gameship/result.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace gameship {

enum class AssetRoot { project, engine };

/// Whether the executable was built to read the source folders.
[[nodiscard]] bool is_development_build();
/// The name given to gameship_add_game, else the executable's.
[[nodiscard]] std::string game_name();

/// The folder of the running executable's real file. Empty only if the OS will not tell.
[[nodiscard]] std::filesystem::path executable_dir();

/// Where the first and the second root's folder is, or would be. A packed release has a package in its place: see
/// find_root().
[[nodiscard]] std::filesystem::path project_assets_dir();
[[nodiscard]] std::filesystem::path engine_assets_dir();
/// False for a game that has only a project root.
[[nodiscard]] bool has_engine_assets();
/// The same for every root that the game has, in order of rank.
[[nodiscard]] std::vector<std::filesystem::path> asset_dirs();

/// The root's folder, else its `.gpak`. The error is fit to show a player.
Result<std::filesystem::path> find_root(AssetRoot root);
/// find_root() for each root that the game has. Call it first, and show the error.
Result<> check_assets();

/// The player's own folder for this game, created if need be. It has the game's name, with `_` for each character that
/// Windows forbids.
[[nodiscard]] std::filesystem::path save_dir();
/// The player's `settings.json`. Its folder is created if need be; the file is not.
[[nodiscard]] std::filesystem::path settings_path();
/// Whether a file `portable.txt` lies beside the game. Saves and settings then go to `Saves`, beside it too.
[[nodiscard]] bool is_portable();

/// For libraries that take UTF-8, such as SDL. On Windows, path::string() would lose letters.
[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path from_utf8(std::string_view text);

}  // namespace gameship
