#pragma once

#include "tool/project/project.hpp"
#include "tool/release/cache.hpp"

namespace gameship {

/// run_checks(), or its result from `cached` when nothing that it reads has changed. Keeps a new result there.
void run_cached_checks(const Plan& plan, const Project& project, CacheHead& cached, Diagnostics& diagnostics);

}  // namespace gameship
