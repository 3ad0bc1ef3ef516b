#pragma once

#include <memory>
#include <optional>
#include <string>

#include "tool/commands/planned_release.hpp"
#include "tool/plan/packages.hpp"

namespace gameship::tool {

/// The files of a release folder or an archive, by their paths in the release.
class ReleaseFiles {
 public:
  /// A tar archive is unpacked into a folder that `planned` keeps.
  ReleaseFiles(const fs::path& path, PlannedRelease& planned);

  [[nodiscard]] std::string shown(std::string_view path) const { return join_path(join_path(shown_, top_), path); }
  [[nodiscard]] std::optional<Source> find(std::string_view path);
  /// A folder may hold saves and logs of its own, but an archive has no reason to hold more than its manifest lists.
  void report_unlisted(const Plan& plan, Diagnostics& diagnostics) const;

 private:
  /// The release, and for a tar archive the folder that it was unpacked into.
  fs::path folder_, unpacked_;
  std::string shown_, top_, home_folder_;
  std::optional<PackageContent> zip_;
  std::shared_ptr<const SourceHome> home_;
};

/// A file that is not as the manifest lists it.
[[nodiscard]] Diagnostic changed_file(std::string shown, std::string path, std::string message);

}  // namespace gameship::tool
