// One set of files going into one archive, one release folder or both, with the cache that makes the next time quick.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tool/archive/own_archive.hpp"
#include "tool/output/cache.hpp"
#include "tool/output/cache_folder.hpp"
#include "tool/output/pipeline.hpp"
#include "tool/output/release_folder.hpp"

namespace gameship::tool {

/// A file that is made from the facts or hashes of the others, and so comes after them.
struct LateFile {
  std::string name;
  /// Gets the whole set, sorted. Every file has its content by then, but for this late one and those after it.
  std::function<std::string(std::span<const OutputFile> files, const std::vector<std::string>& empty_folders)> make;
};

struct FileSet {
  /// Each needs only its file and name.
  std::vector<OutputFile> files;
  std::vector<std::string> empty_folders;
  std::vector<LateFile> late_files;
  /// Null when no facts are wanted. `settings` is all that they depend on.
  const CheckSettings* checks = nullptr;
  std::string settings;
  /// Whatever else the late files depend on.
  std::string identity;
};

struct WriteTo {
  /// Null when no folder is written.
  ReleaseFolder* folder = nullptr;
  /// Empty when no archive is written.
  fs::path archive;
  ArchiveKind kind = ArchiveKind::release;
  ArchiveOptions options;
  /// An older zip to take compressed bytes from when there is none at `archive`.
  fs::path older_archive;
  /// Null when nothing is to be remembered. `cache_file` lies in it.
  const CacheFolder* cache = nullptr;
  fs::path cache_file;
  Progress progress;
  /// Takes a zip at `archive` that somebody has edited. When null, such a zip is refused.
  KeptFiles* kept = nullptr;
};

class ReleaseWriter {
 public:
  /// Writes what has changed, out of sight, and leaves every planned file with its facts.
  /// Throws when the archive would replace a file that is not ours.
  ReleaseWriter(FileSet set, WriteTo to);

  /// Whether folder and archive were already what this run would make.
  [[nodiscard]] bool is_up_to_date() const { return is_up_to_date_; }
  /// Sorted by name, with the late ones.
  [[nodiscard]] const std::vector<OutputFile>& files() const { return set_.files; }
  /// What the last run stored. What is set here is stored for the next.
  [[nodiscard]] CacheHead& cached() { return head_; }
  /// Where the whole archive can be read until commit(), and its size.
  [[nodiscard]] fs::path finished_archive() const;
  [[nodiscard]] std::uint64_t archive_size() const { return archive_size_; }

  /// Moves the new files and the archive into their places, and saves the cache.
  void commit();

 private:
  void complete_set();
  void compare_with_last_run();
  void recall(const Cache& cache);
  void write();
  void make_late_files();
  void remember();
  [[nodiscard]] std::uint64_t output_key() const;
  [[nodiscard]] OutputFile& file_named(std::string_view name);

  FileSet set_;
  WriteTo to_;
  std::deque<PlanFile> late_files_;
  /// Where the archive is made, on the volume of its place.
  std::optional<LockedFolder> partial_folder_;
  CacheHead head_;
  PreviousArchive previous_;
  std::uint64_t archive_size_ = 0;
  bool writes_archive_ = false, is_archive_edited_ = false, is_up_to_date_ = false, is_cache_current_ = false;
};

}  // namespace gameship::tool
