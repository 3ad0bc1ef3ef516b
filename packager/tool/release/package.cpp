#include "tool/release/package.hpp"

#include "common/files.hpp"
#include "tool/project/scan.hpp"
#include "tool/release/outputs.hpp"
#include "tool/release/shipment.hpp"
#include "tool/system/fail.hpp"
#include "tool/system/wording.hpp"

namespace gameship {

PackageResult write_package(const fs::path& folder, const fs::path& package, Level level, const Progress& progress,
                            Diagnostics& diagnostics) {
  const Project project{.assets = tidy_path(folder), .packed_roots = true};
  const fs::path place = real_place(tidy_path(package).parent_path()) / package.filename();
  if (is_folder(place)) fail("'{}' is a folder; name the .gpak to write", shown_path(place));
  require_outside_roots(place, project);
  Plan plan;
  scan_roots(project, plan, diagnostics);
  (void)require_sources_safe({}, place, plan, project);
  if (diagnostics.has_errors()) return {};

  PackageResult result{.files = plan.files.size()};
  std::vector<Parcel> parcels;
  for (PlanFile& file : plan.files) {
    parcels.push_back({.file = &file, .name = file.asset()});
    result.size += file.source.size();
  }
  const LockedFolder work(place.parent_path() / to_path(".gameship-" + to_text(place.filename()) + ".partial"),
                          LockedFolder::Life::temporary);
  Shipment shipment(std::move(parcels), plan.empty_folders(Root::project),
                    {.archive = place,
                     .partial = work.path() / "package",
                     .format = ArchiveFormat::gpak,
                     .level = level,
                     .progress = progress});
  shipment.ship();
  result.package_size = shipment.ship_late();
  shipment.publish();
  return result;
}

}  // namespace gameship
