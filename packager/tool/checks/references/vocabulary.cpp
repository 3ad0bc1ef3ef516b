#include "tool/checks/references/vocabulary.hpp"

#include "common/text.hpp"
#include "tool/checks/references/scanning.hpp"

namespace gameship {
namespace {

/// "Texture_IDs" gives "textureid".
std::string plain_key(std::string_view key) {
  std::string plain = ascii_lower(key);
  std::erase_if(plain, [](char c) { return c == '_' || c == '-' || c == ' ' || c == '$'; });
  if (plain.ends_with("shes")) plain.pop_back(), plain.pop_back();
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

}  // namespace

FieldRole role_of_field(std::string_view parent, std::string_view key) {
  if (key == "__uuid__") return FieldRole::perhaps_asset;
  const std::string word = plain_key(key), above = plain_key(parent);
  if (is_one_of(word, {"frame", "framename", "region"}) ||
      (is_one_of(above, {"frame", "region"}) && is_one_of(word, {"name", "filename", "id"}))) {
    return FieldRole::frame;
  }
  if (is_one_of(word, {"id", "guid", "uuid", "uid", "name", "key"})) {
    return asset_role(above) == FieldRole::unknown ? FieldRole::label : FieldRole::generic;
  }
  const bool is_label =
      is_one_of(word, {"type",    "tag",       "label",   "title",       "text",    "description", "comment",
                       "class",   "classname", "kind",    "category",    "group",   "layer",       "author",
                       "caption", "message",   "tooltip", "displayname", "version", "schema",      "note"});
  const bool is_output = word.starts_with("output") || word.starts_with("export") || word.starts_with("screenshot") ||
                         is_one_of(word, {"save", "savefile", "savepath", "log", "logfile", "logpath", "cache"});
  const bool is_comment = word.starts_with("//") || word.starts_with('#');
  if (is_label || is_output || is_comment) return FieldRole::label;
  if (is_one_of(word, {"", "value", "data", "arg", "argument", "param", "parameter", "default", "content"})) {
    return FieldRole::generic;
  }
  return asset_role(word);
}

Shape shape_of(std::string_view value) {
  std::size_t digits = 0, hex_digits = 0, separators = 0;
  bool has_dot = false;
  for (const char c : value) {
    if (c == '/' || c == '\\') return Shape::file;
    has_dot |= c == '.';
    digits += c >= '0' && c <= '9';
    hex_digits += (c | 0x20) >= 'a' && (c | 0x20) <= 'f';
    separators += c == '-' || c == '{' || c == '}';
  }
  if (digits + hex_digits + separators == value.size()) {
    const bool is_number = hex_digits == 0 && separators == (value.starts_with('-') ? 1U : 0U);
    return digits + hex_digits >= (is_number ? 6U : 16U) ? Shape::id : Shape::word;
  }
  const std::string_view extension = has_dot ? extension_of(value) : "";
  return extension.size() > 1 && !contains(extension, " ") ? Shape::file : Shape::word;
}

bool is_placeholder(std::string_view value) {
  if (value.starts_with("guid://")) value.remove_prefix(7);
  if (value.find_first_not_of("0-{} ") == std::string_view::npos || value == "-1" || value.starts_with('#'))
    return true;
  if (value.find_first_of("*?<|$%{") != std::string_view::npos && shape_of(value) != Shape::id) return true;
  return value.size() <= 7 && is_one_of(ascii_lower(value), {"none", "null", "nil", "default", "auto", "empty", "n/a"});
}

bool is_media_extension(std::string_view extension) {
  return is_one_of(extension, {".png",  ".jpg",  ".jpeg", ".bmp",  ".tga", ".dds", ".ktx",  ".ktx2", ".webp",
                               ".gif",  ".hdr",  ".svg",  ".wav",  ".ogg", ".mp3", ".flac", ".opus", ".ttf",
                               ".otf",  ".fnt",  ".obj",  ".gltf", ".glb", ".fbx", ".tmx",  ".tmj",  ".ldtk",
                               ".glsl", ".hlsl", ".vert", ".frag", ".spv", ".lua", ".webm", ".mp4",  ".atlas"});
}

bool is_scene_like(std::string_view asset, const CheckSettings& settings) {
  const std::string path = '/' + ascii_lower(asset);
  const std::string_view name = name_of(path), extension = extension_of(name);
  if (extension == ".json") {
    return contains(name, "settings") || contains(name, "config") || contains(name, ".scene.") ||
           contains(name, ".prefab.") || contains(path, "/config/") || contains(path, "/settings/") ||
           contains(path, "/scenes/") || contains(path, "/prefabs/");
  }
  if (is_one_of(extension, {".scene", ".prefab", ".settings", ".config"})) return true;
  const std::string type = ascii_lower(settings.type_of(name));
  return contains(type, "scene") || contains(type, "prefab") || contains(type, "settings");
}

}  // namespace gameship
