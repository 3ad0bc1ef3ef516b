#include "tool/commands/planned_release.hpp"

#include "common/formats/guid_database.hpp"
#include "tool/checks/checks.hpp"
#include "tool/checks/usage/prune.hpp"
#include "tool/plan/editor_sources.hpp"
#include "tool/plan/scan.hpp"
#include "tool/platforms/platform.hpp"

namespace gameship::tool {

PlannedRelease plan_project(Project project, const PackOutput& output, Diagnostics& diagnostics,
                            const SearchedFiles* searched) {
  PlannedRelease planned{.project = std::move(project)};
  Plan& plan = planned.plan;
  plan.name = planned.project.name;
  plan.version = planned.project.version;
  planned.binaries = add_binaries(planned.project, output, plan, diagnostics);
  platform_of(plan).adapt(planned.project);
  scan_roots(planned.project, plan, diagnostics);
  scan_listed_files(planned.project, plan, diagnostics);
  if (planned.project.prune.enabled) {
    inspect_all(plan, planned.project.checks);
    prune(planned.project, plan, diagnostics);
  }
  add_libraries(planned.project, planned.binaries, plan, diagnostics);
  leave_out_editor_sources(plan, planned.project.checks.meta, searched);
  return planned;
}

void check_plan(PlannedRelease& planned, Diagnostics& diagnostics) {
  if (!planned.project.prune.enabled) inspect_all(planned.plan, planned.project.checks);
  run_checks(planned.plan, planned.project.checks, diagnostics);
}

PlannedRelease check_project(Project project, Diagnostics& diagnostics) {
  PlannedRelease planned = plan_project(std::move(project), {}, diagnostics);
  check_plan(planned, diagnostics);
  return planned;
}

Manifest manifest_head(const PlannedRelease& planned) {
  const Plan& plan = planned.plan;
  const PlanFile* executable = plan.executable();
  Manifest manifest{.name = plan.name,
                    .version = plan.version,
                    .os = plan.target.os,
                    .architecture = plan.target.architecture,
                    .executable = executable != nullptr ? executable->path : "",
                    .roots = plan.roots_folder,
                    .settings = planned.project.shipped_settings};
  for (const PlanFile& file : plan.files) {
    if (file.root == Root::none && plan.holder_of(file.path).first != Root::none)
      manifest.not_assets.push_back(file.path);
  }
  return manifest;
}

PlanFile guid_database_file(const Plan& plan, Root root, const CheckSettings& checks) {
  Source source = Source::in_memory(make_guid_database(plan, root, checks), std::string(guid_database_name));
  PlanFile file = plan.asset_file(root, guid_database_name, std::move(source));
  file.reason = Reason::generated;
  return file;
}

}  // namespace gameship::tool
