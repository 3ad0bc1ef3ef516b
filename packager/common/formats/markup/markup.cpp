#include "common/formats/markup/markup.hpp"

#include <algorithm>

#include "common/base/ascii.hpp"
#include "common/base/text.hpp"
#include "common/formats/encoding.hpp"
#include "common/formats/markup/lines.hpp"

namespace gameship {
namespace {

bool is_key_letter(char c) { return is_letter_or_digit(c) || c == '_' || c == '-' || c == '.'; }

std::optional<Syntax> syntax_of_line(std::string_view line) {
  if (line.starts_with('<')) return line.starts_with("<<") ? std::nullopt : std::optional(Syntax::xml);
  if (line == "---" || line.starts_with("--- ") || line.starts_with("%YAML")) return Syntax::yaml;
  const bool is_section = line.starts_with('['), is_item = line.starts_with("- ");
  line.remove_prefix(is_section ? 1 : is_item ? 2 : 0);
  const std::string_view rest(std::ranges::find_if_not(line, is_key_letter), line.end());
  if (rest.size() == line.size()) return std::nullopt;
  if (is_section ? rest == "]" : trimmed(rest).starts_with('=')) return Syntax::ini;
  return rest == ":" || rest.starts_with(": ") ? std::optional(Syntax::yaml) : std::nullopt;
}

std::optional<JsonProblem> find_conflict(std::string_view text) {
  for (std::size_t at = 0; (at = text.find("<<<<<<< ", at)) != std::string_view::npos; ++at) {
    const bool starts_line = at == 0 || text[at - 1] == '\n';
    if (!starts_line) continue;
    if (text.find("\n>>>>>>> ", at) == std::string_view::npos) break;
    return JsonProblem{line_at(text, at), std::string(conflict_cause)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<JsonProblem> walk_any_syntax(Syntax syntax, std::string_view text, const JsonVisitor& visit) {
  if (syntax == Syntax::json) return walk_json(text, visit);
  if (syntax == Syntax::xml && is_wide_xml(text)) return walk_xml(text, visit);
  if (const std::string_view fault = encoding_fault(text); !fault.empty()) return JsonProblem{1, std::string(fault)};
  text = without_bom(text);
  if (std::optional<JsonProblem> conflict = find_conflict(text)) return conflict;
  return (syntax == Syntax::xml ? walk_xml : syntax == Syntax::yaml ? walk_yaml : walk_ini)(text, visit);
}

std::optional<Syntax> guess_syntax(std::string_view text) {
  if (is_wide_xml(text)) return Syntax::xml;
  for (text = without_bom(text); !text.empty();) {
    const std::string_view line = take_line(text);
    if (line.starts_with('{')) return Syntax::json;
    if (!line.empty() && !line.starts_with('#') && !line.starts_with(';')) return syntax_of_line(line);
  }
  return std::nullopt;
}

JsonValue::Type type_of_bare_value(std::string_view text) {
  if (text == "true" || text == "false") return JsonValue::Type::boolean;
  const auto is_of_number = [](char c) { return is_digit(c) || (c >= '+' && c <= '.') || c == ' '; };
  // "12e45" is more often an id than a number.
  const bool may_have_exponent = text.find('.') != std::string_view::npos;
  const bool is_number = !text.empty() && text[0] != 'e' && std::ranges::all_of(text, [&](char c) {
    return is_of_number(c) || (c == 'e' && may_have_exponent);
  });
  return is_number ? JsonValue::Type::number : JsonValue::Type::string;
}

}  // namespace gameship
