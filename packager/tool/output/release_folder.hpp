// The release folder. New copies gather in a hidden folder inside it, and move into place only at commit().
// No link in it is ever followed, no source is removed, and content that Gameship did not write is never lost.
#pragma once

#include <set>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "tool/base/disk/locked_folder.hpp"
#include "tool/output/cache.hpp"
#include "tool/output/output_file.hpp"
#include "tool/output/written_files.hpp"

namespace gameship::tool {

/// The foreign and edited files that stood in a release's way, and were moved out of its folder.
struct KeptFiles {
  /// A new one beside the release folder: "Release-kept/1". Empty when nothing was kept.
  fs::path folder;
  /// Their paths there, which are those that they had in the release.
  std::vector<std::string> names;

  /// Moves the file at `place` there, or copies it from another volume. The first call makes `folder`, named after
  /// `output`.
  void keep(const fs::path& place, const std::string& name, const fs::path& output);
};

/// The same number for a file under each of its names, and through links.
[[nodiscard]] std::uint64_t identity_of(const os::Stamp& stamp);

class ReleaseFolder {
 public:
  /// `path` must be a real path. `sources` has the identity_of() every source. Waits for any other run that is writing
  /// there. `kept` is filled in as files are moved, so it is right after a failure too.
  ReleaseFolder(fs::path path, std::vector<std::uint64_t> sources, KeptFiles& kept);

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] fs::path staging() const { return work_.path() / "new"; }

  /// Notes in each output what the folder holds in its place, and finds what no longer ships.
  /// The outputs must be sorted by name.
  void examine(std::span<OutputFile> outputs, const Cache& cache);
  /// Whether examine() found nothing to change.
  [[nodiscard]] bool is_current(std::span<const OutputFile> outputs,
                                const std::vector<std::string>& empty_folders) const;

  void commit(std::span<OutputFile> outputs, const std::vector<std::string>& empty_folders);

 private:
  using Names = std::set<std::string, std::less<>>;
  /// A file that ships now, and what an earlier run wrote under its name.
  using Pair = std::pair<OutputFile*, const WrittenFile*>;

  void examine_copies(std::span<const Pair> pairs, const WrittenFiles& written) const;
  void examine_leftovers(std::span<const WrittenFile* const> files, const WrittenFiles& written);
  void find_files_in_the_way(const std::string& name, os::Kind staged);
  [[nodiscard]] bool holds_only_leftovers(const std::string& folder) const;
  void write_in_place_list() const;
  void remove_leftovers(const std::vector<std::string>& empty_folders) const;
  void move_in(const std::string& folder, Names& moved_files) const;

  fs::path path_;
  LockedFolder work_;
  std::vector<std::uint64_t> sources_;
  KeptFiles& kept_;
  Names leftovers_, in_place_, to_keep_;
  /// The stamps of the files that may go, as they hold what we wrote. Not names, as the volume may ignore case.
  std::unordered_set<std::uint64_t> own_copies_;
  bool has_new_in_place_ = false;
  std::vector<std::string> earlier_empty_folders_;
};

}  // namespace gameship::tool
