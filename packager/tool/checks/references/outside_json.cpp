// Other formats have no types, so that a value may be a list, a code or a number, and a reader without a grammar may
// take anything for one. There a field alone makes no reference of a value that looks like none.
#include <algorithm>

#include "tool/checks/references/classifier.hpp"
#include "tool/readers/scanning.hpp"

namespace gameship::tool {
namespace {

bool is_loading_key(std::string_view key) {
  const std::string word = ascii_lower(key);
  constexpr std::string_view parts[] = {"image", "texture", "sprite", "icon",  "audio",
                                        "font",  "sound",   "music",  "source"};
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(word, part); });
}

bool is_key_of_entity(std::string_view key) {
  const std::string word = ascii_lower(key);
  constexpr std::string_view parts[] = {"entit", "object", "node",   "actor",    "child",     "parent", "root",
                                        "scene", "world",  "prefab", "metadata", "component", "header", "info"};
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(word, part); });
}

/// `load` and `newImage` open their argument at once.
bool is_loading_call(std::string_view key) {
  const std::string word = ascii_lower(key);
  return word.starts_with("load") || word == "preload" || (word.starts_with("new") && is_loading_key(word));
}

/// A script gives bare names a folder of its own, so the ones that resolve may do so by chance, in another folder.
bool is_in_stale_list(const Mention& mention, const Evidence& known) {
  return is_bare_media_name(mention.text) && known.own.beside == 0 && known.unresolved >= 5 &&
         2 * known.unresolved >= known.own.resolved;
}

/// "Wind Bolt 8.ogg", where nearly all of its field's values in the file name assets.
bool is_among_media(const Mention& mention, const Evidence& known) {
  return is_leaf_extension(ascii_lower(extension_of(mention.text))) && known.own.resolved >= 3 * known.unresolved &&
         known.own.resolved >= 3;
}

/// A screen of credits has images of its own, and such a list opens nothing.
bool is_list_of_licences(std::string_view asset) {
  return is_named_like_credits(asset) && !contains(ascii_lower(name_of(asset)), "credits");
}

/// "smoke" for "smoke+0.png", "smoke_000.png" or "smoke~.png".
bool is_start_of_frames(const AssetIndex& index, std::string_view stem) {
  for (const std::string_view mark : {"", "_", "-", "+", "~", "^", "=", "."}) {
    for (const std::string_view number : {"", "0", "00", "000", "0000"}) {
      const bool changes_number = mark.empty() && is_number(stem.substr(stem.size() - 1));
      if (!changes_number && !index.stems().namesakes(std::string(stem).append(mark).append(number)).empty())
        return true;
    }
  }
  return false;
}

/// "ui/back" may be the name of an action, and "models/box/lid" hardly is. "voice/line_" is the start of a name.
bool is_deep_path(std::string_view path) {
  return std::ranges::count(path, '/') >= 2 && is_letter_or_digit(path.back());
}

/// A file's name may be long. So where a name is expected, it takes clauses, or many words before the first slash.
bool is_sentence(std::string_view text, bool is_name_expected) {
  const auto is_long = [](std::string_view words) { return std::ranges::count(words, ' ') >= 4; };
  if (!is_name_expected) return is_long(text);
  return has_clauses(text) || (contains(text, "/") && is_long(text.substr(0, text.find('/'))));
}

/// <ImageAsset AssetName="Gems"> in "gems.asset.xml".
bool is_own_name(std::string_view holder, std::string_view word) {
  const std::string_view name = name_of(holder);
  return ascii_lower(word).starts_with(ascii_lower(name.substr(0, name.find('.'))));
}

/// "Scene: Level1.scene", which an editor writes first and leaves as it is when the file is renamed or copied.
bool is_title(std::string_view holder, const Mention& mention) {
  return mention.line == 1 && mention.field->parent.empty() && ascii_lower(mention.field->key) == "scene" &&
         name_of(mention.text) == mention.text && extension_of(mention.text) == extension_of(holder);
}

}  // namespace

/// An entity has more keys than its id, and a reference has none, or stands under a kind of asset.
void Classifier::learn_id_holders(const Mentions& mentions, FileId file) {
  if (facts_of(index_[file]).notation != Notation::markup) return;
  std::map<std::string_view, std::size_t> keys_by_parent, assets_by_key;
  for (const Field& field : fields_of(index_[file])) ++keys_by_parent[field.parent];
  for (const Mention& mention : mentions.of(file)) {
    if (mention.found == Found::by_id && mention.to != file) ++assets_by_key[mention.field->key];
  }
  for (const Field& field : fields_of(index_[file])) {
    const std::size_t assets = assets_by_key[field.key];
    if (assets < field.values.size() || field.parent.empty() || !is_id_key(field.key) || is_key_of_entity(field.parent))
      continue;
    const bool is_under_asset = role_of_field("", field.parent) == FieldRole::asset;
    if (is_under_asset || (keys_by_parent[field.parent] == 1 && field.values.size() == 1))
      id_holders_[&field] = is_under_asset || assets >= 2 ? Confidence::sure : Confidence::likely;
  }
}

