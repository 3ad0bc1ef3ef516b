// The string literals of a program or a library, whatever its format.
#pragma once

#include <string_view>
#include <vector>

#include "tool/readers/facts.hpp"
#include "tool/readers/file_text.hpp"

namespace gameship::tool {

/// Each run of three or more bytes of text. Some are no literal, or have other data before one.
[[nodiscard]] std::vector<std::string_view> literals_in(const std::vector<std::string_view>& parts);

/// One field, of the string literals that are a plain path with an extension. A wide one counts as far as it is ASCII.
[[nodiscard]] Facts read_program(FileText& bytes);

}  // namespace gameship::tool
