// Assets by a text that stands for them. The checks ask it which asset a text names, and pruning which it might.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "tool/plan/plan.hpp"
#include "tool/readers/hash_index.hpp"

namespace gameship::tool {

/// A position in Plan::files.
using FileId = std::uint32_t;
inline constexpr FileId no_file = UINT32_MAX;

/// Files in the plan's order. One text may stand for thousands, and a view costs the same at any size.
using FileGroup = std::span<const FileId>;

[[nodiscard]] inline bool is_in_group(FileId file, FileGroup group) {
  return std::binary_search(group.begin(), group.end(), file);
}

/// Tells one view from another, so that a large group is gone through once.
[[nodiscard]] inline std::uint64_t key_of_group(FileGroup group) {
  return mix_hashes(reinterpret_cast<std::uintptr_t>(group.data()), group.size());
}

/// What a look-up found.
struct Match {
  FileId file = no_file;
  /// A second asset of the same root that answers too.
  FileId rival = no_file;
  /// When there is no `file`: one that differs only by letter case or Unicode form, and its right spelling.
  FileId alike = no_file;
  std::string_view spelling;
  /// NameTable::namesakes() of the text. Empty when it was looked up as a whole path.
  FileGroup namesakes;

  explicit operator bool() const { return file != no_file; }
};

/// Safe for several threads.
class NameTable {
 public:
  struct Entry {
    /// It must outlive the table.
    std::string_view name;
    FileId file = no_file;
  };

  /// `entries` are in the plan's order, and no file has one name twice.
  NameTable(const Plan& plan, const std::vector<Entry>& entries);

  /// All that have this name in any letter case or Unicode form, in any root.
  [[nodiscard]] FileGroup namesakes(std::string_view name) const;
  /// The first by ranks_before().
  [[nodiscard]] Match find(Root root, std::string_view name) const;

 private:
  /// One set of namesakes.
  struct Range {
    std::uint32_t start = 0, size = 0;
  };

  [[nodiscard]] Range range_of(std::string_view name) const;
  [[nodiscard]] std::pair<Root, std::string_view> key_of(const Entry& entry) const {
    return {plan_.files[entry.file].root, entry.name};
  }

  const Plan& plan_;
  HashIndex range_index_;
  std::vector<Range> ranges_;
  /// Within a range, in the plan's order.
  std::vector<FileId> files_;
  /// Within a range, by key_of() and then by rank.
  std::vector<Entry> ranked_;
  bool is_all_ascii_ = true;
};

}  // namespace gameship::tool
