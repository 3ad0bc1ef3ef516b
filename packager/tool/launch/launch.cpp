#include "tool/launch/launch.hpp"

#include <algorithm>
#include <array>

#include "common/assets/asset_settings.hpp"
#include "common/base/files.hpp"
#include "tool/archive/unpack.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/host/host_os.hpp"
#include "tool/base/stopwatch.hpp"
#include "tool/base/wording.hpp"
#include "tool/launch/display.hpp"
#include "tool/launch/evidence.hpp"
#include "tool/launch/screenshot.hpp"
#include "tool/launch/verdict.hpp"
#include "tool/launch/watch/strace.hpp"
#include "tool/launch/web/browser_launch.hpp"
#include "tool/launch/wine.hpp"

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
                                            const LaunchSettings& settings, const Bubblewrap& bubblewrap) {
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
  if (!settings.system.empty() && !bubblewrap.works()) {
    return Diagnostic{.message = "it cannot be put into another system: " + bubblewrap.obstacle(),
                      .help = "install bubblewrap; in a container, allow user namespaces"};
  }
  if (platform->runner() == Runner::wine && !Wine::find()) {
    return Diagnostic{.message = "it is for Windows, and Wine is not installed",
                      .help = "install wine, or run 'gameship try' on Windows"};
  }
  return std::nullopt;
}

/// Adds the places where a game is likely to have been made, since an archive does not tell.
std::vector<fs::path> folders_to_hide(std::vector<fs::path> folders, const fs::path& archive) {
  std::error_code ignored;
  folders.insert(folders.end(), {fs::current_path(ignored), tidy_path(archive).parent_path()});
  for (std::size_t index = 0, count = folders.size(); index < count; ++index) {
    for (fs::path above = folders[index]; above.has_relative_path(); above = above.parent_path()) {
      const auto holds = [&](const char* name) {
        return os::status(above / name).value_or({}).kind != os::Kind::missing;
      };
      if (std::ranges::any_of(std::array{".git", ".hg", ".svn", "gameship.json", "CMakeCache.txt"}, holds)) {
        folders.push_back(above);
      }
    }
  }
  std::erase_if(folders, [](const fs::path& folder) { return !folder.has_relative_path(); });
  return folders;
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

/// Gives the seconds until the game ended, or the time limit.
double await_game(Process& game, double limit, std::optional<Screenshot>& screenshot) {
  constexpr double seconds_between_pictures = 0.2;
  const Stopwatch stopwatch;
  while (stopwatch.seconds() < limit) {
    const double left = limit - stopwatch.seconds();
    const std::chrono::duration<double> pause(screenshot ? std::min(left, seconds_between_pictures) : left);
    if (game.wait(std::chrono::ceil<std::chrono::milliseconds>(pause))) break;
    if (screenshot) screenshot->take();
  }
  return std::min(stopwatch.seconds(), limit);
}

}  // namespace

