#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <optional>

#include "tool/checks/field_evidence.hpp"
#include "tool/checks/findings.hpp"
#include "tool/checks/nearest_asset.hpp"
#include "tool/checks/reference_graph.hpp"
#include "tool/checks/references/scanning.hpp"

namespace gameship {
namespace {

/// What only a report needs, so that a sound project does not pay for it.
struct Explainer {
  explicit Explainer(const Mentions& mentions)
      : graph(mentions), nearest(mentions.index), in_use(mentions.index.size()) {
    const AssetIndex& index = mentions.index;
    std::vector<FileId> reached;
    const auto reach = [&](FileId file) {
      if (!in_use[file]) reached.push_back(file);
      in_use[file] = true;
    };
    for (const FileId file : mentions.files()) {
      const bool is_data = content_of(index[file]) == ContentKind::data;
      if (is_data || index.meta_of(file) != no_file || !index.uses_metas(index[file].root)) reach(file);
    }
    while (!reached.empty()) {
      const FileId file = reached.back();
      reached.pop_back();
      for (const Reference& reference : graph.references_from(file)) {
        if (reference.kind != Reference::Kind::possible) reach(reference.to);
      }
    }
  }

  ReferenceGraph graph;
  NearestAsset nearest;
  /// False for what looks like an editor's leftover: it has no meta in a root that uses them, and nothing in use
  /// names it.
  std::vector<bool> in_use;
};

void add_line(std::string& text, std::string_view line) { (text += text.empty() ? "" : "\n") += line; }

class ReferenceCheck {
 public:
  ReferenceCheck(const AssetIndex& index, bool scan_failed)
      : index_(index), mentions_(index), evidence_(mentions_), scan_failed_(scan_failed) {}

  [[nodiscard]] std::size_t size() const { return mentions_.files().size(); }

  void check(std::size_t at, Findings& findings) const {
    const Filter& ignored = index_.settings.ignored_references;
    if (!ignored.empty() && ignored.covers(index_[mentions_.files()[at]].asset())) return;
    std::optional<bool> is_scene;
    const FieldEvidence::Field* field = nullptr;
    mentions_.for_each_in(at, [&](const Mention& mention) {
      if (mention.is_first_of_group) field = nullptr;
      const bool is_settled = mention.is_resolved() && !mention.has_rival && !mention.fits_loosely();
      if (is_settled || mention.group.need >= Certainty::hint) return;
      if (!ignored.empty() && ignored.covers(plain_relative_path(mention.text).value_or(std::string(mention.text))))
        return;
      if (!is_scene) is_scene = mentions_.is_scene(mention.from);
      if (field == nullptr && mention.group.need == Certainty::unknown) field = &evidence_.field_of(mention.group);
      std::optional<Diagnostic> finding =
          field != nullptr ? check_value(mention, *field, *is_scene) : check_link(mention);
      if (!finding) return;
      finding->line = mention.line;
      findings.push_back(about(index_[mention.from], std::move(*finding)));
    });
  }

  void check_readable(FileId file, Findings& findings) const {
    if (!index_.is_asset(file) || content_of(index_[file]) != ContentKind::unreadable) return;
    const Filter& ignored = index_.settings.ignored_references;
    if (!ignored.empty() && ignored.covers(index_[file].asset())) return;
    const ProblemFacts problem = ProblemFacts::of(index_[file]);
    // A game may read other JSON with a more lenient parser, or not at all.
    const bool breaks = problem.kind == ProblemFacts::Kind::conflict ||
                        (problem.kind == ProblemFacts::Kind::invalid && mentions_.is_scene(file));
    findings.push_back(
        about(index_[file], {.severity = breaks ? Severity::error : Severity::warning,
                             .code = "data-invalid",
                             .line = problem.line,
                             .message = fmt::format("cannot read it to check its references: {}", problem.cause),
                             .help = "correct it; if the game reads it as it is, add it to 'references.ignore'"}));
  }

 private:
  const Explainer& explainer() const {
    std::call_once(explainer_made_, [&] { explainer_.emplace(mentions_); });
    return *explainer_;
  }

