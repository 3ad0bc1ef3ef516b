#pragma once

#include "tool/project/diagnostics.hpp"
#include "tool/project/plan.hpp"
#include "tool/project/project.hpp"

namespace gameship {

/// Adds the files of both roots to the plan, and sorts it. It applies `ignore`, the litter list and mount files, and
/// reports what cannot ship: `link-broken`, `link-outside`, `special-file`, `mount-invalid`, `package-invalid`, and
/// names that are not UTF-8. Of the assets it reads only mount files and the directories of packages.
void scan_roots(const Project& project, Plan& plan, Diagnostics& diagnostics);

/// Adds what the `files` setting lists.
void scan_listed_files(const Project& project, Plan& plan, Diagnostics& diagnostics);

}  // namespace gameship
