// What a patch says: which files it reads and writes, and where each byte of a written file comes from.
// docs/formats.md has the encoding.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/os/file.hpp"
#include "common/formats/patch/forms/forms.hpp"

namespace gameship::patch {

/// Of a block's references and outputs together, once expanded. It bounds the memory that applying takes.
inline constexpr std::size_t largest_block = std::size_t{72} << 20;
/// In the game's folder, for an update that is under way.
inline constexpr std::string_view work_folder_name = ".gameship-update";

struct OldFile {
  std::string path;
  std::uint64_t size = 0;
  /// The low half of the XXH3. It only serves to name a changed file: `content_digest` vouches for the result.
  std::uint32_t check = 0;
  /// The patch is refused unless the file is there, unchanged.
  bool is_needed = false;
  bool is_removed = false;
};

struct NewFile {
  std::string path;
  std::uint64_t size = 0;
  std::uint32_t check = 0;
  os::Mode mode = os::Mode::data;
};

/// A stretch of an old or a new file.
struct Range {
  std::size_t file = 0;
  std::uint64_t offset = 0, size = 0;
  Form form = Form::plain;
  /// Equal to `size`, except in Form::deflate.
  std::uint64_t expanded_size = 0;
};

struct Copy {
  Range from, to;
};

/// One zstd frame. It gives the outputs end to end, and its prefix is the references end to end.
struct Block {
  std::vector<Range> references, outputs;
  std::uint64_t packed_size = 0;
};

struct Index {
  /// From the manifests. Empty for plain folders.
  std::string name, old_version, new_version;
  /// A file that stays as it is, and that nothing is copied from, is listed only where there is no manifest.
  std::vector<OldFile> old_files;
  std::vector<NewFile> new_files;
  /// Empty folders that only one of the versions has.
  std::vector<std::string> removed_folders, new_folders;
  std::vector<Copy> copies;
  std::vector<Block> blocks;
  /// The digest of the digests of each slice of each new file.
  std::string content_digest;
};

[[nodiscard]] inline std::uint32_t check_of(std::uint64_t hash) { return static_cast<std::uint32_t>(hash); }
[[nodiscard]] std::size_t expanded_size_of(const std::vector<Range>& ranges);

/// Whether the path is in plain form, stays inside the folder, and is none of the updater's own.
[[nodiscard]] bool is_safe_path(std::string_view path);

[[nodiscard]] std::string write_index(const Index& index);
/// Throws Refused unless every path is safe, every range lies in its file, and every block keeps the limit.
[[nodiscard]] Index read_index(std::string_view bytes);

}  // namespace gameship::patch
