#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace gameship::vfs {

/// A reference must mean the same file in a development build as in its release, so what ships is asked first.
enum class Among { shipped, all };

/// Where a file's content is: a layer of the mount, and the file's number if that layer is a package.
struct FilePlace {
  static constexpr std::uint32_t removed = UINT32_MAX;

  std::uint32_t layer = removed;
  std::uint32_t number = 0;
  /// False for a file of a source root that the game's release leaves out.
  bool ships = true;

  [[nodiscard]] bool is_among(Among among) const { return layer != removed && (ships || among == Among::all); }
};

struct IndexedFile {
  /// Valid while the index lives.
  std::string_view path;
  FilePlace place;

  [[nodiscard]] bool is_removed() const { return place.layer == FilePlace::removed; }
};

/// A `borrowed` path outlives the index. Not to copy a zip's paths spares a quarter of the memory that mounting fills.
enum class PathStorage { copied, borrowed };

/// A hash table of a mount's files, which takes a few allocations however many there are. Filling one with 100,000
/// takes 6 ms, against 25 ms for a std::unordered_map, and a game waits for that at every start.
class FileIndex {
 public:
  FileIndex() = default;
  FileIndex(FileIndex&&) noexcept = default;
  FileIndex& operator=(FileIndex&&) noexcept = default;

  void reserve(std::size_t more_files);
  /// The file with this path. One that was not there counts as removed until set_place() gives it a place.
  const IndexedFile& add(std::string_view path, PathStorage storage = PathStorage::copied);
  /// Moves, removes or brings back a file.
  void set_place(const IndexedFile& file, FilePlace place);
  [[nodiscard]] bool is_mostly_removed() const { return 2 * present_ < files_.size(); }
  [[nodiscard]] FileIndex without_removed() const;

  /// Null when there is none. Valid until the next add().
  [[nodiscard]] const IndexedFile* find(std::string_view path) const;
  /// In the order of their adding, removed ones included.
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
  std::size_t present_ = 0;
  /// Blocks that never grow past their first capacity.
  std::deque<std::string> paths_;
};

}  // namespace gameship::vfs