  std::optional<Diagnostic> check_link(const Mention& mention) const {
    if (mention.is_resolved()) return std::nullopt;
    if (mention.found == Found::alike) return wrong_case(mention, Severity::error);
    const bool is_in_use = explainer().in_use[mention.from];
    if (is_in_use && is_saved_elsewhere(mention)) return missing(mention, Severity::warning);
    auto finding =
        missing(mention, mention.group.need == Certainty::required && is_in_use ? Severity::error : Severity::warning);
    if (finding && !is_in_use) add_line(finding->note, "this file has no meta and nothing in use names it");
    return finding;
  }

  /// An editor wrote "../../data/tiles/grass.png" from some other place, and "tiles/grass.png" ships. Either the game
  /// never loads this file, which nothing names, or it finds the image by its own means.
  [[nodiscard]] bool is_saved_elsewhere(const Mention& mention) const {
    const PlanFile& file = index_[mention.from];
    if (!path_beside(file, mention.text).empty() || user_of(mention.from) != no_file) return false;
    const std::string tail = join_path(name_of(folder_of(mention.text)), name_of(mention.text));
    return contains(tail, "/") && index_.find_tail(file.root, tail);
  }

  std::optional<Diagnostic> check_value(const Mention& mention, const FieldEvidence::Field& field,
                                        bool is_in_scene) const {
    if (mention.found == Found::builtin) {
      return check_builtin_value(mention.text,
                                 field.is_listed || field.role == FieldRole::asset || field.mostly_resolves(0),
                                 field.role == FieldRole::label, index_.settings);
    }
    if (mention.has_rival) return check_rivals(mention, field, is_in_scene);
    if (mention.is_resolved()) return check_fit(mention, field, is_in_scene);
    const Severity severity = evidence_.judge(mention, field, is_in_scene);
    if (severity == Severity::off || names_folder(mention) || names_file_beside_game(mention)) return std::nullopt;
    if (mention.found != Found::nothing) return wrong_case(mention, severity);
    auto finding = missing(mention, severity);
    if (finding && !field.key.empty() && !field.is_listed && !mention.text.starts_with(guid_scheme)) {
      add_line(finding->help, fmt::format("if '{}' names no assets, add it to 'references.ignore'", field.name()));
    }
    return finding;
  }

  std::optional<Diagnostic> check_rivals(const Mention& mention, const FieldEvidence::Field& field,
                                         bool is_in_scene) const {
    if (mention.found != Found::by_name || mention.to == mention.from) return std::nullopt;
    const bool is_plain_name = shape_of(mention.text) == Shape::file && field.role != FieldRole::label;
    if (!field.is_listed && !is_plain_name && !field.mostly_resolves(0)) return std::nullopt;
    const Match match = mentions_.resolve_again(mention).match;
    // Without metas, a game usually puts a folder of its own before the name.
    const bool is_sure = is_in_scene || field.is_listed || index_.meta_of(match.rival) != no_file;
    return Diagnostic{.severity = is_sure ? Severity::error : Severity::warning,
                      .code = "duplicate-name",
                      .message = fmt::format("both '{}' and '{}' answer to the name '{}'", index_[match.file].asset(),
                                             index_[match.rival].asset(), mention.text),
                      .help = "rename one of them; the game gets whichever it finds first"};
  }

  [[nodiscard]] std::optional<Diagnostic> check_fit(const Mention& mention, const FieldEvidence::Field& field,
                                                    bool is_in_scene) const {
    if (!evidence_.is_odd_fit(mention, field, is_in_scene)) return std::nullopt;
    const std::string_view asset = index_[mention.to].asset();
    const bool is_path = mention.fit == Fit::end_of_path;
    return Diagnostic{
        .severity = Severity::warning,
        .code = "reference-missing",
        .message = fmt::format("no asset has the {} '{}'", is_path ? "path" : "name", mention.text),
        .note = is_path ? fmt::format("the other values of '{}' are whole paths", field.name())
                        : fmt::format("other values go by the names in the metas, and that of '{}' in {} is '{}'",
                                      asset, root_phrase(index_[mention.to].root), index_.given_name(mention.to)),
        .help = fmt::format("did you mean '{}'?", is_path ? asset : index_.given_name(mention.to))};
  }

  /// One of `files`, which ships beside the roots.
  [[nodiscard]] bool names_file_beside_game(const Mention& mention) const {
    const std::string root = index_.plan.path_of(Root::project, "x");
    for (const std::string_view start : {std::string_view(), folder_of(folder_of(root)), folder_of(root)}) {
      const PlanFile* file = index_.plan.find(plain_relative_path(join_path(start, mention.text)).value_or(""));
      if (file != nullptr && file->root == Root::none) return true;
    }
    return false;
  }

