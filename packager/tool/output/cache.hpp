// What one run remembers for the next. It only saves work: when it is absent, damaged or from another build of
// Gameship, the run gives the same result without it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tool/base/disk/file_clock.hpp"
#include "tool/diagnostics/diagnostics.hpp"
#include "tool/output/output_file.hpp"

namespace gameship::tool {

struct CachedFile {
  std::string_view name, facts;
  Content content;
  Packed packed;
  std::uint64_t source_key = 0, released_key = 0;
  bool ships = false;
};

struct CacheHead {
  /// Hashes of: the settings that facts depend on; all that the archive's bytes depend on; all that the checks read.
  std::uint64_t facts_key = 0, output_key = 0, checks_key = 0;
  /// The archive that `packed` refers to: its stamp's key, and its comment. Empty when no zip was written.
  std::uint64_t archive_key = 0;
  std::string archive_comment;
  /// The release folder that `released_key` refers to, or empty.
  std::string release_folder;
  std::vector<std::string> empty_folders;
  /// As the checks gave them, before severities are applied.
  std::vector<Diagnostic> diagnostics;
};

struct Cache {
  CacheHead head;
  /// Sorted by name. The texts lie in `bytes`.
  std::vector<CachedFile> files;
  Bytes bytes;

  /// Empty when the file is unusable.
  [[nodiscard]] static Cache load(const fs::path& path);
};

/// The outputs must be sorted by name. `before` precedes the scan, and `after` follows the commit.
void save_cache(const fs::path& path, const CacheHead& head, std::span<const OutputFile> outputs,
                const FileClock& before, const FileClock& after);

}  // namespace gameship::tool
