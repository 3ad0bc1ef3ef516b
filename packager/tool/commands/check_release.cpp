// `verify` of a finished release.
#include <mutex>
#include <set>

#include "common/formats/launcher_names.hpp"
#include "tool/archive/content.hpp"
#include "tool/base/interrupt.hpp"
#include "tool/base/parallel.hpp"
#include "tool/checks/checks.hpp"
#include "tool/commands/planned_release.hpp"
#include "tool/commands/release_files.hpp"
#include "tool/platforms/platform.hpp"

namespace gameship::tool {
namespace {

/// A release that was zipped again on Windows has lost its modes.
void check_right_to_run(const Plan& plan, Diagnostics& diagnostics) {
  const PlanFile* game = plan.executable();
  if (game == nullptr || !plan.target.rules.has_unix_programs) return;
  std::vector<const PlanFile*> programs = {game};
  if (game->path.ends_with(launched_suffix)) {
    const std::string launcher = game->path.substr(0, game->path.size() - launched_suffix.size());
    programs.insert(programs.end(), {plan.find(launcher), plan.find(launcher + std::string(loader_suffix))});
  }
  for (const PlanFile* file : programs) {
    if (file == nullptr || file->source.entry == nullptr || (file->source.entry->unix_mode & 0100) != 0) continue;
    diagnostics.add(changed_file(file->source.shown(), file->path,
                                 "the archive does not mark it as a program, so it will not start"));
    return;
  }
}

/// Reads every file once, for its hash and its facts. One that cannot be read leaves the plan.
void compare_with_manifest(PlannedRelease& planned, Diagnostics& diagnostics) {
  std::vector<PlanFile>& files = planned.plan.files;
  std::mutex mutex;
  std::set<std::string> unreadable;
  parallel_ranges(files.size(), 16, [&](std::size_t begin, std::size_t end) {
    FolderCache folders;
    for (; begin < end; ++begin) {
      PlanFile& file = files[begin];
      const ManifestFile* entry = planned.manifest->find(file.path);
      const auto report = [&](std::string message) {
        const std::lock_guard lock(mutex);
        diagnostics.add(changed_file(file.source.shown(), file.path, std::move(message)));
      };
      try {
        const Content content = read_content_and_facts(file, &planned.project.checks, &folders);
        if (file.in_package || file.in_part || (content.size == entry->size && content.hash == entry->hash)) continue;
        report("it differs from the file that the manifest lists");
      } catch (const Failure& failure) {
        if (is_interrupted() || file.source.is_on_disk()) throw;
        report(failure.what());
        const std::lock_guard lock(mutex);
        unreadable.insert(file.path);
      }
    }
  });
  std::erase_if(files, [&](const PlanFile& file) { return unreadable.contains(file.path); });
}

}  // namespace

std::optional<PlannedRelease> check_release(const fs::path& path, Diagnostics& diagnostics) {
  std::optional<PlannedRelease> planned = open_release(path, diagnostics);
  if (!planned) return std::nullopt;
  compare_with_manifest(*planned, diagnostics);
  check_right_to_run(planned->plan, diagnostics);
  platform_of(planned->plan).check_store_limits(planned->manifest->files, diagnostics);
  planned->binaries = check_released_binaries(planned->project, planned->plan, diagnostics);
  run_checks(planned->plan, planned->project.checks, diagnostics);
  return planned;
}

}  // namespace gameship::tool
