#include "tool/checks/mentions.hpp"

#include <utility>

#include "tool/checks/references/scanning.hpp"
#include "tool/checks/references/vocabulary.hpp"
#include "tool/system/hash.hpp"
#include "tool/system/parallel.hpp"

namespace gameship {

Mentions::Mentions(const AssetIndex& asset_index) : index(asset_index) {
  std::size_t total = 0;
  for (FileId file = 0; file < index.size(); ++file) {
    const std::size_t count = index.is_asset(file) ? count_mentions(index[file]) : 0;
    if (count == 0) continue;
    files_.push_back(file);
    starts_.push_back(std::exchange(total, total + count));
    if (content_of(index[file]) != ContentKind::links) continue;
    for_each_mention(index[file], [&](const MentionGroup& group, std::string_view text, int, bool) {
      if (group.need == Certainty::label && !labels_.has(hash_of(text))) labels_.add(hash_of(text), file);
    });
  }
  outcomes_.resize(total);
  parallel_ranges(files_.size(), total < 2048 ? files_.size() + 1 : 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) {
      const auto names_first = names_first_in(files_[at]);
      Outcome* outcome = &outcomes_[starts_[at]];
      for_each_mention(index[files_[at]], [&](const MentionGroup& group, std::string_view text, int, bool) {
        *outcome++ = outcome_of(files_[at], group, text, names_first);
      });
    }
  });
}

Mentions::Outcome Mentions::outcome_of(FileId from, const MentionGroup& group, std::string_view text,
                                       NamesFirst names_first) const {
  if (group.need == Certainty::label) return {};
  if (group.search == Search::anyhow && text.starts_with(':')) return {.found = Found::builtin};
  const Resolution resolution = resolve(index, from, group.search, text, names_first);
  const Match& match = resolution.match;
  if (match) return {match.file, resolution.found, match.rival != no_file};
  Outcome outcome{match.alike, resolution.found};
  if (group.search == Search::anyhow) {
    labels_.search(hash_of(text), [&](FileId sheet) { return outcome = {sheet, Found::in_passing}, true; });
  }
  return outcome;
}

Resolution Mentions::resolve_again(const Mention& mention) const {
  return resolve(index, mention.from, mention.group.search, mention.text, names_first_in(mention.from));
}

NamesFirst Mentions::names_first_in(FileId file) const {
  // Many a "tiles/a/config.json" means the "sheet.png" beside it, and not the one in "tiles/b".
  return static_cast<NamesFirst>(!index[file].path.ends_with(".json") && is_scene(file));
}

bool Mentions::is_scene(FileId file) const {
  if (content_of(index[file]) == ContentKind::links) return false;
  if (is_scene_like(index[file].asset(), index.settings)) return true;
  const std::string type = ascii_lower(index.type_of(file));
  return contains(type, "scene") || contains(type, "prefab");
}

}  // namespace gameship
