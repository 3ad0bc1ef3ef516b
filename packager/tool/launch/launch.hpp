#pragma once

#include <string>
#include <vector>

#include "tool/launch/settings.hpp"
#include "tool/project/diagnostics.hpp"

namespace gameship {

/// Starts the game in an archive as a player would. A failure is an error in `diagnostics`.
/// Gives the verdict, as lines for the summary. The archive's format is told from its content, not its name.
[[nodiscard]] std::vector<std::string> try_archive(const fs::path& archive, const LaunchSettings& settings,
                                                   Diagnostics& diagnostics);

}  // namespace gameship
