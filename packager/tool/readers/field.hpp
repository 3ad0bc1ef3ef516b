// What a reader finds: values that may name assets, in fields. A field is a key of a data file, or one of the ways in
// which a format names files.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tool/readers/hash_index.hpp"

namespace gameship::tool {

/// How sure it is that the text names a file.
enum class Certainty : std::uint8_t {
  /// The value of a field: the project's other values of that field decide.
  unknown,
  required,
  /// The game may well run without it.
  doubtful,
  /// It counts only when it does name an asset.
  hint,
  /// The name of a frame in this sheet, which other files may use.
  label,
  /// It picks among the files of this one's folder.
  pattern,
};

/// Where the file is looked for.
enum class Search : std::uint8_t {
  /// By id, name or path, as in a scene.
  anyhow,
  beside,
  /// The loader's caller picks the folder.
  beside_or_root,
  /// The writer kept only the file's name.
  beside_or_by_name,
  /// From the folder above, where an LDtk level's project lies.
  above_or_beside,
  /// The whole text or else any word of it, as in an OBJ's `mtllib`.
  any_word,
  include_path,
};

/// Longer than any path that can ship.
inline constexpr std::size_t max_value_size = 1024;

/// Thrown when a file holds more than its reader may keep in memory.
struct TooLarge {
  /// "64 MiB"
  std::string limit;
};

struct Value {
  std::string text;
  /// 0 in a binary file.
  int line = 0;

  bool operator==(const Value&) const = default;
};

struct Field {
  Certainty need = Certainty::unknown;
  Search search = Search::beside;
  /// In a data file, the last two keys that lead to the values. Array levels do not count.
  std::string parent, key;
  /// How many more values the field has, which can name nothing.
  std::uint64_t others = 0;
  /// One or more. Each text is there once, with its first line.
  std::vector<Value> values;

  bool operator==(const Field&) const = default;
};

/// What tells one field of a file from another.
struct FieldName {
  Certainty need = Certainty::unknown;
  Search search = Search::beside;
  std::string_view parent, key;
};

/// Sorts the values of one file into its fields.
class FieldCollector {
 public:
  /// Throws TooLarge.
  void add(const FieldName& name, std::string_view text, int line);
  void add_other(const FieldName& name) { ++fields_[place_of(name)].others; }

  [[nodiscard]] std::size_t size() const { return fields_.size(); }
  [[nodiscard]] bool has(const FieldName& name) const;

  /// In the order in which they were first met. Call it once.
  [[nodiscard]] std::vector<Field> take();

 private:
  std::size_t place_of(const FieldName& name);

  std::vector<Field> fields_;
  HashIndex places_, seen_;
  std::size_t value_count_ = 0;
};

}  // namespace gameship::tool
