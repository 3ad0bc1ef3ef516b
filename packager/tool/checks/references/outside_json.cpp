// Other formats have no types, so that a value may be a list, a code or a number, and a reader without a grammar may
// take anything for one. There a field alone makes no reference of a value that looks like none.
#include <algorithm>

#include "tool/checks/references/classifier.hpp"
#include "tool/readers/scanning.hpp"

namespace gameship::tool {
namespace {

/// It may be only the end of a name, or lie outside the roots, so it is never sure.
Classification as_piece(const Evidence& known) {
  if (known.all.resolved < 3 || !known.mostly_resolves(known.all, 0))
    return {Confidence::none, "it is a piece of a name"};
  return {Confidence::likely, "it is part of a longer text, and the others with its extension name assets"};
}

bool is_loading_key(std::string_view key) {
  const std::string word = ascii_lower(key);
  constexpr std::string_view parts[] = {"load", "image", "texture", "sprite", "icon",
                                        "font", "sound", "music",   "source"};
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(word, part); });
}

/// `load` and `newImage` open their argument at once.
bool is_loading_call(std::string_view key) {
  const std::string word = ascii_lower(key);
  return word.starts_with("load") || (word.starts_with("new") && is_loading_key(word));
}

/// A script gives bare names a folder of its own, so the ones that resolve may do so by chance, in another folder.
bool is_in_stale_list(const Mention& mention, const Evidence& known) {
  return is_bare_media_name(mention.text) && known.own.beside == 0 && known.unresolved >= 5 &&
         2 * known.unresolved >= known.own.resolved;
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

bool lies_in_folder_that_ships(const AssetIndex& index, const Mention& mention) {
  const PlanFile& file = index[mention.from];
  const std::string path = plain_relative_path(mention.text).value_or(""),
                    beside = path_beside(file.asset(), mention.text);
  const auto has_folder = [&](Root root, std::string_view asset) {
    return !folder_of(asset).empty() && index.find_folder(root, folder_of(asset)) != nullptr;
  };
  return has_folder(file.root, beside) ||
         std::ranges::any_of(index.roots(), [&](Root root) { return has_folder(root, path); });
}

}  // namespace

Classification Classifier::outside_json(const Mention& mention, const Evidence& known, Classification result) const {
  if (known.field.key.starts_with(piece_key)) return as_piece(known);
  if (is_list_of_licences(index_[mention.from].asset())) return {Confidence::none, "it is in a list of licences"};
  if (result.confidence == Confidence::likely && known.field.role <= FieldRole::generic &&
      is_among_paths(mention, known))
    result = {Confidence::sure, "its folder ships, and the other paths in its file name assets"};
  const bool is_in_script = facts_of(index_[mention.from]).notation == Notation::script;
  if (result.confidence == Confidence::likely && !is_in_script && known.field.role <= FieldRole::generic &&
      is_bare_media_name(mention.text) && evidence.media_paths_in(mention.from).keeps_beside())
    result = {Confidence::sure, "the other files that its file names lie beside it"};
  if (result.confidence == Confidence::likely && is_in_script && is_loading_call(known.field.key) &&
      is_media_extension(ascii_lower(extension_of(mention.text))) && lies_in_folder_that_ships(index_, mention))
    result = {Confidence::sure, "its folder ships, and a script loads it"};
  if (result.confidence == Confidence::sure && is_in_script && is_in_stale_list(mention, known))
    return {Confidence::likely, "a third of its list names nothing, so the script may pick among the names", true};
  if (result.confidence == Confidence::none || mention.found == Found::alike) return result;
  const Shape shape = shape_of(mention);
  if (shape == Shape::id) {
    // Random 64-bit ids differ in length by a few digits.
    const bool is_short = 2 * mention.text.size() <= shortest_id_;
    return is_short ? Classification{Confidence::none, "it is too short for an id"} : result;
  }
  if (shape == Shape::word && known.all.word_ids > 0) return result;
  if (const std::string_view ground = ground_against(mention, known, result.confidence); !ground.empty())
    return {Confidence::none, ground};
  if (result.confidence < Confidence::sure || mention.found == Found::alike_stem) return result;
  const bool is_text = facts_of(index_[mention.from]).notation >= Notation::text;
  if (shape == Shape::word || (is_text && contains(name_of(mention.text), " ")))
    return {Confidence::likely, result.ground};
  const std::string_view doubt = doubts_.about(mention, known);
  return doubt.empty() ? result : Classification{Confidence::likely, doubt, true};
}

/// Where each line has a key of its own, only the file as a whole shows that its paths are loaded.
bool Classifier::is_among_paths(const Mention& mention, const Evidence& known) const {
  const PlanFile& file = index_[mention.from];
  const FieldEvidence::MediaPaths paths = evidence.media_paths_in(mention.from);
  if (paths.resolved < 3 || paths.resolved < 2 * paths.lost || !is_media_path(mention.text)) return false;
  // A script may do anything with a path, unless the call or the name says what it is.
  if (facts_of(file).notation == Notation::script && !is_loading_key(known.field.key)) return false;
  return lies_in_folder_that_ships(index_, mention);
}

std::string_view Classifier::ground_against(const Mention& mention, const Evidence& known,
                                            Confidence confidence) const {
  const std::string_view text = mention.text;
  const bool is_text = facts_of(index_[mention.from]).notation >= Notation::text;
  const bool is_word = shape_of(mention) == Shape::word, is_sure = confidence == Confidence::sure;
  const std::string extension = ascii_lower(extension_of(text));
  const bool is_file_name = !extension.empty() && (extensions_.contains(extension) || is_media_extension(extension) ||
                                                   (!is_text && is_plain_file_name(text)));
  const bool is_stem = extension.empty() && is_plain_path(text) &&
                       (is_word ? !is_text || known.all.stems > 0 : known.all.path_stems > 0 || is_sure);
  if (!is_file_name && !is_stem) return "it does not look like a file's name";
  if (!is_sure && std::ranges::count(text, ' ') >= 4) return "it is a sentence";
  if (const std::size_t space = text.rfind(' '); !is_sure && is_file_name && space != std::string_view::npos) {
    if (!index_.tails().namesakes(text.substr(space + 1)).empty()) return "it is words that end in an asset's name";
  }
  if (is_stem && !is_sure && known.unresolved >= (is_word ? 3 : 10) && !known.field.names_kind_of_asset())
    return "its file has many words under that key that name nothing";
  // <asset>Earth</asset> is the name that "earth.xml" gives to what it defines.
  if (is_word && mention.found == Found::alike_stem && !is_sure && !is_scene(index_, mention.from))
    return "it is a word, and a file is often called after one in lower case";
  if (is_text && !is_sure && text.starts_with("..") && path_beside(index_[mention.from].asset(), text).empty())
    return "it is a path of an editor, outside the root";
  if (starts_at_folder_above(index_, mention)) return "it names an asset from a folder that holds this file";
  if (is_stem && mention.found == Found::nothing && is_start_of_frames(index_, text))
    return "it is the start of the names of an animation's frames";
  return {};
}

}  // namespace gameship::tool
