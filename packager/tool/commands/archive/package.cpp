#include "tool/commands/archive/package.hpp"

#include "common/base/files.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/wording.hpp"
#include "tool/checks/findings.hpp"
#include "tool/commands/pack/file_sets.hpp"
#include "tool/commands/pack/outputs.hpp"
#include "tool/commands/subject.hpp"
#include "tool/plan/scan.hpp"

namespace gameship::tool {
namespace {

std::optional<Project> project_of_package(const PackageOptions& options, Diagnostics& diagnostics) {
  std::optional<Project> project = Project();
  if (!options.project_file.empty())
    project = Subject{.flags = {.project_file = options.project_file, .assets = options.folder}}.project(diagnostics);
  if (!project) return std::nullopt;
  project->roots = Roots::of_sources(options.folder);
  project->files.clear();
  project->packed_roots = true;
  return project;
}

}  // namespace

PackageResult write_package(const PackageOptions& options, Diagnostics& diagnostics) {
  const std::optional<Project> loaded = project_of_package(options, diagnostics);
  if (!loaded) return {};
  const Project& project = *loaded;
  const fs::path place = real_place(options.package.parent_path()) / options.package.filename();
  if (is_folder(place)) fail("'{}' is a folder; name the .gpak to write", shown_path(place));
  require_outside_roots(place, project);
  Plan plan;
  scan_roots(project, plan, diagnostics);
  require_no_source_at(place, plan);
  if (diagnostics.has_errors()) return {};

  ReleaseWriter writer(files_of_root(plan, Root::project, project),
                       {.archive = place,
                        .kind = ArchiveKind::package,
                        .options = {.format = ArchiveFormat::gpak, .level = options.level},
                        .progress = options.progress});
  check_contents(AssetIndex(plan, project.checks), diagnostics);
  if (diagnostics.has_errors()) return {};
  writer.commit();

  PackageResult result{.files = plan.files.size(), .package_size = writer.archive_size()};
  for (const PlanFile& file : plan.files) result.size += file.source.size();
  return result;
}

}  // namespace gameship::tool
