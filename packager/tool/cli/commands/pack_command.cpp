#include <algorithm>

#include "tool/archive/own_archive.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/wording.hpp"
#include "tool/checks/checks.hpp"
#include "tool/cli/commands/all_commands.hpp"
#include "tool/cli/commands/publish_command.hpp"
#include "tool/cli/github.hpp"
#include "tool/cli/progress_bar.hpp"
#include "tool/cli/pruned_assets.hpp"
#include "tool/cli/shared_flags.hpp"
#include "tool/commands/pack/pack.hpp"
#include "tool/platforms/platform.hpp"

namespace gameship::tool {
namespace {

struct PackArguments {
  Subject subject;
  PackOptions options;
  bool publishes = false;
  LaunchFlags launch;
  bool no_stage = false, no_archive = false;
};

void tell_kept(const KeptFiles& kept, Outcome& outcome) {
  constexpr std::size_t most_listed = 5;
  if (kept.names.empty()) return;
  outcome.summary.push_back(fmt::format("  Kept:    {} ({} that Gameship did not write, or that somebody edited)",
                                        shown_path(kept.folder), counted(kept.names.size(), "file")));
  for (std::size_t at = 0; at < std::min(kept.names.size(), most_listed); ++at)
    outcome.summary.push_back("    - " + kept.names[at]);
  if (kept.names.size() > most_listed)
    outcome.summary.push_back(fmt::format("    and {} more", kept.names.size() - most_listed));
  outcome.fields["kept"] = {{"folder", to_text(kept.folder)}, {"files", kept.names}};
}

void tell_no_release(const PackResult& result, Outcome& outcome) {
  const bool has_errors = outcome.diagnostics.has_errors();
  outcome.summary.push_back("No release was made" + (has_errors ? ": " + problem_count(outcome.diagnostics) : ""));
  for (const std::string& line : result.launch_verdict) outcome.summary.push_back("  " + line);
  const fs::path& archive = result.outputs.archive;
  if (archive.empty() || !is_own_archive(archive, ArchiveKind::release, archive_format_of(archive))) return;
  outcome.summary.push_back(
      fmt::format("  {} is the previous archive, from an earlier run", shown_path(result.outputs.archive)));
  outcome.fields["previous_archive"] = to_text(result.outputs.archive);
}

void tell_dry_run(const PackResult& result, Outcome& outcome) {
  std::uint64_t files = 0, size = 0;
  std::vector<std::string> lines;
  nlohmann::json& listed = outcome.fields["plan"] = nlohmann::json::array();
  for (const PlanFile& file : result.planned.plan.files) {
    if (file.in_package) continue;
    ++files;
    size += file.source.size();
    if (outcome.is_json) {
      listed.push_back({{"path", file.path},
                        {"source", file.source.shown()},
                        {"size", file.source.size()},
                        {"reason", word_for(file.reason)}});
    } else {
      lines.push_back(
          fmt::format("  {:>9}  {:<10}  {}", shown_size(file.source.size()), word_for(file.reason), file.path));
    }
  }
  outcome.summary = {fmt::format("Would pack {} ({}), with a manifest and each root's guids.db: {}",
                                 counted(files, "file"), shown_size(size), problem_count(outcome.diagnostics))};
  outcome.summary.insert(outcome.summary.end(), lines.begin(), lines.end());
  for (const std::string& line : result.planned.plan.summary) outcome.summary.push_back("  " + line);
  if (!result.outputs.folder.empty()) outcome.summary.push_back("  Folder:  " + shown_path(result.outputs.folder));
  if (!result.outputs.archive.empty()) outcome.summary.push_back("  Archive: " + shown_path(result.outputs.archive));
  outcome.summary.emplace_back("Nothing was written");
  outcome.fields.update({{"files", files}, {"size", size}});
}

void tell_preview(const PackResult& result, Outcome& outcome) {
  const Plan& plan = result.planned.plan;
  const fs::path page = result.outputs.folder / to_path(platform_of(plan).player_guide(plan).start);
  outcome.summary.push_back(fmt::format(R"(To play the preview: emrun "{}")", shown_path(page)));
  outcome.fields = {{"preview", to_text(result.outputs.folder)}};
}

void tell_release(const PackResult& result, double seconds, Outcome& outcome) {
  const Plan& plan = result.planned.plan;
  const std::size_t warnings = outcome.diagnostics.count(Severity::warning);
  outcome.summary.push_back(
      fmt::format("{} {}{}{} for {}{}{}: {} ({}) in {:.2f} s{}", result.was_up_to_date ? "Up to date:" : "Packed",
                  plan.name, plan.version.empty() ? "" : " ", plan.version, plan.target.os,
                  plan.target.architecture.empty() ? "" : " ", plan.target.architecture, counted(result.files, "file"),
                  shown_size(result.size), seconds, warnings == 0 ? "" : ", with " + counted(warnings, "warning")));
  outcome.fields = {{"name", plan.name},   {"version", plan.version}, {"files", result.files},
                    {"size", result.size}, {"reused", result.reused}, {"staged", result.staged},
                    {"seconds", seconds}};
  if (const Unsearched unsearched(plan); unsearched.count > 0) outcome.summary.push_back("  " + unsearched.line());
  for (const std::string& line : plan.summary) outcome.summary.push_back("  " + line);
  for (const std::string& line : result.planned.binaries.summary) outcome.summary.push_back("  " + line);
  for (const std::string& line : result.launch_verdict) outcome.summary.push_back("  " + line);
  if (result.launch_verdict.empty()) {
    const fs::path& archive = result.outputs.archive;
    outcome.summary.push_back(
        archive.empty() ? "  the game was not started; to see that it finds its data, run 'gameship try' on its zip"
                        : fmt::format(R"(  the game was not started; to see that it finds its data: gameship try "{}")",
                                      shown_path(archive)));
  }
  const auto tell_output = [&](const char* key, const char* label, const fs::path& path, const std::string& remark) {
    if (path.empty()) return;
    outcome.summary.push_back(fmt::format("  {:<8} {}{}", label, shown_path(path), remark));
    outcome.fields[key] = to_text(path);
  };
  tell_output("release", "Folder:", result.outputs.folder, "");
  tell_output("symbols", "Symbols:", result.symbols, "");
  tell_output("archive", "Archive:", result.outputs.archive, fmt::format(" ({})", shown_size(result.archive_size)));
  if (!result.outputs.archive.empty()) outcome.fields["archive_size"] = result.archive_size;
}

PackOptions options_of(const PackArguments& arguments) {
  PackOptions options = arguments.options;
  if (arguments.no_archive && (arguments.no_stage || options.tries || !options.outputs.archive.empty()))
    fail("--no-archive cannot go with --archive, --no-stage or --try");
  if (!arguments.launch.arguments.empty() && !options.tries) unwanted_words_after_dashes();
  if (!options.tries && !(arguments.launch.system.empty() && arguments.launch.screenshot.empty())) {
    fail("--system and --screenshot need --try");
  }
  if (arguments.publishes && (arguments.no_archive || options.is_dry_run))
    fail("--publish cannot go with --no-archive or --dry-run");
  if (options.is_preview) {
    if (arguments.no_stage || options.tries || arguments.publishes || !options.outputs.archive.empty())
      fail("--preview cannot go with --archive, --no-stage, --try or --publish");
    if (options.outputs.out == WantedOutputs().out) options.outputs.out.replace_filename("Preview");
    options.level = Level::fast;
  }
  options.outputs.writes_folder = !arguments.no_stage;
  options.outputs.writes_archive = !arguments.no_archive && !options.is_preview;
  return options;
}

void run_pack(const PackArguments& arguments, Outcome& outcome) {
  const Stopwatch stopwatch;
  PackOptions options = options_of(arguments);
  std::optional<Project> project = arguments.subject.project(outcome.diagnostics);
  if (!project) return tell_no_release({}, outcome);
  arguments.launch.apply_to(project->launch);

  ProgressBar bar;
  options.progress = bar.progress();
  PackResult result;
  try {
    pack(std::move(*project), options, result, outcome.diagnostics);
  } catch (const std::exception&) {
    if (!result.is_committed && !result.outputs.archive.empty()) tell_no_release(result, outcome);
    tell_kept(result.kept, outcome);
    throw;
  }
  if (options.is_dry_run) {
    tell_dry_run(result, outcome);
  } else if (result.is_committed && options.is_preview) {
    tell_preview(result, outcome);
  } else if (result.is_committed) {
    tell_release(result, stopwatch.seconds(), outcome);
  } else {
    tell_no_release(result, outcome);
  }
  tell_kept(result.kept, outcome);
  list_pruned_assets(options.is_dry_run ? PrunedList::all : PrunedList::count, outcome);
  github::set_outputs(outcome);
  if (arguments.publishes && result.is_committed)
    publish_and_tell(std::move(result.planned.project), {.archives = {result.outputs.archive}}, outcome);
}

}  // namespace

void add_pack_command(CommandLine& line) {
  PackArguments& arguments =
      line.command("pack", "Check a project, and write its release folder and archive", run_pack);
  PackOptions& options = arguments.options;
  add_project(line, arguments.subject);
  line.path("--out", "DIR", options.outputs.out, "The release folder (default: dist/Release)");
  line.path("--archive", "FILE", options.outputs.archive,
            "A .zip, .tar.gz or .tar.zst file, or a folder for the zip (default: beside the release folder)");
  line.flag("--no-stage", arguments.no_stage, "Write only the archive");
  line.flag("--no-archive", arguments.no_archive, "Write only the release folder");
  add_level_flag(line, options.level);
  line.path("--cache", "DIR", options.outputs.cache,
            "Where to keep what makes a repack quick (default: beside the release folder)");
  line.flag("--dry-run", options.is_dry_run, "Check, and list what would ship, but write nothing");
  line.flag("--preview", options.is_preview, "Write an unchecked folder of a web game, even a Debug build, to play it");
  line.flag("--try", options.tries, "Start the packed game, and keep the release only if it passes");
  line.flag("--publish", arguments.publishes, "Then put the archive on the stores that the project names");
  add_launch_flags(line, arguments.launch);
}

}  // namespace gameship::tool
