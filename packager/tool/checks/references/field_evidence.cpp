#include "tool/checks/references/field_evidence.hpp"

#include <algorithm>

#include "tool/base/hash.hpp"
#include "tool/checks/names/spelling.hpp"

namespace gameship::tool {
namespace {

/// A file that gives its own name or id refers to nothing, and a frame or a builtin is no asset.
bool says_nothing(const Mention& mention) {
  if (mention.found == Found::nothing) return is_placeholder(mention.text);
  return mention.to == mention.from || mention.found == Found::in_passing || mention.found == Found::builtin ||
         mention.found == Found::packed;
}

bool names_asset(const Mention& mention) {
  return mention.is_resolved() || (mention.found == Found::alike && shape_of(mention) != Shape::word);
}

bool speaks_for_field(const Evidence& evidence) {
  return evidence.own.resolved + evidence.own.words + evidence.own.stems >=
         std::max<std::uint64_t>(evidence.unresolved, 1);
}

}  // namespace

Shape shape_of(const Mention& mention) {
  return mention.text.starts_with(guid_scheme) ? Shape::id : shape_of(mention.text);
}

bool is_bare_media_name(std::string_view text) {
  return text.find_first_of("/\\") == std::string_view::npos && is_leaf_extension(ascii_lower(extension_of(text)));
}

std::uint64_t bit_of_extension(std::string_view path) {
  return std::uint64_t{1} << folded_hash(extension_of(path)) % 64;
}

std::string ProjectField::name() const {
  return parent.empty() ? std::string(key) : std::string(parent) + '.' + std::string(key);
}

std::uint64_t ProjectField::weight_of(const Support& counts) const {
  if (role == FieldRole::label) return counts.resolved >= 2 ? counts.resolved : 0;
  return counts.resolved + (counts.resolved > 0 || counts.words >= 2 || names_kind_of_asset() ? counts.words : 0);
}

bool Evidence::mostly_resolves(const Support& counts, std::uint64_t left_aside) const {
  const std::uint64_t weight = field.weight_of(counts);
  return weight > 0 && weight + left_aside > unresolved;
}

FieldEvidence::FieldEvidence(const Mentions& mentions) : index_(mentions.index), media_names_(index_.size()) {
  HashIndex counted(mentions.files().size());
  for (const FileId file : mentions.files()) {
    const bool is_json = facts_of(index_[file]).notation == Notation::json;
    MediaNames& names = media_names_[file];
    for (const Mention& mention : mentions.of(file)) {
      if (mention.field->search == Search::include_path && mention.is_resolved())
        included_[extension_of(mention.text)].insert(mention.to);
      if (is_json || mention.to == file || !is_media_extension(ascii_lower(extension_of(mention.text)))) continue;
      ++(mention.is_resolved() ? names.resolved : names.lost);
      if (is_bare_media_name(mention.text)) ++(mention.nearness == Nearness::beside ? names.beside : names.not_beside);
    }
    mentions.for_each_field(file, [&](std::span<const Mention> values) {
      if (values[0].need != Certainty::unknown) return;
      const std::string_view parent = values[0].field->parent, key = values[0].field->key;
      const auto [place, is_new] = fields_.try_emplace({parent, key});
      ProjectField& field = place->second;
      if (is_new) field = {parent, key, role_of_field(parent, key), index_.settings.reference_fields.has(parent, key)};
      if (std::ranges::none_of(values, names_asset)) return;
      const Evidence known = own_evidence(field, values);
      const bool speaks = speaks_for_field(known);
      if (speaks) field.notations.insert(facts_of(index_[file]).notation);
      if (speaks && known.own.resolved >= 2) field.sure_folders.insert(folder_of(index_[file].path));
      const std::uint64_t name = mix_hashes(hash_of(parent), hash_of(key));
      for (const Mention& mention : values) {
        if (says_nothing(mention) || !names_asset(mention)) continue;
        has_id_references_ |= mention.found == Found::by_id;
        if (!speaks) continue;
        const Shape shape = shape_of(mention);
        // The same text in the same sense counts once.
        const std::uint64_t sense = mix_hashes(static_cast<std::uint64_t>(mention.fit), mention.to);
        if (!counted.insert(mix_hashes(mix_hashes(name, sense), hash_of(mention.text)))) continue;
        count(mention, field.support);
        given_file_names_ += mention.fit == Fit::given_name && field.role < FieldRole::generic && shape == Shape::file;
      }
    });
  }
}

Evidence FieldEvidence::of(std::span<const Mention> values) const {
  const ProjectField& field = fields_.at({values[0].field->parent, values[0].field->key});
  Evidence evidence = own_evidence(field, values);
  // A `guid` that names assets in XML may be a thing's own id in JSON, which another part of the engine writes.
  if (field.role != FieldRole::label || field.notations.contains(facts_of(index_[values[0].from]).notation))
    evidence.all = field.support;
  if (speaks_for_field(evidence)) return evidence;
  for (const Mention& mention : values) {
    if (!says_nothing(mention) && names_asset(mention)) count(mention, evidence.all);
  }
  return evidence;
}

std::size_t FieldEvidence::includes_like(const Mention& mention) const {
  const auto found = included_.find(extension_of(mention.text));
  return found == included_.end() ? 0 : found->second.size();
}

Evidence FieldEvidence::own_evidence(const ProjectField& field, std::span<const Mention> values) const {
  Evidence evidence{.field = field, .unresolved = values[0].field->others};
  for (const Mention& mention : values) {
    if (says_nothing(mention)) continue;
    if (names_asset(mention)) {
      count(mention, evidence.own);
    } else {
      ++evidence.unresolved;
    }
    evidence.other_names += mention.fit == Fit::other_name;
    evidence.ends_of_paths += mention.fit == Fit::end_of_path;
    evidence.bare_stems += mention.fit == Fit::bare_stem;
    evidence.elsewhere += mention.nearness == Nearness::elsewhere;
  }
  return evidence;
}

void FieldEvidence::count(const Mention& mention, Support& counts) const {
  counts.given_names += mention.fit == Fit::given_name;
  counts.whole_paths += mention.fit == Fit::whole_path;
  counts.typed_stems += mention.fit == Fit::typed_stem;
  counts.beside += mention.nearness == Nearness::beside;
  counts.extensions |= bit_of_extension(index_[mention.to].path);
  const Shape shape = shape_of(mention);
  if (mention.found == Found::by_stem) {
    ++counts.stems;
    counts.path_stems += shape == Shape::file;
    counts.json_stems += index_[mention.to].path.ends_with(".json");
  } else if (shape == Shape::word) {
    ++counts.words;
    counts.word_ids += mention.found == Found::by_id && !is_number(mention.text);
  } else {
    ++counts.resolved;
    (shape == Shape::id ? counts.has_ids : counts.has_paths) = true;
  }
}

}  // namespace gameship::tool
