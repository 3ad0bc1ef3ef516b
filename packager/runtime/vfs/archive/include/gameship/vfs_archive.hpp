// tar and 7z files as packages. Link gameship::vfs_archive, which needs libarchive.
#pragma once

#include <cstdint>
#include <filesystem>
#include <gameship/vfs.hpp>

namespace gameship {

struct ArchiveOptions {
  /// An archive that unpacks to more bytes than this is refused.
  std::uint64_t max_unpacked_size = std::uint64_t{2} << 30;
};

/// Opens a 7z, or a tar that is plain or compressed with gzip, bzip2, xz or zstd. These can only be read in order, so
/// the whole archive is unpacked into memory here. A link to a file inside it reads as that file, and any other link
/// is left out. Checksums are compared, though a plain tar has none of its content. A relative path starts at the
/// executable's folder.
[[nodiscard]] Result<std::shared_ptr<Package>> open_archive(const std::filesystem::path& path,
                                                            const ArchiveOptions& options = {});

}  // namespace gameship
