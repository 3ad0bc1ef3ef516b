// What every kind of archive is written through. A new kind is a class here, and a case in make_archive_writer().
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "common/base/os/file.hpp"
#include "tool/archive/content.hpp"
#include "tool/archive/deflater.hpp"

namespace gameship::tool {

/// A gpak is a zip that pads its headers, so that a stored entry can be used where it lies in a mapping.
enum class ArchiveFormat { zip, gpak, tar_gz, tar_zst };

[[nodiscard]] inline bool is_zip(ArchiveFormat format) {
  return format == ArchiveFormat::zip || format == ArchiveFormat::gpak;
}

/// The time of every entry, in seconds since 1970: SOURCE_DATE_EPOCH, but no earlier than the first that a zip can
/// hold.
[[nodiscard]] std::int64_t archive_time();

struct ArchiveOptions {
  ArchiveFormat format = ArchiveFormat::zip;
  Level level = Level::standard;
  /// Every name goes below it, unless it is empty.
  std::string top_folder;
  std::int64_t time = archive_time();
};

struct EntryHead {
  /// Must outlive the writer.
  std::string_view name;
  /// Of the content.
  std::uint64_t size = 0;
  os::Mode mode = os::Mode::data;
  bool is_deflated = false;
};

/// Where an entry's bytes lie in a zip.
struct Packed {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  bool is_deflated = false;
};

/// What takes files one after another.
class EntryWriter {
 public:
  EntryWriter() = default;
  EntryWriter(const EntryWriter&) = delete;
  EntryWriter& operator=(const EntryWriter&) = delete;
  virtual ~EntryWriter() = default;

  /// Whether the caller may deflate each entry by itself. Otherwise the archive is compressed as a whole.
  [[nodiscard]] virtual bool takes_deflated_entries() const = 0;

  /// An entry is begin(), any number of append(), and end().
  virtual void begin(const EntryHead& head) = 0;
  virtual void append(std::string_view bytes) = 0;
  /// Gives nothing of use where the archive is compressed as a whole.
  virtual Packed end(const Content& content) = 0;

  /// Lets the disk start on what is written so far. Unlike the rest, safe to call from any thread.
  virtual void start_writing_out() const {}
};

class ArchiveWriter : public EntryWriter {
 public:
  virtual void add_empty_folder(std::string_view name) = 0;
  /// Completes the file, and gives its comment, if it has one.
  virtual std::string finish() = 0;

  void start_writing_out() const override { file_.start_writing_out(written_ & ~std::uint64_t{(2 << 20) - 1}); }

 protected:
  ArchiveWriter(const os::File& file, ArchiveOptions options) : file_(file), options_(std::move(options)) {}

  [[nodiscard]] const ArchiveOptions& options() const { return options_; }
  [[nodiscard]] std::uint64_t written() const { return written_; }
  void write(std::string_view bytes);
  void rewrite(std::uint64_t offset, std::string_view bytes) const { file_.write(offset, bytes).value(); }

 private:
  const os::File& file_;
  ArchiveOptions options_;
  std::atomic<std::uint64_t> written_ = 0;
};

/// The file must be empty, and outlive the writer.
[[nodiscard]] std::unique_ptr<ArchiveWriter> make_archive_writer(const os::File& file, const ArchiveOptions& options);

}  // namespace gameship::tool
