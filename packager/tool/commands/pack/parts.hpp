// Puts the files of a web release into its parts. archive/part.hpp has their format.
#pragma once

#include <vector>

#include "tool/commands/planned_release.hpp"
#include "tool/output/release_writer.hpp"

namespace gameship::tool {

/// Leaves every file that is `in_part` with its facts, and gives the parts. `to` names a cache and no output.
/// A part is named for its content, and kept in `work_folder`, so a repack compresses only those that have changed.
[[nodiscard]] std::vector<PlanFile> make_parts(PlannedRelease& planned, const WriteTo& to, const fs::path& work_folder);

}  // namespace gameship::tool
