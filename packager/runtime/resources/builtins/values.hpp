// The values in a description, read with no help from the locale.
#pragma once

#include <gameship/description.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace gameship {

/// How much of the start of `text` is a decimal number, such as `-1.5` or `.5`. 0 when it starts with none.
[[nodiscard]] std::size_t decimal_length(std::string_view text);
/// These two take exactly such a number.
[[nodiscard]] double decimal_value(std::string_view number);
/// With no plus sign and no needless zeros.
[[nodiscard]] std::string shortest_decimal(std::string_view number);

/// Nothing unless the text is 6 or 8 hexadecimal digits.
[[nodiscard]] std::optional<Colour> colour_value(std::string_view text);

}  // namespace gameship
