// Where an existing project keeps its roots, and the other files that its game needs.
#pragma once

#include <string>
#include <vector>

#include "common/assets/roots.hpp"
#include "tool/commands/init/project_text.hpp"

namespace gameship::tool {

struct Layout {
  /// The likeliest first, then the engine's. Empty when none was found.
  std::vector<RootFolder> roots;
  /// The game is one for Gameship's paths, so its first two roots have their default places.
  bool has_default_places = false;
  /// The project's folder is a root, so a release cannot be written into it.
  bool is_own_root = false;
  /// Where a game that has its own paths starts.
  std::string working_folder = ".";
  /// Folders that look like roots, but that nothing ties to the game.
  std::vector<fs::path> other_roots;
  /// A root was taken for no other reason than that the code names it.
  bool has_named_root = false;
  /// The files beside the roots that its code or its install rules name, and the folder where they ship.
  std::vector<fs::path> files;
  std::string files_place;
  std::vector<fs::path> licences;
  /// The Visual Studio macro that names the project's folder, or "" when there is no solution or project in it.
  std::string visual_studio_folder;
};

/// Looks in `folder`, and for an engine beside it. Build trees, releases and others' libraries are passed over.
[[nodiscard]] Layout find_layout(const fs::path& folder, const ProjectText& text);

}  // namespace gameship::tool
