// For the files of gameship::paths, which also compile as C++17, where std::string_view lacks these.
#pragma once

#include <string_view>

namespace gameship {

[[nodiscard]] constexpr bool has_prefix(std::string_view text, std::string_view prefix) {
  return text.size() >= prefix.size() && text.substr(0, prefix.size()) == prefix;
}

[[nodiscard]] constexpr bool has_suffix(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

}  // namespace gameship
