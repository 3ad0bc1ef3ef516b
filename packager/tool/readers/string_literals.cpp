#include "tool/readers/string_literals.hpp"

#include <string>

#include "common/base/text.hpp"
#include "tool/readers/scanning.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {
namespace {

constexpr std::size_t longest_extension = 12;

/// The run of text around `at`, which it follows no further back than `reach`. `step` is the size of a letter.
std::string_view text_around(std::string_view bytes, std::size_t at, std::size_t step, std::size_t reach) {
  const auto is_text = [&](std::size_t place) {
    return place + step <= bytes.size() && static_cast<unsigned char>(bytes[place]) >= ' ' &&
           (step == 1 || bytes[place + 1] == '\0');
  };
  std::size_t start = at, end = at;
  while (is_text(end)) end += step;
  while (start >= step && at - start < reach && is_text(start - step)) start -= step;
  return bytes.substr(start, end - start);
}

/// The literal that has its last dot at `dot`, or "".
std::string file_name_at(std::string_view bytes, std::size_t dot) {
  const std::size_t step = bytes.substr(dot + 1).starts_with('\0') ? 2 : 1;
  // Most dots are bytes of machine code, and this rules them out at once.
  std::size_t end = dot + step;
  while (end < bytes.size() && end - dot <= longest_extension * step && is_letter_or_digit(bytes[end])) end += step;
  if (end - dot < 3 * step || end >= bytes.size() || bytes[end] != '\0') return {};
  std::string literal(text_around(bytes, dot, step, max_value_size));
  std::erase(literal, '\0');
  return literal;
}

/// Debug information and asserts hold thousands of these.
bool is_of_build(std::string_view path) {
  return is_one_of(ascii_lower(extension_of(path)), {".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx", ".inl", ".inc",
                                                     ".tcc", ".rs", ".pdb", ".dll", ".so", ".dylib"});
}

}  // namespace

std::vector<std::string_view> literals_in(const std::vector<std::string_view>& parts) {
  constexpr std::size_t shortest = 3;
  std::vector<std::string_view> literals;
  for (const std::string_view bytes : parts) {
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      const std::string_view text = text_around(bytes, at, 1, 0);
      if (text.size() >= shortest) literals.push_back(text);
      at += text.size();
    }
  }
  return literals;
}

Facts read_program(FileText& bytes) {
  FieldCollector fields;
  bool holds_vfs = false;
  bytes.for_each_window([&](const TextWindow& window) {
    holds_vfs = holds_vfs || contains(window.text, vfs_mark);
    for (std::size_t dot = window.begin; (dot = window.find(".", dot)) != std::string_view::npos; ++dot) {
      const std::string literal = file_name_at(window.text, dot);
      const bool is_path = literal.find_first_of("/\\") != std::string::npos;
      if (!is_plain_file_name(literal) || is_of_build(literal) || !is_utf8(literal)) continue;
      if (is_path || is_media_extension(ascii_lower(extension_of(literal))))
        fields.add({Certainty::doubtful, Search::anyhow}, literal, 0);
    }
  });
  return {.fields = fields.take(), .holds_vfs = holds_vfs};
}

}  // namespace gameship::tool