Classification Classifier::outside_json(const Mention& mention, const Evidence& known, Classification result) const {
  if (known.field.key.starts_with(piece_key)) return as_piece(mention, known);
  if (is_list_of_licences(index_[mention.from].asset())) return {Confidence::none, "it is in a list of licences"};
  if (is_title(index_[mention.from].asset(), mention)) return {Confidence::none, "it is the title of its own file"};
  if (const auto holder = id_holders_.find(mention.field);
      holder != id_holders_.end() && holder->second > result.confidence && shape_of(mention) == Shape::id &&
      !entity_ids_.contains(mention.text))
    result = {holder->second, "its key holds the ids of assets elsewhere in its file"};
  if (result.confidence != Confidence::sure && !is_written_by_game(mention.text)) {
    const Classification as_path = extension_of(mention.text).empty() ? as_path_stem(mention, known)
                                                                      : as_file_name(mention, known, result.confidence);
    if (as_path.confidence > result.confidence) result = as_path;
  }
  const bool is_in_script = facts_of(index_[mention.from]).notation == Notation::script;
  if (result.confidence == Confidence::sure && is_in_script && is_in_stale_list(mention, known))
    return {Confidence::likely, "a third of its list names nothing, so the script may pick among the names", true};
  if (result.confidence == Confidence::none || mention.found == Found::alike) return result;
  const Shape shape = shape_of(mention);
  if (shape == Shape::id) {
    // Random 64-bit ids differ in length by a few digits, and a 32-bit hash has ten.
    const bool is_short = 3 * mention.text.size() <= 2 * shortest_id_;
    return is_short ? Classification{Confidence::none, "it is too short for an id"} : result;
  }
  if (shape == Shape::word && known.all.word_ids > 0) return result;
  if (const std::string_view ground = ground_against(mention, known, result.confidence); !ground.empty())
    return {Confidence::none, ground};
  if (result.confidence < Confidence::sure || mention.found == Found::alike_stem) return result;
  const bool is_text = facts_of(index_[mention.from]).notation >= Notation::text;
  const bool may_be_prose = is_text && contains(name_of(mention.text), " ") && !is_among_media(mention, known);
  if (shape == Shape::word || may_be_prose) return {Confidence::likely, result.ground};
  const std::string_view doubt = doubts_.about(mention, known);
  return doubt.empty() ? result : Classification{Confidence::likely, doubt, true};
}

/// It may be only the end of a name, or lie outside the roots, so it is never sure.
Classification Classifier::as_piece(const Mention& mention, const Evidence& known) const {
  if (known.all.resolved >= 3 && known.mostly_resolves(known.all, 0))
    return {Confidence::likely, "it is part of a longer text, and the others with its extension name assets"};
  const bool is_in_script = facts_of(index_[mention.from]).notation == Notation::script;
  if (!is_in_script && known.unresolved <= 2 &&
      folders_.around(mention.from, mention.text) == ShippedFolders::Content::files)
    return {Confidence::likely, "it is part of a longer text, and its folder ships"};
  return {Confidence::none, "it is a piece of a name"};
}

/// In data, a path into a folder that ships is sure, and so is a name among others that resolve. A script may do
/// anything with a name, so there the path needs a key such as `loadImage`, or that company.
Classification Classifier::as_file_name(const Mention& mention, const Evidence& known, Confidence so_far) const {
  const FieldRole role = known.field.role;
  if (role == FieldRole::frame || !is_plain_file_name(mention.text)) return {};
  const bool has_folder = folders_.around(mention.from, mention.text) != ShippedFolders::Content::absent;
  if (role == FieldRole::label && known.all.resolved < 2) {
    // An atlas has many such labels.
    const bool is_likely = has_folder && known.unresolved == 1 && has_known_extension(mention.text);
    return is_likely ? Classification{Confidence::likely, "it is a path into a folder that ships"} : Classification();
  }
  // The last file of its kind takes the extension with it.
  if (!has_known_extension(mention.text)) {
    const bool is_likely = has_folder || (role == FieldRole::asset && known.all.resolved > 0);
    return is_likely ? Classification{Confidence::likely, "it is a file name in the place of an asset's"}
                     : Classification();
  }
  const bool is_in_script = facts_of(index_[mention.from]).notation == Notation::script;
  const bool is_media = is_leaf_extension(ascii_lower(extension_of(mention.text)));
  const FieldEvidence::MediaNames others = evidence.media_names_in(mention.from);
  const bool has_company = is_media && others.resolved >= 3 && others.resolved >= 2 * others.lost;
  const bool has_asset_key = known.field.names_kind_of_asset() || is_loading_key(known.field.key) ||
                             is_loading_key(known.field.parent) ||
                             extension_of(mention.text).substr(1) == known.field.key;
  const bool has_key = is_loading_call(known.field.key) || (has_asset_key && 2 * others.lost <= others.resolved + 4);
  // Settings name the files that a game writes, too, and those are seldom media.
  const bool is_read = has_asset_extension(mention.text, index_.settings) || known.all.resolved + others.resolved > 0;
  if (has_folder && (has_key || has_company || (is_read && !is_in_script)))
    return {Confidence::sure, "it is a path into a folder that ships"};
  if (is_media && is_loading_call(known.field.key) && name_of(mention.text) == mention.text)
    return {Confidence::sure, "its call opens it, and no folder has a file of that name"};
  const bool is_rare_loss = others.lost <= 2 || others.keeps_beside();
  if (!is_in_script && so_far == Confidence::likely && has_company && is_rare_loss)
    return {Confidence::sure, "the other file names in its file name assets"};
  return {};
}

