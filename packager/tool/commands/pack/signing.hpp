#pragma once

#include <vector>

#include "tool/plan/plan.hpp"
#include "tool/settings/project.hpp"

namespace gameship::tool {

/// Where the target has one signature for the whole release, makes it in `work` and puts the signed binaries in the
/// plan. Gives the signature's own files. `packages` are the packed roots, if any.
[[nodiscard]] std::vector<PlanFile> sign_release(const Project& project, const std::vector<PlanFile>& packages,
                                                 const fs::path& work, Plan& plan, Diagnostics& diagnostics);

}  // namespace gameship::tool
