#pragma once

#include <gameship/vfs_package.hpp>

#include "common/formats/zip/reader.hpp"
#include "runtime/vfs/backends/package_file.hpp"

namespace gameship::vfs {

enum class PackageAccess { read, map };

/// A zip or .gpak.
class ZipPackage final : public Package {
 public:
  /// `file` is the same as `archive`, where that can be overwritten.
  static Result<std::shared_ptr<ZipPackage>> from_source(std::shared_ptr<const zip::Source> archive, std::string name,
                                                         std::shared_ptr<const PackageFile> file = {});
  static Result<std::shared_ptr<ZipPackage>> from_bytes(Bytes archive, std::string name);
  static Result<std::shared_ptr<ZipPackage>> from_file(const fs::path& path, PackageAccess access);
  ZipPackage(zip::Reader reader, std::shared_ptr<const PackageFile> file)
      : reader_(std::move(reader)), file_(std::move(file)) {}

  [[nodiscard]] std::string name() const override { return reader_.name(); }
  [[nodiscard]] std::size_t file_count() const override { return reader_.entries().size(); }
  [[nodiscard]] std::string_view file_path(std::size_t file) const override { return entry(file).name; }
  [[nodiscard]] Result<std::uint64_t> file_size(std::size_t file) const override { return entry(file).size; }
  [[nodiscard]] std::optional<FileTime> file_time(std::size_t file) const override;
  [[nodiscard]] Result<Bytes> read(std::size_t file) const override;
  [[nodiscard]] Result<Stream> open(std::size_t file) const override;

  /// True when its paths lie in memory of its own, and not in a mapping, which may be overwritten.
  [[nodiscard]] bool owns_its_paths() const { return file_ != nullptr; }
  /// Whether every entry has a usable name and a supported method.
  [[nodiscard]] bool is_wholly_readable() const;

 private:
  [[nodiscard]] const zip::Entry& entry(std::size_t file) const { return reader_.entries()[file]; }

  zip::Reader reader_;
  std::shared_ptr<const PackageFile> file_;
};

}  // namespace gameship::vfs
