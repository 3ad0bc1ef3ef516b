// UNIGINE's mount files: root_mount.umount filters a data folder, and NAME.umount puts another place under NAME/.
#pragma once

#include <gameship/result.hpp>
#include <string>
#include <string_view>

#include "common/formats/filter.hpp"

namespace gameship {

inline constexpr std::string_view root_mount_name = "root_mount.umount";
inline constexpr std::string_view mount_suffix = ".umount";
inline constexpr int max_mount_depth = 16;

/// All paths start at the mount's own top.
struct MountFile {
  /// A folder or package, with `/`. A relative one starts at the mount file's folder. Empty for a root mount.
  std::string data_path;
  bool read_only = false;
  Filter ignored, exceptions, left_out_of_guids;

  /// Whether the filters leave this file out, by itself or through a folder above it.
  [[nodiscard]] bool hides_file(std::string_view path) const;
  /// Whether a walk can pass this folder by, as nothing in it could show.
  [[nodiscard]] bool hides_folder(std::string_view path) const;
};

/// The error starts with "line N: " where a line is known, and does not name the file.
Result<MountFile> read_mount_file(std::string_view text);

/// Whether a file found in a data folder is mounted at its own folder, and how: a `.gpak` beats a zip.
enum class PackageRank { none, zip, gpak };
[[nodiscard]] PackageRank package_rank(std::string_view name);

}  // namespace gameship
