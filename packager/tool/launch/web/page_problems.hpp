// From the record of a page to what the verdict needs.
#pragma once

#include <vector>

#include "tool/launch/launch_folder.hpp"
#include "tool/launch/web/loopback_server.hpp"
#include "tool/launch/web/page_watcher.hpp"

namespace gameship::tool {

/// `request-failed`, `request-outside` and `launch-dialog`.
[[nodiscard]] std::vector<Diagnostic> problems_of_page(const PageRecord& record, const LoopbackServer& server);

/// Fills in the loads, as for any other game. `seen` must have its roots.
void gather_page_loads(const PageRecord& record, const LaunchFolder& launch_folder, const Manifest& manifest,
                       const LaunchSettings& settings, LaunchEvidence& seen);

}  // namespace gameship::tool
