// The settings of one game, from its project file and the command line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/assets/asset_settings.hpp"
#include "common/base/text.hpp"
#include "tool/diagnostics/diagnostics.hpp"
#include "tool/settings/binary_settings.hpp"
#include "tool/settings/check_settings.hpp"
#include "tool/settings/identity_settings.hpp"
#include "tool/settings/launch_settings.hpp"
#include "tool/settings/prune_settings.hpp"
#include "tool/settings/publish_settings.hpp"

namespace gameship::tool {

/// A file, or a folder with all in it, that ships outside the roots.
struct ListedFile {
  fs::path from;
  /// Its path in the release. A folder with "" gives its content to the release's own folder.
  std::string to;
  /// It is of a web release's page.
  bool is_served = false;
};

/// Every path is absolute, or empty when it is not set.
struct Project {
  std::string name, version;
  fs::path executable;
  Roots roots;
  /// The folder in which the game starts, from that of the roots. Without one, it starts wherever the player is.
  std::optional<std::string> working_folder;
  std::string target_os;
  std::vector<ListedFile> files;
  ShippingSettings shipping;
  /// Each root ships as one .gpak.
  bool packed_roots = false;
  /// Patterns for what a .gpak holds uncompressed, beside music and video.
  std::vector<std::string> stored;
  /// The most bytes that the archive may have, or 0.
  std::uint64_t size_budget = 0;
  std::vector<SeverityRule> severity;

  BinarySettings binaries;
  CheckSettings checks;
  LaunchSettings launch;
  PruneSettings prune;
  IdentitySettings identity;
  PublishSettings publish;

  /// The project files that were read, the extended one first.
  std::vector<fs::path> project_files;
  /// What the manifest keeps so that the checks can run again on the release: a JSON array, with no path on disk.
  std::string shipped_settings = "[]";
};

/// What the command line says of the project. It wins over the project file.
struct ProjectFlags {
  fs::path project_file, executable, assets, engine_assets, icon;
  /// Each is DIR or DIR=TO. They take the place of the file's `roots`.
  std::vector<std::string> roots;
  std::string name, version, target_os, working_folder;
  bool no_carry = false;
  /// The names that `target_os` may have.
  std::vector<std::string_view> known_targets;
  /// False for a command that works on archives, and reads no asset.
  bool needs_roots = true;
};

/// Nothing when a project file has mistakes, which are then in `diagnostics`. Sets the severities of `diagnostics`.
[[nodiscard]] std::optional<Project> load_project(const ProjectFlags& flags, Diagnostics& diagnostics);

/// The project as far as a manifest's settings tell it. Its roots have no sources. `shown_file` names the manifest.
[[nodiscard]] std::optional<Project> project_from_shipped_settings(const std::string& settings,
                                                                   const std::string& shown_file,
                                                                   Diagnostics& diagnostics);

}  // namespace gameship::tool
