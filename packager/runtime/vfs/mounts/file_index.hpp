#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace gameship::vfs {

/// Where a file's content is: a layer of the mount, and the file's number if that layer is a package.
struct FilePlace {
  static constexpr std::uint32_t removed = UINT32_MAX;

  std::uint32_t layer = removed;
  std::uint32_t number = 0;
};

struct IndexedFile {
  /// Valid while the index lives.
  std::string_view path;
  FilePlace place;

  [[nodiscard]] bool is_removed() const { return place.layer == FilePlace::removed; }
};

/// A hash table of a mount's files, which takes a few allocations however many there are.
class FileIndex {
 public:
  FileIndex() = default;
  FileIndex(FileIndex&&) noexcept = default;
  FileIndex& operator=(FileIndex&&) noexcept = default;

  void reserve(std::size_t more_files);
  /// False, and nothing changes, when the path is taken.
  bool add(std::string_view path, FilePlace place);
  /// Moves or removes a file that is there.
  void set_place(std::string_view path, FilePlace place);

  /// Null when there is none. Valid until the next add().
  [[nodiscard]] const IndexedFile* find(std::string_view path) const;
  /// In the order of their adding, removed ones included. A file that comes back is added anew.
  [[nodiscard]] const std::vector<IndexedFile>& files() const { return files_; }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    /// The position in `files_` plus one, or 0 in a free slot.
    std::uint32_t file = 0;
  };

  [[nodiscard]] std::size_t slot_for(std::string_view path, std::uint32_t hash) const;
  std::string_view keep(std::string_view path);

  std::vector<Slot> slots_;
  std::vector<IndexedFile> files_;
  /// Blocks that never grow past their first capacity.
  std::deque<std::string> paths_;
};

}  // namespace gameship::vfs
