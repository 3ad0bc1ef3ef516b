#include <pugixml.hpp>
#include <sstream>

#include "common/base/text.hpp"
#include "common/formats/encoding.hpp"
#include "common/formats/markup/lines.hpp"
#include "common/formats/markup/markup.hpp"

namespace gameship {
namespace {

/// "Model" for <attribute name="Model" value="..."/>. Empty for an element whose own name says what it holds.
std::string_view given_key(const pugi::xml_node& element) {
  const std::string_view key = element.attribute(element.attribute("name") ? "name" : "key").value();
  const bool holds_anything =
      !key.empty() && is_one_of(ascii_lower(element.name()), {"attribute", "property", "parameter", "param", "variable",
                                                              "entry", "setting", "option", "field", "string"});
  return holds_anything ? key : "";
}

class XmlWalker final : public pugi::xml_tree_walker {
 public:
  XmlWalker(std::string_view text, const JsonVisitor& visit) : lines_(text), visit_(visit) {}

  std::optional<JsonProblem> problem;

  bool for_each(pugi::xml_node& node) override {
    keys_.resize(static_cast<std::size_t>(depth()));
    const auto offset = static_cast<std::size_t>(node.offset_debug());
    if (node.type() != pugi::node_element) {
      give(node.parent() == element_ ? given_key_ : "", node.value(), offset);
      return true;
    }
    if (keys_.size() == max_json_depth) {
      problem = {lines_.line_at(offset), "it nests deeper than " + std::to_string(max_json_depth) + " levels"};
      return false;
    }
    keys_.emplace_back(node.name());
    element_ = node;
    given_key_ = given_key(node);
    visit_({keys_, JsonValue::Type::object, "", lines_.line_at(offset)});
    for (const pugi::xml_attribute& attribute : node.attributes()) {
      const std::string_view name = attribute.name();
      if (name.starts_with("xml")) continue;
      // pugixml leaves each name where it was in the text.
      give(name == "value" && !given_key_.empty() ? given_key_ : name, attribute.value(),
           offset + static_cast<std::size_t>(attribute.name() - node.name()));
    }
    return true;
  }

 private:
  void give(std::string_view key, std::string_view value, std::size_t offset) {
    if (!key.empty()) keys_.emplace_back(key);
    visit_({keys_, type_of_bare_value(value), value, lines_.line_at(offset)});
    if (!key.empty()) keys_.pop_back();
  }

  LineCounter lines_;
  const JsonVisitor& visit_;
  std::vector<std::string> keys_;
  /// The last one that was met.
  pugi::xml_node element_;
  std::string_view given_key_;
};

/// Some engines write elements such as <1>, which XML forbids. This gives them names that start with '_'.
std::string with_legal_names(std::string_view text) {
  std::string legal;
  for (const char c : text) {
    if (is_digit(c) && (legal.ends_with('<') || legal.ends_with("</"))) legal += '_';
    legal += c;
  }
  return legal;
}

/// Lines are counted in UTF-8, so pugixml writes the document out in that first.
std::optional<JsonProblem> walk_wide_xml(std::string_view text, const JsonVisitor& visit) {
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_full | pugi::parse_ws_pcdata | pugi::parse_fragment);
  if (!result) return JsonProblem{1, ascii_lower(result.description())};
  std::ostringstream narrow;
  document.save(narrow, "", pugi::format_raw | pugi::format_no_declaration, pugi::encoding_utf8);
  return walk_xml(narrow.str(), visit);
}

}  // namespace

std::optional<JsonProblem> walk_xml(std::string_view text, const JsonVisitor& visit) {
  if (is_wide_xml(text)) return walk_wide_xml(text, visit);
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(
      text.data(), text.size(), pugi::parse_escapes | pugi::parse_cdata | pugi::parse_trim_pcdata, pugi::encoding_utf8);
  if (!result) {
    if (const std::string legal = with_legal_names(text); legal.size() > text.size()) return walk_xml(legal, visit);
    return JsonProblem{line_at(text, static_cast<std::size_t>(result.offset)), ascii_lower(result.description())};
  }
  visit({std::vector<std::string>(), JsonValue::Type::object, "", 1});
  XmlWalker walker(text, visit);
  document.traverse(walker);
  return walker.problem;
}

}  // namespace gameship
