// The folders of a project that look like roots, by their metas or their names.
#pragma once

#include <optional>
#include <vector>

#include "common/base/text.hpp"
#include "tool/commands/init/project_text.hpp"

namespace gameship::tool {

struct RootCandidate {
  fs::path path;
  bool is_engine = false;
  /// Its metas say so, and not just its path.
  bool has_engine_metas = false;
  /// It holds the script that starts the game, so all that the script opens lies in it.
  bool is_whole_game = false;
  std::size_t files = 0, metas = 0, sources = 0;
  /// Those of `files` that are build scripts, or code to compile in another language.
  std::size_t other_code = 0;
};

/// Nothing for a folder that is no root, such as a `resources` folder of C++ files. `top` is the project's folder.
[[nodiscard]] std::optional<RootCandidate> as_root(const fs::path& path, const fs::path& top);

/// The likeliest first. `text` is that of the game, which need not lie in `top`.
[[nodiscard]] std::vector<RootCandidate> find_root_candidates(const fs::path& top, const ProjectText& text);

}  // namespace gameship::tool
