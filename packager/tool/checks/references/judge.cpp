#include "tool/checks/references/judge.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tool/checks/findings.hpp"
#include "tool/readers/formats/meta.hpp"
#include "tool/readers/scanning.hpp"

namespace gameship::tool {

ReferenceJudge::ReferenceJudge(const Mentions& mentions, bool scan_failed)
    : mentions_(mentions),
      index_(mentions.index),
      classifier_(mentions),
      wording_(mentions, scan_failed),
      fits_(mentions, classifier_.evidence, wording_),
      reads_no_ids_(index_.settings.meta.suffix.empty() && index_.settings.meta.registry.empty() &&
                    std::ranges::none_of(index_.plan.files, is_guid_database)) {}

Finding ReferenceJudge::judge_link(const Mention& mention) const {
  if (mention.is_resolved()) return std::nullopt;
  if (mention.found == Found::alike) return wording_.wrong_case(mention, Severity::error);
  const AssetUse& use = wording_.use();
  const PlanFile& file = index_[mention.from];
  const bool is_in_use = use.is_in_use(mention.from);
  const bool breaks = (mention.need == Certainty::required || is_like_includes_that_ship(mention)) && is_in_use &&
                      (use.user_of(mention.from) != no_file || !leads_into_other_copy(index_, file, mention.text));
  Finding finding = wording_.missing(mention, breaks ? Severity::error : Severity::warning);
  if (finding && !is_in_use) add_line(finding->note, "this file is a backup and nothing in use names it");
  return finding;
}

/// An engine may supply includes itself, but hardly of a kind that it otherwise takes from files.
bool ReferenceJudge::is_like_includes_that_ship(const Mention& mention) const {
  return mention.field->search == Search::include_path && mention.field->key.empty() &&
         evidence().includes_like(mention) >= 3;
}

bool ReferenceJudge::holds_all_settings(std::span<const Mention> values, const Evidence& known) const {
  const FileId file = values[0].from;
  if (known.field.is_listed || facts_of(index_[file]).notation != Notation::markup || is_scene(index_, file))
    return false;
  const auto is_other_word = [](const Mention& one) { return !one.is_resolved() && shape_of(one) == Shape::word; };
  return known.field.role == FieldRole::generic && std::ranges::count_if(values, is_other_word) >= 3;
}

Finding ReferenceJudge::judge_value(const Mention& mention, const Evidence& known, bool is_mixed) const {
  const ProjectField& field = known.field;
  if (mention.found == Found::builtin) {
    const bool holds_references =
        field.is_listed || field.role == FieldRole::asset || known.mostly_resolves(known.all, 0);
    return check_builtin_value(mention.text, holds_references, field.role == FieldRole::label, index_.settings);
  }
  if (mention.is_resolved()) return fits_.judge(mention, known);
  if (const ListedIds::Entry* listed = index_.listed_ids().find(id_in(mention.text));
      listed != nullptr && mention.text.size() >= 16)
    return wording_.missing(mention, Severity::error);
  const auto [confidence, ground, is_doubted] = classifier_.classify(mention, known);
  if (confidence == Confidence::none || names_folder(mention) || names_file_beside_game(mention)) return std::nullopt;
  const bool may_be_unread =
      shape_of(mention) == Shape::id && (reads_no_ids_ || index_.listed_ids().has_unlisted_package);
  const bool may_be_unused = is_mixed && mention.found != Found::alike && shape_of(mention) != Shape::id;
  const bool is_sure = confidence == Confidence::sure && !may_be_unread && !may_be_unused;
  // An editor keeps its own state there.
  const bool is_json = facts_of(index_[mention.from]).notation == Notation::json;
  if (!is_sure && !is_json && is_in_hidden_folder(index_[mention.from].asset())) return std::nullopt;
  const Severity severity = is_sure ? Severity::error : Severity::warning;
  if (mention.found != Found::nothing) return wording_.wrong_case(mention, severity);
  Finding finding = wording_.missing(mention, severity);
  if (finding && is_doubted) add_line(finding->note, std::string(doubt_start).append(ground));
  if (finding && !field.key.empty() && !field.is_listed && !mention.text.starts_with(guid_scheme)) {
    add_line(finding->help, fmt::format("if '{}' names no assets, add it to 'references.ignore'", field.name()));
  }
  return finding;
}

/// One of `files`, which ships beside the roots.
bool ReferenceJudge::names_file_beside_game(const Mention& mention) const {
  const std::string root = index_.plan.path_of(Root::project, "x");
  for (const std::string_view start : {std::string_view(), folder_of(folder_of(root)), folder_of(root)}) {
    const PlanFile* file = index_.plan.find(plain_relative_path(join_path(start, mention.text)).value_or(""));
    if (file != nullptr && file->root == Root::none) return true;
  }
  return false;
}

bool ReferenceJudge::names_folder(const Mention& mention) const {
  const std::string path = plain_relative_path(mention.text).value_or("..");
  const bool is_text = facts_of(index_[mention.from]).notation >= Notation::text;
  if (is_text && contains(path, "/") && mentions_.folders.ending_in(path) != ShippedFolders::Content::absent)
    return true;
  return std::ranges::any_of(index_.roots(), [&](Root root) {
    const PlanFolder* folder = index_.find_folder(root, path);
    return folder != nullptr && folder->asset == path;
  });
}

}  // namespace gameship::tool
