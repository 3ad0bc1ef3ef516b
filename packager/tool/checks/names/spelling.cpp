#include "tool/checks/names/spelling.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <vector>

#include "common/base/ascii.hpp"
#include "common/base/text.hpp"
#include "tool/base/hash.hpp"

namespace gameship::tool {
namespace {

using CodePoints = std::vector<utf8proc_int32_t>;

const utf8proc_uint8_t* utf8_bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Text that is not UTF-8 stays as it is.
std::string in_nfc(std::string_view text) {
  // Nothing below U+0300, whose first byte is 0xCC, joins the letter before it.
  if (std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0xCC; })) return std::string(text);
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(utf8_bytes(text), static_cast<utf8proc_ssize_t>(text.size()), &result,
                                             static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  return size < 0 ? std::string(text) : std::string(reinterpret_cast<char*>(result), static_cast<std::size_t>(size));
}

CodePoints code_points(std::string_view text) {
  CodePoints points;
  while (!text.empty()) {
    utf8proc_int32_t point = 0;
    const utf8proc_ssize_t size =
        utf8proc_iterate(utf8_bytes(text), static_cast<utf8proc_ssize_t>(text.size()), &point);
    points.push_back(size > 0 ? point : static_cast<unsigned char>(text.front()));
    text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
  }
  return points;
}

/// Letter by letter, as file systems compare: "ß" is not "ss".
std::string one_case(std::string_view text) {
  std::string result;
  for (const utf8proc_int32_t point : code_points(text)) {
    // The Turkish dotted and dotless i are letters of their own.
    const bool stays = point == 0x130 || point == 0x131 || point == 0xDF;
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size = utf8proc_encode_char(stays ? point : utf8proc_tolower(utf8proc_toupper(point)), bytes.data());
    result.append(bytes.begin(), bytes.begin() + size);
  }
  return result;
}

/// The letter at `at` and the marks that follow it, as "U+0065 U+0301".
std::string numbered_letter(const CodePoints& points, std::size_t at) {
  std::string text;
  for (std::size_t next = at; next < points.size(); ++next) {
    const bool is_jamo_tail = points[next] >= 0x1160 && points[next] <= 0x11FF;
    if (next > at && utf8proc_get_property(points[next])->combining_class == 0 && !is_jamo_tail) break;
    text += fmt::format("{}U+{:04X}", text.empty() ? "" : " ", points[next]);
  }
  return text;
}

}  // namespace

std::string folded(std::string_view name) { return is_ascii(name) ? ascii_lower(name) : one_case(in_nfc(name)); }

std::uint64_t folded_hash(std::string_view name) {
  std::array<char, 256> lower;
  if (name.size() > lower.size() || !is_ascii(name)) return hash_of(folded(name));
  std::transform(name.begin(), name.end(), lower.begin(), lower_letter);
  return hash_of({lower.data(), name.size()});
}

bool is_alike(std::string_view a, std::string_view b) { return a == b || folded(a) == folded(b); }

std::string_view kind_of_difference(std::string_view a, std::string_view b) {
  if (in_nfc(a) == in_nfc(b)) return "Unicode form";
  return one_case(a) == one_case(b) ? "letter case" : "letter case and Unicode form";
}

std::string invisible_difference(std::string_view a, std::string_view a_role, std::string_view b,
                                 std::string_view b_role) {
  const CodePoints x = code_points(one_case(a)), y = code_points(one_case(b));
  const auto at = static_cast<std::size_t>(std::mismatch(x.begin(), x.end(), y.begin(), y.end()).first - x.begin());
  if (at == x.size() || at == y.size()) return "";
  return fmt::format("they look the same, but {} has {} where {} has {}", a_role, numbered_letter(code_points(a), at),
                     b_role, numbered_letter(code_points(b), at));
}

}  // namespace gameship::tool
