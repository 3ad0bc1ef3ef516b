// Where the bytes of a planned file come from: the disk, an entry of a zip, or memory.
#pragma once

#include <cstdint>
#include <gameship/bytes.hpp>
#include <memory>
#include <optional>
#include <string>

#include "common/base/os/file.hpp"
#include "common/formats/zip/reader.hpp"

namespace gameship::tool {

/// What many sources share: their folder, or their zip, or (for one source) its bytes.
struct SourceHome {
  /// The folder, or the zip file. Empty for memory.
  fs::path path;
  std::string shown;
  std::optional<zip::Reader> zip;
  Bytes memory;
  /// `path` with its links resolved, where the scan knows it.
  fs::path real;
};

struct Source {
  std::shared_ptr<const SourceHome> home;
  /// The file's name in its folder.
  std::string name;
  const zip::Entry* entry = nullptr;
  /// As the scan saw it. A read fails when the file is no longer like this, so what ships is what was checked.
  /// An entry has its own size and the rest from its zip; memory has a size only.
  os::Stamp stamp;
  /// It is a link, or lies in a folder that one leads to.
  bool is_linked = false;

  /// Follows links. Throws unless it is a regular file.
  static Source on_disk(const fs::path& path);
  static Source in_memory(std::string content, std::string shown);
  static Source in_memory(Bytes content, std::string shown);
  static Source in_zip(std::shared_ptr<const SourceHome> zip, const zip::Entry& entry, const os::Stamp& zip_stamp);

  [[nodiscard]] std::uint64_t size() const { return stamp.size; }
  [[nodiscard]] bool is_on_disk() const { return !name.empty(); }
  /// Empty unless it is on disk.
  [[nodiscard]] fs::path path() const;
  /// Likewise, with every link resolved, which tells what a link ships under another name.
  [[nodiscard]] fs::path real_path() const;
  /// For Diagnostic::file. An entry shows as "game.zip/folder/name".
  [[nodiscard]] std::string shown() const;

  /// The first `limit` bytes, or all. Throws on a failure to read.
  [[nodiscard]] std::string read(std::uint64_t limit = UINT64_MAX) const;
  /// All the bytes, mapped where possible: for large files of which little is looked at.
  [[nodiscard]] Bytes map() const;
};

[[noreturn]] void fail_as_changed(const Source& source);

/// Keeps the last folder open, which makes a run of files in one folder quicker. One for each thread.
class FolderCache {
 public:
  const os::Folder& folder_of(const Source& source);

 private:
  std::shared_ptr<const SourceHome> home_;
  std::optional<os::Folder> folder_;
};

/// An open Source. Throws on a failure to read, or when the file has changed since the scan.
class SourceReader {
 public:
  explicit SourceReader(const Source& source, FolderCache* folders = nullptr);

  /// Reads exactly `count` bytes. Not for two threads at once.
  void read(std::uint64_t offset, char* buffer, std::size_t count);

 private:
  const Source& source_;
  std::optional<os::File> file_;
  std::unique_ptr<zip::EntryStream> stream_;
};

}  // namespace gameship::tool
