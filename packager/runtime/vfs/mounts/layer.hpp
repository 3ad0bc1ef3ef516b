#pragma once

#include <gameship/vfs_package.hpp>
#include <memory>
#include <string>

#include "common/formats/mount_file.hpp"
#include "common/os/file.hpp"

namespace gameship::vfs {

/// One source of a mount's files: the mounted folder or package, a mount point in it, or a package found in it.
/// Paths start at the top of the mount.
struct Layer {
  /// Where its files appear.
  std::string path;
  /// Null for a folder.
  std::shared_ptr<const Package> package;
  /// The folder or the package's file, as it was given and with links resolved. Empty when it is not on disk.
  std::string place, real_place;
  /// Of a package's file.
  os::Stamp stamp;
  MountFile rules;
  /// How many mount points lead here.
  int depth = 0;

  /// `file` must lie below `path`.
  [[nodiscard]] std::string_view inner(std::string_view file) const;
  [[nodiscard]] fs::path native(std::string_view file) const;
  [[nodiscard]] std::string origin(std::string_view file) const;

  /// `number` is the file's number in the package.
  [[nodiscard]] Result<std::uint64_t> size(std::string_view file, std::size_t number) const;
  [[nodiscard]] Result<Bytes> read(std::string_view file, std::size_t number) const;
  [[nodiscard]] Result<Stream> open(std::string_view file, std::size_t number) const;
};

}  // namespace gameship::vfs
