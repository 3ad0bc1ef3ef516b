#include "tool/readers/formats/data_fields.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "tool/base/hash.hpp"
#include "tool/readers/scanning.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {
namespace {

/// A file with more is a table whose keys are data too, such as a translation or an index.
constexpr std::size_t most_fields = 4096;

FieldName data_field(std::string_view parent, std::string_view key) {
  return {Certainty::unknown, Search::anyhow, parent.substr(0, 255), key.substr(0, 255)};
}

bool is_prose(std::string_view text) {
  if (text.size() > max_value_size) return true;
  const auto spaces = std::count(text.begin(), text.end(), ' ');
  return (spaces > 0 && contains(text, "\n")) || (spaces >= 6 && (extension_of(text).size() < 2 || spaces >= 16));
}

/// "Model;Models/Box.mdl", which Urho3D writes in JSON as in XML.
bool starts_with_type(std::string_view text) {
  const auto end = std::ranges::find_if_not(text, [](char c) { return is_letter_or_digit(c); });
  return end != text.begin() && end != text.end() && *end == ';' && text.front() >= 'A' && text.front() <= 'Z';
}

}  // namespace

std::array<std::string_view, 2> key_and_parent(const JsonValue& value) {
  std::array<std::string_view, 2> names;
  std::size_t found = 0;
  for (auto level = value.keys.rbegin(); level != value.keys.rend() && found < names.size(); ++level) {
    if (*level != "[]") names[found++] = *level;
  }
  return names;
}

void DataFields::add(const JsonValue& value) {
  if (value.keys.empty()) return;
  const auto [key, parent] = key_and_parent(value);
  if (value.keys.back() != "[]") add_key(parent, key, value.line);
  if (value.type == JsonValue::Type::number) add_number(parent, key, value.text, value.line);
  if (value.type != JsonValue::Type::string) return;
  if (!starts_with_type(value.text) || !add_list(parent, key, value.text, value.line))
    add_text(parent, key, value.text, value.line);
}

bool DataFields::add_list(std::string_view parent, std::string_view key, std::string_view text, int line) {
  if (has_clauses(text)) return false;
  bool has_names = false;
  for_each_item(text, [&](std::string_view item) {
    if (!is_file_name_or_id(item)) return;
    has_names = true;
    add_text(parent, key, item, line);
  });
  return has_names;
}

void DataFields::add_text(std::string_view parent, std::string_view key, std::string_view text, int line) {
  if (text.empty()) return;
  if (text.starts_with("http://") || text.starts_with("https://") || text.starts_with("data:")) return;
  const std::optional<FieldName> field = field_for(parent, key, text);
  if (!field) return;
  if (is_prose(text)) return fields_.add_other(*field);
  fields_.add(*field, text, line);
}

std::optional<FieldName> DataFields::field_for(std::string_view parent, std::string_view key, std::string_view text) {
  const FieldName field = data_field(parent, key);
  if (fields_.size() < most_fields) {
    early_keys_.insert(hash_of(key));
    return field;
  }
  if (fields_.has(field) || settings_.reference_fields.has(parent, key) || settings_.ignored_fields.has(parent, key))
    return field;
  // In {"rock17": {"texture": ...}} the key still means something, and in {"rock17": ...} nothing does.
  const bool has_key = early_keys_.find(hash_of(key)).has_value();
  if (shape_of(text) != Shape::word) return data_field("", has_key ? key : "");
  const bool names_asset = has_key && is_asset_role(role_of_field("", key));
  return names_asset ? std::optional(data_field("", key)) : std::nullopt;
}

void DataFields::add_number(std::string_view parent, std::string_view key, std::string_view number, int line) {
  if (wants_numbers_ && could_be_id(parent, key, number)) add_text(parent, key, number, line);
}

void DataFields::add_key(std::string_view parent, std::string_view key, int line) {
  if (!contains(key, ".") || shape_of(key) != Shape::file) return;
  const bool is_field = has_asset_extension(key, settings_) && role_of_field("", parent) != FieldRole::frame;
  // Of the keys of a large table, such as "menu.title", few can be names.
  if (!is_field && fields_.size() >= most_fields && !contains(key, "/")) return;
  fields_.add(is_field ? *field_for(parent, any_key, key) : FieldName{Certainty::hint, Search::anyhow}, key, line);
}

/// Small ids look like any other number, so only the key can vouch for them.
bool DataFields::could_be_id(std::string_view parent, std::string_view key, std::string_view number) {
  if (!is_number(number.substr(number.starts_with('-') ? 1 : 0))) return false;
  if (shape_of(number) == Shape::id || settings_.reference_fields.has(parent, key)) return true;
  if (key != last_key_ || parent != last_parent_)
    last_names_assets_ = is_asset_role(role_of_field(last_parent_ = parent, last_key_ = key));
  return last_names_assets_;
}

}  // namespace gameship::tool
