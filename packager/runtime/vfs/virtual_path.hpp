// The rules of virtual paths. A plain one is "/" or "/a/b".
#pragma once

#include <gameship/result.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/assets/letters.hpp"
#include "common/assets/walk/walker.hpp"

namespace gameship::vfs {

using gameship::case_folded;
using gameship::path_below;

/// Refuses a relative path, and one that climbs above "/".
Result<std::string> plain_virtual_path(std::string_view path);

/// Whether a relative path is its own plain form, and holds no NUL. It may say no to one that is.
[[nodiscard]] bool is_plain_already(std::string_view path);

/// Why some OS could not store a file under this relative path, or empty.
[[nodiscard]] std::string why_not_portable(std::string_view path);

struct Unmodified {
  std::string path;
  /// Of two files that answer for one path, the greater rank wins.
  std::string rank;
};

/// The path that a file answers for, or nothing when it carries none of the modifiers.
[[nodiscard]] std::optional<Unmodified> without_modifiers(std::string_view path,
                                                          const std::vector<std::string>& modifiers);

[[nodiscard]] Error vfs_error(std::errc code, std::string message);

}  // namespace gameship::vfs
