#include "tool/cli/github.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "common/base/files.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/host/host.hpp"
#include "tool/base/wording.hpp"
#include "tool/cli/printable.hpp"
#include "tool/commands/pack/outputs.hpp"

namespace gameship::tool::github {
namespace {

// GitHub keeps this many annotations of each severity from a step, and refuses a step's summary above its limit.
constexpr std::size_t most_annotations = 10, longest_message = 4000;
constexpr std::uint64_t summary_limit = 1 << 20;
/// Of one run, which leaves room for the other games of a step.
constexpr std::uint64_t summary_share = 200 << 10;
constexpr std::size_t most_summary_lines = 100, most_summary_rows = 200;

bool is_in_actions() { return os::environment("GITHUB_ACTIONS") == "true"; }

bool append_to(const std::string& file, std::string_view text) {
  std::ofstream stream(to_path(file), std::ios::binary | std::ios::app);
  return static_cast<bool>(stream << text << std::flush);
}

/// Printable but for its line ends, and cut at a character once it is too long.
std::string plain_text(std::string_view text) {
  std::string plain;
  for (std::size_t start = 0, end = 0; start < text.size() && plain.size() <= longest_message; start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    plain.append(start == 0 ? "" : "\n").append(printable(text.substr(start, end - start)));
  }
  if (plain.size() <= longest_message) return plain;
  std::size_t end = longest_message;
  while ((plain[end] & 0xC0) == 0x80) --end;
  return plain.substr(0, end) + "...";
}

std::string escaped(std::string_view text, std::string_view special, fmt::string_view form) {
  std::string result;
  for (const char c : text) {
    result += special.find(c) == std::string_view::npos ? std::string(1, c)
                                                        : fmt::format(fmt::runtime(form), static_cast<int>(c));
  }
  return result;
}

std::string as_message(std::string_view text) { return escaped(plain_text(text), "%\r\n", "%{:02X}"); }
std::string as_property(std::string_view text) { return escaped(text, "%\r\n:,", "%{:02X}"); }

/// In a block of HTML, Markdown has no meaning up to the next empty line, and in `pre` or `code` nor have "@name"
/// and ":smile:".
std::string as_html(const char* tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>", tag, escaped(plain_text(text), "&<>\"\n", "&#{};"));
}

/// From the top of the repository that holds it. Empty for what is no file of the checkout, such as a zip's entry.
std::string path_in_repository(const std::string& shown) {
  const fs::path file = to_path(shown);
  if (shown.empty() || os::status(file, os::Links::keep).value_or(os::Status()).kind == os::Kind::missing ||
      is_folder(file))
    return "";
  const std::string workspace = os::environment("GITHUB_WORKSPACE");
  fs::path top = real_place(to_path(workspace.empty() ? "." : workspace));
  const fs::path place = real_place(tidy_path(file).parent_path()) / file.filename(),
                 relative = place.lexically_relative(top);
  if (relative.empty() || *relative.begin() == "..") return "";
  // actions/checkout may have been given a `path`.
  for (const fs::path& part : relative) {
    if (is_folder(top / ".git") || is_file(top / ".git")) return to_text(place.lexically_relative(top));
    top /= part;
  }
  return to_text(relative);
}

std::string place_of(const Diagnostic& one, const std::string& path) {
  return (path.empty() ? one.file : path) + (one.line > 0 ? fmt::format(":{}", one.line) : "");
}

std::string full_message(const Diagnostic& one) {
  return one.message + (one.note.empty() ? "" : "\nnote: " + one.note) +
         (one.help.empty() ? "" : "\nhelp: " + one.help);
}

/// The first of each code, then the second of each, so that hundreds of one kind hide no other.
std::vector<const Diagnostic*> in_turns(const Diagnostics& diagnostics, Severity severity) {
  std::map<std::string_view, std::size_t> counts;
  std::multimap<std::size_t, const Diagnostic*> by_turn;
  for (const Diagnostic& one : diagnostics.sorted()) {
    if (one.severity == severity) by_turn.emplace(counts[one.code]++, &one);
  }
  std::vector<const Diagnostic*> ordered;
  ordered.reserve(by_turn.size());
  for (const auto& [turn, one] : by_turn) ordered.push_back(one);
  return ordered;
}

std::string annotation_of(const Diagnostic& one) {
  const std::string path = path_in_repository(one.file);
  std::string properties;
  if (!path.empty() && printable(path) == path) properties = fmt::format("file={},", as_property(path));
  if (!properties.empty() && one.line > 0) properties += fmt::format("line={},", one.line);
  const std::string place = properties.empty() && !one.file.empty() ? place_of(one, path) + ": " : "";
  return fmt::format("::{} {}title={}::{}\n", word_for(one.severity), properties, as_property("Gameship " + one.code),
                     as_message(place + full_message(one)));
}

