#pragma once

#include <gameship/vfs_package.hpp>

#include "common/text.hpp"

namespace gameship::vfs {

/// Maps a zip or .gpak.
Result<std::shared_ptr<Package>> open_zip_file(const fs::path& path);

}  // namespace gameship::vfs
