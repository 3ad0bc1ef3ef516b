// Outside JSON, a game's own loader opens a path, and may start it at places that the resolver does not know.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tool/checks/names/resolution.hpp"

namespace gameship::tool {

/// The paths in a root that a text in the file `from` may stand for:
/// - itself, from a root or from the file;
/// - what follows a root's name, as in "res://a.png" or "../Game/Content/a.png";
/// - with a slash in front, from each folder above the file, since any of them may be the game's own root.
[[nodiscard]] std::vector<std::string> paths_meant(const AssetIndex& index, FileId from, std::string_view text);

/// The first of those that is a file, if one is.
[[nodiscard]] Match find_path_meant(const AssetIndex& index, FileId from, std::string_view text);

/// Safe for several threads.
class ShippedFolders {
 public:
  enum class Content : std::uint8_t { absent, nothing, folders, files };

  explicit ShippedFolders(const AssetIndex& index) : index_(index) {}

  /// What lies in the folders whose paths end so. A script's loader may put a folder of its own in front.
  [[nodiscard]] Content ending_in(std::string_view folder) const;
  /// The same for the folder of any of paths_meant(). `absent` for a bare name.
  [[nodiscard]] Content around(FileId from, std::string_view text) const;

 private:
  const AssetIndex& index_;
  mutable MadeOnce<std::map<std::string_view, Content>> by_end_;
};

}  // namespace gameship::tool