Classification Classifier::as_path_stem(const Mention& mention, const Evidence& known) const {
  if (known.field.role == FieldRole::label && known.all.resolved < 2) return {};
  const std::string path = plain_relative_path(mention.text).value_or("");
  const auto has_folder = [&](Root root) { return index_.find_folder(root, folder_of(path)) != nullptr; };
  if (folder_of(path).empty() || std::ranges::none_of(index_.roots(), has_folder)) return {};
  if (extensions_.contains('.' + std::string(known.field.key)))
    return {Confidence::sure, "its folder ships, and its key is the extension of assets"};
  if (known.all.path_stems == 0)
    return is_deep_path(path) ? Classification{Confidence::likely, "it leads deep into folders that ship"}
                              : Classification();
  const bool are_many = known.all.path_stems >= std::max<std::uint64_t>(2, known.unresolved);
  return {are_many ? Confidence::sure : Confidence::likely, "its folder ships, and its field has paths of assets"};
}

std::string_view Classifier::ground_against(const Mention& mention, const Evidence& known,
                                            Confidence confidence) const {
  const std::string_view text = mention.text;
  const bool is_text = facts_of(index_[mention.from]).notation >= Notation::text;
  const bool is_word = shape_of(mention) == Shape::word, is_sure = confidence == Confidence::sure;
  const bool is_file_name =
      has_known_extension(text) ||
      (is_plain_file_name(text) && (!is_text || known.field.role == FieldRole::asset ||
                                    folders_.around(mention.from, text) != ShippedFolders::Content::absent));
  const bool is_stem =
      extension_of(text).empty() && is_plain_path(text) &&
      (is_word ? !is_text || known.all.stems > 0
               : known.all.path_stems > 0 || is_sure ||
                     (is_deep_path(text) && folders_.around(mention.from, text) == ShippedFolders::Content::files));
  if (!is_file_name && !is_stem) return "it does not look like a file's name";
  if (is_sentence(text, is_sure)) return "it is a sentence";
  if (text.starts_with('_') && name_of(text) == text && mention.found == Found::nothing && known.all.resolved == 0 &&
      !known.field.names_kind_of_asset())
    return "it is the ending of names";
  if (const std::size_t mark = text.find_last_of(is_sure ? "=" : " ="); mark != std::string_view::npos) {
    if (!index_.tails().namesakes(text.substr(mark + 1)).empty()) return "it is words that end in an asset's name";
  }
  if (text.ends_with('c') && !has_known_extension(text) &&
      find_path_meant(index_, mention.from, text.substr(0, text.size() - 1)))
    return "it is the compiled form of an asset";
  if (is_stem && !is_sure && known.unresolved >= (is_word ? 3 : 10) && !known.field.names_kind_of_asset())
    return "its file has many words under that key that name nothing";
  if (is_word && known.field.key.ends_with("Name") && is_own_name(index_[mention.from].asset(), text))
    return "it is the name that its file gives to what it defines";
  // <asset>Earth</asset> is the name that "earth.xml" gives to what it defines.
  if (is_word && mention.found == Found::alike_stem && !is_sure && !is_scene(index_, mention.from))
    return "it is a word, and a file is often called after one in lower case";
  if (is_text && !is_sure && text.starts_with("..") && path_beside(index_[mention.from].asset(), text).empty())
    return "it is a path of an editor, outside the root";
  if (is_stem && mention.found == Found::nothing && is_start_of_frames(index_, text))
    return "it is the start of the names of an animation's frames";
  return {};
}

}  // namespace gameship::tool
