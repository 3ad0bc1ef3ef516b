#pragma once

#include "common/text.hpp"

namespace gameship {

/// Both cover all that is in the folder, follow no link, and do as much as the volume allows.
void forbid_writing(const fs::path& folder);
void allow_writing(const fs::path& folder);

}  // namespace gameship
