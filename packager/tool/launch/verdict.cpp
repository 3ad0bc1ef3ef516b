#include "tool/launch/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tool/base/host/host_os.hpp"
#include "tool/base/wording.hpp"
#include "tool/launch/watch/load_report.hpp"

namespace gameship::tool {
namespace {

constexpr std::size_t most_output_lines = 40, longest_output_line = 500;

std::string title_of(const Manifest& manifest) {
  return manifest.version.empty() ? manifest.name : manifest.name + " " + manifest.version;
}

std::string output_of(const Finished& finished) {
  const bool needs_break = !finished.output.empty() && !finished.output.ends_with('\n') && !finished.errors.empty();
  std::string text = finished.output + (needs_break ? "\n" : "") + finished.errors;
  std::erase(text, '\r');
  return text;
}

/// The end of the output, where the cause usually stands.
std::string quoted_output(std::string_view output) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0, end = 0; start < output.size(); start = end + 1) {
    end = std::min(output.find('\n', start), output.size());
    std::size_t length = std::min(end - start, longest_output_line);
    while (length > 0 && start + length < end && (output[start + length] & 0xC0) == 0x80) --length;
    lines.push_back(output.substr(start, length));
  }
  if (lines.empty()) return "it printed nothing";
  if (lines.size() <= most_output_lines) return fmt::format("it printed:\n{}", fmt::join(lines, "\n"));
  return fmt::format("the last {} lines that it printed:\n{}", most_output_lines,
                     fmt::join(lines.end() - most_output_lines, lines.end(), "\n"));
}

bool was_printed(std::string_view text, const LaunchEvidence& seen) {
  const auto holds = [&](const std::string& output) { return output.find(text) != std::string::npos; };
  return holds(seen.finished.errors) || holds(seen.finished.output);
}

/// Nothing for a status that the game chose itself.
std::optional<Ending> known_ending(const LaunchEvidence& seen) {
  const auto status = static_cast<std::uint32_t>(seen.finished.status);
  // Wine passes on only the low byte of a status, so its own message must confirm it.
  const bool is_from_wine =
      seen.is_under_wine && (was_printed("err:module:", seen) || was_printed("wine: Unhandled", seen));
  for (const Ending& ending : seen.endings) {
    const bool fits = status == ending.status || (is_from_wine && status == (ending.status & 0xFF));
    // A game may choose a status of one byte for itself.
    if (fits && (ending.status > 0xFF || was_printed(ending.printed, seen))) return ending;
  }
  return std::nullopt;
}

std::string how_it_ended(const LaunchEvidence& seen) {
  if (seen.fault) return seen.fault->words;
  if (seen.box) return fmt::format("was waiting in a message box after {:g} s", seen.seconds);
  if (seen.finished.timed_out) return fmt::format("was still running after {:g} s", seen.seconds);
  if (const std::optional<Ending> ending = known_ending(seen)) return std::string(ending->words);
  const auto status = static_cast<std::uint32_t>(seen.finished.status);
  return status >= 0x80000000 && seen.finished.status < -255
             ? fmt::format("exited with status 0x{:08X}", status)
             : fmt::format("exited with status {}", seen.finished.status);
}

bool ended_for_a_library(const LaunchEvidence& seen) {
  const std::optional<Ending> ending = known_ending(seen);
  return ending && !ending->help.empty();
}

std::string cause_of_failure(const LaunchEvidence& seen) {
  if (ended_for_a_library(seen)) return "";
  return (seen.fault && !seen.fault->detail.empty() ? seen.fault->detail + "\n" : "") + likely_cause(seen);
}

std::string help_for_failure(const LaunchEvidence& seen) {
  if (ended_for_a_library(seen)) return std::string(known_ending(seen)->help);
  // A game that cannot open a library passes on the loader's words, and ends in its own way.
  for (const Ending& ending : seen.endings) {
    if (!ending.help.empty() && was_printed(ending.printed, seen)) return std::string(ending.help);
  }
  if (std::string help = help_for_likely_cause(seen); !help.empty()) return help;
  if (seen.fault) return seen.fault->help;
  if (!seen.display_obstacle.empty()) return "it had no display, which may be the only cause; install Xvfb (xvfb)";
  return "a player starts it from any folder, has no source tree and may not write beside it;\n"
         "find assets through gameship::project_assets_dir(), and save into gameship::save_dir()";
}

void report_borrowed_libraries(const LaunchEvidence& seen, Diagnostics& diagnostics) {
  for (const auto& [library, opener] : seen.borrowed_libraries) {
    diagnostics.add({.severity = Severity::warning,
                     .code = "library-borrowed",
                     .message = fmt::format("the game opened {} '{}', which does not ship",
                                            seen.system.empty() ? "this machine's" : "the system's", library),
                     .note = fmt::format("opened at run time by '{}'", opener),
                     .help = R"(add it to "libraries.extra", or to "libraries.system" if the game can do without it)",
                     .subject = library});
  }
}