  [[nodiscard]] bool names_folder(const Mention& mention) const {
    const std::string path = plain_relative_path(mention.text).value_or("..");
    return std::any_of(index_.roots().begin(), index_.roots().end(), [&](Root root) {
      const PlanFolder* folder = index_.find_folder(root, path);
      return folder != nullptr && folder->asset == path;
    });
  }

  [[nodiscard]] Diagnostic wrong_case(const Mention& mention, Severity severity) const {
    const Resolution resolution = mentions_.resolve_again(mention);
    Diagnostic finding =
        case_mismatch(mention.group.search == Search::anyhow ? mention.text : resolution.wanted, resolution.wanted,
                      resolution.match.spelling, index_[resolution.match.alike].asset());
    finding.severity = severity;
    note_user(mention.from, finding);
    return finding;
  }

  [[nodiscard]] const LeftOut* left_out_of(const Mention& mention, const std::string& beside) const {
    if (const LeftOut* left_out = index_.find_left_out(index_[mention.from].root, beside)) return left_out;
    if (mention.group.search != Search::anyhow) return nullptr;
    const std::string path = plain_relative_path(mention.text).value_or("");
    for (const Root root : {Root::project, Root::engine}) {
      if (const LeftOut* left_out = index_.find_left_out(root, path)) return left_out;
    }
    return index_.find_left_out_name(name_of(path));
  }

  [[nodiscard]] std::optional<Diagnostic> missing(const Mention& mention, Severity severity) const {
    const std::string_view text = mention.text;
    const bool is_guid = text.starts_with(guid_scheme), is_id = is_guid || shape_of(text) == Shape::id;
    Diagnostic finding{
        .severity = severity,
        .code = "reference-missing",
        .message = is_id ? fmt::format("no asset has the id '{}'", text.substr(is_guid ? guid_scheme.size() : 0))
                         : fmt::format("'{}' not found", text)};
    const std::string beside = path_beside(
        index_[mention.from], mention.group.search == Search::above_or_beside ? join_path("..", text) : text);
    const bool is_virtual = mention.group.search == Search::anyhow && text.starts_with('/');
    if (const LeftOut* left_out = is_id ? nullptr : left_out_of(mention, beside)) {
      if (left_out->why == LeftOut::Why::unusable && scan_failed_) return std::nullopt;
      finding.note = left_out_phrase(*left_out);
      finding.help = "let it ship, or remove the reference";
    } else if (std::any_of(text.begin(), text.end(), [](unsigned char c) { return c < ' '; })) {
      finding.help = "it holds a control character, as a lone backslash gives; write '/' or '\\\\'";
    } else if (const FileId nearest = is_id ? no_file : explainer().nearest.find(text);
               nearest != no_file && nearest != mention.from) {
      finding.help = fmt::format("did you mean '{}'?", index_[nearest].asset());
    } else {
      finding.help = beside.empty() ? "move the file into the root" : "restore the asset, or remove the reference";
    }
    if (beside.empty() && !is_virtual) add_line(finding.note, "it points outside the root, where nothing ships");
    note_user(mention.from, finding);
    return finding;
  }

  [[nodiscard]] FileId user_of(FileId file) const {
    for (const Reference& reference : explainer().graph.references_to(file)) {
      if (reference.kind == Reference::Kind::data || reference.kind == Reference::Kind::format) return reference.from;
    }
    return no_file;
  }

  void note_user(FileId file, Diagnostic& finding) const {
    if (const FileId user = user_of(file); user != no_file) {
      add_line(finding.note, fmt::format("needed by '{}'", index_[user].asset()));
    }
  }

  const AssetIndex& index_;
  Mentions mentions_;
  FieldEvidence evidence_;
  bool scan_failed_;
  mutable std::once_flag explainer_made_;
  mutable std::optional<Explainer> explainer_;
};

}  // namespace

void check_references(const AssetIndex& index, bool scan_failed, Diagnostics& diagnostics) {
  const ReferenceCheck references(index, scan_failed);
  check_each(references.size(), diagnostics,
             [&](std::size_t at, Findings& findings) { references.check(at, findings); });
  check_each(index.size(), diagnostics, [&](std::size_t file, Findings& findings) {
    references.check_readable(static_cast<FileId>(file), findings);
  });
}

}  // namespace gameship
