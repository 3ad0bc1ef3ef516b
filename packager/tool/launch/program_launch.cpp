#include "tool/launch/program_launch.hpp"

#include <algorithm>
#include <array>

#include "common/base/files.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/host/host_os.hpp"
#include "tool/base/stopwatch.hpp"
#include "tool/launch/evidence.hpp"
#include "tool/launch/screenshot.hpp"
#include "tool/launch/wine.hpp"
#include "tool/platforms/platform.hpp"

namespace gameship::tool {
namespace {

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

ProgramLaunch::ProgramLaunch(LaunchFolder& launch_folder, const fs::path& archive, const LaunchSettings& settings)
    : launch_folder_(launch_folder),
      settings_(settings),
      hidden_(folders_to_hide(settings.hide, archive)),
      bubblewrap_(launch_folder, hidden_, settings.system),
      display_(launch_folder, bubblewrap_, settings.screenshot.empty() ? Display::Need::any : Display::Need::readable),
      strace_(launch_folder, bubblewrap_, settings) {}

Verdict ProgramLaunch::run(const fs::path& release, const Manifest& manifest, const Project& packed, const Roots& roots,
                           Diagnostics& diagnostics) {
  const Platform& platform = *find_platform(manifest.os);
  if (!settings_.system.empty() && !bubblewrap_.works()) {
    return judge_not_run(manifest,
                         {.message = "it cannot be put into another system: " + bubblewrap_.obstacle(),
                          .help = "install bubblewrap; in a container, allow user namespaces"},
                         diagnostics);
  }
  if (platform.runner() == Runner::wine && !Wine::find()) {
    return judge_not_run(manifest,
                         {.message = "it is for Windows, and Wine is not installed",
                          .help = "install wine, or run 'gameship try' on Windows"},
                         diagnostics);
  }
  if (host_os() != HostOs::gnu_linux && !settings_.screenshot.empty()) {
    fail("--screenshot works only on Linux, and for a browser game");
  }

  // It outlives the game's process.
  std::optional<Wine> wine;
  Command command = launch_folder_.command();
  command.words = settings_.arguments;
  const fs::path program = platform.file_to_start(release / to_path(manifest.executable));
  command.words.insert(command.words.begin(), to_text(program));
  // Explorer and the stores do this for a Windows game. Elsewhere its launcher must.
  if (packed.working_folder && !platform.file_rules().has_unix_programs) command.working_folder = program.parent_path();
  if (platform.runner() == Runner::wine) {
    wine.emplace(*Wine::find(), launch_folder_).adapt(command, bubblewrap_);
  } else {
    ask_for_loader_log(launch_folder_, command);
  }
  LaunchEvidence seen{.endings = platform.endings(),
                      .roots = roots,
                      .hiding_obstacle = bubblewrap_.obstacle(),
                      .watching_obstacle = strace_.obstacle(),
                      .is_read_only = bubblewrap_.works() || launch_folder_.protect_downloads(),
                      .is_under_wine = wine.has_value(),
                      .wine_model = wine ? wine->model() : fs::path(),
                      .system = settings_.system};
  display_.attach(command);
  std::optional<Screenshot> screenshot;
  if (!settings_.screenshot.empty()) {
    if (!display_.is_virtual()) {
      return judge_not_run(manifest,
                           {.message = "a screenshot takes Xvfb, which is not installed or did not start",
                            .help = "install Xvfb (xvfb)"},
                           diagnostics);
    }
    screenshot.emplace(display_.screen_file());
  }
  bubblewrap_.isolate(command);
  strace_.watch(command);

  Result<Process> game = Process::start(command);
  if (!game) return judge_not_run(manifest, {.message = game.error().message}, diagnostics);
  if (std::optional<std::string> log = wine ? wine->await_boot(*game) : std::nullopt) {
    return judge_not_run(manifest, {.message = "Wine did not start", .note = std::move(*log)}, diagnostics);
  }
  seen.seconds = await_game(*game, settings_.timeout_seconds, screenshot);
  const std::optional<ShownBox> box = box_on_screen(release);
  seen.finished = game->finish();
  if (seen.finished.timed_out) seen.box = wine ? Wine::box_in(seen.finished.errors) : box;
  // Bubblewrap gives the same status for a program that it cannot start as a game may for a fault.
  if (bubblewrap_.works() && seen.finished.status == 1 && seen.finished.errors.starts_with("bwrap: execvp ")) {
    return judge_not_run(
        manifest,
        {.message = fmt::format("{} cannot start '{}'", settings_.system.empty() ? "this machine" : "that system",
                                manifest.executable),
         .note = seen.finished.errors.substr(0, seen.finished.errors.find('\n')),
         .help = "it lacks the game's loader, as for a 32-bit game, or TMPDIR is mounted noexec"},
        diagnostics);
  }

  display_.notice_refusal(seen.finished.errors);
  seen.display_obstacle = display_.obstacle();
  seen.is_display_virtual = display_.is_virtual();
  seen.missed_display = !seen.display_obstacle.empty() && may_need_display(launch_folder_);
  if (screenshot) seen.screenshot = screenshot->save(settings_.screenshot);

  StraceLogContext context{.first_folder = to_text(command.working_folder),
                           .first_path = to_text(wine ? wine->booted_file() : program)};
  if (wine) context.links.emplace(to_text(wine->root_link()), "");
  gather_file_use(std::move(context), release, manifest, seen);
  gather_borrowed_libraries(launch_folder_, release, manifest, packed.binaries, seen);
  return judge_launch(manifest, seen, diagnostics);
}

void ProgramLaunch::gather_file_use(StraceLogContext context, const fs::path& release, const Manifest& manifest,
                                    LaunchEvidence& seen) const {
  const Platform& platform = *find_platform(manifest.os);
  if (const std::string_view path = platform.fixed_release_path(); !path.empty())
    context.links.emplace(path, to_text(release));
  const PathUses uses = strace_.path_uses(context);
  if (uses.empty() && seen.watching_obstacle.empty()) seen.watching_obstacle = "strace recorded nothing";
  const LaunchPlaces places{.own = to_text(launch_folder_.path()),
                            .release = to_text(release),
                            .working_folder = to_text(launch_folder_.working_folder()),
                            .home = to_text(launch_folder_.home()),
                            .source_trees = visible_source_trees(hidden_, seen),
                            .roots = seen.roots,
                            .start_folders = settings_.start_folders,
                            .system = settings_.system.empty() ? "/" : settings_.system,
                            .ignores_case = platform.file_rules().ignores_case};
  seen.files = classify_file_use(uses, manifest, places);
  gather_loads(launch_folder_, places.source_trees, seen);
}

}  // namespace gameship::tool
