#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tool/archive/deflater.hpp"
#include "tool/commands/pack/outputs.hpp"
#include "tool/commands/planned_release.hpp"
#include "tool/output/release_folder.hpp"

namespace gameship::tool {

struct PackOptions {
  WantedOutputs outputs;
  bool is_dry_run = false;
  /// A folder of a web game for its author to play: of any build, with the ignored files, and unchecked.
  bool is_preview = false;
  /// Starts the game from the finished archive before anything is committed.
  bool tries = false;
  Level level = Level::standard;
  Progress progress;
};

struct PackResult {
  /// Set as soon as they are known, so also after a failure.
  Outputs outputs;
  KeptFiles kept;
  /// Set when one was written.
  fs::path symbols;
  PlannedRelease planned;
  bool is_committed = false, was_up_to_date = false;
  std::uint64_t files = 0, size = 0, archive_size = 0;
  /// Files whose compressed bytes were reused, and files that were written into the folder.
  std::uint64_t reused = 0, staged = 0;
  std::vector<std::string> launch_verdict;
};

/// Plans, checks, writes and commits a release. With an error in `diagnostics`, or a throw, the last one stays.
void pack(Project settings, const PackOptions& options, PackResult& result, Diagnostics& diagnostics);

}  // namespace gameship::tool
