// Kinds of ASCII letter, whatever the locale, and quick searches of a text.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string_view>

namespace gameship {

[[nodiscard]] constexpr bool is_digit(char c) { return static_cast<unsigned char>(c - '0') < 10; }
[[nodiscard]] constexpr bool is_ascii_letter(char c) { return static_cast<unsigned char>((c | 0x20) - 'a') < 26; }
[[nodiscard]] constexpr bool is_letter_or_digit(char c) { return is_digit(c) || is_ascii_letter(c); }
[[nodiscard]] constexpr bool is_hex_digit(char c) {
  return is_digit(c) || static_cast<unsigned char>((c | 0x20) - 'a') < 6;
}
[[nodiscard]] constexpr char lower_letter(char c) {
  return static_cast<char>(static_cast<unsigned char>(c - 'A') < 26 ? c | 0x20 : c);
}

[[nodiscard]] inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  // The last letter spares most extensions a call of memcmp(), which was 4% of `verify`.
  return std::any_of(words.begin(), words.end(), [&](std::string_view one) {
    return one.size() == word.size() && (one.empty() || one.back() == word.back()) && one == word;
  });
}

[[nodiscard]] inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The first place below `count` for which `stops(place)` is not 0, or else `count`. Where `stops` has no branch, the
/// compiler makes vector code of a block, which passes over megabytes of tiles or Base64 ten times as fast.
template <typename Stops>
[[nodiscard]] std::size_t first_place(std::size_t count, const Stops& stops) {
  constexpr std::size_t block = 32;
  std::size_t place = 0;
  for (; place + block <= count; place += block) {
    unsigned char has_stop = 0;
    for (std::size_t at = 0; at < block; ++at) has_stop |= static_cast<unsigned char>(stops(place + at));
    if (has_stop != 0) break;
  }
  while (place < count && stops(place) == 0) ++place;
  return place;
}

}  // namespace gameship
