#include "tool/cli/outcome.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "common/base/os/file.hpp"
#include "common/formats/json_reader.hpp"
#include "tool/base/host/host.hpp"
#include "tool/base/wording.hpp"
#include "tool/cli/printable.hpp"

namespace gameship::tool {
namespace {

constexpr std::size_t shown_of_one_kind = 10, longest_remark_line = 1000;

class Painter {
 public:
  explicit Painter(std::FILE* stream)
      : enabled_(host::terminal_width(stream) > 0 && os::environment("NO_COLOR").empty()) {}

  std::string operator()(std::string_view style, std::string_view text) const {
    return enabled_ ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
  }

 private:
  bool enabled_;
};

void append_remark(std::string& text, const std::string& label, std::string_view remark) {
  for (std::size_t start = 0; start < remark.size();) {
    const std::size_t end = std::min(remark.find('\n', start), remark.size());
    std::string line(remark.substr(start, end - start));
    if (const std::size_t space = line.rfind(' ', longest_remark_line);
        line.size() > longest_remark_line && space != std::string::npos)
      line.replace(space, std::string::npos, " ...; --json has the rest");
    // The bar keeps a quoted line, such as a game's output, from being read as a CI command.
    text += fmt::format("  {} {}\n", start == 0 ? label : "    |", printable(line));
    start = end + 1;
  }
}

std::string place_of_diagnostic(const Diagnostic& one) {
  if (one.file.empty()) return "gameship";
  // Visual Studio's Error List takes no "file:12:", and looks for a relative path beside its own project file.
  if (!os::environment("VisualStudioEdition").empty()) {
    return printable(to_text(tidy_path(to_path(one.file)))) + (one.line > 0 ? fmt::format("({})", one.line) : "");
  }
  std::string place = printable(one.file) + ':';
  // An editor can still open the file by this name.
  if (printable_line(place) != place) place.insert(0, "./");
  place.pop_back();
  return one.line > 0 ? fmt::format("{}:{}", place, one.line) : place;
}

std::string diagnostics_as_text(const Diagnostics& diagnostics, const Painter& paint) {
  std::string text;
  std::map<std::pair<Severity, std::string_view>, std::size_t> counts;
  for (const Diagnostic& one : diagnostics.sorted()) {
    if (++counts[{one.severity, one.code}] > shown_of_one_kind) continue;
    const std::string place = place_of_diagnostic(one);
    const char* colour = one.severity == Severity::error ? "1;31" : one.severity == Severity::warning ? "1;33" : "1;36";
    text +=
        fmt::format("{} {} {}{}\n", paint("1", place + ":"), paint(colour, fmt::format("{}:", word_for(one.severity))),
                    printable(one.message), one.code == "failure" ? "" : paint("2", " [" + one.code + "]"));
    append_remark(text, paint("36", "note:"), one.note);
    append_remark(text, paint("32", "help:"), one.help);
  }
  for (const auto& [kind, count] : counts) {
    if (count <= shown_of_one_kind) continue;
    text += fmt::format("... and {} [{}]; --json lists them all\n",
                        counted(count - shown_of_one_kind, fmt::format("more {}", word_for(kind.first))), kind.second);
  }
  return text;
}

std::string outcome_as_json(const Outcome& outcome) {
  // Written directly, as a tree of many thousand diagnostics would cost more than finding them.
  std::string text = fmt::format("{{\"ok\":{},\"diagnostics\":[", !outcome.diagnostics.has_errors());
  const auto add = [&](std::string_view key, std::string_view value) {
    append_json_string(text.append(",\"").append(key).append("\":"), value);
  };
  for (const Diagnostic& one : outcome.diagnostics.sorted()) {
    text.append(text.back() == '[' ? "" : ",").append("\n{\"severity\":");
    append_json_string(text, word_for(one.severity));
    add("code", one.code);
    add("file", one.file);
    text.append(",\"line\":").append(std::to_string(one.line));
    add("message", one.message);
    if (!one.note.empty()) add("note", one.note);
    add("help", one.help);
    text += '}';
  }
  nlohmann::json fields = outcome.fields;
  fields["summary"] = outcome.summary;
  return text + "],\n" + fields.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace).substr(1) + "\n";
}

}  // namespace

std::string problem_count(const Diagnostics& diagnostics) {
  std::vector<std::string> counts;
  for (const Severity severity : {Severity::error, Severity::warning}) {
    if (const std::size_t count = diagnostics.count(severity)) counts.push_back(counted(count, word_for(severity)));
  }
  return counts.empty() ? "no problems" : fmt::format("{}", fmt::join(counts, " and "));
}

void print_outcome(const Outcome& outcome) {
  if (outcome.is_json) return host::print(stdout, printable_json(outcome_as_json(outcome)));
  host::print(stderr, diagnostics_as_text(outcome.diagnostics, Painter(stderr)));
  const Painter paint(stdout);
  std::string text;
  for (const std::string& line : outcome.summary) {
    const bool is_headline = text.empty();
    text += (is_headline ? paint(outcome.diagnostics.has_errors() ? "1;31" : "1;32", printable_line(line))
                         : printable_line(line));
    text += '\n';
  }
  host::print(stdout, text);
}

}  // namespace gameship::tool
