// Wildcards within one name: `*`, `?`, `[a-z]`, `[!a-z]`, `[[:digit:]]` and backslash escapes.
#pragma once

#include <cstddef>
#include <string_view>

namespace gameship {

/// `?` and a class take one UTF-8 character. The time is at most the product of the two lengths.
[[nodiscard]] bool glob_matches(std::string_view pattern, std::string_view name);

/// The length of the class that `pattern` starts with, brackets included, or 0 when it starts with none.
[[nodiscard]] std::size_t glob_class_size(std::string_view pattern);

}  // namespace gameship
