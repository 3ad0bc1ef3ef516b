#include <algorithm>
#include <iterator>
#include <vector>

#include "tool/readers/formats/formats.hpp"
#include "tool/readers/scanning.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {
namespace {

/// By its extension, or by a line that only a shader or one of its headers has. Scripts have includes too.
bool is_shader(const ReaderInput& input) {
  if (input.text.is_binary() || trimmed(input.head).starts_with('<') || script_format.matches(input)) return false;
  // Models have these extensions more often than shaders do.
  if (is_one_of(input.extension, {".mesh", ".task"})) return contains(input.head, "#version");
  if (std::ranges::count(shader_format.extensions, input.extension) > 0) return true;
  bool has_directive = false;
  for_each_line(input.head, [&](std::string_view line, int) {
    has_directive |= line.starts_with("#include \"") || line.starts_with("#include <") || line.starts_with("#version ");
  });
  return has_directive && !is_for_people(input.file.asset()) &&
         !is_one_of(input.extension, {".c", ".cc", ".cpp", ".m", ".mm"});
}

/// Empty for another directive.
std::string_view macro_after(std::string_view directive, std::string_view line) {
  return take_word(line) == directive ? take_word(line) : std::string_view();
}

Facts read_shader(const ReaderInput& input) {
  FieldCollector fields;
  bool is_in_comment = false;
  const bool is_of_program = is_one_of(input.extension, {".h", ".hpp", ".inl"});
  // The conditions that are open, each with whether it is only the header's guard.
  std::vector<bool> are_guards;
  std::string_view first_condition;
  for_each_line(input.text.whole(), [&](std::string_view line, int number) {
    if (!is_in_comment && line.starts_with('#')) {
      std::string_view rest = trimmed(line.substr(1));
      if (rest.starts_with("if")) {
        if (are_guards.empty()) first_condition = macro_after("ifndef", rest);
        are_guards.push_back(false);
      }
      if (are_guards.size() == 1 && !first_condition.empty() && macro_after("define", rest) == first_condition)
        are_guards[0] = true;
      if (rest.starts_with("endif") && !are_guards.empty()) are_guards.pop_back();
      rest = rest.starts_with("include") ? trimmed(rest.substr(7)) : "";
      const std::size_t end = rest.starts_with('"') ? rest.find('"', 1) : rest.starts_with('<') ? rest.find('>') : 0;
      if (end != 0 && end != std::string_view::npos) {
        // An engine may supply an include itself, as it surely does one such as <metal_stdlib>, or expand a pattern.
        const std::string_view name = rest.substr(1, end - 1);
        const bool is_built_in = (rest.starts_with('<') && extension_of(name).empty()) || contains(name, "*");
        const bool is_plain = rest.starts_with('"') && (are_guards.empty() || are_guards.back()) && !is_of_program;
        const std::string_view key = is_plain ? "" : "optional";
        fields.add({is_built_in ? Certainty::hint : Certainty::doubtful, Search::include_path, "", key}, name, number);
      }
    }
    for (std::size_t at = 0; at + 1 < line.size(); ++at) {
      const std::string_view pair = line.substr(at, 2);
      if (!is_in_comment && pair == "//") break;
      if (pair != (is_in_comment ? "*/" : "/*")) continue;
      is_in_comment = !is_in_comment;
      ++at;
    }
  });
  // An engine's own data may have includes too, and a material may hold its shader's code. A ".shader" without
  // statements lists the stages of one.
  const bool may_be_data =
      std::ranges::count(shader_format.extensions, input.extension) == 0 || !contains(input.text.whole(), ";");
  Facts facts = may_be_data && key_values_format.matches(input) ? key_values_format.read(input) : Facts();
  if (facts.fields.empty()) return {ContentKind::links, fields.take()};
  std::ranges::move(fields.take(), std::back_inserter(facts.fields));
  return facts;
}

}  // namespace

const Format shader_format = {
    .extensions = {".glsl",  ".glslh", ".vert", ".frag", ".geom", ".comp",  ".tesc",  ".tese",  ".vs",     ".fs",
                   ".gs",    ".ps",    ".vsh",  ".fsh",  ".hlsl", ".hlsli", ".fx",    ".fxh",   ".shader", ".metal",
                   ".slang", ".mesh",  ".task", ".rgen", ".rint", ".rahit", ".rchit", ".rmiss", ".rcall"},
    .matches = is_shader,
    .read = read_shader};

}  // namespace gameship::tool
