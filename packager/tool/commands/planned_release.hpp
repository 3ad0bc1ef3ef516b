// A project, a release folder or an archive, read into a Plan without writing anything.
#pragma once

#include <memory>
#include <optional>

#include "common/formats/manifest.hpp"
#include "tool/base/scratch_folder.hpp"
#include "tool/plan/plan.hpp"
#include "tool/platforms/release_binaries.hpp"
#include "tool/settings/project.hpp"

namespace gameship::tool {

class SearchedFiles;

struct PlannedRelease {
  /// Holds the files of a tar archive, which has no random access. It goes last, as Windows removes no open file.
  std::unique_ptr<ScratchFolder> unpacked;
  Project project;
  Plan plan;
  Binaries binaries;
  /// Of a finished release only.
  std::optional<Manifest> manifest;
};

/// Plans a release: binaries, roots, listed files, pruning. Facts are read only if pruning needs them.
[[nodiscard]] PlannedRelease plan_project(Project project, const PackOutput& output, Diagnostics& diagnostics,
                                          const SearchedFiles* searched = nullptr);

/// Reads the facts of what plan_project() gave, and runs every check.
void check_plan(PlannedRelease& planned, Diagnostics& diagnostics);

/// plan_project(), then check_plan().
[[nodiscard]] PlannedRelease check_project(Project project, Diagnostics& diagnostics);

/// The release's manifest, without its files and folders.
[[nodiscard]] Manifest manifest_head(const PlannedRelease& planned);

/// The guids.db of a root. The plan must have the facts of its metas.
[[nodiscard]] PlanFile guid_database_file(const Plan& plan, Root root, const CheckSettings& checks);

/// Lists a release folder or an archive by its manifest. The files of a packed root appear with `in_package` set,
/// and those of a web release's parts with `in_part`.
/// Nothing when the manifest is unusable, which is then in `diagnostics`.
[[nodiscard]] std::optional<PlannedRelease> open_release(const fs::path& path, Diagnostics& diagnostics);

/// open_release(), with every file compared to the manifest, the facts read and every check run.
[[nodiscard]] std::optional<PlannedRelease> check_release(const fs::path& path, Diagnostics& diagnostics);

}  // namespace gameship::tool
