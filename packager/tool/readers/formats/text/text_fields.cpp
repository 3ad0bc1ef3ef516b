#include "tool/readers/formats/text/text_fields.hpp"

#include <algorithm>
#include <vector>

#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {
namespace {

/// It has over three words, and half of them or more are of letters alone.
bool is_sentence(std::string_view text) {
  int words = 0, plain_words = 0;
  for (text = trimmed(text); !text.empty(); ++words) {
    const auto is_letter = [](unsigned char c) {
      return c >= 0x80 || (c > '9' && is_letter_or_digit(static_cast<char>(c)));
    };
    plain_words += std::ranges::all_of(take_word(text), is_letter) ? 1 : 0;
  }
  return words > 3 && 2 * plain_words >= words;
}

/// The file name in "*res://a.gd" and "a.material#floor".
std::string_view without_marks(std::string_view text) {
  if (text.starts_with('*') && contains(text, "://")) text.remove_prefix(1);
  const std::string_view name = text.substr(0, text.find('#'));
  return name.size() < text.size() && is_plain_file_name(name) ? name : text;
}

}  // namespace

void TextFields::add(std::string_view key, std::string_view text, int line) {
  if (text.empty() || text.size() > max_value_size) return;
  if (text.starts_with('@')) return add_piece(text.substr(1), line);
  text = without_marks(text);
  const Shape shape = shape_of(text);
  if (is_number(text)) return data_.add_number("", key, text, line);
  // "-pressed.png" is the end of a name, and "\d+" a regular expression.
  if (shape != Shape::id && text.starts_with('-')) return;
  const bool is_stem = text.find_first_of(" .") == std::string_view::npos && !text.ends_with('/') &&
                       !text.starts_with('\\') && is_plain_path(text);
  const bool is_kept =
      shape == Shape::id || is_plain_file_name(text) || (is_stem && (shape == Shape::file || takes_words(key)));
  if (!is_kept) return add_pieces(text, line);
  data_.add_text("", key, text, line);
}

void TextFields::add_pieces(std::string_view text, int line) {
  constexpr std::string_view starts = " \t^;|:=(\"", ends = " \t^;|:~,])\"";
  std::vector<std::string_view> names;
  // No start of a word lies between `start` and `searched`, so a long line is searched once.
  std::size_t start = 0, searched = 0;
  for (std::size_t dot = 0; (dot = text.find('.', dot + 1)) != std::string_view::npos;) {
    if (dot + 1 == text.size() || text[dot + 1] < 'A') continue;
    const std::string_view word = text.substr(0, text.find_first_of(ends, dot));
    const std::size_t mark = text.substr(searched, dot - searched).find_last_of(starts);
    if (mark != std::string_view::npos) start = searched + mark + 1;
    searched = dot;
    const std::string_view name = word.substr(start);
    if (name.size() <= max_value_size && !name.starts_with("//") && is_media_extension(ascii_lower(extension_of(name))))
      names.push_back(name);
    dot = word.size() - 1;
  }
  if (names.empty() || is_sentence(text)) return;
  for (const std::string_view name : names) add_piece(name, line);
}

void TextFields::add_piece(std::string_view name, int line) {
  if (name.starts_with('/')) name.remove_prefix(1);
  // `name .. "_top.png"` ends in no whole name.
  if (!is_plain_file_name(name) || !is_letter_or_digit(name[0]) || extension_of(name).size() < 2) return;
  data_.add_text("", std::string(piece_key) + ascii_lower(extension_of(name).substr(1)), name, line);
}

Facts TextFields::take(Notation notation) {
  return {.kind = ContentKind::data, .fields = data_.take(), .notation = notation};
}

bool TextFields::takes_words(std::string_view key) {
  const auto [known, is_new] = takes_words_.try_emplace(std::string(key));
  if (is_new) {
    known->second =
        is_asset_role(role_of_field("", key)) || key == "require" || settings_.reference_fields.has("", key);
  }
  return known->second;
}

std::string take_quoted(std::string_view& text) {
  const char quote = text.front();
  text.remove_prefix(1);
  std::string content;
  for (std::size_t at = 0; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == quote) {
      text.remove_prefix(at + 1);
      return content;
    }
    // Any other backslash stays, as a format without escapes has it between folders.
    if (text[at] == '\\' && at + 1 < text.size() && (text[at + 1] == '\\' || text[at + 1] == quote)) ++at;
    content += text[at];
  }
  text.remove_prefix(std::min(text.size(), text.find('\n')));
  return {};
}

}  // namespace gameship::tool
