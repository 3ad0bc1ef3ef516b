// XML and YAML under any extension, as data files.
#include "common/formats/markup/markup.hpp"

#include "tool/readers/formats/data_fields.hpp"
#include "tool/readers/formats/formats.hpp"
#include "tool/readers/formats/text/text_fields.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {
namespace {

/// "Model;Models/Box.mdl" and "a.png, b.png" give their file names, as XML has no lists.
bool add_list(const JsonValue& value, DataFields& data) {
  if (value.text.find_first_of(list_separators) == std::string_view::npos) return false;
  const auto [key, parent] = key_and_parent(value);
  bool has_names = false;
  for_each_item(value.text, [&, &key = key, &parent = parent](std::string_view item) {
    if (!is_plain_file_name(item) && shape_of(item) != Shape::id) return;
    has_names = true;
    data.add_text(parent, key, item, value.line);
  });
  return has_names || !contains(value.text, " ");
}

Facts read_markup(const ReaderInput& input, Syntax syntax, bool is_named_so) {
  DataFields data(input.settings);
  // That of an element that is switched off, while the walk is in it. Such a one often keeps names that are long gone.
  std::size_t disabled_depth = 0;
  const auto problem = walk_any_syntax(syntax, input.text.whole(), [&](const JsonValue& value) {
    if (value.keys.size() <= disabled_depth && value.type == JsonValue::Type::object) disabled_depth = 0;
    if (disabled_depth > 0) return;
    const bool disables =
        syntax == Syntax::xml && value.text == "false" && is_one_of(value.keys.back(), {"enabled", "value"});
    if (disables && value.keys.size() > 2) disabled_depth = value.keys.size() - 1;
    const bool may_be_list = syntax == Syntax::xml && value.type == JsonValue::Type::string;
    if (!may_be_list || !add_list(value, data)) data.add(value);
  });
  if (!problem) return {.kind = ContentKind::data, .fields = data.take(), .notation = Notation::markup};
  if (problem->cause == conflict_cause) return unreadable(problem->line, problem->cause);
  if (syntax == Syntax::xml) return is_named_so ? unreadable(problem->line, problem->cause) : Facts();
  // Much that starts like YAML is not, and some engines' parsers take more than the standard allows.
  Facts facts = key_values_format.read(input);
  if (is_named_so) facts.problem = {Problem::Kind::invalid, problem->line, problem->cause};
  return facts;
}

bool starts_like(const ReaderInput& input, Syntax syntax) {
  return !input.text.is_binary() && guess_syntax(input.head) == syntax && !is_for_people(input.file.asset());
}

bool is_xml(const ReaderInput& input) {
  // A COLLADA model keeps the paths of its author's disk, Qt's translations are ".ts", and a DTD is no XML.
  return !is_one_of(input.extension, {".dae", ".ts", ".dtd"}) && starts_like(input, Syntax::xml);
}

Facts read_xml(const ReaderInput& input) {
  return read_markup(input, Syntax::xml, input.extension == ".xml" || input.head.starts_with("<?xml"));
}

bool is_named_as_yaml(const ReaderInput& input) { return input.extension == ".yaml" || input.extension == ".yml"; }

bool is_yaml(const ReaderInput& input) {
  if (is_named_as_yaml(input)) return !input.text.is_binary() && !is_for_people(input.file.asset());
  return starts_like(input, Syntax::yaml);
}

Facts read_yaml(const ReaderInput& input) { return read_markup(input, Syntax::yaml, is_named_as_yaml(input)); }

}  // namespace

const Format xml_format = {.matches = is_xml, .read = read_xml};
const Format yaml_format = {.matches = is_yaml, .read = read_yaml};

}  // namespace gameship::tool
