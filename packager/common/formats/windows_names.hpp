#pragma once

#include <string>
#include <string_view>

namespace gameship {

/// Why Windows refuses a file or folder of this name, such as "it ends in a dot", or "".
[[nodiscard]] std::string why_windows_refuses(std::string_view name);

}  // namespace gameship
