#include "tool/readers/formats/meta.hpp"

#include <vector>

#include "common/formats/markup/markup.hpp"
#include "tool/readers/scanning.hpp"

namespace gameship::tool {
namespace {

/// How well a key and its value suit each of `form_keys`; 0 is not at all.
std::array<int, form_keys.size()> rate_key(std::string_view key, std::string_view value, std::string_view asset) {
  const std::string_view name = name_of(asset), stem = name.substr(0, name.size() - extension_of(name).size());
  const bool is_unique_id = key.ends_with("uid");
  const bool is_id = is_one_of(key, {"id", "assetid", "asset_id", "fileid", "file_id"}) || key.ends_with("handle");
  const bool is_name = key.ends_with("name");
  return {is_unique_id ? 2 : is_id, !is_name && plain_relative_path(value) == asset,
          is_name && (value == name || value == stem), key.ends_with("type") ? 2 : key == "importer",
          key == "location" && (value == "Project" || value == "Engine")};
}

/// UNIGINE's <runtime id="..." name="a.texture" link="1"/> is a file that its editor compiles from the asset. One
/// with no link and no extension is a part of the asset itself, such as a property's child.
void add_compiled_files(std::string_view text, Facts& facts) {
  Value id, name;
  (void)walk_xml(text, [&](const JsonValue& value) {
    if (value.keys.size() < 2 || value.keys[value.keys.size() - 2] != "runtime") return;
    if (value.keys.back() == "id") id = {std::string(value.text), value.line};
    if (value.keys.back() == "name") name = {std::string(value.text), value.line};
    if (value.keys.back() != "link" || id.text.empty()) return;
    const bool is_part = value.text == "0";
    if (is_part && !extension_of(name.text).empty()) return;
    facts.listed_ids.push_back(id);
    facts.listed_paths.push_back(is_part ? Value() : name);
  });
}

std::string joined_keys(const std::vector<std::string>& keys) {
  std::string path;
  for (const std::string& key : keys) path += path.empty() || key == "[]" ? key : '.' + key;
  return path;
}

}  // namespace

Facts read_meta(const ReaderInput& input) {
  if (input.text.size() > max_meta_size) {
    return unreadable(1, "it is larger than the limit of " + std::to_string(max_meta_size >> 20) + " MiB");
  }
  const MetaForm& form = input.settings.meta;
  const std::string_view text = input.text.whole(), beside = form.beside(input.file.asset());
  // Without ids, one that is not called after a file holds settings for a folder, or for all files of a stem.
  if (form.id.empty() && form.path.empty() && extension_of(beside).empty()) return {};
  MetaContent content = read_meta_content(text, form, walk_any_syntax);
  if (content.problem && form.syntax != Syntax::json && is_in_hidden_folder(beside)) content = {};
  if (content.problem) {
    Facts facts = unreadable(content.problem->line, content.problem->cause);
    const bool is_like_json = !is_wide_xml(text) && (text.empty() || !encoding_fault(text).empty() ||
                                                     text.find_first_of("{[") < text.find_first_of(":="));
    if (!is_like_json && form.syntax == Syntax::json) facts.problem.kind = Problem::Kind::unlike_json;
    facts.form_guess = guess_keys(text, beside);
    return facts;
  }
  const Root named = root_located_by(content.location.value, input.file.root);
  Facts facts{.kind = ContentKind::meta,
              .meta = {.root = form.location.empty() ? input.file.root : named,
                       .path = content.path.value == beside ? "" : content.path.value,
                       .name = std::move(content.name.value),
                       .type = std::move(content.type.value),
                       .path_line = content.path.line,
                       .location_line = content.location.line}};
  for (MetaField& id : content.ids) facts.meta.ids.push_back({std::move(id.value), id.line});
  if (form.syntax == Syntax::xml && text.find("<runtime ") != std::string_view::npos) add_compiled_files(text, facts);
  return facts;
}

Facts read_registry(const ReaderInput& input) {
  try {
    RegistryContent content = read_registry_content(input.text.whole(), input.settings.meta, walk_any_syntax);
    if (content.problem) return unreadable(content.problem->line, content.problem->cause);
    Facts facts{ContentKind::registry};
    for (RegistryEntry& entry : content.entries) {
      facts.listed_ids.push_back({std::move(entry.id), entry.line});
      facts.listed_paths.push_back({std::move(entry.path), entry.line});
    }
    return facts;
  } catch (const TooLarge& too_large) {
    return unreadable(1, "it is larger than the limit of " + too_large.limit);
  }
}

std::vector<std::string> guess_keys(std::string_view text, std::string_view asset) {
  std::array<std::pair<int, std::string>, form_keys.size()> best;
  const Syntax syntax = guess_syntax(text).value_or(Syntax::json);
  // XML's top element takes a level.
  const std::size_t deepest = syntax == Syntax::xml ? 4 : 3;
  const auto problem = walk_any_syntax(syntax, text, [&](const JsonValue& value) {
    const bool is_scalar = value.type == JsonValue::Type::string || value.type == JsonValue::Type::number;
    if (!is_scalar || value.keys.empty() || value.keys.size() > deepest) return;
    const auto rates = rate_key(ascii_lower(value.keys.back()), value.text, asset);
    for (std::size_t key = 0; key < rates.size(); ++key) {
      const int rank = rates[key] + 4 * static_cast<int>(deepest - value.keys.size());
      if (rates[key] == 0 || rank <= best[key].first) continue;
      std::string path = joined_keys(value.keys);
      if (key == 0 || path.find("[]") == std::string::npos) best[key] = {rank, std::move(path)};
    }
  });
  std::vector<std::string> keys;
  if (problem || (best[0].second.empty() && syntax == Syntax::json)) return keys;
  // A game that reads its ids from guids.db would not know the names.
  if (syntax != Syntax::json) best[2] = {};
  for (const auto& [rank, path] : best) keys.push_back(path);
  keys.emplace_back(syntax_words[static_cast<std::size_t>(syntax)]);
  return keys;
}

}  // namespace gameship::tool
