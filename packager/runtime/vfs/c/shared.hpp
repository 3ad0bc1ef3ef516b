// What the calls of <gameship/gameship.h> on a Vfs share.
#pragma once

#include <gameship/gameship.h>

#include <gameship/vfs.hpp>
#include <optional>
#include <string>
#include <vector>

#include "runtime/paths/c_errors.hpp"

/// Has one of the two streams.
struct gameship_file {  // NOLINT(readability-identifier-naming)
  std::string path;
  std::optional<gameship::Stream> in;
  std::optional<gameship::WriteStream> out;
};

namespace gameship::c {

[[nodiscard]] inline std::string_view text_of(const char* text) { return text != nullptr ? text : ""; }
/// Throws for NULL, which a failed gameship_start() leaves in a game that does not check.
[[nodiscard]] Vfs& vfs_of(gameship_vfs* vfs);
/// Of a list that is ended by NULL, or is NULL.
[[nodiscard]] std::vector<std::string> texts_of(const char* const* list);

/// For gameship_free().
[[nodiscard]] char* copy_of(std::string_view text);
[[nodiscard]] char** copy_of(const std::vector<std::string>& texts);

/// A relative path starts at the project's root. Any other stays as it is.
[[nodiscard]] std::string whole_path(const char* path);
/// What the Vfs's own calls take for any way to name a file.
Result<std::string> path_of(const Vfs& vfs, const char* name);

}  // namespace gameship::c
