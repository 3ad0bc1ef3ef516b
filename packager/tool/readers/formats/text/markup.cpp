// XML and YAML under any extension, as data files.
#include "common/formats/markup/markup.hpp"

#include <optional>
#include <string>
#include <vector>

#include "tool/readers/formats/data_fields.hpp"
#include "tool/readers/formats/formats.hpp"
#include "tool/readers/formats/text/text_fields.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {
namespace {

/// Unity heads each document with a tag that only the first may use, and some with a word that YAML forbids.
std::string without_document_tags(std::string_view text) {
  std::string plain(text);
  for (std::size_t at = 0; (at = plain.find("\n--- !", at)) != std::string::npos;) {
    for (at += 4; at < plain.size() && plain[at] != '\n' && plain[at] != '\r'; ++at) plain[at] = ' ';
  }
  return plain;
}

/// What XML does in ways of its own: lists, property lists, sprite sheets and elements that are switched off.
class XmlFields {
 public:
  XmlFields(DataFields& data, std::string_view text) : data_(data), text_(text) {}

  void add(const JsonValue& value) {
    const std::vector<std::string>& keys = value.keys;
    if (keys.empty()) return;
    if (keys.size() <= disabled_depth_ && value.type == JsonValue::Type::object) disabled_depth_ = 0;
    if (disabled_depth_ > 0) return;
    if (value.text == "false" && keys.size() > 2 && is_one_of(keys.back(), {"enabled", "value"}))
      disabled_depth_ = keys.size() - 1;
    if (value.type != JsonValue::Type::string) return data_.add(value);
    if (keys.front() == "plist") return add_property(value);
    const auto [key, parent] = key_and_parent(value);
    if (keys.size() == 3 && keys.front() == "TextureAtlas" && (key == "name" || key == "n"))
      return data_.add_frame(value.text, value.line);
    // XML has no lists.
    const bool is_list = value.text.find_first_of(list_separators) != std::string_view::npos;
    if (is_list && (data_.add_list(parent, key, value.text, value.line) || !contains(value.text, " "))) return;
    data_.add(value);
  }

 private:
  /// <key>font</key><string>a.ttf</string>
  void add_property(const JsonValue& value) {
    const std::size_t depth = value.keys.size();
    property_keys_.resize(depth + 1);
    if (value.keys.back() == "key") {
      property_keys_[depth] = value.text;
      if (property_keys_[depth - 1] == "frames") data_.add_frame(value.text, value.line);
      return;
    }
    if (property_keys_[depth] == "textureFileName" && holds_its_image()) return;
    const std::size_t own = property_keys_[depth].empty() ? depth - 1 : depth;
    data_.add_text(own > 0 ? property_keys_[own - 1] : "", property_keys_[own], value.text, value.line);
  }

  /// A particle editor puts the image into the list, and leaves its name too.
  [[nodiscard]] bool holds_its_image() {
    if (!holds_its_image_) {
      const std::size_t key = text_.find("textureImageData");
      holds_its_image_ = key != std::string_view::npos && text_.find("</string>", key) > key + 100;
    }
    return *holds_its_image_;
  }

  DataFields& data_;
  std::string_view text_;
  std::optional<bool> holds_its_image_;
  /// That of an element that is switched off, while the walk is in it. Such a one often keeps names that are long gone.
  std::size_t disabled_depth_ = 0;
  /// The last <key> at each depth.
  std::vector<std::string> property_keys_;
};

Facts read_markup(const ReaderInput& input, Syntax syntax, bool is_named_so) {
  DataFields data(input.settings);
  const std::string_view text = input.text.whole();
  XmlFields xml(data, text);
  const std::string untagged = contains(input.head, "%TAG ") ? without_document_tags(text) : "";
  const auto problem = walk_any_syntax(syntax, untagged.empty() ? text : untagged, [&](const JsonValue& value) {
    syntax == Syntax::xml ? xml.add(value) : data.add(value);
  });
  if (!problem) return {.kind = ContentKind::data, .fields = data.take(), .notation = Notation::markup};
  if (problem->cause == conflict_cause || (syntax == Syntax::xml && is_named_so))
    return unreadable(problem->line, problem->cause);
  // Much that starts like XML or YAML is not, and some engines' parsers take more than the standard allows.
  Facts facts = key_values_format.read(input);
  if (is_named_so) facts.problem = {Problem::Kind::invalid, problem->line, problem->cause};
  return facts;
}

bool starts_like(const ReaderInput& input, Syntax syntax) {
  const bool is_text = !input.text.is_binary() || is_wide_xml(input.head);
  return is_text && guess_syntax(input.head) == syntax && !is_for_people(input.file.asset());
}

bool is_xml(const ReaderInput& input) {
  // A COLLADA model keeps the paths of its author's disk, Qt's translations are ".ts", and a DTD is no XML.
  return !is_one_of(input.extension, {".dae", ".ts", ".dtd"}) && starts_like(input, Syntax::xml);
}

Facts read_xml(const ReaderInput& input) {
  return read_markup(input, Syntax::xml,
                     input.extension == ".xml" || input.head.starts_with("<?xml") || is_wide_xml(input.head));
}

bool is_named_as_yaml(const ReaderInput& input) { return input.extension == ".yaml" || input.extension == ".yml"; }

bool is_yaml(const ReaderInput& input) {
  if (is_named_as_yaml(input)) return !input.text.is_binary() && !is_for_people(input.file.asset());
  return input.extension != ".fbx" && starts_like(input, Syntax::yaml);
}

Facts read_yaml(const ReaderInput& input) { return read_markup(input, Syntax::yaml, is_named_as_yaml(input)); }

}  // namespace

const Format xml_format = {.matches = is_xml, .read = read_xml};
const Format yaml_format = {.matches = is_yaml, .read = read_yaml};

}  // namespace gameship::tool
