#include "runtime/vfs/backends/zip_package.hpp"

#include "common/os/file.hpp"
#include "common/zip/reader.hpp"
#include "runtime/vfs/virtual_path.hpp"

namespace gameship::vfs {
namespace {

/// Up to this size a stream unpacks its entry at once, which is quicker.
constexpr std::uint64_t small_entry_size = 1 << 20;

/// Touching a mapping past the end of its file ends the process, and `cp` over a package shortens it for a moment.
struct MappedFile {
  /// Empty for a zip in memory.
  fs::path path;
  os::Stamp stamp;

  [[nodiscard]] Result<> check_length() const {
    constexpr bool os_forbids_shortening = fs::path::preferred_separator == '\\';
    if (os_forbids_shortening || path.empty()) return {};
    const os::Stamp now = os::status(path).value_or({}).stamp;
    if (!now.is_same_file(stamp) || now.size >= stamp.size) return {};
    return vfs_error(std::errc::io_error, "'" + to_text(path) + "' was overwritten after it was mounted");
  }
};

class ZipStreamSource final : public StreamSource {
 public:
  ZipStreamSource(std::unique_ptr<zip::EntryStream> stream, std::uint64_t size, MappedFile file)
      : stream_(std::move(stream)), size_(size), file_(std::move(file)) {}

  [[nodiscard]] std::uint64_t size() const override { return size_; }

  Result<std::size_t> read(std::uint64_t offset, char* buffer, std::size_t count) override {
    if (const Result<> whole = file_.check_length(); !whole) return whole.error();
    return stream_->read(offset, buffer, count);
  }

 private:
  std::unique_ptr<zip::EntryStream> stream_;
  std::uint64_t size_;
  MappedFile file_;
};

class ZipPackage final : public Package {
 public:
  ZipPackage(zip::Reader reader, MappedFile file) : reader_(std::move(reader)), file_(std::move(file)) {}

  [[nodiscard]] std::string name() const override { return reader_.name(); }
  [[nodiscard]] std::size_t file_count() const override { return reader_.entries().size(); }
  [[nodiscard]] std::string_view file_path(std::size_t file) const override { return entry(file).name; }
  [[nodiscard]] Result<std::uint64_t> file_size(std::size_t file) const override { return entry(file).size; }

  [[nodiscard]] Result<Bytes> read(std::size_t file) const override {
    if (const Result<> whole = file_.check_length(); !whole) return whole.error();
    return reader_.read(entry(file));
  }

  [[nodiscard]] Result<Stream> open(std::size_t file) const override {
    if (entry(file).size <= small_entry_size) return Package::open(file);
    if (const Result<> whole = file_.check_length(); !whole) return whole.error();
    Result<std::unique_ptr<zip::EntryStream>> stream = reader_.stream(entry(file));
    if (!stream) return stream.error();
    return Stream(std::make_unique<ZipStreamSource>(std::move(*stream), entry(file).size, file_));
  }

 private:
  [[nodiscard]] const zip::Entry& entry(std::size_t file) const { return reader_.entries()[file]; }

  zip::Reader reader_;
  MappedFile file_;
};

Result<std::shared_ptr<Package>> make_zip_package(Bytes archive, std::string name, MappedFile file) {
  Result<zip::Reader> reader = zip::Reader::open(std::move(archive), std::move(name));
  if (!reader) return reader.error();
  return std::shared_ptr<Package>(std::make_shared<ZipPackage>(std::move(*reader), std::move(file)));
}

}  // namespace

Result<std::shared_ptr<Package>> open_zip_file(const fs::path& path) {
  const Result<os::File> file = os::File::open(path);
  if (!file) return file.error();
  Result<Bytes> archive = file->map();
  if (!archive) return archive.error();
  os::Stamp stamp = file->status().value_or({}).stamp;
  stamp.size = archive->size();
  return make_zip_package(std::move(*archive), file->name(), {path, stamp});
}

}  // namespace gameship::vfs

gameship::Result<std::shared_ptr<gameship::Package>> gameship::open_zip(Bytes archive, std::string name) {
  return vfs::make_zip_package(std::move(archive), std::move(name), {});
}
