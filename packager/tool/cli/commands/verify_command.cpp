#include <fmt/format.h>

#include <algorithm>

#include "tool/base/stopwatch.hpp"
#include "tool/base/wording.hpp"
#include "tool/checks/checks.hpp"
#include "tool/cli/commands/all_commands.hpp"
#include "tool/cli/pruned_assets.hpp"
#include "tool/cli/shared_flags.hpp"

namespace gameship::tool {
namespace {

void run_verify(const Subject& subject, Outcome& outcome) {
  const Stopwatch stopwatch;
  const std::optional<PlannedRelease> planned = subject.check(outcome.diagnostics);
  if (!planned) return outcome.summary.push_back("Not checked: " + problem_count(outcome.diagnostics));
  std::uint64_t files = planned->manifest ? 1 : 0, size = 0;
  for (const PlanFile& file : planned->plan.files) {
    if (file.in_package || file.is_part()) continue;
    ++files;
    size += file.source.size();
  }
  const Unsearched unsearched(planned->plan);
  const std::string part =
      unsearched.count == 0 ? "" : shown_count(files - std::min<std::uint64_t>(files, unsearched.count)) + " of ";
  outcome.summary.push_back(fmt::format("Checked {}{} ({}) in {:.2f} s: {}", part, counted(files, "file"),
                                        shown_size(size), stopwatch.seconds(), problem_count(outcome.diagnostics)));
  if (unsearched.count > 0) outcome.summary.push_back("  " + unsearched.line());
  for (const std::string& line : planned->binaries.summary) outcome.summary.push_back("  " + line);
  for (const std::string& line : planned->plan.summary) outcome.summary.push_back("  " + line);
  outcome.fields = {{"files", files}, {"size", size}, {"not_searched", unsearched.by_extension}};
  list_pruned_assets(PrunedList::all, outcome);
}

}  // namespace

void add_verify_command(CommandLine& line) {
  add_project_or_release(line, line.command("verify", "Check a project, a release folder or an archive", run_verify));
}

}  // namespace gameship::tool
