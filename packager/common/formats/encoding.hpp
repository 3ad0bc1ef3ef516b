// Text files other than XML must be UTF-8. This tells, from its first bytes, what a file is instead.
#pragma once

#include <string>
#include <string_view>

namespace gameship {

/// With a byte order mark or without.
[[nodiscard]] inline bool is_utf16(std::string_view start) {
  if (start.size() < 4) return false;
  if (start.substr(0, 2) == "\xFF\xFE" || start.substr(0, 2) == "\xFE\xFF") return start[2] != 0 || start[3] != 0;
  const auto is_letter = [&](std::size_t low, std::size_t high) { return start[low] >= '\t' && start[high] == 0; };
  return (is_letter(0, 1) && is_letter(2, 3)) || (is_letter(1, 0) && is_letter(3, 2));
}

/// With a byte order mark.
[[nodiscard]] inline bool is_utf32(std::string_view start) {
  using namespace std::string_view_literals;
  return start.substr(0, 4) == "\xFF\xFE\0\0"sv || start.substr(0, 4) == "\0\0\xFE\xFF"sv;
}

/// In UTF-16 or UTF-32, as XML's standard allows and some engines write it.
[[nodiscard]] inline bool is_wide_xml(std::string_view start) {
  using namespace std::string_view_literals;
  const std::size_t first = start.substr(0, 8).find_first_not_of("\0\xFE\xFF"sv);
  return (is_utf16(start) || is_utf32(start)) && first != std::string_view::npos && start[first] == '<';
}

/// Why a file that starts like this cannot be read as text, or "".
[[nodiscard]] inline std::string_view encoding_fault(std::string_view start) {
  if (is_utf16(start)) return "it is saved as UTF-16; save it as UTF-8";
  if (is_utf32(start)) return "it is saved as UTF-32; save it as UTF-8";
  const bool is_zeros = !start.empty() && start.find_first_not_of('\0') == std::string_view::npos;
  return is_zeros ? "it is filled with zero bytes, as after a crash while it was saved" : "";
}

inline void append_utf8(std::string& text, unsigned code_point) {
  const int following = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  constexpr unsigned first_bits[] = {0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(first_bits[following] | code_point >> (6 * following));
  for (int at = following - 1; at >= 0; --at) text += static_cast<char>(0x80U | (code_point >> (6 * at) & 0x3FU));
}

}  // namespace gameship
