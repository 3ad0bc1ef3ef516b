// Has each value that is in doubt judged, and reports a warning that many files share once.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <tuple>

#include "tool/checks/checks.hpp"
#include "tool/checks/findings.hpp"
#include "tool/checks/form_guess.hpp"
#include "tool/checks/references/judge.hpp"
#include "tool/readers/scanning.hpp"

namespace gameship::tool {
namespace {

/// A warning that a name is not found. Other files that start it at the same place mean the same file.
struct BrokenName {
  Diagnostic finding;
  Root root = Root::none;
  /// Empty for a name that does not start beside its file.
  std::string_view folder;
};

/// Adds the first warning about each name, which counts the other files.
void report_once(std::vector<std::vector<BrokenName>> by_file, Diagnostics& diagnostics) {
  struct Group {
    Diagnostic first;
    std::set<std::string> files;
  };
  std::map<std::tuple<Root, std::string_view, std::string>, Group> groups;
  // The project's rules may silence one file's warning, or make an error of it. Such a one stands for no other.
  Diagnostics trial = diagnostics;
  for (std::vector<BrokenName>& names : by_file) {
    for (auto& [finding, root, folder] : names) {
      if (trial.add(finding) != Severity::warning) {
        diagnostics.add(std::move(finding));
        continue;
      }
      Group& group = groups[{root, folder, finding.message}];
      const bool is_first = group.files.empty();
      group.files.insert(finding.file);
      if (is_first) group.first = std::move(finding);
    }
  }
  for (auto& [name, group] : groups) {
    if (const std::size_t others = group.files.size() - 1; others > 0)
      add_line(group.first.note, fmt::format("also named in {} other file{}", others, others == 1 ? "" : "s"));
    diagnostics.add(std::move(group.first));
  }
}

/// So many warnings about one field of one file have one cause, such as names that stand for parts of an atlas.
void shorten(std::vector<BrokenName>& broken, std::size_t first) {
  constexpr std::size_t most = 20, shown = 3;
  const std::size_t count = broken.size() - first;
  if (count <= most) return;
  broken.resize(first + shown);
  add_line(broken.back().finding.note, fmt::format("{} more values of its field are not found", count - shown));
}

/// An exporter writes backslashes into every text file of its kind, so the first warning stands for them all.
void report_backslashes(std::vector<Findings> by_file, Diagnostics& diagnostics) {
  std::map<std::string, std::pair<Diagnostic, std::size_t>> by_kind;
  Diagnostics trial = diagnostics;
  for (Findings& findings : by_file) {
    for (Diagnostic& finding : findings) {
      if (trial.add(finding) != Severity::warning) {
        diagnostics.add(std::move(finding));
      } else {
        ++by_kind.try_emplace(std::string(extension_of(finding.file)), finding, 0).first->second.second;
      }
    }
  }
  for (auto& [extension, group] : by_kind) {
    auto& [first, count] = group;
    if (count > 1) add_line(first.note, fmt::format("'{}' files have {} such paths", extension, count));
    diagnostics.add(std::move(first));
  }
}

class ReferenceCheck {
 public:
  ReferenceCheck(const AssetIndex& index, bool scan_failed)
      : index_(index),
        mentions_(index),
        judge_(mentions_, scan_failed),
        minds_backslashes_(minds_backslashes(index.plan)),
        has_unread_ids_(guess_meta_form(index).has_value()) {}

  [[nodiscard]] const std::vector<FileId>& files() const { return mentions_.files(); }

  void check(FileId file, Findings& findings, std::vector<BrokenName>& broken, Findings& backslashes) const {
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
      const std::size_t first_broken = broken.size();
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
        if (placed.severity == Severity::warning && placed.code == "reference-missing") {
          const bool is_relative = mention.field->search != Search::anyhow || mention.text.starts_with('.') ||
                                   mention.nearness == Nearness::elsewhere;
          broken.push_back({std::move(placed), index_[file].root, is_relative ? folder_of(index_[file].asset()) : ""});
        } else if (placed.code == "backslash-reference" && facts_of(index_[file]).notation == Notation::text) {
          backslashes.push_back(std::move(placed));
        } else {
          findings.push_back(std::move(placed));
        }
      }
      if (known && facts_of(index_[file]).notation != Notation::json) shorten(broken, first_broken);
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

bool minds_backslashes(const Plan& plan) {
  const auto has_backslash = [](const PlanFile& file) {
    return file.root != Root::none && std::ranges::any_of(fields_of(file), [](const Field& field) {
             return std::ranges::any_of(field.values, [](const Value& value) { return contains(value.text, "\\"); });
           });
  };
  const auto holds_vfs = [](const PlanFile& file) {
    const bool is_code = file.reason == Reason::executable || file.reason == Reason::library;
    return is_code && contains(file.source.map().text(), vfs_mark);
  };
  return !plan.target.rules.takes_backslashes && std::ranges::any_of(plan.files, has_backslash) &&
         std::ranges::none_of(plan.files, holds_vfs);
}

void check_references(const AssetIndex& index, bool scan_failed, Diagnostics& diagnostics) {
  const ReferenceCheck references(index, scan_failed);
  std::vector<std::vector<BrokenName>> broken(references.files().size());
  std::vector<Findings> backslashes(broken.size());
  check_each(broken.size(), diagnostics, [&](std::size_t at, Findings& findings) {
    references.check(references.files()[at], findings, broken[at], backslashes[at]);
  });
  report_once(std::move(broken), diagnostics);
  report_backslashes(std::move(backslashes), diagnostics);
}

}  // namespace gameship::tool
