// OBJ models and their MTL material libraries.
#include "tool/readers/formats/formats.hpp"
#include "tool/readers/scanning.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {
namespace {

/// How many words follow an option, or 0 when it is none. Those of -o, -s and -t are up to three numbers.
int option_words(std::string_view option) {
  if (is_one_of(option, {"-o", "-s", "-t"})) return 3;
  if (option == "-mm") return 2;
  return is_one_of(
      option, {"-blendu", "-blendv", "-clamp", "-boost", "-bm", "-type", "-texres", "-imfchan", "-colorspace", "-cc"});
}

std::string_view texture_name(std::string_view rest) {
  for (std::string_view after = rest; const int count = option_words(take_word(after)); rest = after) {
    for (int taken = 0; taken < count; ++taken) {
      std::string_view next = after;
      if (take_word(next).find_first_not_of("0123456789+-.eE") != std::string_view::npos && count > 1) break;
      after = next;
    }
  }
  // Some exporters put options after the name.
  for (std::size_t at = 0; (at = rest.find(" -", at)) != std::string_view::npos;) {
    std::string_view tail = rest.substr(++at);
    if (option_words(take_word(tail)) > 0) return trimmed(rest.substr(0, at));
  }
  return rest;
}

/// A name may hold " #" too, as 3ds Max's "Map #3.png" does.
std::string_view before_comment(std::string_view rest) {
  for (std::size_t at = 0; (at = rest.find('#', at + 1)) != std::string_view::npos;) {
    const std::string_view before = trimmed(rest.substr(0, at)), extension = extension_of(before);
    const bool ends_name = extension.size() > 1 && !contains(extension, " ") && !is_number(extension.substr(1));
    if (before.size() < at && ends_name) return before;
  }
  return rest;
}

std::string_view without_quotes(std::string_view name) {
  return name.size() > 1 && name.starts_with('"') && name.ends_with('"') ? name.substr(1, name.size() - 2) : name;
}

/// Takes a statement off `text`: a line, and those that a backslash at its end joins to it.
std::string take_statement(std::string_view& text, int& lines_taken) {
  std::string statement;
  for (bool goes_on = true; goes_on && !text.empty(); ++lines_taken) {
    const std::string_view line = take_line(text);
    goes_on = line.ends_with('\\') && !line.starts_with('#');
    statement.append(statement.empty() ? "" : " ").append(trimmed(line.substr(0, line.size() - (goes_on ? 1 : 0))));
  }
  statement.resize(std::min(statement.size(), max_value_size));
  return statement;
}

Facts read_obj(const ReaderInput& input) {
  constexpr std::string_view keyword = "mtllib";
  FieldCollector fields;
  int lines_before = 0;
  input.text.for_each_window([&](const TextWindow& window) {
    LineCounter lines(window.text.substr(window.begin));
    // Few lines of a model hold an 'm', so this passes over the geometry at the speed of memchr.
    for (std::size_t at = window.begin; (at = window.find(keyword, at)) != std::string_view::npos; ++at) {
      std::string_view before = without_bom(window.text.substr(0, at)),
                       rest = window.text.substr(at, 2 * max_value_size);
      before = before.substr(0, before.find_last_not_of(" \t") + 1);
      if (!before.empty() && !before.ends_with('\n') && !before.ends_with('\r')) continue;
      int lines_taken = 0;
      const std::string statement = take_statement(rest, lines_taken);
      std::string_view names = statement;
      if (take_word(names) != keyword) continue;
      fields.add({Certainty::doubtful, Search::any_word}, without_quotes(before_comment(names)),
                 lines_before + lines.line_at(at - window.begin));
    }
    if (window.end < window.text.size()) lines_before += lines.line_at(window.end - window.begin) - 1;
  });
  return {ContentKind::links, fields.take()};
}

Facts read_mtl(const ReaderInput& input) {
  std::string_view text = input.text.whole();
  FieldCollector fields;
  for (int lines_taken = 0; !text.empty();) {
    const int line = lines_taken + 1;
    const std::string statement = take_statement(text, lines_taken);
    std::string_view words = statement;
    const std::string key = ascii_lower(take_word(words));
    // map_aat is a switch. Blender writes "." for a texture with no image.
    if ((!key.starts_with("map_") && !is_one_of(key, {"bump", "disp", "decal", "norm", "refl"})) || key == "map_aat")
      continue;
    const std::string_view name = without_quotes(before_comment(texture_name(words)));
    if (name != "." && !has_url_scheme(name)) fields.add({Certainty::required, Search::beside_or_root}, name, line);
  }
  return {ContentKind::links, fields.take()};
}

}  // namespace

const Format obj_format = {.extensions = {".obj"}, .read = read_obj};
const Format mtl_format = {.extensions = {".mtl"}, .read = read_mtl};

}  // namespace gameship::tool
