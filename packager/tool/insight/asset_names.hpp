// Finds the assets that a piece of text could stand for, whatever its format. It errs towards finding too many.
// One text may stand for thousands, so what is found is a Group: a range that costs the same at any size.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "tool/checks/asset_index.hpp"

namespace gameship {

struct Group {
  std::uint32_t begin = 0, end = 0;

  static Group of(FileId file) { return {file, file + 1}; }
  [[nodiscard]] bool empty() const { return begin == end; }
  [[nodiscard]] std::uint64_t key() const { return mix_hashes(begin, end); }
};

/// Letter case and the kind of slash do not count. Safe for several threads.
class AssetNames {
 public:
  /// In `binary` content a name may touch any byte on either side.
  enum class Content { text, binary };
  /// Takes a group, and the part of the text that stands for it.
  using Visit = std::function<void(Group, std::string_view)>;

  explicit AssetNames(const AssetIndex& index);

  /// In the plan's order.
  [[nodiscard]] std::span<const FileId> members(Group group) const {
    return std::span(members_).subspan(group.begin, group.end - group.begin);
  }
  [[nodiscard]] bool holds(Group group, FileId file) const;

  /// Every file name in the content. Folders before a name narrow its group.
  void find_file_names(std::string_view content, Content kind, const Visit& visit) const;
  /// The assets with this name in their meta, or this file name or path without its extension.
  [[nodiscard]] Group find_stem(std::string_view stem) const;
  /// The files whose path in the release starts so, in exact spelling.
  [[nodiscard]] Group find_prefix(std::string_view prefix) const;

 private:
  enum class Key : std::uint8_t { tail, path, stem };

  [[nodiscard]] Group find(Key key, std::uint64_t hash) const;
  void find_names_ending_at(std::string_view content, std::size_t end, Content kind, const Visit& visit) const;

  const Plan& plan_;
  /// Every file in order, which makes a range of the plan a group too, and then the members of each key.
  std::vector<FileId> members_;
  std::vector<Group> groups_;
  HashIndex groups_by_key_, extensions_;
  std::array<bool, 256> starts_extension_{};
  std::size_t longest_name_ = 0, longest_extension_ = 0;
};

}  // namespace gameship
