// Which files go into each thing that a pack writes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tool/commands/pack/outputs.hpp"
#include "tool/commands/planned_release.hpp"
#include "tool/output/release_writer.hpp"

namespace gameship::tool {

/// The folder keeps a file that is in its place as it lies. The archive gets its prepared copy, where there is one.
enum class InPlace { as_it_lies, prepared };

/// Whether the two differ, so that folder and archive need a manifest each.
[[nodiscard]] bool has_prepared_copies(const InPlaceFiles& in_place, const Plan& plan);

/// `made` is what ships beside the plan's files: packed roots, parts, a signature. The set points into all three.
[[nodiscard]] FileSet files_of_release(PlannedRelease& planned, std::span<PlanFile> made, InPlaceFiles& in_place,
                                       InPlace form);
/// The files of one root, by their paths in it, with no guids.db.
[[nodiscard]] FileSet files_of_root(Plan& plan, Root root, const Project& project);
[[nodiscard]] FileSet files_of_packed_root(PlannedRelease& planned, Root root);
[[nodiscard]] FileSet files_as_they_are(std::span<PlanFile> files);

}  // namespace gameship::tool
