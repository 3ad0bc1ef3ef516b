#include "tool/commands/try.hpp"

#include "common/base/files.hpp"
#include "tool/commands/subject.hpp"

namespace gameship::tool {

void LaunchFlags::apply_to(LaunchSettings& settings) const {
  if (timeout) settings.timeout_seconds = *timeout;
  if (!arguments.empty()) settings.arguments = arguments;
  settings.hide.insert(settings.hide.end(), hide.begin(), hide.end());
  if (!system.empty()) settings.system = tidy_path(system);
  if (!screenshot.empty()) settings.screenshot = tidy_path(screenshot);
}

std::optional<Verdict> try_release(const fs::path& archive, const fs::path& project_file, const LaunchFlags& flags,
                                   Diagnostics& diagnostics) {
  LaunchSettings settings{.takes_severities_from_archive = true};
  if (!project_file.empty() || is_file("gameship.json")) {
    const Subject subject{.flags = {.project_file = project_file, .needs_roots = false}};
    const std::optional<Project> project = subject.project(diagnostics);
    if (!project) return std::nullopt;
    settings = launch_settings_of(*project);
  }
  flags.apply_to(settings);
  return launch_archive(archive, settings, diagnostics);
}

}  // namespace gameship::tool
