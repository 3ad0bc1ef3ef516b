// The values of a data file, whose keys are the game's own. Any format with keys and values can feed this.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/formats/json_reader.hpp"
#include "tool/readers/field.hpp"
#include "tool/settings/check_settings.hpp"

namespace gameship::tool {

/// The last key that leads to a value, and the one before it. Array levels do not count.
[[nodiscard]] std::array<std::string_view, 2> key_and_parent(const JsonValue& value);

/// Keeps what could name an asset. To save memory it drops prose, and numbers that can be no ids.
class DataFields {
 public:
  explicit DataFields(const CheckSettings& settings) : settings_(settings), wants_numbers_(settings.has_own_ids()) {}

  [[nodiscard]] bool wants_numbers() const { return wants_numbers_; }

  /// Any value of a walk.
  void add(const JsonValue& value);
  void add_text(std::string_view parent, std::string_view key, std::string_view text, int line);
  /// The file names and ids in "Model;Models/Box.mdl" or "a.png, b.png". False for a sentence, or with none.
  bool add_list(std::string_view parent, std::string_view key, std::string_view text, int line);
  void add_number(std::string_view parent, std::string_view key, std::string_view number, int line);
  /// An index such as {"ship.png": {...}} names assets in its keys.
  void add_key(std::string_view parent, std::string_view key, int line);
  /// The name of a part of a sprite sheet, which other files may use.
  void add_frame(std::string_view name, int line) { fields_.add({Certainty::label}, name, line); }

  [[nodiscard]] std::vector<Field> take() { return fields_.take(); }

 private:
  /// Nothing for a value that is not worth keeping.
  [[nodiscard]] std::optional<FieldName> field_for(std::string_view parent, std::string_view key,
                                                   std::string_view text);
  [[nodiscard]] bool could_be_id(std::string_view parent, std::string_view key, std::string_view number);

  const CheckSettings& settings_;
  bool wants_numbers_;
  FieldCollector fields_;
  /// Of the fields that the file had before it had too many.
  HashIndex early_keys_;
  std::string last_key_, last_parent_;
  bool last_names_assets_ = false;
};

}  // namespace gameship::tool
