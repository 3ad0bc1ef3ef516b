#include "tool/readers/vocabulary.hpp"

#include <algorithm>
#include <array>

#include "common/base/text.hpp"
#include "tool/readers/scanning.hpp"

namespace gameship::tool {
namespace {

constexpr std::size_t uuid_size = 36;

/// "Texture_IDs" gives "textureid".
std::string plain_key(std::string_view key) {
  // An XML name may start with its namespace.
  std::string plain = ascii_lower(key.substr(key.rfind(':') + 1));
  std::erase_if(plain, [](char c) { return c == '_' || c == '-' || c == ' ' || c == '$'; });
  if (plain.ends_with("shes")) plain.resize(plain.size() - 2);
  if (plain.ends_with('s') && !plain.ends_with("ss")) plain.pop_back();
  return plain;
}

bool ends_with_one_of(std::string_view word, std::initializer_list<std::string_view> endings) {
  return std::any_of(endings.begin(), endings.end(), [&](std::string_view ending) { return word.ends_with(ending); });
}

FieldRole asset_role(std::string_view key) {
  for (const std::string_view ending : {"guid", "uuid", "id", "name", "path", "file", "ref", "handle"}) {
    if (key.ends_with(ending)) key.remove_suffix(ending.size());
  }
  if (ends_with_one_of(key, {"asset", "texture", "font", "sound", "prefab", "scene"})) return FieldRole::asset;
  const bool is_kind = ends_with_one_of(key, {"sprite", "image", "icon", "mesh", "model", "material", "shader", "music",
                                              "audio", "clip", "resource", "script", "tileset", "atla"});
  return is_kind ? FieldRole::perhaps_asset : FieldRole::unknown;
}

/// "bossTest" gives "boss_test".
std::string with_words_parted(std::string_view text) {
  std::string parted;
  for (const char c : text) {
    if (c >= 'A' && c <= 'Z' && !parted.empty() && parted.back() >= 'a' && parted.back() <= 'z') parted += '_';
    parted += c;
  }
  return ascii_lower(parted);
}

}  // namespace

bool is_two_sided_key(std::string_view key) {
  return ends_with_one_of(key, {"Log", "_log"}) ||
         is_one_of(plain_key(key), {"key", "label", "title", "kind", "category", "group", "layer", "caption", "message",
                                    "tooltip", "note", "shape", "mode", "save", "log", "cache"});
}

FieldRole role_of_field(std::string_view parent, std::string_view key) {
  if (key == any_key) return FieldRole::frame;
  if (key == "__uuid__") return FieldRole::perhaps_asset;
  const std::string word = plain_key(key), above = plain_key(parent);
  if (is_one_of(word, {"frame", "framename", "region"}) ||
      (is_one_of(above, {"frame", "region"}) && is_one_of(word, {"name", "filename", "id"}))) {
    return FieldRole::frame;
  }
  // "Entity: 1234" gives an entity its id, or names another.
  if (is_one_of(word, {"entity", "entityid"})) return FieldRole::label;
  if (is_one_of(word, {"id", "guid", "uuid", "uid", "name", "key"})) {
    return asset_role(above) == FieldRole::unknown ? FieldRole::label : FieldRole::generic;
  }
  const bool is_label =
      is_two_sided_key(key) || is_one_of(word, {"type", "tag", "text", "description", "comment", "class", "classname",
                                                "author", "displayname", "version", "schema", "publickeytoken"});
  const bool is_output = word.starts_with("output") || word.starts_with("export") || word.starts_with("screenshot") ||
                         is_one_of(word, {"savefile", "savepath", "logfile", "logpath"});
  const bool is_comment = word.starts_with("//") || word.starts_with('#');
  if (is_label || is_output || is_comment) return FieldRole::label;
  if (is_one_of(word, {"", "value", "val", "data", "arg", "argument", "param", "parameter", "default", "content"})) {
    return FieldRole::generic;
  }
  return asset_role(word);
}

Shape shape_of(std::string_view value) {
  // "<uuid>@f9941" is a part of an asset.
  if (value.size() > uuid_size && value[uuid_size] == '@' && shape_of(value.substr(0, uuid_size)) == Shape::id)
    return Shape::id;
  std::size_t digits = 0, hex_digits = 0, separators = 0;
  bool has_dot = false;
  for (const char c : value) {
    if (c == '/' || c == '\\') return Shape::file;
    has_dot |= c == '.';
    digits += is_digit(c);
    hex_digits += is_hex_digit(c);
    separators += c == '-' || c == '{' || c == '}';
  }
  if (hex_digits + separators == value.size()) {
    const bool is_number = hex_digits == digits && separators == (value.starts_with('-') ? 1U : 0U);
    return hex_digits >= (is_number ? 6U : 16U) ? Shape::id : Shape::word;
  }
  const std::string_view extension = has_dot ? extension_of(value) : "";
  return extension.size() > 1 && !contains(extension, " ") ? Shape::file : Shape::word;
}

bool is_plain_path(std::string_view value) {
  const auto is_plain = [](char c) {
    return is_letter_or_digit(c) || (c & 0x80) != 0 || contains("/._-\\ :+()#&'", std::string_view(&c, 1));
  };
  if (value.empty() || value.starts_with(' ') || !std::ranges::all_of(value, is_plain)) return false;
  const std::size_t colon = value.find(':', 2);
  const bool has_scheme = colon != std::string_view::npos && value.substr(colon).starts_with("://");
  return (colon == std::string_view::npos || has_scheme) && std::ranges::count(value, ' ') < 4 &&
         !contains(value, " /");
}

bool is_plain_file_name(std::string_view value) {
  const std::size_t dot = value.rfind('.');
  if (dot == std::string_view::npos || dot == 0 || contains("/\\ .", value.substr(dot - 1, 1))) return false;
  const std::string_view extension = value.substr(dot + 1);
  const auto is_of_extension = [](char c) { return is_letter_or_digit(c) || c == '_'; };
  return !is_number(extension) && std::ranges::all_of(extension, is_of_extension) && is_plain_path(value) &&
         std::ranges::count(value, '(') == std::ranges::count(value, ')');
}

bool is_file_name_or_id(std::string_view value) { return is_plain_file_name(value) || shape_of(value) == Shape::id; }

bool has_clauses(std::string_view text) {
  if (!contains(text, ", ") && !contains(text, "; ")) return false;
  bool has_phrase = false;
  for_each_item(text, [&](std::string_view item) {
    has_phrase |= contains(item, " ") && item.find_first_not_of("0123456789.- ") != std::string_view::npos;
  });
  return has_phrase && !is_file_name_or_id(trimmed(text.substr(0, text.find_first_of(list_separators))));
}

bool is_number(std::string_view value) { return std::ranges::all_of(value, is_digit); }

bool is_id_key(std::string_view key) { return ends_with_one_of(plain_key(key), {"id", "ref", "handle"}); }

bool is_placeholder(std::string_view value) {
  if (value.starts_with("guid://")) value.remove_prefix(7);
  if (value.find_first_not_of("0-{} ") == std::string_view::npos || value == "-1" || value.starts_with('#') ||
      contains(value, "path/to/"))
    return true;
  // An engine gives such ids to what it has built in: "0000000000000000f000000000000000".
  if (value.starts_with("000000000000") && value.ends_with("000000000000")) return true;
  if (value.find_first_of("*?<|$%{") != std::string_view::npos && shape_of(value) != Shape::id) return true;
  return value.size() <= 7 && is_one_of(ascii_lower(value), {"none", "null", "nil", "default", "auto", "empty", "n/a"});
}

bool is_media_extension(std::string_view extension) {
  return is_leaf_extension(extension) ||
         is_one_of(extension, {".svg", ".fnt", ".obj", ".gltf", ".glb", ".fbx", ".tmx", ".tmj", ".ldtk", ".glsl",
                               ".hlsl", ".vert", ".frag", ".spv", ".lua", ".atlas"});
}

bool has_asset_extension(std::string_view value, const CheckSettings& settings) {
  const std::string extension = ascii_lower(extension_of(value));
  return !extension.empty() && (settings.types.contains(extension) || is_media_extension(extension));
}

bool is_place_elsewhere(std::string_view value) {
  const std::string path = plain_relative_path(value).value_or("");
  const std::size_t slash = path.find('/');
  if (slash == std::string::npos) return false;
  const std::string first = plain_key(path.substr(0, slash));
  return first.starts_with("www.") || is_one_of(first, {"save", "savegame", "savedata", "log", "screenshot", "cache"});
}

bool is_named_like_player_file(std::string_view value) {
  const std::string word = plain_key(value.substr(0, value.find('.')));
  const bool is_players =
      is_one_of(word, {"preference", "pref", "option", "save", "savegame", "savedata", "autosave", "highscore",
                       "hiscore", "score", "user", "userconfig", "usersetting", "local", "autoexec"});
  return is_players && !is_leaf_extension(ascii_lower(extension_of(value)));
}

bool is_in_folder_set_aside(std::string_view asset) {
  for (std::string_view folder = folder_of(asset); !folder.empty(); folder = folder_of(folder)) {
    std::string word = plain_key(name_of(folder));
    std::erase_if(word, [](char c) { return c < 'a'; });
    if (is_one_of(word, {"old", "bak", "backup", "attic", "wip", "draft", "example", "test", "testing", "unused",
                         "deprecated", "obsolete"}))
      return true;
  }
  return false;
}

bool is_set_aside(std::string_view asset) {
  const std::string name = with_words_parted(name_of(asset));
  for (std::size_t start = 0, end = 0; start < name.size(); start = end + 1) {
    end = std::min(name.find_first_of("._- ", start), name.size());
    const std::string_view word = std::string_view(name).substr(start, end - start);
    if (is_one_of(word, {"test", "tests", "unused", "deprecated", "obsolete"})) return true;
    // "old_tree.xml" is an old tree.
    if (start > 0 && (end == name.size() || name[end] == '.') &&
        is_one_of(word, {"old", "bak", "orig", "backup", "disabled"}))
      return true;
  }
  return is_in_folder_set_aside(asset);
}

bool is_named_like_credits(std::string_view asset) {
  const std::string name = ascii_lower(name_of(asset));
  constexpr std::string_view words[] = {"license", "licence", "copying", "copyright",
                                        "notice",  "credits", "authors", "attribution"};
  return std::any_of(std::begin(words), std::end(words), [&](std::string_view word) { return contains(name, word); });
}

bool is_for_people(std::string_view asset) {
  const std::string path = '/' + ascii_lower(asset);
  const std::string_view name = name_of(path), extension = extension_of(name);
  const bool is_document =
      contains(path, "/doc/") || contains(path, "/docs/") ||
      is_one_of(extension, {".md", ".rst", ".adoc", ".htm", ".html", ".rtf", ".tex", ".pdf", ".log", ".svg"}) ||
      (is_one_of(extension, {"", ".txt"}) &&
       (is_named_like_credits(name) || contains(name, "readme") || name.starts_with("change") ||
        name.starts_with("todo") || name.starts_with("note")));
  const bool is_translation =
      is_one_of(extension, {".po", ".pot", ".tr", ".lang", ".ftl", ".xlf", ".xliff"}) ||
      std::ranges::any_of(std::array{"/locale/", "/locales/", "/translations/", "/i18n/", "/l10n/"},
                          [&](std::string_view folder) { return contains(path, folder); });
  const bool is_of_build = name.starts_with('.') || name.starts_with("makefile") || name.starts_with("premake") ||
                           name == "cmakelists.txt" || name.ends_with(".metainfo.xml") ||
                           name.ends_with(".appdata.xml") || extension.ends_with("proj") ||
                           contains(name, ".csproj.") ||
                           is_one_of(extension, {".sh", ".bat", ".cmd", ".ps1", ".cmake", ".sln", ".filters",
                                                 ".vcxitems", ".mk", ".xib", ".gradle", ".rc"});
  const bool is_of_code_editor =
      extension.ends_with("workspace") || is_one_of(extension, {".vim", ".sublime-project", ".iml", ".cbp", ".kdev4"});
  return is_document || is_translation || is_of_build || is_of_code_editor;
}

bool is_scene_like(std::string_view asset, const CheckSettings& settings) {
  const std::string path = '/' + ascii_lower(asset);
  const std::string_view name = name_of(path), extension = extension_of(name);
  if (extension == ".json") {
    return contains(name, "settings") || contains(name, "config") || contains(name, ".scene.") ||
           contains(name, ".prefab.") || contains(path, "/config/") || contains(path, "/settings/") ||
           contains(path, "/scenes/") || contains(path, "/prefabs/");
  }
  if (has_scene_extension(name)) return true;
  const std::string type = ascii_lower(settings.type_of(name));
  return contains(type, "scene") || contains(type, "prefab") || contains(type, "settings");
}

}  // namespace gameship::tool
