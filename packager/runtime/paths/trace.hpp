// The record of loads and failures that GAMESHIP_TRACE asks for. The launch test and pruning read it.
//
// UTF-8 lines with tabs between the fields: `start`, `load <what>` and `fail <what> <cause>`. For an asset, <what> is
// "ProjectAssets/<path in root>" or "EngineAssets/<path in root>". Every function is safe from any thread.
#pragma once

#include <string_view>

namespace gameship {

/// Writes `start`, once in a process. The other functions do so too.
void start_trace();
/// Lets a caller skip the work of naming what it loaded.
[[nodiscard]] bool is_tracing();

void trace_load(std::string_view what);
void trace_failure(std::string_view what, std::string_view cause);

}  // namespace gameship
