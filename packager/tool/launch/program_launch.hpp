// The launch test of a game that is a program: one for this machine, or one for Windows under Wine.
#pragma once

#include <vector>

#include "tool/launch/display.hpp"
#include "tool/launch/launch.hpp"
#include "tool/launch/verdict.hpp"
#include "tool/launch/watch/strace.hpp"

namespace gameship::tool {

/// The launch folder and the settings must outlive it.
class ProgramLaunch {
 public:
  /// Make it before the archive is unpacked, so that the display starts meanwhile.
  ProgramLaunch(LaunchFolder& launch_folder, const fs::path& archive, const LaunchSettings& settings);

  /// Starts the game in the unpacked `release`, and judges it. `packed` has the settings of its manifest.
  [[nodiscard]] Verdict run(const fs::path& release, const Manifest& manifest, const Project& packed,
                            const Roots& roots, Diagnostics& diagnostics);

 private:
  void gather_file_use(StraceLogContext context, const fs::path& release, const Manifest& manifest,
                       LaunchEvidence& seen) const;

  LaunchFolder& launch_folder_;
  const LaunchSettings& settings_;
  std::vector<fs::path> hidden_;
  Bubblewrap bubblewrap_;
  Display display_;
  Strace strace_;
};

}  // namespace gameship::tool
