// Reads each file once, and from that one read hashes it, inspects it, stages it and compresses it, on all cores.
// The archive gets the entries in the order given, and no byte of it depends on the threads.
#pragma once

#include <span>

#include "tool/archive/deflater.hpp"
#include "tool/output/output_file.hpp"
#include "tool/output/previous_archive.hpp"
#include "tool/settings/check_settings.hpp"

namespace gameship::tool {

struct Destinations {
  /// Where new copies for the release folder go. Empty when no folder is written.
  fs::path staging;
  /// Null when no archive is written.
  EntryWriter* archive = nullptr;
  const PreviousArchive* previous = nullptr;
  Level level = Level::standard;
  bool is_package = false;
  /// Null when no facts are wanted.
  const CheckSettings* checks = nullptr;
  Progress progress;

  [[nodiscard]] bool deflates() const { return archive != nullptr && archive->takes_deflated_entries(); }
};

/// Does only what each output still needs: one that is known, released and reusable is not opened.
void run_pipeline(std::span<OutputFile* const> outputs, const Destinations& to);

}  // namespace gameship::tool
