#pragma once

#include <map>
#include <string>
#include <vector>

#include "tool/commands/planned_release.hpp"
#include "tool/platforms/platform.hpp"

namespace gameship::tool {

/// An archive that has passed `verify`.
struct Upload {
  fs::path archive;
  /// From before it was verified.
  os::Stamp stamp;
  PlannedRelease release;

  [[nodiscard]] const Manifest& manifest() const { return *release.manifest; }
  /// A browser plays it, and nobody installs it.
  [[nodiscard]] bool is_web() const { return platform_of(release.plan).runner() == Runner::browser; }
  /// "windows-x64", or "web".
  [[nodiscard]] std::string platform() const;
  [[nodiscard]] PlayerGuide guide() const { return platform_of(release.plan).player_guide(release.plan); }
  /// The entry for "windows-x64", or else for "windows". Null when there is neither.
  template <typename Value>
  [[nodiscard]] const Value* entry_in(const std::map<std::string, Value>& by_platform) const {
    for (const std::string& key : {platform(), manifest().os}) {
      if (const auto found = by_platform.find(key); found != by_platform.end()) return &found->second;
    }
    return nullptr;
  }

  /// Throws unless the archive is still the file that was verified.
  void require_unchanged() const;
  /// Copies the archive, and gives its SHA-256 in hex. The copy appears in one step.
  [[nodiscard]] std::string copy_to(const fs::path& file) const;
};

/// Verifies the archives, and that they are releases of one version of one game. A symbols archive is passed over.
[[nodiscard]] std::vector<Upload> verify_uploads(const std::vector<fs::path>& archives, Diagnostics& diagnostics);

}  // namespace gameship::tool
