#include "tool/checks/references/doubts.hpp"

#include <algorithm>
#include <array>

#include "tool/readers/scanning.hpp"

namespace gameship::tool {
namespace {

/// Fewer lost names may be one slip.
constexpr std::size_t names_of_dropped_feature = 5;

std::pair<std::string_view, std::string_view> folder_and_extension(std::string_view path) {
  return {folder_of(path), extension_of(path)};
}

std::string plain_path_of(std::string_view text) { return plain_relative_path("./" + std::string(text)).value_or(""); }

std::string_view written_folder(std::string_view text) {
  const std::size_t slash = text.find_last_of("/\\");
  return slash == std::string_view::npos ? "" : text.substr(0, slash);
}

std::string_view last_word(std::string_view text) {
  const std::size_t mark = name_of(text).find_last_of("_-");
  return mark == std::string_view::npos ? "" : name_of(text).substr(mark);
}

bool is_sound(std::string_view extension) {
  return is_one_of(ascii_lower(extension), {".wav", ".ogg", ".mp3", ".flac", ".opus"});
}

/// Many engines try each format that they know, and some take "a.png" for the frames or faces "a_0.png", "a_fr.png".
bool ships_in_other_format(const AssetIndex& index, std::string_view text) {
  const auto is_leaf = [](std::string_view path) { return is_leaf_extension(ascii_lower(extension_of(path))); };
  if (!is_leaf(text)) return false;
  const auto is_of_its_kind = [&](FileId file) {
    return is_leaf(index[file].path) && is_sound(extension_of(index[file].path)) == is_sound(extension_of(text));
  };
  const std::string stem(stem_of(plain_path_of(text)));
  return std::ranges::any_of(std::array{"", "_0", "_fr", "_px"}, [&](const char* part) {
    return std::ranges::any_of(index.stems().namesakes(stem + part), is_of_its_kind);
  });
}

}  // namespace

std::string_view Doubts::about(const Mention& mention, const Evidence& known) const {
  const bool is_text = facts_of(index_[mention.from]).notation >= Notation::text;
  if (is_text && extension_of(mention.text).empty() && known.all.path_stems < known.all.resolved &&
      known.all.typed_stems == 0)
    return "it has no extension, unlike the others of its field, so the game may add an ending";
  if (has_moved(mention)) return "a file of its name ships, which the game may find by its own means";
  if (is_scene(index_, mention.from)) return {};
  std::string_view doubt = about_name(mention, known);
  if (doubt.empty()) doubt = about_folder(mention);
  return doubt.empty() ? about_holder(mention) : doubt;
}

std::string_view Doubts::about_name(const Mention& mention, const Evidence& known) const {
  if (ships_in_other_format(index_, mention.text))
    return "it ships in another format or in parts, which the game may try too";
  const bool is_page = extension_of(mention.text) == extension_of(index_[mention.from].path);
  if (known.field.key == "href" && (known.field.parent == "a" || (known.field.parent.empty() && is_page)))
    return "it is a link in a page, which the game opens only if a reader follows it";
  if (known.field.role == FieldRole::generic && !known.field.key.empty() &&
      facts_of(index_[mention.from]).notation == Notation::text)
    return "its key may hold anything, such as the text of a choice";
  if (is_named_like_player_file(name_of(mention.text))) return "it is named like a file that the game writes";
  if (!written_folder(mention.text).empty()) return {};
  if (known.field.key == "in" && known.own.resolved == 0)
    return "it is in a list that a script loops over or tests, and no such list in its file names an asset";
  if (known.all.resolved >= 3 && (known.all.extensions & bit_of_extension(mention.text)) == 0)
    return "no other value of its field has that extension, so it may name an optional extra";
  return {};
}

std::string_view Doubts::about_folder(const Mention& mention) const {
  const std::string_view written = written_folder(mention.text);
  const std::string folder = plain_path_of(written);
  if (folder.empty()) return {};
  const Project& all = project();
  if (const auto moved = all.moved_names.find({mention.field, written});
      moved != all.moved_names.end() && moved->second >= 2)
    return "its neighbours name files that have moved, so the game finds them by its own means or never asks";
  if (const auto family = all.lost_endings.find({mention.field, last_word(mention.text)});
      family != all.lost_endings.end() && family->second.size() >= 4 && !all.found_endings.contains(family->first))
    return "the files with its ending are gone from every folder, as after a feature was dropped";
  const ShippedFolders::Content content = mentions_.folders.around(mention.from, mention.text);
  if (content == ShippedFolders::Content::folders)
    return "its folder holds only folders, so the game may keep a table of old paths";
  if (content != ShippedFolders::Content::absent) return {};
  // A folder that was renamed or lost breaks many names, or leaves the file elsewhere.
  const auto lost = all.lost_names.find(written);
  const bool is_alone = lost == all.lost_names.end() || lost->second.size() < 3;
  const bool is_optional = is_alone && index_.tails().namesakes(name_of(plain_path_of(mention.text))).empty();
  return is_optional ? "its folder is not there either, so it may belong to an optional extra" : "";
}

/// That nothing names a file is no sign by itself, since the game's code opens many by a name that it puts together.
std::string_view Doubts::about_holder(const Mention& mention) const {
  const Project& all = project();
  const PlanFile& holder = index_[mention.from];
  if (holder.path.ends_with(".sql")) return "a database may have rows that the game never asks for";
  if (all.is_named[mention.from]) return {};
  if (is_set_aside(holder.asset())) return "nothing names this file, and its path says that it is a test or set aside";
  if (all.names_asset[mention.from]) return {};
  const Siblings& siblings = all.siblings.at(folder_and_extension(holder.path));
  if (siblings.has_one_in_use && siblings.idle_lost_names.size() >= names_of_dropped_feature)
    return "this file looks left over: nothing names it, and such files in its folder have lost many names";
  if (is_of_former_format(mention))
    return "this file looks left over: nothing names it, and the folder that it means mostly holds another format";
  return {};
}

/// "menu/sky.jpg", where "menu" has images and hardly a JPEG.
bool Doubts::is_of_former_format(const Mention& mention) const {
  const PlanFile& holder = index_[mention.from];
  const std::string asset =
      mention.text.starts_with('/') ? plain_path_of(mention.text) : path_beside(holder.asset(), mention.text);
  if (asset.empty() || !is_leaf_extension(ascii_lower(extension_of(asset)))) return false;
  const std::string path = index_.plan.path_of(holder.root, asset);
  const auto extensions = project().leaf_formats.find(folder_of(path));
  if (extensions == project().leaf_formats.end()) return false;
  const auto own = extensions->second.find(extension_of(path));
  const std::size_t many = 3 * (own == extensions->second.end() ? 1 : own->second);
  return std::ranges::any_of(extensions->second, [&](const auto& format) {
    return format.second >= many && is_sound(format.first) == is_sound(extension_of(path));
  });
}

/// A game may start a path at a folder of its own, or keep a table of the files that have moved since its levels were
/// written. Of a path on its author's disk, a model's loader takes the last part.
bool Doubts::has_moved(const Mention& mention) const {
  std::string_view tail = mention.text;
  if (tail.find(':') == 1) return !index_.tails().namesakes(tail.substr(tail.find_last_of("/\\") + 1)).empty();
  while (tail.starts_with("../")) tail.remove_prefix(3);
  if (tail.size() < mention.text.size()) return !index_.tails().namesakes(tail).empty();
  if (tail.starts_with('/') && !index_.tails().namesakes(tail.substr(1)).empty()) return true;
  if (facts_of(index_[mention.from]).notation < Notation::text) return false;
  const std::string folder(folder_of(plain_path_of(tail)));
  return std::ranges::any_of(index_.tails().namesakes(name_of(tail)), [&](FileId file) {
    return contains('/' + std::string(index_[file].asset()), '/' + folder);
  });
}

Doubts::Project Doubts::survey() const {
  Project all{std::vector<bool>(index_.size()), std::vector<bool>(index_.size())};
  HashIndex groups;
  for (const FileId file : mentions_.files()) {
    for (const Mention& mention : mentions_.of(file)) {
      if (mention.found == Found::nothing && shape_of(mention) == Shape::file) {
        all.lost_names[written_folder(mention.text)].insert(mention.text);
        if (const std::string_view ending = last_word(mention.text); !ending.empty())
          all.lost_endings[{mention.field, ending}].insert(written_folder(mention.text));
        if (has_moved(mention)) ++all.moved_names[{mention.field, written_folder(mention.text)}];
      }
      if (mention.to == no_file || mention.to == file) continue;
      all.found_endings.emplace(mention.field, last_word(mention.text));
      if (mention.is_sure()) all.names_asset[file] = true;
      const FileGroup targets = mentions_.targets_of(mention);
      if (targets.size() > 1 && !groups.insert(key_of_group(targets))) continue;
      for (const FileId target : targets) all.is_named[target] = true;
    }
  }
  for (FileId file = 0; file < index_.size(); ++file) {
    if (index_[file].root != Root::none || fields_of(index_[file]).empty()) continue;
    for (const Value& literal : fields_of(index_[file]).front().values) {
      if (const Match match = resolve(index_, no_file, Search::anyhow, plain_path_of(literal.text)).match)
        all.is_named[match.file] = true;
    }
  }
  for (const FileId file : mentions_.files()) {
    Siblings& siblings = all.siblings[folder_and_extension(index_[file].path)];
    const bool is_in_use = all.is_named[file] || all.names_asset[file];
    siblings.has_one_in_use |= is_in_use;
    if (is_in_use) continue;
    for (const Mention& mention : mentions_.of(file)) {
      if (mention.found == Found::nothing && is_media_extension(ascii_lower(extension_of(mention.text))))
        siblings.idle_lost_names.insert(mention.text);
    }
  }
  for (const PlanFile& file : index_.plan.files) {
    if (is_leaf_extension(ascii_lower(extension_of(file.path))))
      ++all.leaf_formats[folder_of(file.path)][extension_of(file.path)];
  }
  return all;
}

}  // namespace gameship::tool
