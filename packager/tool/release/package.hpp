#pragma once

#include <cstdint>

#include "tool/project/diagnostics.hpp"
#include "tool/release/deflater.hpp"
#include "tool/release/parcel.hpp"

namespace gameship {

struct PackageResult {
  std::uint64_t files = 0, size = 0, package_size = 0;
};

/// Writes a .gpak that the virtual file system reads as it reads `folder`: filters are applied, and mount points
/// and inner packages give their content. With an error in `diagnostics` it writes nothing.
PackageResult write_package(const fs::path& folder, const fs::path& package, Level level, const Progress& progress,
                            Diagnostics& diagnostics);

}  // namespace gameship
