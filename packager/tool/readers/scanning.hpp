// What the readers of text formats share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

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

}  // namespace gameship::tool
