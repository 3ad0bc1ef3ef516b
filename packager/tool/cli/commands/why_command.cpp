#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "tool/base/wording.hpp"
#include "tool/cli/commands/all_commands.hpp"
#include "tool/cli/shared_flags.hpp"
#include "tool/commands/why/explanation.hpp"
#include "tool/commands/why/release_to_explain.hpp"

namespace gameship::tool {
namespace {

struct WhyArguments {
  std::string asset;
  Subject subject;
};

constexpr std::size_t most_namers_shown = 20;

std::string describe_need(const Dependent& need) {
  const std::string place = fmt::format("'{}{}'", need.file, need.line > 0 ? fmt::format(":{}", need.line) : "");
  const std::string action = need.kind == "reference" ? fmt::format("names '{}'", need.spelling)
                             : need.kind == "possible" || need.kind == "word"
                                 ? fmt::format("may mean it by '{}'", need.spelling)
                             : need.kind == "text" ? fmt::format("holds the text '{}'", need.spelling)
                             : need.kind == "id" ? fmt::format("shares '{}' with it, which may be an id", need.spelling)
                             : need.kind == "prefix"  ? fmt::format("names the folder or pattern '{}'", need.spelling)
                             : need.kind == "import"  ? fmt::format("loads '{}'", need.spelling)
                             : need.kind == "variant" ? "has it as a variant or sidecar"
                             : need.kind == "package" ? "ships in one package with it"
                                                      : "goes with it, as asset and meta";
  const std::string others =
      need.candidates > 1 ? fmt::format(", which fits {}", counted(need.candidates, "file")) : "";
  return fmt::format("    {} {}{} [{}{}]{}", place, action, others, need.is_sure ? "" : "guess: ", need.kind,
                     need.ships ? "" : " (pruned itself)");
}

void tell_namers(std::string_view heading, std::span<const Dependent> namers, std::vector<std::string>& lines) {
  if (namers.empty()) return;
  lines.push_back(fmt::format("  {} {}:", heading, counted(namers.size(), "file")));
  const std::size_t shown = std::min(namers.size(), most_namers_shown);
  for (const Dependent& need : namers.first(shown)) lines.push_back(describe_need(need));
  if (shown < namers.size())
    lines.push_back(fmt::format("    ... and {} more; --json lists them all", namers.size() - shown));
}

void tell_explanation(const Explanation& one, std::vector<std::string>& lines) {
  if (!lines.empty()) lines.emplace_back();
  lines.push_back(fmt::format("'{}' {}: {}", one.path, one.ships ? "ships" : "does not ship", one.clause));
  if (!one.chain.empty()) lines.emplace_back(has_guess(one.chain) ? "  Possible chain:" : "  Chain:");
  for (const Dependent& need : one.chain) lines.push_back(describe_need(need));
  if (one.named_by.empty()) {
    if (!one.file.empty() && one.reason != "executable") lines.emplace_back("  No file names it");
    return;
  }
  std::vector<Dependent> sure, guessed;
  for (const Dependent& need : one.named_by) (need.is_sure ? sure : guessed).push_back(need);
  tell_namers("Named by", sure, lines);
  tell_namers("Perhaps named by", guessed, lines);
}

nlohmann::json needs_as_json(const std::vector<Dependent>& needs) {
  nlohmann::json json = nlohmann::json::array();
  for (const Dependent& need : needs) {
    json.push_back({{"path", need.path},
                    {"file", need.file},
                    {"line", need.line},
                    {"kind", need.kind},
                    {"sure", need.is_sure},
                    {"text", need.spelling},
                    {"field", need.field},
                    {"ships", need.ships}});
  }
  return json;
}

/// One of three words, by how sure it is.
std::string_view by_confidence(const Classification& classification, const std::array<std::string_view, 3>& words) {
  return words[static_cast<std::size_t>(classification.confidence)];
}

void tell_field(const FieldExplanation& field, std::vector<std::string>& lines) {
  if (!lines.empty()) lines.emplace_back();
  lines.push_back(fmt::format("The field '{}' {} references: {}", field.name,
                              by_confidence(field.classification, {"holds no", "may hold", "holds"}),
                              field.classification.ground));
  const std::size_t shown = std::min(field.values.size(), most_namers_shown);
  for (const ValueExplanation& value : std::span(field.values).first(shown)) {
    const std::string meaning =
        value.asset.empty()
            ? fmt::format("{}: {}",
                          by_confidence(value.classification,
                                        {"is no reference", "may be a broken reference", "is a broken reference"}),
                          value.classification.ground)
            : fmt::format("names '{}'", value.asset);
    lines.push_back(fmt::format("    '{}:{}' '{}' {}", value.file, value.line, value.text, meaning));
  }
  if (shown < field.values.size())
    lines.push_back(fmt::format("    ... and {} more; --json lists them all", field.values.size() - shown));
}

nlohmann::json field_as_json(const FieldExplanation& field) {
  constexpr std::array<std::string_view, 3> words = {"no", "likely", "yes"};
  nlohmann::json values = nlohmann::json::array();
  for (const ValueExplanation& value : field.values) {
    const Classification classification =
        value.asset.empty() ? value.classification : Classification{Confidence::sure, "it names an asset"};
    values.push_back({{"file", value.file},
                      {"line", value.line},
                      {"text", value.text},
                      {"asset", value.asset},
                      {"reference", by_confidence(classification, words)},
                      {"ground", classification.ground}});
  }
  return {{"name", field.name},
          {"references", by_confidence(field.classification, words)},
          {"ground", field.classification.ground},
          {"values", std::move(values)}};
}

void run_why(const WhyArguments& arguments, Outcome& outcome) {
  const std::optional<PlannedRelease> planned = release_to_explain(arguments.subject, outcome.diagnostics);
  if (!planned) return;
  nlohmann::json& matches = outcome.fields["matches"] = nlohmann::json::array();
  const Explanations explanations = explain(*planned, arguments.asset, outcome.diagnostics);
  for (const Explanation& one : explanations.files) {
    tell_explanation(one, outcome.summary);
    matches.push_back({{"path", one.path},
                       {"file", one.file},
                       {"ships", one.ships},
                       {"reason", one.reason},
                       {"chain", needs_as_json(one.chain)},
                       {"named_by", needs_as_json(one.named_by)}});
  }
  nlohmann::json& fields = outcome.fields["fields"] = nlohmann::json::array();
  for (const FieldExplanation& field : explanations.fields) {
    tell_field(field, outcome.summary);
    fields.push_back(field_as_json(field));
  }
}

}  // namespace

void add_why_command(CommandLine& line) {
  WhyArguments& arguments = line.command("why", "Show why an asset ships, and who names it", run_why);
  line.operand("ASSET", arguments.asset, "A path, name or id");
  add_project_or_release(line, arguments.subject);
}

}  // namespace gameship::tool
