// Has each value that is in doubt judged, and reports a warning that many files share once.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <tuple>

#include "tool/base/wording.hpp"
#include "tool/checks/findings.hpp"
#include "tool/checks/form_guess.hpp"
#include "tool/checks/references/judge.hpp"
#include "tool/readers/scanning.hpp"

namespace gameship::tool {
namespace {

/// A warning that others may repeat.
struct Warning {
  Diagnostic finding;
  /// With the message, what it is about. Other files that start a name at the same place mean the same file.
  Root root = Root::none;
  std::string_view folder;
  /// Warnings with the same one likely have one cause, such as sounds that another package holds. Empty in JSON.
  std::string kind;
  /// What a warning that stands for this one calls it: the missing name, or the file that has a backslash.
  std::string_view name;
};

/// Leaves the first warning about each name, which counts the other files.
std::vector<Warning> once_for_each_name(std::vector<Warning> all) {
  std::vector<Warning> firsts;
  std::map<std::tuple<Root, std::string_view, std::string>, std::pair<std::size_t, std::set<std::string>>> names;
  for (Warning& warning : all) {
    auto& [first, files] = names[{warning.root, warning.folder, warning.finding.message}];
    const bool is_first = files.empty();
    files.insert(warning.finding.file);
    if (!is_first) continue;
    first = firsts.size();
    firsts.push_back(std::move(warning));
  }
  for (const auto& [name, group] : names) {
    if (const std::size_t others = group.second.size() - 1; others > 0)
      add_line(firsts[group.first].finding.note, "also named in " + counted(others, "other file"));
  }
  return firsts;
}

/// Of very many with one kind and doubt, the first few stand for the rest and name them. One does for backslashes,
/// which an exporter writes.
void report_by_kind(std::vector<Warning> all, Diagnostics& diagnostics) {
  std::map<std::pair<std::string, std::string>, std::vector<Warning>> groups;
  for (Warning& warning : all) {
    const std::string& note = warning.finding.note;
    const std::size_t doubt = std::min(note.find(doubt_start), note.size());
    std::pair cause(warning.kind, note.substr(doubt, note.find('\n', doubt) - doubt));
    groups[std::move(cause)].push_back(std::move(warning));
  }
  for (auto& [cause, warnings] : groups) {
    const std::string& kind = cause.first;
    const bool is_backslash = warnings.front().finding.code == "backslash-reference";
    const std::size_t count = warnings.size(), most = is_backslash ? 1 : 20, shown = is_backslash ? 1 : 3;
    if (!kind.empty() && count > most) {
      std::set<std::string_view> names;
      for (const Warning& warning : std::span(warnings).subspan(shown)) names.insert(warning.name);
      warnings.resize(shown);
      add_line(warnings.back().finding.note,
               fmt::format("and {} more {}: '{}'", count - shown, kind, fmt::join(names, "', '")));
    }
    for (Warning& warning : warnings) diagnostics.add(std::move(warning.finding));
  }
}

/// "missing '.ogg' files in '.lua' files"
std::string kind_of_warning(const Diagnostic& finding, const PlanFile& holder, std::string_view text) {
  if (facts_of(holder).notation == Notation::json) return "";
  const auto files = [](std::string_view path) {
    return extension_of(path).empty() ? "names without an extension" : fmt::format("'{}' files", extension_of(path));
  };
  const std::string place = extension_of(holder.path).empty() ? "such files" : files(holder.path);
  if (finding.code == "backslash-reference") return "with backslashes in " + place;
  return fmt::format("missing {} in {}", files(text), place);
}

class ReferenceCheck {
 public:
  ReferenceCheck(const AssetIndex& index, bool scan_failed)
      : index_(index),
        mentions_(index),
        judge_(mentions_, scan_failed),
        minds_backslashes_(!index.plan.target.rules.takes_backslashes && !reads_through_vfs(index.plan)),
        has_unread_ids_(guess_meta_form(index).has_value()) {}