void report_conditions(const LaunchEvidence& seen, Diagnostics& diagnostics) {
  if (!seen.hiding_obstacle.empty() && host_os() == HostOs::gnu_linux) {
    diagnostics.add({.severity = Severity::warning,
                     .code = "launch-not-hidden",
                     .message = "the source and build trees were not hidden: " + seen.hiding_obstacle,
                     .help = "install bubblewrap; in a container, allow user namespaces"});
  }
  if (!seen.box) return;
  diagnostics.add({.severity = seen.box->is_question ? Severity::warning : Severity::error,
                   .code = "launch-dialog",
                   .message = "the game got no further than a message box",
                   .note = seen.box->text,
                   .help = "if it reports a fault, fix that; if players are meant to see it, skip it with an argument\n"
                           R"(in "try.arguments", or set "severity": {"launch-dialog": "off"})"});
}

/// True when the test can tell nothing from how the game ended.
bool report_missed_display(const LaunchEvidence& seen, const std::string& output, Diagnostics& diagnostics) {
  if (!seen.missed_display || ended_for_a_library(seen)) return false;
  const std::size_t end = seen.display_obstacle.find('\n');
  return diagnostics.add(
             {.code = "launch-no-display",
              .message = "the game needs a display, but " + seen.display_obstacle.substr(0, end),
              .note = end != std::string::npos
                          ? seen.display_obstacle.substr(end + 1)
                          : fmt::format("without one it {}, and {}", how_it_ended(seen), quoted_output(output)),
              .help = "install Xvfb (xvfb) and unset DISPLAY; if the game's arguments make it open no window,\n"
                      R"(set "severity": {"launch-no-display": "off"})"}) == Severity::error;
}

void describe_conditions(const LaunchEvidence& seen, std::vector<std::string>& lines) {
  if (!seen.browser.empty()) {
    lines.push_back(fmt::format("  It ran in {}, from a subfolder on loopback, with no other network", seen.browser));
    if (!seen.screenshot.empty()) lines.push_back("  " + seen.screenshot);
    return;
  }
  std::string place =
      seen.is_read_only ? "  It ran from a read-only folder" : "  It ran from a folder that it could write to";
  if (seen.hiding_obstacle.empty()) place += ", with the source and build trees hidden";
  if (seen.is_display_virtual) place += ", on Xvfb";
  lines.push_back(std::move(place));
  if (!seen.hiding_obstacle.empty()) {
    lines.push_back("  The source and build trees were not hidden: " + seen.hiding_obstacle);
  }
  if (!seen.display_obstacle.empty()) lines.emplace_back("  It was not run on a display");
  if (!seen.system.empty()) lines.push_back(fmt::format("  It ran in the system at '{}'", shown_path(seen.system)));
  if (!seen.screenshot.empty()) lines.push_back("  " + seen.screenshot);
  if (seen.is_under_wine) {
    lines.push_back(fmt::format(
        "  It ran under Wine, not Windows, in {}",
        seen.wine_model.empty() ? "a new prefix" : "a copy of the prefix '" + shown_path(seen.wine_model) + "'"));
  }
}

}  // namespace

Verdict judge_launch(const Manifest& manifest, const LaunchEvidence& seen, Diagnostics& diagnostics) {
  Verdict verdict{.output = output_of(seen.finished)};
  if (report_missed_display(seen, verdict.output, diagnostics)) {
    verdict.lines = {fmt::format("Launch test not run: {} had no display", title_of(manifest))};
    return verdict;
  }
  const std::size_t earlier_errors = diagnostics.count(Severity::error);
  for (const Diagnostic& problem : seen.page_problems) diagnostics.add(problem);
  if (!seen.ran()) {
    diagnostics.add({.code = "launch-failed",
                     .message = fmt::format("'{}' {}", manifest.executable, how_it_ended(seen)),
                     .note = cause_of_failure(seen) + quoted_output(verdict.output),
                     .help = help_for_failure(seen)});
  }
  // When the game failed too, that diagnostic shows the output.
  report_loads(seen, seen.ran() && !verdict.output.empty() ? quoted_output(verdict.output) : "", diagnostics);
  report_borrowed_libraries(seen, diagnostics);
  report_conditions(seen, diagnostics);
  const bool passed = diagnostics.count(Severity::error) == earlier_errors;
  const bool shows_time = !seen.finished.timed_out && !seen.fault && !ended_for_a_library(seen);
  verdict.lines = {fmt::format("Launch test {}: {} {}{}", passed ? "passed" : "failed", title_of(manifest),
                               how_it_ended(seen), shows_time ? fmt::format(" after {:.2f} s", seen.seconds) : "")};
  describe_loads(seen, verdict.lines);
  describe_conditions(seen, verdict.lines);
  for (const Miss& miss : seen.files.misses) verdict.missed.push_back(miss.path);
  return verdict;
}

Verdict judge_not_run(const Manifest& manifest, Diagnostic why, Diagnostics& diagnostics) {
  why.code = "launch-not-run";
  why.message.insert(0, "the game was not run: ");
  diagnostics.add(std::move(why));
  return {.lines = {fmt::format("Launch test not run: {} was not started", title_of(manifest))}};
}

}  // namespace gameship::tool
