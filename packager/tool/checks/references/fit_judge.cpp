#include "tool/checks/references/fit_judge.hpp"

#include <algorithm>

#include "tool/readers/scanning.hpp"

namespace gameship::tool {
namespace {

/// With more files of one name, no single one is shared.
constexpr std::size_t most_namesakes = 256;

/// The field's other values are paths without the extension that its key gives, and this one has another.
bool lacks_type(const Mention& mention, const Evidence& known) {
  return mention.fit == Fit::bare_stem && known.all.typed_stems >= 2 && known.all.typed_stems > known.bare_stems;
}

bool is_far(const Mention& mention) { return mention.nearness == Nearness::elsewhere; }

}  // namespace

Finding FitJudge::judge(const Mention& mention, const Evidence& known) const {
  if (lacks_type(mention, known)) return wording_.other_type(mention, known.field.key);
  const Notation notation = facts_of(index_[mention.from]).notation;
  // A script's bare name, or one in a longer text, goes to a function that knows the folder.
  if (notation == Notation::script || known.field.key.starts_with(piece_key)) return std::nullopt;
  Finding finding = judge_rivals(mention, known);
  if (is_far(mention) && known.keeps_beside()) {
    // With one namesake, the game may be sharing a file on purpose.
    const bool is_lost =
        (finding && finding->severity == Severity::error) ||
        (notation != Notation::json && known.field.key != "href" && has_only_copies_of_others(mention, known));
    finding = wording_.not_beside(mention, known.field.name(), is_lost ? Severity::error : Severity::warning);
  } else if (is_far(mention) && !finding && known.field.role <= FieldRole::generic &&
             is_bare_media_name(mention.text) && evidence_.media_names_in(mention.from).keeps_beside()) {
    finding = wording_.not_beside(mention, "", Severity::warning);
  } else if (!mention.has_rival && is_odd_fit(mention, known)) {
    finding = wording_.odd_fit(mention, known.field.name());
  }
  const bool may_search = notation != Notation::json && is_far(mention) && !is_scene(index_, mention.from);
  return finding && finding->code != "case-mismatch" && may_search && is_on_search_path(mention) ? std::nullopt
                                                                                                 : finding;
}

template <typename Visit>
void FitJudge::for_each_start(const Mention& mention, const Visit& visit) const {
  const FileGroup targets = mentions_.targets_of(mention);
  for (const FileId file : targets.size() > most_namesakes ? index_.only(mention.to) : targets) {
    const std::string_view path = index_[file].path;
    if (ends_in(path, mention.text)) visit(path.substr(0, path.size() - mention.text.size()));
  }
}

const std::map<std::string_view, FitJudge::FarUse>& FitJudge::far_uses() const {
  return far_uses_.get([&] {
    std::map<std::string_view, FarUse> all;
    for (const FileId file : mentions_.files()) {
      for (const Mention& one : mentions_.of(file)) {
        const std::string_view path = index_[file].path, folder = path.substr(0, path.rfind('/') + 1);
        if (one.nearness == Nearness::beside) all[folder].is_private = true;
        if (!is_far(one)) continue;
        for_each_start(one, [&](std::string_view start) {
          all[start].folders[folder].insert(folder_of(one.text));
          all[start].users[one.text].insert(folder);
        });
      }
    }
    return all;
  });
}

/// The folder that has the file serves three folders or three names, as common textures do, or one uses many folders
/// below it, as a mod uses the game's.
bool FitJudge::is_on_search_path(const Mention& mention) const {
  bool is_searched = false;
  for_each_start(mention, [&](std::string_view start) {
    const FarUse& use = far_uses().at(start);
    const std::string_view path = index_[mention.from].path;
    const bool is_common = !use.is_private && (use.folders.size() >= 3 || use.users.size() >= 3);
    is_searched |= is_common || use.folders.at(path.substr(0, path.rfind('/') + 1)).size() >= 4;
  });
  return is_searched;
}

/// Each "units/*/" keeps its own "sounds/hit.wav", so the game has no reason to take another unit's.
bool FitJudge::has_only_copies_of_others(const Mention& mention, const Evidence& known) const {
  if (known.all.beside < 20 || known.elsewhere > 2) return false;
  const std::string_view path = index_[mention.from].path, kind = name_of(folder_of(folder_of(path)));
  bool are_of_its_kind = true;
  std::size_t copies = 0, lacking = 0;
  for_each_start(mention, [&](std::string_view start) {
    ++copies;
    const FarUse& use = far_uses().at(start);
    lacking = std::max(lacking, use.users.at(mention.text).size());
    // "parks/pond/" is like "houses/villa/" if it lies as deep, and a file in it names what is beside it.
    const bool is_peer = use.is_private && std::ranges::count(start, '/') == std::ranges::count(path, '/');
    start = folder_of(start);
    const bool is_common = is_one_of(ascii_lower(name_of(start)),
                                     {"default", "base", "common", "core", "shared", "misc", "generic", "standard"});
    are_of_its_kind &= !is_common && (is_peer || name_of(folder_of(start)) == kind);
  });
  // What many of the units lack, the game seems to do without.
  const bool is_rarely_lost = lacking == 1 || 3 * lacking <= copies;
  // One or two files may have a bare name by chance.
  return are_of_its_kind && is_rarely_lost && copies >= (contains(mention.text, "/") ? 1 : 3);
}

Finding FitJudge::judge_rivals(const Mention& mention, const Evidence& known) const {
  if (!mention.has_rival || mention.found != Found::by_name || mention.to == mention.from) return std::nullopt;
  const ProjectField& field = known.field;
  const bool is_plain_name = shape_of(mention) == Shape::file && field.role != FieldRole::label;
  if (!field.is_listed && !is_plain_name && !known.mostly_resolves(known.all, 0)) return std::nullopt;
  const Match match = mentions_.resolution_of(mention).match;
  // Without metas, or outside JSON, a game usually puts a folder of its own before the name.
  const bool has_meta = index_.meta_of(match.rival) != no_file;
  const bool is_json = facts_of(index_[mention.from]).notation == Notation::json;
  const bool is_sure = is_scene(index_, mention.from) || field.is_listed || (has_meta && is_json);
  if (!is_sure && !has_meta && !is_json) return std::nullopt;
  return wording_.ambiguous(mention, match, is_sure ? Severity::error : Severity::warning);
}

bool FitJudge::is_odd_fit(const Mention& mention, const Evidence& known) const {
  if (known.field.role >= FieldRole::generic || mention.to == mention.from) return false;
  if (mention.fit == Fit::end_of_path) return known.all.whole_paths > known.ends_of_paths;
  if (mention.fit != Fit::other_name || !is_scene(index_, mention.from)) return false;
  const std::uint64_t in_any_field = mention.found == Found::by_stem ? 0 : evidence_.given_file_names();
  return std::max(known.all.given_names, in_any_field) > known.other_names;
}

}  // namespace gameship::tool
