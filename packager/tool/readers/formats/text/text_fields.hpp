// The values of a text that is read without a grammar. Most of its strings are no names, so fewer are kept than of
// JSON: plain paths, ids, and words under a key that names a kind of asset.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "tool/readers/formats/data_fields.hpp"
#include "tool/readers/formats/formats.hpp"
#include "tool/readers/scanning.hpp"

namespace gameship::tool {

class TextFields {
 public:
  explicit TextFields(const CheckSettings& settings) : settings_(settings), data_(settings) {}

  void add(std::string_view key, std::string_view text, int line);
  /// For text that is no name as a whole, and may hold some: "dirt.png^grass.png", "[texture] ice.png [depth] 3".
  void add_pieces(std::string_view text, int line);
  /// A file name that may be only the end of one.
  void add_piece(std::string_view name, int line);
  [[nodiscard]] Facts take(Notation notation);

 private:
  [[nodiscard]] bool takes_words(std::string_view key);

  const CheckSettings& settings_;
  DataFields data_;
  std::unordered_map<std::string, bool> takes_words_;
};

/// Takes a string off a text that starts with a quote, and gives its content. One that is not closed on its line
/// gives nothing, and takes the rest of the line.
std::string take_quoted(std::string_view& text);

[[nodiscard]] inline bool is_key_letter(char c) { return is_letter_or_digit(c) || c == '_'; }

}  // namespace gameship::tool
