// What one scan of a mount finds.
#pragma once

#include <gameship/vfs.hpp>
#include <map>
#include <set>

#include "runtime/vfs/backends/zip_package.hpp"
#include "runtime/vfs/mounts/file_index.hpp"
#include "runtime/vfs/mounts/layer.hpp"
#include "runtime/vfs/virtual_path.hpp"
#include "runtime/vfs/warnings.hpp"
#include "runtime/vfs/watch/watcher.hpp"

namespace gameship::vfs {

/// Files and folders together, in one mount.
inline constexpr std::size_t max_mount_entries = 4'000'000;

struct Contents {
  WalkRules rules;
  PackageAccess access = PackageAccess::read;
  /// The first is the mounted folder or package itself.
  std::vector<std::shared_ptr<const Layer>> layers;
  FileIndex index;
  /// The entries of packages that would answer if the loose file of their path went.
  std::map<std::string, FilePlace, std::less<>> beaten;
  /// The folders on disk that the scan entered, and those that were made since.
  std::set<std::string, std::less<>> folders;
  /// The packages that are left out because the release is packed, and holds their files in their place.
  std::set<std::string, std::less<>> unpacked;

  [[nodiscard]] const Layer& layer_of(const IndexedFile& file) const { return *layers[file.place.layer]; }
  [[nodiscard]] Result<Bytes> read(const IndexedFile& file) const {
    return layer_of(file).read(file.path, file.place.number);
  }
  /// The layer that a loose file with this path would belong to: the innermost mount point above it.
  [[nodiscard]] std::uint32_t home_of(std::string_view path) const;
  /// Of a loose file or folder with this path, if there were one.
  [[nodiscard]] Fate fate_of(std::string_view path, EntryKind kind = EntryKind::file) const;
  /// Those of `folders` that lie directly in one.
  [[nodiscard]] std::vector<std::string_view> folders_in(std::string_view folder) const;
  [[nodiscard]] FilePlace place_in(std::uint32_t layer, Fate fate, std::uint32_t number = 0) const;

  /// These add below the files that are there already, though above those that do not ship.
  void add_file(std::string_view path, FilePlace place, PathStorage storage = PathStorage::copied);
  /// `storage` is for the paths that the package gives.
  Result<> add_package(Layer layer, Warnings& warnings, std::string_view subfolder = {},
                       PathStorage storage = PathStorage::copied);
  /// Mounts each zip and .gpak among the files at its own folder.
  Result<> add_found_packages(Warnings& warnings);
};

/// A relative place starts at the executable's folder.
[[nodiscard]] fs::path from_executable(const fs::path& place);

/// Scans a data folder, a zip or a .gpak. It tells the watcher, if there is one, of each place before it looks there.
Result<Contents> scan_place(const fs::path& place, Root root, const MountOptions& options, Watcher* watcher,
                            Warnings& warnings);

}  // namespace gameship::vfs
