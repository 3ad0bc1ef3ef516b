#pragma once

#include <string_view>

#include "tool/diagnostics/diagnostics.hpp"
#include "tool/plan/plan.hpp"
#include "tool/settings/project.hpp"

namespace gameship::tool {

/// Of the note that each dropped asset gets.
inline constexpr std::string_view pruned_code = "pruned";

/// Moves the project's assets that nothing reaches from Plan::files to Plan::left_out. The plan must have its facts.
/// A meta in a trace keeps nothing, as an engine may read them all when it starts.
void prune(const Project& project, Plan& plan, Diagnostics& diagnostics);

}  // namespace gameship::tool
