#include "tool/checks/references/mentions.hpp"

#include <algorithm>

#include "tool/base/parallel.hpp"
#include "tool/readers/scanning.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {

bool Mention::is_sure() const {
  const bool is_exact = found == Found::by_id || found == Found::by_name || found == Found::by_path ||
                        fit == Fit::typed_stem || fit == Fit::bare_stem;
  if (!is_exact || need == Certainty::hint || field->key.starts_with(piece_key)) return false;
  return need != Certainty::unknown || found == Found::by_id ||
         role_of_field(field->parent, field->key) != FieldRole::label;
}

bool is_scene(const AssetIndex& index, FileId file) {
  if (content_of(index[file]) == ContentKind::links) return false;
  if (is_scene_like(index[file].asset(), index.settings)) return true;
  const std::string type = ascii_lower(index.type_of(file));
  return contains(type, "scene") || contains(type, "prefab");
}

bool goes_by_names(const AssetIndex& index, FileId file) {
  return !index[file].path.ends_with(".json") && is_scene(index, file);
}

Mentions::Mentions(const AssetIndex& asset_index) : index(asset_index), starts_(index.size() + 1) {
  for (FileId file = 0; file < index.size(); ++file) {
    starts_[file + 1] = starts_[file];
    if (!index.is_asset(file) || fields_of(index[file]).empty()) continue;
    files_.push_back(file);
    for (const Field& field : fields_of(index[file])) {
      starts_[file + 1] += field.values.size();
      if (field.need != Certainty::label) continue;
      for (const Value& frame : field.values) sheets_by_frame_.emplace(frame.text, file);
    }
  }
  all_.resize(starts_.back());
  const bool are_many = all_.size() >= 2048;
  if (are_many) index.make_name_tables();
  parallel_ranges(files_.size(), are_many ? 64 : files_.size() + 1, [&](std::size_t begin, std::size_t end) {
    for (const FileId file : std::span(files_).subspan(begin, end - begin)) {
      const bool by_names = goes_by_names(index, file);
      std::size_t next = starts_[file];
      for (const Field& field : fields_of(index[file])) {
        const bool is_ignored =
            field.need == Certainty::unknown && index.settings.ignored_fields.has(field.parent, field.key);
        for (const Value& value : field.values) {
          all_[next] = {&field, value.text, value.line, file, no_file, is_ignored ? Certainty::hint : field.need};
          look_up(all_[next++], by_names);
        }
      }
    }
  });
}

void Mentions::look_up(Mention& mention, bool by_names) const {
  if (mention.need >= Certainty::label) return;
  const bool is_data = mention.field->search == Search::anyhow;
  if (is_data && mention.text.starts_with(':') && !has_engine_prefix(mention.text)) {
    mention.found = Found::builtin;
    return;
  }
  const Resolution resolution = resolution_of(mention, by_names);
  if (!resolution.match && index.listed_ids().is_packed(mention.text)) {
    mention.found = Found::packed;
    return;
  }
  const Match& match = resolution.match;
  mention.found = resolution.found;
  mention.to = match ? match.file : match.alike;
  mention.has_rival = match.rival != no_file;
  if (match && mention.need == Certainty::unknown) {
    mention.fit = fit_of(mention, resolution);
    if (!by_names && contains(mention.text, ".") && mention.text == name_of(index[match.file].asset())) {
      const bool is_beside = folder_of(index[match.file].path) == folder_of(index[mention.from].path);
      mention.nearness = is_beside ? Nearness::beside : Nearness::elsewhere;
    } else if (!by_names && resolution.found == Found::by_path &&
               facts_of(index[mention.from]).notation != Notation::json) {
      // Each "tiles/*/set.xml" means the "textures/a.png" below it.
      const std::string_view asset = index[match.file].asset();
      if (resolution.is_end_of_path) mention.nearness = Nearness::elsewhere;
      if (asset != mention.text && path_beside(index[mention.from].asset(), mention.text) == asset)
        mention.nearness = Nearness::beside;
    }
  } else if (const auto sheet = sheets_by_frame_.find(mention.text);
             !match && is_data && sheet != sheets_by_frame_.end()) {
    mention.found = Found::in_passing;
    mention.to = sheet->second;
  }
}

