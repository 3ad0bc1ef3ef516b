#include "tool/system/version.hpp"

namespace gameship {

std::string_view gameship_version() { return GAMESHIP_VERSION; }

}  // namespace gameship
