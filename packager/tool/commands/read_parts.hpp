// The files that lie in the parts of a finished web release.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tool/diagnostics/diagnostics.hpp"
#include "tool/plan/plan.hpp"

namespace gameship::tool {

struct PartsContent {
  /// By path. They are held in memory, as a browser holds them.
  std::vector<std::pair<std::string, Source>> files;
  std::vector<std::string> empty_folders;
};

/// What a part that cannot be read would have held is left out. `shown` names the release.
[[nodiscard]] PartsContent read_parts(const Plan& plan, const std::string& shown, Diagnostics& diagnostics);

}  // namespace gameship::tool
