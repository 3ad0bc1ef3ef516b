#pragma once

#include <string_view>

namespace gameship {

[[nodiscard]] std::string_view gameship_version();

}  // namespace gameship
