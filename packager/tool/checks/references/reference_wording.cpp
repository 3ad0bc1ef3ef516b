#include "tool/checks/references/reference_wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tool/checks/findings.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {

Diagnostic ReferenceWording::wrong_case(const Mention& mention, Severity severity) const {
  const Resolution resolution = mentions_.resolution_of(mention);
  Diagnostic finding =
      case_mismatch(mention.field->search == Search::anyhow ? mention.text : resolution.wanted, resolution.wanted,
                    resolution.match.spelling, index_[resolution.match.alike].asset());
  finding.severity = severity;
  note_user(mention.from, finding);
  return finding;
}

const LeftOut* ReferenceWording::left_out_of(const Mention& mention, const std::string& beside) const {
  if (const LeftOut* left_out = index_.find_left_out(index_[mention.from].root, beside)) return left_out;
  if (mention.field->search != Search::anyhow) return nullptr;
  const std::string path = plain_relative_path(mention.text).value_or("");
  for (const RootFolder& root : index_.plan.roots) {
    if (const LeftOut* left_out = index_.find_left_out(root.id, path)) return left_out;
  }
  return index_.find_left_out_name(name_of(path));
}

Finding ReferenceWording::missing(const Mention& mention, Severity severity) const {
  const std::string_view text = mention.text;
  const bool is_guid = text.starts_with(guid_scheme), is_id = is_guid || shape_of(text) == Shape::id;
  Diagnostic finding{
      .severity = severity,
      .code = "reference-missing",
      .message = is_id ? fmt::format("no asset has the id '{}'", id_in(text)) : fmt::format("'{}' not found", text)};
  const std::string beside = path_beside(
      index_[mention.from].asset(), mention.field->search == Search::above_or_beside ? join_path("..", text) : text);
  const bool is_virtual = mention.field->search == Search::anyhow && text.starts_with('/');
  if (const LeftOut* left_out = is_id ? nullptr : left_out_of(mention, beside)) {
    if (left_out->why == LeftOut::Why::unusable && scan_failed_) return std::nullopt;
    finding.note = left_out_phrase(*left_out);
    finding.help = "let it ship, or remove the reference";
  } else if (std::any_of(text.begin(), text.end(), [](unsigned char c) { return c < ' '; })) {
    finding.help = "it holds a control character, as a lone backslash gives; write '/' or '\\\\'";
  } else if (const FileId nearest = is_id ? no_file : nearest_to(text); nearest != no_file && nearest != mention.from) {
    finding.help = fmt::format("did you mean '{}'?", index_[nearest].asset());
  } else {
    finding.help = beside.empty() ? "move the file into the root" : "restore the asset, or remove the reference";
  }
  if (const ListedIds::Entry* listed = index_.listed_ids().find(id_in(text)))
    add_line(finding.note, fmt::format("it is listed as that of '{}', which does not ship", listed->path));
  if (beside.empty() && !is_virtual) add_line(finding.note, "it points outside the root, where nothing ships");
  note_user(mention.from, finding);
  return finding;
}

void ReferenceWording::note_user(FileId file, Diagnostic& finding) const {
  if (const FileId user = use().user_of(file); user != no_file) {
    add_line(finding.note, fmt::format("needed by '{}'", index_[user].asset()));
  }
}

Diagnostic ReferenceWording::ambiguous(const Mention& mention, const Match& match, Severity severity) const {
  return Diagnostic{.severity = severity,
                    .code = "duplicate-name",
                    .message = fmt::format("both '{}' and '{}' answer to the name '{}'", index_[match.file].asset(),
                                           index_[match.rival].asset(), mention.text),
                    .help = "rename one of them; the game gets whichever it finds first"};
}

Diagnostic ReferenceWording::not_beside(const Mention& mention, std::string_view field, Severity severity) const {
  const std::string path = path_beside(index_[mention.from].asset(), mention.text);
  if (const Match match = index_.find_path(index_[mention.from].root, path); match.alike != no_file)
    return case_mismatch(mention.text, path, match.spelling, match.spelling);
  return {.severity = severity,
          .code = "reference-missing",
          .message = fmt::format("'{}' not found beside this file", mention.text),
          .note = field.empty()
                      ? "the other files that it names lie beside it"
                      : fmt::format("the other values of '{}' name files beside the ones that hold them", field),
          .help = fmt::format("restore it; if it means '{}', write that path", index_[mention.to].asset())};
}

Diagnostic ReferenceWording::other_type(const Mention& mention, std::string_view key) const {
  return {.code = "reference-missing",
          .message = fmt::format("'{}' not found with the extension that '{}' stands for", mention.text, key),
          .note = fmt::format("there is only '{}'", index_[mention.to].asset()),
          .help = "restore the asset, or remove the reference"};
}

Diagnostic ReferenceWording::backslash(const Mention& mention) {
  std::string path(mention.text);
  std::ranges::replace(path, '\\', '/');
  return {.severity = Severity::warning,
          .code = "backslash-reference",
          .message = fmt::format("'{}' has a backslash, which parts folders only on Windows", mention.text),
          .note = "a loader that opens the path as it is written will not find the file",
          .help = fmt::format("write '{}', which works everywhere", path)};
}

Diagnostic ReferenceWording::odd_fit(const Mention& mention, std::string_view field) const {
  const std::string_view asset = index_[mention.to].asset();
  const bool is_path = mention.fit == Fit::end_of_path;
  return Diagnostic{
      .severity = Severity::warning,
      .code = "reference-missing",
      .message = fmt::format("no asset has the {} '{}'", is_path ? "path" : "name", mention.text),
      .note = is_path ? fmt::format("the other values of '{}' are whole paths", field)
                      : fmt::format("other values go by the names in the metas, and that of '{}' in {} is '{}'", asset,
                                    root_phrase(index_[mention.to].root), index_.given_name(mention.to)),
      .help = fmt::format("did you mean '{}'?", is_path ? asset : index_.given_name(mention.to))};
}

}  // namespace gameship::tool
