// From what was seen of a launch to diagnostics and a verdict.
#pragma once

#include <map>
#include <string>

#include "common/formats/manifest.hpp"
#include "tool/base/host/process.hpp"
#include "tool/launch/launch.hpp"
#include "tool/launch/message_box.hpp"
#include "tool/launch/watch/file_use.hpp"
#include "tool/platforms/platform.hpp"
#include "tool/readers/load_trace.hpp"

namespace gameship::tool {

/// An end that no exit status tells, such as an uncaught exception in a page.
struct PageFault {
  /// "aborted"
  std::string words;
  /// The error and its stack. Either of these may be empty.
  std::string detail, help;
};

struct LaunchEvidence {
  Finished finished;
  /// Those of the game's Platform.
  std::vector<Ending> endings;
  double seconds = 0;
  LoadTrace trace;
  /// What watching showed. Where nothing could be watched, it has only what the trace shows to be read outside.
  FileUse files;
  Roots roots;
  /// Libraries that a shipped file opened at run time from this machine, and that no player need have; and that file.
  std::map<std::string, std::string> borrowed_libraries;

  /// Why nothing was hidden or watched, and why there was no display. Empty when all was well.
  std::string hiding_obstacle, watching_obstacle, display_obstacle;
  /// It had no display and may need one, so how it ended says nothing about the game.
  bool missed_display = false;
  /// What it was waiting in at the time limit.
  std::optional<ShownBox> box;
  bool is_read_only = false, is_display_virtual = false, is_under_wine = false;
  /// The user's Wine prefix that ours was made from.
  fs::path wine_model;
  /// The root of the other system that it ran in, and what became of the screenshot. Either may be empty.
  fs::path system;
  std::string screenshot;

  /// For a browser game only: the browser's name and version, and what went wrong in it.
  std::string browser;
  std::optional<PageFault> fault;
  std::vector<Diagnostic> page_problems;

  [[nodiscard]] bool ran() const { return !fault && (finished.timed_out || finished.status == 0); }
};

[[nodiscard]] Verdict judge_launch(const Manifest& manifest, const LaunchEvidence& seen, Diagnostics& diagnostics);

/// A check that could not run has not passed, so this is an error.
[[nodiscard]] Verdict judge_not_run(const Manifest& manifest, Diagnostic why, Diagnostics& diagnostics);

}  // namespace gameship::tool
