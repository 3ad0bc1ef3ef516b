#include <pugixml.hpp>

#include "tool/readers/formats/formats.hpp"
#include "tool/readers/scanning.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {
namespace {

void add_tiled_file(FieldCollector& fields, Certainty need, std::string_view path, int line) {
  // ":/" starts a resource that is built into the editor, and "." is what it writes for no file.
  if (!has_url_scheme(path) && !path.starts_with(":/") && path != ".") fields.add({need}, path, line);
}

/// A file property often names something that is no asset, such as a script's source. Older maps have only strings.
void add_tiled_property(FieldCollector& fields, std::string_view type, std::string_view value, int line) {
  if (type == "file") add_tiled_file(fields, Certainty::doubtful, value, line);
  if (!type.empty() && type != "string") return;
  const bool is_path =
      contains(value, "/") && is_plain_file_name(value) && is_media_extension(ascii_lower(extension_of(value)));
  fields.add({is_path ? Certainty::doubtful : Certainty::hint, Search::anyhow}, value, line);
}

class TiledWalker final : public pugi::xml_tree_walker {
 public:
  TiledWalker(std::string_view text, FieldCollector& fields) : lines_(text), fields_(fields) {}

  bool for_each(pugi::xml_node& node) override {
    const std::string_view name = node.name();
    const auto line = [&] { return lines_.line_at(static_cast<std::size_t>(node.offset_debug())); };
    if (name == "tileset" || name == "image" || name == "object") {
      add_tiled_file(fields_, Certainty::required, node.attribute(name == "object" ? "template" : "source").value(),
                     line());
    } else if (name == "property" || name == "item") {
      add_tiled_property(fields_, node.attribute("type").value(), node.attribute("value").value(), line());
    }
    return true;
  }

 private:
  LineCounter lines_;
  FieldCollector& fields_;
};

class TiledJsonFormat final : public JsonFormat {
 public:
  void visit(const JsonValue& value, std::string_view key, std::string_view parent) override {
    if (value.keys.size() == 1) note_top_level(key, value.text);
    if (value.type == JsonValue::Type::object && (key == "properties" || key == "value")) property_ = {};
    if (value.type != JsonValue::Type::string) return;
    // The items of a list have a type and a value, as a property has. The members of a class have no type.
    const bool is_item = parent == "value" && value.keys[value.keys.size() - 2] == "[]";
    if (parent == "properties" || is_item) return read_property(key, value);
    if (parent == "value") return fields.add({Certainty::hint, Search::anyhow}, value.text, value.line);
    if (key == "regexp" && parent == "patterns") return fields.add({Certainty::pattern}, value.text, value.line);
    // Before Tiled 1.2, `tiles` was an object with the ids for its keys.
    const bool is_in_old_tile =
        value.keys.size() >= 3 && value.keys[value.keys.size() - 3] == "tiles" && is_number(parent);
    const bool names_file =
        (key == "image" && (is_one_of(parent, {"", "tilesets", "tiles", "layers"}) || is_in_old_tile)) ||
        (key == "source" && (parent == "tilesets" || parent == "tileset")) ||
        (key == "template" && parent == "objects") || (key == "fileName" && parent == "maps");
    if (names_file) add_tiled_file(fields, Certainty::required, value.text, value.line);
  }

  [[nodiscard]] bool matches() const override {
    return (has_tile_size_ && has_tiles_) || (type_ == "template" && has_object_) || (type_ == "world" && has_maps_);
  }

 private:
  void note_top_level(std::string_view key, std::string_view text) {
    if (key == "type") type_ = text;
    has_tile_size_ |= key == "tilewidth";
    has_tiles_ |= key == "tilesets" || key == "tilecount" || key == "tiledversion";
    has_object_ |= key == "object";
    has_maps_ |= key == "maps" || key == "patterns";
  }

  /// Its type and its value come in either order.
  void read_property(std::string_view key, const JsonValue& value) {
    if (key == "type") property_.type = value.text;
    if (key == "value") property_ = {property_.type, std::string(value.text), value.line};
    if (!property_.type.empty()) add_tiled_property(fields, property_.type, property_.value, property_.line);
  }

  struct Property {
    std::string type, value;
    int line = 0;
  };
  Property property_;
  std::string type_;
  bool has_tile_size_ = false, has_tiles_ = false, has_object_ = false, has_maps_ = false;
};

bool is_tiled_xml(const ReaderInput& input) {
  const std::string_view head = input.head;
  if (!trimmed(head).starts_with('<')) return false;
  if (input.extension == ".tx") return contains(head, "<template");
  // Other games call an element `map` or `tileset` too.
  const bool has_element = contains(head, "<map ") || contains(head, "<tileset ");
  return has_element &&
         (input.extension == ".tmx" || input.extension == ".tsx" ||
          (contains(head, " tilewidth=") && (contains(head, " firstgid=") || contains(head, " tilecount="))));
}

Facts read_tiled_xml(const ReaderInput& input) {
  const std::string_view text = input.text.whole();
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_minimal | pugi::parse_escapes, pugi::encoding_utf8);
  if (!result) {
    const auto offset = static_cast<std::size_t>(result.offset);
    const bool is_at_marker = contains(text.substr(offset - std::min<std::size_t>(offset, 1), 8), "<<<<<<");
    return unreadable(line_at(text, offset),
                      is_at_marker ? std::string(conflict_cause) : ascii_lower(result.description()));
  }
  FieldCollector fields;
  TiledWalker walker(text, fields);
  document.traverse(walker);
  return {ContentKind::links, fields.take()};
}

}  // namespace

const Format tiled_format = {{".tmx", ".tsx", ".tx"}, is_tiled_xml, read_tiled_xml, make_json_reader<TiledJsonFormat>};

}  // namespace gameship::tool
