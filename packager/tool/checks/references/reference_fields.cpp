// The fields that `gameship init` lists.
#include <algorithm>
#include <set>

#include "tool/checks/references/classifier.hpp"

namespace gameship::tool {

std::vector<std::string> reference_fields(const AssetIndex& index) {
  const Mentions mentions(index);
  const FieldEvidence evidence(mentions);
  std::set<std::string> names;
  for (const auto& [name, field] : evidence.fields()) {
    // A table that goes by ids has a new key for each asset.
    const bool is_entry = shape_of(field.key) == Shape::id || shape_of(field.parent) == Shape::id;
    if (!is_entry && field.role < FieldRole::generic && field.weight_of(field.support) > 0) names.insert(field.name());
  }
  // Listing a field makes an error of every value that the resolver does not find, and of a name that several files
  // have.
  const auto would_be_error = [&](const Mention& mention) {
    if (mention.found == Found::by_path) return mentions.resolution_of(mention).needs_own_loader;
    return mention.has_rival && mention.found == Found::by_name && !is_scene(index, mention.from);
  };
  for (const FileId file : mentions.files()) {
    mentions.for_each_field(file, [&](std::span<const Mention> values) {
      if (values[0].need != Certainty::unknown) return;
      // Its reader has passed over words that it would keep for a listed field.
      const bool is_text = facts_of(index[file]).notation >= Notation::text;
      const Evidence known = evidence.of(values);
      if (known.unresolved > 0 || is_text || std::ranges::any_of(values, would_be_error))
        names.erase(known.field.name());
    });
  }
  return {names.begin(), names.end()};
}

}  // namespace gameship::tool
