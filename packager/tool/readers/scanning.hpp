// What the readers of text formats share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/text.hpp"
#include "common/formats/markup/lines.hpp"

namespace gameship::tool {

/// `bytes` has four or more.
[[nodiscard]] inline std::uint32_t little_endian_32(std::string_view bytes) {
  std::uint32_t value = 0;
  for (int at = 3; at >= 0; --at) value = value << 8 | static_cast<unsigned char>(bytes[at]);
  return value;
}

/// "data:...", "https://..." and the like. A drive letter is no scheme.
[[nodiscard]] inline bool has_url_scheme(std::string_view text) {
  const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-");
  return end != std::string_view::npos && end > 1 && text[end] == ':' && !text.starts_with("file:");
}

inline constexpr std::string_view list_separators = ",;|\n";

/// Calls `visit(item)` for each part of a list, trimmed.
template <typename Visit>
void for_each_item(std::string_view list, const Visit& visit) {
  while (!list.empty()) {
    const std::string_view item = list.substr(0, list.find_first_of(list_separators));
    visit(trimmed(item));
    list.remove_prefix(std::min(list.size(), item.size() + 1));
  }
}

}  // namespace gameship::tool
