#include <fmt/format.h>

#include "tool/cli/commands.hpp"
#include "tool/system/stopwatch.hpp"
#include "tool/system/wording.hpp"

namespace gameship {

void run_verify(const Arguments& arguments, Outcome& outcome) {
  const Stopwatch stopwatch;
  const std::optional<Survey> survey = check_operand(arguments, arguments.operand(0), outcome.diagnostics);
  if (!survey) return outcome.summary.push_back("Not checked: " + problem_count(outcome.diagnostics));
  std::uint64_t files = survey->manifest ? 1 : 0, size = 0;
  for (const PlanFile& file : survey->plan.files) {
    files += file.in_package ? 0 : 1;
    size += file.in_package ? 0 : file.source.size();
  }
  outcome.summary.push_back(fmt::format("Checked {} ({}) in {:.2f} s: {}", counted(files, "file"), shown_size(size),
                                        stopwatch.seconds(), problem_count(outcome.diagnostics)));
  for (const std::string& line : survey->binaries.summary) outcome.summary.push_back("  " + line);
  outcome.fields = {{"files", files}, {"size", size}};
}

}  // namespace gameship