Verdict launch_archive(const fs::path& archive, const LaunchSettings& settings, Diagnostics& diagnostics) {
  check_usage(settings);
  const std::vector<fs::path> hidden = folders_to_hide(settings.hide, archive);
  // Each of these outlives the processes that use it.
  LaunchFolder launch_folder;
  Bubblewrap bubblewrap(launch_folder, hidden, settings.system);
  Display display(launch_folder, bubblewrap,
                  settings.screenshot.empty() ? Display::Need::any : Display::Need::readable);
  const Strace strace(launch_folder, bubblewrap, settings);
  std::optional<Wine> wine;

  const fs::path release = unpack_release(archive, launch_folder.downloads());
  const Result<Manifest> read = read_manifest(map_file(release / to_path(manifest_name))->text());
  if (!read) fail("cannot use the manifest of '{}': {}", shown_path(archive), read.error().message);
  const Manifest& manifest = *read;
  Diagnostics unheard;
  const Project packed =
      project_from_shipped_settings(manifest.settings, shown_path(archive), unheard).value_or(Project{});
  if (settings.takes_severities_from_archive) diagnostics.set_rules(packed.severity);
  if (auto why = why_it_cannot_run(manifest, release, settings, bubblewrap)) {
    return judge_not_run(manifest, std::move(*why), diagnostics);
  }

  const Platform& platform = *find_platform(manifest.os);
  const Roots roots = roots_with_sources(manifest, settings.roots);
  if (platform.runner() == Runner::browser) {
    return launch_in_browser(launch_folder, release, manifest, roots, settings, diagnostics);
  }
  if (host_os() != HostOs::gnu_linux && !settings.screenshot.empty()) {
    fail("--screenshot works only on Linux, and for a browser game");
  }
  Command command = launch_folder.command();
  command.words = settings.arguments;
  const fs::path program = platform.file_to_start(release / to_path(manifest.executable));
  command.words.insert(command.words.begin(), to_text(program));
  // Explorer and the stores do this for a Windows game. Elsewhere its launcher must.
  if (packed.working_folder && !platform.file_rules().has_unix_programs) command.working_folder = program.parent_path();
  if (platform.runner() == Runner::wine) {
    wine.emplace(*Wine::find(), launch_folder).adapt(command, bubblewrap);
  } else {
    ask_for_loader_log(launch_folder, command);
  }
  LaunchEvidence seen{.endings = platform.endings(),
                      .roots = roots,
                      .hiding_obstacle = bubblewrap.obstacle(),
                      .watching_obstacle = strace.obstacle(),
                      .is_read_only = bubblewrap.works() || launch_folder.protect_downloads(),
                      .is_under_wine = wine.has_value(),
                      .wine_model = wine ? wine->model() : fs::path(),
                      .system = settings.system};
  display.attach(command);
  std::optional<Screenshot> screenshot;
  if (!settings.screenshot.empty()) {
    if (!display.is_virtual()) {
      return judge_not_run(manifest,
                           {.message = "a screenshot takes Xvfb, which is not installed or did not start",
                            .help = "install Xvfb (xvfb)"},
                           diagnostics);
    }
    screenshot.emplace(display.screen_file());
  }
  bubblewrap.isolate(command);
  strace.watch(command);

  Result<Process> game = Process::start(command);
  if (!game) return judge_not_run(manifest, {.message = game.error().message}, diagnostics);
  if (std::optional<std::string> log = wine ? wine->await_boot(*game) : std::nullopt) {
    return judge_not_run(manifest, {.message = "Wine did not start", .note = std::move(*log)}, diagnostics);
  }
  seen.seconds = await_game(*game, settings.timeout_seconds, screenshot);
  const std::optional<ShownBox> box = box_on_screen(release);
  seen.finished = game->finish();
  if (seen.finished.timed_out) seen.box = wine ? Wine::box_in(seen.finished.errors) : box;
  // Bubblewrap gives the same status for a program that it cannot start as a game may for a fault.
  if (bubblewrap.works() && seen.finished.status == 1 && seen.finished.errors.starts_with("bwrap: execvp ")) {
    return judge_not_run(
        manifest,
        {.message = fmt::format("{} cannot start '{}'", settings.system.empty() ? "this machine" : "that system",
                                manifest.executable),
         .note = seen.finished.errors.substr(0, seen.finished.errors.find('\n')),
         .help = "it lacks the game's loader, as for a 32-bit game, or TMPDIR is mounted noexec"},
        diagnostics);
  }

  display.notice_refusal(seen.finished.errors);
  seen.display_obstacle = display.obstacle();
  seen.is_display_virtual = display.is_virtual();
  seen.missed_display = !seen.display_obstacle.empty() && may_need_display(launch_folder);
  if (screenshot) seen.screenshot = screenshot->save(settings.screenshot);

  // A launcher keeps the release's folder open as descriptor 9, for a game that was built to look there.
  StraceLogContext context{.first_folder = to_text(command.working_folder),
                           .first_path = to_text(wine ? wine->booted_file() : program),
                           .links = {{"/proc/self/fd/9", to_text(release)}}};
  if (wine) context.links.emplace(to_text(wine->root_link()), "");
  const PathUses uses = strace.path_uses(context);
  if (uses.empty() && seen.watching_obstacle.empty()) seen.watching_obstacle = "strace recorded nothing";
  const LaunchPlaces places{.own = to_text(launch_folder.path()),
                            .release = to_text(release),
                            .working_folder = to_text(launch_folder.working_folder()),
                            .home = to_text(launch_folder.home()),
                            .source_trees = visible_source_trees(hidden, seen),
                            .roots = seen.roots,
                            .start_folders = settings.start_folders,
                            .system = settings.system.empty() ? "/" : settings.system,
                            .ignores_case = platform.file_rules().ignores_case};
  seen.files = classify_file_use(uses, manifest, places);
  gather_loads(launch_folder, places.source_trees, seen);
  gather_borrowed_libraries(launch_folder, release, manifest, packed.binaries, seen);
  return judge_launch(manifest, seen, diagnostics);
}

std::vector<std::string> try_archive(const fs::path& archive, const LaunchSettings& settings,
                                     Diagnostics& diagnostics) {
  return launch_archive(archive, settings, diagnostics).lines;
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
