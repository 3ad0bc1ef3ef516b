// Reads each file once, and from that one read hashes it, inspects it, stages it and compresses it, on all cores.
// The archive gets the entries in the order given, and no byte of it depends on the threads.
#pragma once

#include <span>

#include "tool/checks/settings.hpp"
#include "tool/release/deflater.hpp"
#include "tool/release/parcel.hpp"
#include "tool/release/previous_archive.hpp"

namespace gameship {

struct Destinations {
  /// Where new copies for the release folder go. Empty when no folder is written.
  fs::path staging;
  /// Null when no zip is written.
  ZipWriter* zip = nullptr;
  const PreviousArchive* previous = nullptr;
  Level level = Level::standard;
  /// Null when no facts are wanted.
  const CheckSettings* checks = nullptr;
  Progress progress;
};

/// Does only what each parcel still needs: one that is known, released and reusable is not opened.
void run_pipeline(std::span<Parcel* const> parcels, const Destinations& to);

}  // namespace gameship
