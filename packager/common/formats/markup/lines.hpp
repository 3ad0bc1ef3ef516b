// Words and lines of a text.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include "common/base/ascii.hpp"

namespace gameship {

[[nodiscard]] inline std::string_view trimmed(std::string_view text) {
  // find_first_not_of() and its kin call memchr() for each letter, which took a quarter of the time to search a text.
  const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return text;
}

/// Takes the first word, and the blanks after it, off a trimmed text.
inline std::string_view take_word(std::string_view& text) {
  const std::string_view word = {text.begin(),
                                 std::find_if(text.begin(), text.end(), [](char c) { return c == ' ' || c == '\t'; })};
  text = trimmed(text.substr(word.size()));
  return word;
}

/// Takes the first line off a text, and gives it trimmed. A line ends in LF, CRLF or CR.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(),
                              std::find_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; }));
  text.remove_prefix(std::min(text.size(), line.size() + (text.substr(line.size(), 2) == "\r\n" ? 2 : 1)));
  return trimmed(line);
}

/// Calls `visit(line, number)` for each line, trimmed.
template <typename Visit>
void for_each_line(std::string_view text, const Visit& visit) {
  for (int number = 1; !text.empty(); ++number) visit(take_line(text), number);
}

/// The lines of offsets that only grow, in linear time.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text) {}

  int line_at(std::size_t offset) {
    offset = std::clamp(offset, counted_, text_.size());
    line_ += static_cast<int>(std::count(text_.data() + counted_, text_.data() + offset, '\n'));
    counted_ = offset;
    return line_;
  }

 private:
  std::string_view text_;
  std::size_t counted_ = 0;
  int line_ = 1;
};

}  // namespace gameship
