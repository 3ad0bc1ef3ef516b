#include "tool/checks/references/classifier.hpp"

#include <algorithm>
#include <initializer_list>

#include "tool/readers/scanning.hpp"

namespace gameship::tool {
namespace {

using enum Confidence;

/// The first of the surest.
Classification surest(std::initializer_list<Classification> all) {
  return *std::ranges::max_element(all, {}, &Classification::confidence);
}

}  // namespace

Classifier::Classifier(const Mentions& mentions)
    : evidence(mentions), index_(mentions.index), folders_(mentions.folders), doubts_(mentions) {
  if (evidence.fields().empty()) return;
  learn_assets();
  learn_entity_ids(mentions);
}

Classification Classifier::classify(const ProjectField& field) {
  if (field.is_listed) return {sure, "it is in 'references.fields'"};
  if (field.weight_of(field.support) > 0) return {sure, "its values name assets"};
  if (field.role == FieldRole::asset) return {likely, "its key is a kind of asset"};
  if (field.role >= FieldRole::frame) return {none, "its key is that of a label, and its values do not show otherwise"};
  if (field.support.stems > 0) return {likely, "its values are assets' names without their extensions"};
  return {none, "too few of its values name assets"};
}

Classification Classifier::classify(const Mention& mention, const Evidence& known) const {
  const Classification result =
      known.field.is_listed                   ? Classification{sure, "its field is in 'references.fields'"}
      : mention.text.starts_with(guid_scheme) ? Classification{sure, "it starts with 'guid://'"}
      : known.field.key == any_key            ? as_key(mention, known)
      : facts_of(index_[mention.from]).notation != Notation::json
          ? outside_json(mention, known, surest({as_value(mention, known), as_word_id(mention, known)}))
          : surest({as_value(mention, known), as_word_id(mention, known)});
  const bool is_excused = result.confidence != none && mention.found != Found::alike && is_placeholder(mention.text);
  return is_excused ? Classification{none, "it is a placeholder or a pattern"} : result;
}

Classification Classifier::as_key(const Mention& mention, const Evidence& known) const {
  const bool is_in_scene = is_scene(index_, mention.from);
  if (mention.found == Found::alike) {
    // A list of credits opens none of its files.
    const bool is_opened = is_in_scene || !is_named_like_credits(index_[mention.from].asset());
    return {is_opened ? sure : likely, "it is an asset's name but for its spelling"};
  }
  // Outside a scene, an index may keep the keys of files that are gone.
  if (known.mostly_resolves(known.all, 1)) return {is_in_scene ? sure : likely, "the other keys name assets"};
  if (is_in_scene && known.unresolved == 1) return {likely, "it is a scene's key with the extension of an asset"};
  return {none, "keys that mostly name nothing are labels"};
}

Classification Classifier::as_value(const Mention& mention, const Evidence& known) const {
  Classification as_label{none, "its key is that of a label"};
  if (known.field.role == FieldRole::label) {
    const bool is_two_sided = is_two_sided_key(known.field.key);
    if (is_two_sided && has_asset_extension(mention.text, index_.settings)) {
      if (mention.found == Found::alike) return {sure, "it is an asset's name but for its spelling"};
      return is_written_by_game(mention.text) ? as_label : surest({by_extension(mention), by_stems(mention, known)});
    }
    // "Circle" and "Square" may be the engine's assets, or the values of an enum.
    if (is_two_sided && known.all.words > known.unresolved && is_scene(index_, mention.from))
      as_label = {likely, "the other values of its field are names of assets"};
    if (known.all.resolved < 2) return as_label;
  }
  const Classification near_miss = by_near_miss(mention, known);
  if (near_miss.confidence == sure) return near_miss;
  if (entity_ids_.contains(mention.text)) return {none, "a data file gives this id to a thing of its own"};
  if (mention.found == Found::alike && is_placeholder(mention.text)) return {none, "it is a placeholder"};

  Classification result = by_field(mention, known);
  if (known.field.role < FieldRole::frame && !is_written_by_game(mention.text))
    result = surest({result, by_extension(mention), by_stems(mention, known), by_key(mention, known)});
  const bool is_misspelled_stem = mention.found == Found::alike_stem && known.all.stems >= known.unresolved;
  if (is_misspelled_stem && result.confidence == likely) result.confidence = sure;
  return known.field.role == FieldRole::label ? surest({as_label, result}) : surest({result, near_miss});
}

/// Where ids are free text, one key holds those of assets and of entities, and only its parent tells them apart.
Classification Classifier::as_word_id(const Mention& mention, const Evidence& known) const {
  const ProjectField& field = known.field;
  const bool is_id_key = has_word_ids_ && !field.parent.empty() && field.key == index_.settings.meta.id;
  if (!is_id_key || shape_of(mention) != Shape::word || is_number(mention.text)) return {};
  const std::uint64_t enough = field.role == FieldRole::label ? 2 : 1;
  if (known.all.word_ids >= std::max(enough, known.unresolved)) return {sure, "the other values of its field are ids"};
  return known.unresolved == 1 ? Classification{likely, "its key is that of the ids in the metas"} : Classification();
}

Classification Classifier::by_near_miss(const Mention& mention, const Evidence& known) const {
  constexpr std::string_view ground = "it is an asset's name but for its spelling";
  const FieldRole role = known.field.role;
  if (mention.found == Found::alike_stem && role == FieldRole::asset) return {likely, ground};
  if (mention.found != Found::alike) return {};
  const bool is_only_value = known.unresolved <= 1 && role == FieldRole::unknown && is_scene(index_, mention.from);
  const bool is_reference = shape_of(mention) == Shape::word
                                ? known.field.names_kind_of_asset() || is_only_value
                                : role != FieldRole::label || known.mostly_resolves(known.all, 0);
  return is_reference ? Classification{sure, ground} : Classification();
}

Classification Classifier::by_field(const Mention& mention, const Evidence& known) const {
  if (!known.mostly_resolves(known.all, 1)) return {};
  const Shape shape = shape_of(mention);
  const bool holds_anything = known.field.role >= FieldRole::generic;
  if (holds_anything && (shape == Shape::word || !known.all.has(shape))) return {};
  if (!known.mostly_resolves(known.own, 1) && !is_like_other_files_values(mention, known)) return {};
  // Entities are often called after the prefabs that they were made from.
  const bool may_be_label = known.field.role == FieldRole::label && shape == Shape::file;
  return {may_be_label ? likely : sure, "the other values of its field name assets"};
}

/// Two kinds of file may use one key for two things, so what other files show counts only for a value like theirs.
bool Classifier::is_like_other_files_values(const Mention& mention, const Evidence& known) const {
  const Shape shape = shape_of(mention);
  const bool is_known =
      shape != Shape::file || has_known_extension(mention.text) || extensions_.contains(extension_of(mention.text));
  if (known.all.has(shape) && is_known) return true;
  if (known.field.role >= FieldRole::generic) return false;
  if (known.field.role == FieldRole::asset && has_word_names_) return true;
  const bool has_neighbours = known.field.sure_folders.contains(folder_of(index_[mention.from].path));
  return known.unresolved <= 1 && (has_neighbours || goes_by_names(index_, mention.from));
}

Classification Classifier::by_extension(const Mention& mention) const {
  const std::string extension = shape_of(mention) == Shape::file ? ascii_lower(extension_of(mention.text)) : "";
  if (extension.empty()) return {};
  const bool is_asset_type = index_.settings.types.contains(extension) || extensions_with_metas_.contains(extension);
  const bool is_sentence = std::ranges::count(mention.text, ' ') >= 4;
  if (is_asset_type && !is_sentence && is_scene(index_, mention.from))
    return {sure, "it is in a scene, prefab or settings file, and has the extension of an asset"};
  return has_known_extension(mention.text) ? Classification{likely, "it has the extension of an asset"}
                                           : Classification();
}

/// One or two words may equal stems by chance, as "idle" and "run" do. So may any number of a game's own terms, after
/// which it calls the files that define them.
Classification Classifier::by_stems(const Mention& mention, const Evidence& known) const {
  if (known.all.stems < known.unresolved || known.all.stems == 0) return {};
  const bool is_in_scene = is_scene(index_, mention.from), is_path = shape_of(mention) == Shape::file;
  const bool is_asset_key = known.field.names_kind_of_asset();
  const Support& counts = goes_by_names(index_, mention.from) ? known.all : known.own;
  const std::uint64_t telling = counts.stems - (is_in_scene ? 0 : counts.json_stems);
  const bool are_many = known.field.role != FieldRole::generic && telling >= 3 * known.unresolved;
  const std::uint64_t fitting = is_path                                ? std::max(counts.stems, known.all.path_stems)
                                : known.field.role == FieldRole::asset ? known.all.stems
                                : is_asset_key || are_many             ? telling
                                                                       : 0;
  if (fitting == 0 || fitting < known.unresolved) return {};
  return {are_many && is_in_scene && is_asset_key ? sure : likely,
          "the other values of its field are assets' names without their extensions"};
}

Classification Classifier::by_key(const Mention& mention, const Evidence& known) const {
  const ProjectField& field = known.field;
  const Shape shape = shape_of(mention);
  if (shape == Shape::id && has_ids_) {
    const bool is_long = mention.text.size() >= 16;
    const bool is_sure = is_long && field.role == FieldRole::asset && is_scene(index_, mention.from);
    if (field.names_kind_of_asset()) return {is_sure ? sure : likely, "it is an id, and its key is a kind of asset"};
    // A file with many of them, none of which names an asset, gives them to things of its own.
    const bool is_own_kind =
        known.unresolved >= 3 && !known.all.has_ids && facts_of(index_[mention.from]).notation != Notation::json;
    if (is_long && evidence.has_id_references() && !is_own_kind)
      return {likely, "it is an id, and the project names assets by id"};
  }
  if (shape != Shape::word || field.role == FieldRole::generic) return {};
  // {"sound": 70} is a volume.
  const bool may_be_name = has_word_names_ && (!is_number(mention.text) || is_id_key(field.key));
  const bool is_under_asset_key = field.role == FieldRole::asset && may_be_name;
  if (!is_under_asset_key && (known.all.words == 0 || known.unresolved != 1)) return {};
  if (!is_scene(index_, mention.from)) return {};
  return {likely, is_under_asset_key ? "its key is a kind of asset" : "another value of its field names an asset"};
}

bool Classifier::is_written_by_game(std::string_view text) const {
  if (text.find_first_of("/\\") == std::string_view::npos || !is_place_elsewhere(text)) return false;
  const std::string path = plain_relative_path(text).value_or("");
  const auto has_its_folder = [&](Root root) {
    return index_.find_folder(root, path.substr(0, path.find('/'))) != nullptr;
  };
  return std::ranges::none_of(index_.roots(), has_its_folder);
}

bool Classifier::has_known_extension(std::string_view text) const {
  const std::string extension = ascii_lower(extension_of(text));
  return has_asset_extension(text, index_.settings) || (!extension.empty() && extensions_.contains(extension));
}

void Classifier::learn_assets() {
  std::set<std::pair<std::string_view, bool>> extensions;
  for (FileId file = 0; file < index_.size(); ++file) {
    if (!index_.is_asset(file)) continue;
    for (const Value& id : facts_of(index_[file]).listed_ids) {
      has_ids_ = true;
      shortest_id_ = std::min(shortest_id_, id.text.size());
    }
    const FileId meta = index_.meta_of(file);
    const std::string_view extension = extension_of(index_[file].asset());
    extensions.insert({extension, meta != no_file});
    if (meta == no_file) continue;
    const Facts& listed = facts_of(index_[meta]);
    for (std::size_t at = 0; at < listed.listed_ids.size(); ++at) {
      if (listed.listed_paths[at].text.empty()) entity_ids_.insert(listed.listed_ids[at].text);
    }
    const MetaFacts& facts = meta_facts(index_[meta]);
    has_word_names_ |= !facts.name.empty() && !extension.empty() && !facts.name.ends_with(extension);
    for (const Value& id : facts.ids) {
      const bool is_word = index_.settings.has_own_ids() && shape_of(id.text) == Shape::word;
      has_ids_ = true;
      shortest_id_ = std::min(shortest_id_, id.text.size());
      has_word_names_ |= is_word;
      has_word_ids_ |= is_word && !is_number(id.text);
    }
  }
  for (const auto& [extension, has_meta] : extensions) {
    extensions_.insert(ascii_lower(extension));
    if (has_meta) extensions_with_metas_.insert(ascii_lower(extension));
  }
  // An engine's assets go by their stems, also when the last of them has gone.
  const auto is_engine = [](const PlanFolder& folder) { return folder.root == Root::engine; };
  has_word_names_ |= index_.settings.meta.has_five_keys() && index_.uses_metas(Root::project) &&
                     std::ranges::any_of(index_.plan.folders, is_engine);
}

void Classifier::learn_entity_ids(const Mentions& mentions) {
  const auto is_unknown_id = [](const Mention& mention) {
    return mention.found == Found::nothing && mention.need == Certainty::unknown && shape_of(mention.text) == Shape::id;
  };
  for (const FileId file : mentions.files()) {
    if (std::ranges::none_of(mentions.of(file), is_unknown_id)) continue;
    learn_id_holders(mentions, file);
    mentions.for_each_field(file, [&](std::span<const Mention> values) {
      if (id_holders_.contains(values[0].field) || std::ranges::none_of(values, is_unknown_id)) return;
      const Evidence known = evidence.of(values);
      if (known.field.role != FieldRole::label || known.mostly_resolves(known.all, 1)) return;
      for (const Mention& mention : values) {
        if (is_unknown_id(mention)) entity_ids_.insert(mention.text);
      }
    });
  }
}

}  // namespace gameship::tool
