#include "runtime/resources/builtins/values.hpp"

#include <algorithm>
#include <charconv>

namespace gameship {

std::size_t decimal_length(std::string_view text) {
  const auto after_digits = [&](std::size_t at) {
    return std::min(text.find_first_not_of("0123456789", at), text.size());
  };
  const std::size_t start = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  const std::size_t point = after_digits(start);
  if (text.substr(point).starts_with('.') && after_digits(point + 1) > point + 1) return after_digits(point + 1);
  return point > start ? point : 0;
}

// Apple's C++ library has no from_chars() for floating point, and strtod() follows the locale.
double decimal_value(std::string_view number) {
  double digits = 0, divisor = 1;
  bool fraction = false;
  for (const char c : shortest_decimal(number)) {
    if (c == '.') fraction = true;
    if (c < '0') continue;
    digits = digits * 10 + (c - '0');
    if (fraction) divisor *= 10;
  }
  return (number[0] == '-' && digits != 0 ? -digits : digits) / divisor;
}

std::string shortest_decimal(std::string_view number) {
  const bool negative = number[0] == '-';
  if (number.find('.') != std::string_view::npos) {
    while (number.ends_with('0')) number.remove_suffix(1);
    if (number.ends_with('.')) number.remove_suffix(1);
  }
  number.remove_prefix(std::min(number.find_first_not_of("+-0"), number.size()));
  if (number.empty()) return "0";
  return std::string(negative ? "-" : "").append(number[0] == '.' ? "0" : "").append(number);
}

std::optional<Colour> colour_value(std::string_view text) {
  if (text.size() != 6 && text.size() != 8) return std::nullopt;
  std::uint32_t bits = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(end - text.size(), end, bits, 16).ptr != end) return std::nullopt;
  if (text.size() == 6) bits = bits << 8 | 0xFF;
  const auto channel = [&](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
  return Colour{channel(24), channel(16), channel(8), channel(0)};
}

}  // namespace gameship