  [[nodiscard]] const std::vector<FileId>& files() const { return mentions_.files(); }

  void check(FileId file, Findings& findings, std::vector<Warning>& warnings) const {
    const Filter& ignored = index_.settings.ignored_references;
    if (!ignored.empty() && ignored.covers(index_[file].asset())) return;
    const auto is_in_doubt = [&](const Mention& mention) {
      const bool is_settled = mention.is_resolved() && !mention.has_rival && !mention.fits_loosely();
      if ((is_settled && !has_wrong_slash(mention)) || mention.need >= Certainty::hint) return false;
      if (mention.found == Found::packed || (has_unread_ids_ && shape_of(mention) == Shape::id)) return false;
      return ignored.empty() || !ignored.covers(plain_relative_path(mention.text).value_or(std::string(mention.text)));
    };
    mentions_.for_each_field(file, [&](std::span<const Mention> values) {
      std::optional<Evidence> known;
      bool is_mixed = false;
      for (const Mention& mention : values) {
        if (!is_in_doubt(mention)) continue;
        if (!known && mention.need == Certainty::unknown) {
          known.emplace(judge_.evidence().of(values));
          is_mixed = judge_.holds_all_settings(values, *known);
        }
        Finding finding = known ? judge_.judge_value(mention, *known, is_mixed) : judge_.judge_link(mention);
        if (!finding && has_wrong_slash(mention)) finding = ReferenceWording::backslash(mention);
        if (!finding) continue;
        finding->line = mention.line;
        Diagnostic placed = about(index_[file], std::move(*finding));
        std::string kind = kind_of_warning(placed, index_[file], mention.text);
        const bool may_repeat =
            placed.code == "reference-missing" || (placed.code == "backslash-reference" && !kind.empty());
        if (placed.severity == Severity::warning && may_repeat) {
          const bool is_relative = mention.field->search != Search::anyhow || mention.text.starts_with('.') ||
                                   mention.nearness == Nearness::elsewhere;
          const std::string_view name = placed.code == "backslash-reference" ? index_[file].asset() : mention.text;
          warnings.push_back({std::move(placed), index_[file].root, is_relative ? folder_of(index_[file].asset()) : "",
                              std::move(kind), name});
        } else {
          findings.push_back(std::move(placed));
        }
      }
    });
  }

 private:
  [[nodiscard]] bool has_wrong_slash(const Mention& mention) const {
    // In an OBJ's list of libraries, a backslash also keeps a space in a name.
    const auto is_escape = [&](std::size_t at) { return mention.text.substr(at, 2) == "\\ "; };
    if (!minds_backslashes_ || !contains(mention.text, "\\") || is_escape(mention.text.find('\\'))) return false;
    return mention.is_sure() || mention.found == Found::by_stem;
  }

  const AssetIndex& index_;
  Mentions mentions_;
  ReferenceJudge judge_;
  bool minds_backslashes_;
  /// The ids are in a form that the settings do not read, which another check reports once.
  bool has_unread_ids_;
};

}  // namespace

void check_references(const AssetIndex& index, bool scan_failed, Diagnostics& diagnostics) {
  const ReferenceCheck references(index, scan_failed);
  std::vector<std::vector<Warning>> by_file(references.files().size());
  check_each(by_file.size(), diagnostics, [&](std::size_t at, Findings& findings) {
    references.check(references.files()[at], findings, by_file[at]);
  });
  // The project's rules may silence one file's warning, or make an error of it. Such a one stands for no other.
  Diagnostics trial = diagnostics;
  std::vector<Warning> warnings;
  for (std::vector<Warning>& of_file : by_file) {
    for (Warning& warning : of_file) {
      if (trial.add(warning.finding) == Severity::warning) {
        warnings.push_back(std::move(warning));
      } else {
        diagnostics.add(std::move(warning.finding));
      }
    }
  }
  report_by_kind(once_for_each_name(std::move(warnings)), diagnostics);
}

}  // namespace gameship::tool
