#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tool/release/deflater.hpp"
#include "tool/release/parcel.hpp"

namespace gameship {

enum class TarCompression { gzip, zstd };

struct TarOptions {
  TarCompression compression;
  Level level;
  std::string top_folder;
  std::int64_t time;
  Progress progress;
};

/// Writes the parcels that ship, which must be known, through libarchive. Gives the archive's size.
std::uint64_t write_tar(const os::File& file, std::span<const Parcel> parcels,
                        const std::vector<std::string>& empty_folders, const TarOptions& options);

}  // namespace gameship
