#include "tool/launch/watch/load_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "tool/base/wording.hpp"
#include "tool/launch/watch/ownership.hpp"

namespace gameship::tool {
namespace {

constexpr std::size_t most_listed_misses = 10;
constexpr const char* help_for_outside =
    "ship it in a root, and have the game look for it from its executable's folder or its working folder";

/// Severities by path go by the path in a root.
std::string subject_of(const std::string& what, const Roots& roots) {
  if (what.starts_with("./")) return what.substr(2);
  return what.starts_with('/') ? what : std::string(roots.holder_of(what).second);
}

std::string remark_on(const Miss& miss) {
  switch (miss.cause) {
    case Miss::Cause::spelling: return fmt::format("the release spells it '{}'", miss.other);
    case Miss::Cause::not_shipped: return fmt::format("'{}' did not ship", miss.other);
    case Miss::Cause::in_no_root: return fmt::format("'{}' is in no root, and did not ship", miss.other);
    case Miss::Cause::source_path: return fmt::format("that is a source path, and it ships as '{}'", miss.other);
    case Miss::Cause::working_folder: return "it ships, but the game looked in its working folder";
    case Miss::Cause::other_place: return fmt::format("the release has '{}'", miss.other);
    case Miss::Cause::unknown: break;
  }
  return "";
}

std::string help_for(const Miss& miss) {
  switch (miss.cause) {
    case Miss::Cause::spelling:
      return "on Linux and the web letter case counts, and only '/' divides a path; rename the file or fix the name";
    case Miss::Cause::not_shipped:
      return "see that it is neither ignored nor pruned; if the game is meant to do without it,\n"
             R"(turn "load-failed" off for its path in "severity")";
    case Miss::Cause::in_no_root: return R"(add it to "files", or its folder to "roots")";
    case Miss::Cause::working_folder:
      return R"(set "working_folder" to ".", so that the game starts in its own folder)";
    case Miss::Cause::source_path:
    case Miss::Cause::other_place:
      return fmt::format(R"(ship its root where the game looks, with "roots" and "working_folder", or build the game)"
                         "\nto look for '{}' from its own folder",
                         miss.other);
    case Miss::Cause::unknown: break;
  }
  return "";
}

std::string listed(const Miss& miss) {
  return miss.cause == Miss::Cause::unknown ? miss.path : fmt::format("{} ({})", miss.path, remark_on(miss));
}

/// Whether the runtime's trace has it too, and so says it better.
bool is_traced(const Miss& miss, const LaunchEvidence& seen) {
  return std::ranges::any_of(seen.trace.failures, [&](const auto& failure) {
    std::string what = failure.first;
    std::ranges::replace(what, '\\', '/');
    return what.ends_with(miss.path);
  });
}

bool is_fault(const Miss& miss, const LaunchEvidence& seen) {
  if (miss.cause == Miss::Cause::spelling || miss.cause == Miss::Cause::not_shipped) return true;
  // When the game failed, the others are given as the cause of that.
  if (!miss.was_wanted || !seen.ran()) return false;
  // Other files beside the author's executable may be the author's own saves and settings.
  if (miss.cause == Miss::Cause::in_no_root) return is_media(miss.path);
  // A namesake may be chance, unless the game has found no data at all.
  if (miss.cause == Miss::Cause::other_place) return is_media(miss.path) && seen.files.read_in_release.empty();
  return miss.cause != Miss::Cause::unknown;
}

/// A line for each of the first few, and one that counts the rest.
std::vector<std::string> first_of(const std::vector<Miss>& misses) {
  std::vector<std::string> lines;
  for (const Miss& miss : misses) {
    if (lines.size() == most_listed_misses) {
      lines.push_back(fmt::format("and {} more", misses.size() - most_listed_misses));
      break;
    }
    lines.push_back(listed(miss));
  }
  return lines;
}

}  // namespace

void report_loads(const LaunchEvidence& seen, std::string note, Diagnostics& diagnostics) {
  const auto add_failure = [&](const std::string& what, const std::string& cause, std::string help) {
    diagnostics.add({.code = "load-failed",
                     .message = fmt::format("the game could not load '{}': {}", what, cause),
                     .note = std::exchange(note, ""),
                     .help = std::move(help),
                     .subject = subject_of(what, seen.roots)});
  };
  for (const auto& [what, cause] : seen.trace.failures) {
    add_failure(what, cause,
                subject_of(what, seen.roots) != what
                    ? "check its spelling, and that it is neither ignored nor pruned"
                    : "ship it in a root, and find it through gameship::project_assets_dir()");
  }
  for (const Miss& miss : seen.files.misses) {
    if (is_fault(miss, seen) && !is_traced(miss, seen)) add_failure(miss.path, remark_on(miss), help_for(miss));
  }
  for (const std::string& what : seen.files.read_outside) {
    diagnostics.add({.code = "load-outside",
                     .message = fmt::format("the game loaded '{}', which is not in the release", what),
                     .help = help_for_outside,
                     .subject = what});
  }
  for (const std::string& path : seen.files.written_in_release) {
    diagnostics.add({.severity = Severity::warning,
                     .code = "write-in-release",
                     .message = fmt::format("the game tried to write '{}' in its own folder", path),
                     .help = "a player may not be allowed to write there, and an update may replace the folder;\n"
                             "save in the player's own, such as gameship::save_dir() or SDL_GetPrefPath() gives",
                     .subject = subject_of(path, seen.roots)});
  }
}

std::string likely_cause(const LaunchEvidence& seen) {
  if (seen.files.misses.empty()) return "";
  std::string text = "the likely cause is what it did not find, the last first:\n";
  for (const std::string& line : first_of(seen.files.misses)) text += "  " + line + "\n";
  return text;
}

std::string help_for_likely_cause(const LaunchEvidence& seen) {
  const auto known =
      std::ranges::find_if(seen.files.misses, [](const Miss& miss) { return miss.cause != Miss::Cause::unknown; });
  return known != seen.files.misses.end() ? help_for(*known) : "";
}

void describe_loads(const LaunchEvidence& seen, std::vector<std::string>& lines) {
  const std::size_t loads = seen.trace.loads.size(), failures = seen.trace.failures.size();
  if (loads + failures > 0) {
    lines.push_back(fmt::format("  The runtime recorded {} and {}", counted(loads, "load"),
                                failures == 0 ? "no failed load" : counted(failures, "failed load")));
  }
  if (!seen.watching_obstacle.empty()) {
    lines.push_back(fmt::format("  Its {} were not observed: {}", loads + failures > 0 ? "other file calls" : "loads",
                                seen.watching_obstacle));
    return;
  }
  const std::size_t read = seen.files.read_in_release.size();
  lines.push_back(fmt::format("  Its file calls were watched: it read {} of the release's data",
                              read == 0 ? "none" : counted(read, "file")));
  std::vector<Miss> others = seen.files.misses;
  std::erase_if(others, [&](const Miss& miss) { return is_fault(miss, seen) || is_traced(miss, seen); });
  if (others.empty() || !seen.ran()) return;
  const bool gave_up = read == 0 && !seen.finished.timed_out;
  lines.push_back(fmt::format("  It did not find {}, which may be {}:", counted(others.size(), "file"),
                              gave_up ? "why it ended" : "optional"));
  for (const std::string& line : first_of(others)) lines.push_back("    " + line);
}

}  // namespace gameship::tool
