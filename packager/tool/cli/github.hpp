// What a run tells GitHub Actions: annotations, a job summary and step outputs.
#pragma once

#include "tool/cli/outcome.hpp"

namespace gameship::tool::github {

/// Sets the outputs `archive`, `symbols` and `release` from what a pack committed. Throws when it cannot, as later
/// steps depend on them. Like the next, it does nothing outside GitHub Actions.
void set_outputs(const Outcome& outcome);

/// Prints the annotations, on standard error when standard output is for JSON, and adds to the job summary.
/// Past GitHub's limit, nine of a severity are shown and the tenth counts the rest. A file that is outside the
/// checkout, or inside an archive, is named in the message.
void tell(const Outcome& outcome);

}  // namespace gameship::tool::github