Resolution Mentions::resolution_of(const Mention& mention) const {
  return resolution_of(mention, goes_by_names(index, mention.from));
}

Resolution Mentions::resolution_of(const Mention& mention, bool by_names) const {
  Resolution resolution = resolve(index, mention.from, mention.field->search, mention.text);
  Match& match = resolution.match;
  if (resolution.found == Found::nothing && may_have_own_loader(mention) && shape_of(mention.text) == Shape::file) {
    if (const Match meant = find_path_meant(index, mention.from, mention.text))
      return {.found = Found::by_path, .match = meant, .needs_own_loader = true};
  }
  if (!by_names && resolution.found == Found::by_name && index[match.file].asset() == mention.text) {
    // A whole path is not ambiguous for being a name too.
    resolution.found = Found::by_path;
    match.rival = no_file;
  } else if (by_names && resolution.found == Found::by_path) {
    // An engine that goes by the names in the metas does not look beside the scene.
    const Match named = index.given_names().find(index[match.file].root, mention.text);
    if (named.rival != no_file) return {Found::by_name, named};
  }
  return resolution;
}

bool Mentions::may_have_own_loader(const Mention& mention) const {
  const Field& field = *mention.field;
  if (field.search == Search::include_path) return true;
  return !reads_through_vfs_ && facts_of(index[mention.from]).notation != Notation::json &&
         !index.settings.reference_fields.has(field.parent, field.key);
}

Fit Mentions::fit_of(const Mention& mention, const Resolution& resolution) const {
  const std::string_view text = mention.text, asset = index[mention.to].asset();
  if (resolution.found == Found::by_id || resolution.found == Found::in_passing) return Fit::plain;
  if (resolution.is_replacement) return Fit::given_name;
  if (resolution.found == Found::by_stem && contains(text, "/")) {
    // `unit = "a/b"` is content with "a/b.unit", though the resolver, which sees no key, may give "a/b.lua".
    const auto is_typed = [&](FileId file) {
      return has_type_of_key(mention, file) && stem_of(index[file].path) == stem_of(index[mention.to].path);
    };
    const bool has_type =
        is_typed(mention.to) || (mention.has_rival && std::ranges::any_of(resolution.match.namesakes, is_typed));
    return has_type ? Fit::typed_stem : Fit::bare_stem;
  }
  if (resolution.is_end_of_path) {
    const auto has_whole_path = [&](Root root) { return static_cast<bool>(index.find_path(root, text)); };
    return std::ranges::any_of(index.roots(), has_whole_path) ? Fit::plain : Fit::end_of_path;
  }
  if (text.find_first_of("/\\#") != std::string_view::npos)
    return resolution.found == Found::by_path ? Fit::whole_path : Fit::plain;
  const std::string_view name = index.given_name(mention.to), folder = folder_of(asset);
  if (name != text) return name.empty() ? Fit::plain : Fit::other_name;
  const bool is_path_too =
      resolution.found == Found::by_path ||
      ((folder.empty() || folder == folder_of(index[mention.from].asset())) && name == name_of(asset));
  return is_path_too ? Fit::plain : Fit::given_name;
}

bool Mentions::has_type_of_key(const Mention& mention, FileId file) const {
  const std::string_view key = mention.field->key, extension = extension_of(index[file].path);
  if (key == "require") return extension == extension_of(index[mention.from].path);
  return extension.size() > 1 && key.starts_with(extension.substr(1)) &&
         is_one_of(key.substr(extension.size() - 1), {"", "s", "_resource", "_name"});
}

FileGroup Mentions::targets_of(const Mention& mention) const {
  if (mention.to == no_file) return {};
  const bool is_open = mention.has_rival || !mention.is_resolved();
  const FileGroup namesakes = is_open ? resolution_of(mention).match.namesakes : FileGroup();
  return namesakes.empty() ? index.only(mention.to) : namesakes;
}

}  // namespace gameship::tool
