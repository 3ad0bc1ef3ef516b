#include "tool/launch/launch.hpp"

#include "common/assets/asset_settings.hpp"
#include "common/base/files.hpp"
#include "tool/archive/unpack.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/host/host_os.hpp"
#include "tool/base/wording.hpp"
#include "tool/launch/program_launch.hpp"
#include "tool/launch/verdict.hpp"
#include "tool/launch/web/browser_launch.hpp"
#include "tool/platforms/platform.hpp"

namespace gameship::tool {
namespace {

#if defined(__aarch64__) || defined(_M_ARM64)
constexpr bool is_arm_host = true;
#else
constexpr bool is_arm_host = false;
#endif

/// Windows and macOS translate x64 code on Arm. Nothing translates the other way.
bool suits_this_processor(std::string_view architecture) {
  if (architecture == "arm64") return is_arm_host;
  return !is_arm_host || host_os() != HostOs::gnu_linux || (architecture != "x64" && architecture != "x86");
}

void check_usage(const LaunchSettings& settings) {
  if (!is_valid_timeout(settings.timeout_seconds)) fail("the timeout must be more than 0 seconds and at most 86400");
  if (host_os() != HostOs::gnu_linux && !settings.system.empty()) fail("--system works only on Linux");
  if (!settings.system.empty() && !(is_folder(settings.system / "usr") && is_folder(settings.system / "etc"))) {
    fail("'{}' is not the root folder of a Linux system, which holds 'usr' and 'etc'", shown_path(settings.system));
  }
  if (!settings.screenshot.empty() && ascii_lower(to_text(settings.screenshot.extension())) != ".png") {
    fail("a screenshot is a PNG, so '{}' must end in .png", shown_path(settings.screenshot));
  }
}

std::optional<Diagnostic> why_it_cannot_run(const Manifest& manifest, const fs::path& release,
                                            const LaunchSettings& settings) {
  const Platform* platform = find_platform(manifest.os);
  const bool is_page = platform != nullptr && platform->runner() == Runner::browser;
  if (const std::string start = is_page ? "index.html" : manifest.executable; !is_file(release / to_path(start))) {
    return Diagnostic{.message = fmt::format("the archive does not hold '{}'", start), .help = "pack it again"};
  }
  if (platform == nullptr || platform->runner() == Runner::none || !suits_this_processor(manifest.architecture)) {
    return Diagnostic{
        .message = fmt::format("it is for {} {}, which this machine cannot run", manifest.os, manifest.architecture),
        .help = "run 'gameship try' on a machine of that kind"};
  }
  if (!settings.system.empty() && platform->runner() != Runner::native) {
    return Diagnostic{.message = fmt::format("it is for {}, and --system is for Linux games", manifest.os)};
  }
  return std::nullopt;
}

/// The release's roots, with the sources of those that the project has in the same place.
Roots roots_with_sources(const Manifest& manifest, const Roots& of_project) {
  Roots roots;
  for (const RootFolder& root : roots_of_release(manifest.settings)) {
    const bool is_same = of_project.has(root.id) && of_project[root.id].to == root.to;
    roots.add(is_same ? of_project[root.id].from : fs::path(), root.to);
  }
  return roots;
}

}  // namespace

Verdict launch_archive(const fs::path& archive, const LaunchSettings& settings, Diagnostics& diagnostics) {
  check_usage(settings);
  LaunchFolder launch_folder;
  ProgramLaunch program(launch_folder, archive, settings);

  const fs::path release = unpack_release(archive, launch_folder.downloads());
  const Result<Manifest> read = read_manifest(map_file(release / to_path(manifest_name))->text());
  if (!read) fail("cannot use the manifest of '{}': {}", shown_path(archive), read.error().message);
  const Manifest& manifest = *read;
  Diagnostics unheard;
  const Project packed =
      project_from_shipped_settings(manifest.settings, shown_path(archive), unheard).value_or(Project());
  if (settings.takes_severities_from_archive) diagnostics.set_rules(packed.severity);
  if (auto why = why_it_cannot_run(manifest, release, settings)) {
    return judge_not_run(manifest, std::move(*why), diagnostics);
  }

  const Roots roots = roots_with_sources(manifest, settings.roots);
  if (find_platform(manifest.os)->runner() == Runner::browser) {
    return launch_in_browser(launch_folder, release, manifest, roots, settings, diagnostics);
  }
  return program.run(release, manifest, packed, roots, diagnostics);
}

LaunchSettings launch_settings_of(const Project& project) {
  LaunchSettings settings = project.launch;
  settings.roots = project.roots;
  for (const RootFolder& root : project.roots) settings.hide.push_back(root.from);
  settings.start_folders = {project.executable.parent_path()};
  for (const fs::path& file : project.project_files) settings.start_folders.push_back(file.parent_path());
  std::erase(settings.start_folders, fs::path());
  settings.hide.insert(settings.hide.end(), settings.start_folders.begin(), settings.start_folders.end());
  return settings;
}

}  // namespace gameship::tool
