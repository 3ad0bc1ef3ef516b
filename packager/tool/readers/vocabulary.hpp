// What the name of a field, the shape of a value and the name of a file suggest, before any look-up.
#pragma once

#include <cstdint>
#include <string_view>

#include "common/assets/resolver.hpp"
#include "tool/settings/check_settings.hpp"

namespace gameship::tool {

enum class FieldRole : std::uint8_t {
  /// A key that the game invented.
  unknown,
  /// `texture`, `StartupScene`, `fontId`: a kind of asset that every engine keeps in files.
  asset,
  /// `material`, `sprite`: an asset in some engines and a mere word in others.
  perhaps_asset,
  /// `value`, `args`: holds anything.
  generic,
  /// `frames`: files, or labels that look like files.
  frame,
  /// `name`, `id`, `type`, `output`: plainly no reference, unless the values show otherwise.
  label,
};

/// The key of the field that an object's own keys make, as in {"preload": {"ship.png": true}}.
inline constexpr std::string_view any_key = "*";

/// Starts the key of a field that holds the file names cut out of longer or joined text. The extension follows. No name
/// in a script can spell it.
inline constexpr std::string_view piece_key = "joined-";

[[nodiscard]] FieldRole role_of_field(std::string_view parent, std::string_view key);
[[nodiscard]] inline bool is_asset_role(FieldRole role) {
  return role == FieldRole::asset || role == FieldRole::perhaps_asset;
}
/// `title`, `layers`, `key`: a label when it holds a word, and a thing in the game when it holds an asset's name.
[[nodiscard]] bool is_two_sided_key(std::string_view key);

enum class Shape : std::uint8_t {
  /// "Player", "12"
  word,
  /// With an extension or a folder.
  file,
  /// A UUID, a long run of hex digits or a large number.
  id,
};

[[nodiscard]] Shape shape_of(std::string_view value);
/// It has nothing of a pattern, an expression or a sentence.
[[nodiscard]] bool is_plain_path(std::string_view value);
/// A plain path that ends in a stem and an extension.
[[nodiscard]] bool is_plain_file_name(std::string_view value);
[[nodiscard]] bool is_file_name_or_id(std::string_view value);
/// "To do so, edit a.xml" has the commas of a list, but its parts are clauses.
[[nodiscard]] bool has_clauses(std::string_view text);
[[nodiscard]] bool is_number(std::string_view value);
/// `GUID`, `textureId`
[[nodiscard]] bool is_id_key(std::string_view key);
/// "none", a nil id, a colour, or a pattern that the game fills in.
[[nodiscard]] bool is_placeholder(std::string_view value);
/// In lower case and with its dot: that of a common format of game asset.
[[nodiscard]] bool is_media_extension(std::string_view extension);
/// The value is a file name with the extension of a type or of a common format.
[[nodiscard]] bool has_asset_extension(std::string_view value, const CheckSettings& settings);
/// "Saves/1.png", "www.example.com/a.png": a place that the game writes to, or one on the web.
[[nodiscard]] bool is_place_elsewhere(std::string_view value);
/// "preferences.lua", "highscores.xml": a file that the game keeps for its player.
[[nodiscard]] bool is_named_like_player_file(std::string_view value);

/// "tests/a.xml", "maps/_old2/a.tmx": a file that its authors keep out of the game.
[[nodiscard]] bool is_in_folder_set_aside(std::string_view asset);
/// The same, or by its own name: "boss_test.xml", "a.txt.disabled".
[[nodiscard]] bool is_set_aside(std::string_view asset);
/// "LICENSE", "music_credits.json"
[[nodiscard]] bool is_named_like_credits(std::string_view asset);
/// A document, a translation or a script of the build: text whose file names the game does not open.
[[nodiscard]] bool is_for_people(std::string_view asset);
/// A scene, a prefab or a settings file, going by its path.
[[nodiscard]] bool is_scene_like(std::string_view asset, const CheckSettings& settings);

}  // namespace gameship::tool
