#pragma once

#include "common/text.hpp"

namespace gameship {

/// Unpacks a zip, tar.gz or tar.zst into an empty folder with libarchive, and never writes outside it.
/// Gives the folder that holds the manifest. Throws when the archive is damaged, or is no release.
[[nodiscard]] fs::path unpack_release(const fs::path& archive, const fs::path& folder);

}  // namespace gameship