/// Each title holds a space. Without one, MSBuild takes the line for a compiler's message, and rewrites it.
std::string annotations_of(const Diagnostics& diagnostics) {
  std::string text;
  for (const Severity severity : {Severity::error, Severity::warning}) {
    const std::vector<const Diagnostic*> all = in_turns(diagnostics, severity);
    const std::size_t shown = all.size() <= most_annotations ? all.size() : most_annotations - 1;
    for (std::size_t at = 0; at < shown; ++at) text += annotation_of(*all[at]);
    if (shown == all.size()) continue;
    text += fmt::format("::{} title=Gameship summary::{}; see the job summary\n", word_for(severity),
                        counted(all.size() - shown, fmt::format("more {}", word_for(severity))));
  }
  return text;
}

/// No longer than `room`.
std::string summary_of(const Outcome& outcome, std::size_t room) {
  constexpr std::size_t room_for_ending = 200;
  std::string text = fmt::format("\n<h3>Gameship: {}</h3>\n", problem_count(outcome.diagnostics));
  const auto add = [&](const std::string& part) {
    const bool fits = text.size() + part.size() + room_for_ending <= room;
    if (fits) text += part;
    return fits;
  };
  const std::size_t lines = std::min(outcome.summary.size(), most_summary_lines);
  std::string report = fmt::format("{}", fmt::join(outcome.summary.data(), outcome.summary.data() + lines, "\n"));
  if (lines < outcome.summary.size()) report += "\n...";
  if (!report.empty()) add(as_html("pre", report) + '\n');

  std::vector<const Diagnostic*> all = in_turns(outcome.diagnostics, Severity::error);
  const std::vector<const Diagnostic*> warnings = in_turns(outcome.diagnostics, Severity::warning);
  all.insert(all.end(), warnings.begin(), warnings.end());
  if (!all.empty() && add("\n<table>\n<tr><th>Problem</th><th>Where</th><th>What</th></tr>\n")) {
    const auto row_of = [](const Diagnostic& one) {
      return fmt::format("<tr><td>{} {}</td><td>{}</td><td>{}</td></tr>\n", word_for(one.severity),
                         as_html("code", one.code), as_html("code", place_of(one, path_in_repository(one.file))),
                         as_html("pre", full_message(one)));
    };
    std::size_t rows = 0;
    while (rows < std::min(all.size(), most_summary_rows) && add(row_of(*all[rows]))) ++rows;
    text += "</table>\n";
    if (rows < all.size())
      text += fmt::format("<p>And {}; <code>--json</code> lists them all.</p>\n",
                          counted(all.size() - rows, "more problem"));
  }
  return text.size() < room ? text + '\n' : "";
}

}  // namespace

void set_outputs(const Outcome& outcome) {
  const std::string file = os::environment("GITHUB_OUTPUT");
  if (!is_in_actions() || file.empty() || outcome.diagnostics.has_errors()) return;
  std::string text;
  for (const char* name : {"archive", "symbols", "release"}) {
    if (!outcome.fields.contains(name)) continue;
    const auto& path = outcome.fields[name].get_ref<const std::string&>();
    // A line end in a path would otherwise start an output of its own.
    text += path.find_first_of("\r\n") == std::string::npos
                ? fmt::format("{}={}\n", name, path)
                : fmt::format("{0}<<{1}\n{2}\n{1}\n", name, unique_word(), path);
  }
  if (!text.empty() && !append_to(file, text)) fail("cannot write the step's outputs to '{}' (GITHUB_OUTPUT)", file);
}

void tell(const Outcome& outcome) {
  if (!is_in_actions()) return;
  std::string commands = annotations_of(outcome.diagnostics);
  if (const std::string file = os::environment("GITHUB_STEP_SUMMARY"); !file.empty()) {
    const std::uint64_t used = std::min(os::status(to_path(file)).value_or(os::Status()).stamp.size, summary_limit);
    const auto room = static_cast<std::size_t>(std::min(summary_limit - used, summary_share));
    if (!append_to(file, summary_of(outcome, room)))
      commands += fmt::format("::notice title=Gameship::{}\n", as_message("cannot write the job summary to " + file));
  }
  // The runner reads commands from both streams.
  host::print(outcome.is_json ? stderr : stdout, commands);
}

}  // namespace gameship::tool::github
