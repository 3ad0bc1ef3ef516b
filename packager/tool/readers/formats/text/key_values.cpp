// Any other text, line by line: INI, TOML, SJSON, and an engine's own `key value` lines. Prose has no such lines.
#include <algorithm>

#include "tool/readers/formats/text/text_fields.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {
namespace {

bool starts_comment(std::string_view text) {
  return text.starts_with('#') || text.starts_with(';') || text.starts_with("//") || text.starts_with("--");
}

std::string_view without_comment(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    if ((text[at - 1] == ' ' || text[at - 1] == '\t') && starts_comment(text.substr(at)))
      return trimmed(text.substr(0, at));
  }
  return text;
}

bool has_separator(std::string_view text) { return contains(text, "/") || contains(text, "\\"); }

/// One word in three, or more, is a number: " 0 0 64 64", " size 512 512".
bool is_row_of_numbers(std::string_view text) {
  int words = 0, numbers = 0;
  for (text = trimmed(text); !text.empty(); ++words)
    numbers += take_word(text).find_first_not_of("0123456789.-") == std::string_view::npos ? 1 : 0;
  return numbers > 0 && 3 * numbers >= words;
}

/// What follows the command in `Create type=Ant script="ant.txt"`.
bool starts_with_setting(std::string_view text) {
  const std::string_view rest(std::ranges::find_if_not(text, is_key_letter), text.end());
  return rest.size() < text.size() && rest.starts_with('=') && !rest.starts_with("==");
}

bool starts_with_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && is_number(text.substr(0, 1));
}

bool is_line_of_document(std::string_view line) {
  return std::ranges::count(line, ' ') >= 4 && std::ranges::count_if(line, is_key_letter) * 3 > std::ssize(line) * 2 &&
         !is_row_of_numbers(line);
}

/// "refs 3", "SURF 0x10": the other lines of a model.
bool is_word_and_number(std::string_view line) {
  const std::string_view rest(std::ranges::find_if_not(line, is_key_letter), line.end());
  return rest.size() >= 2 && rest[0] == ' ' && is_digit(rest[1]) && std::ranges::all_of(rest.substr(2), is_key_letter);
}

/// They are most of a model or a map. Gives how many it took.
int take_lines_of_numbers(std::string_view& text) {
  if (!starts_with_number(text)) return 0;
  std::string_view lines = text.substr(0, first_place(text.size(), [bytes = text.data()](std::size_t at) {
                                         // Written as two ranges, or the compiler makes no vector code of it. The
                                         // second has the quotes, '#' and '*'.
                                         return int{static_cast<unsigned char>(bytes[at]) > '9'} |
                                                int{static_cast<unsigned char>(bytes[at] - '!') <= 9};
                                       }));
  lines = lines.substr(0, lines.find_last_of("\r\n") + 1);
  text.remove_prefix(lines.size());
  std::ptrdiff_t count = std::ranges::count(lines, '\n');
  for (std::size_t at = 0; (at = lines.find('\r', at)) != std::string_view::npos;)
    count += lines.substr(++at, 1) != "\n";
  return static_cast<int>(count);
}

class KeyValueReader {
 public:
  explicit KeyValueReader(TextFields& fields) : fields_(fields) {}

  /// Whether any line had a key or a file name.
  bool has_values = false;
  /// Comments and empty lines do not count.
  std::size_t lines = 0, sentences = 0;

  /// Of the lines so far. A notice of copyright may go on to list the files that it covers.
  [[nodiscard]] bool is_prose() const { return opens_with_notice_ || 20 * sentences > lines; }

  void read(std::string_view line, int number) {
    if (!passage_end_.empty()) {
      if (contains(line, passage_end_)) passage_end_ = {};
      return;
    }
    if (line.starts_with("/*") && !contains(line, "*/")) passage_end_ = "*/";
    if (line.starts_with("<!--") && !contains(line, "-->")) passage_end_ = "-->";
    if (line.empty() || starts_comment(line) || line.starts_with("/*") || line.starts_with("<!--")) return;
    number_ = number;
    ++lines;
    if (std::ranges::all_of(line, [](unsigned char c) { return c < ':' && c != '"'; })) return;
    if (is_word_and_number(line)) return;
    // "*image: a.png", "$image = a.png"
    if (line.size() > 1 && (line[0] == '*' || line[0] == '$') && is_ascii_letter(line[1])) line.remove_prefix(1);
    // "window/icon=a.png"
    const std::string_view start(line.begin(),
                                 std::ranges::find_if_not(line, [](char c) { return is_key_letter(c) || c == '/'; }));
    if (line.substr(start.size()).starts_with('=')) line.remove_prefix(start.rfind('/') + 1);
    const auto is_of_key = [](char c) { return is_key_letter(c) || c == '.' || c == '-'; };
    const std::string_view key(line.begin(), std::ranges::find_if_not(line, is_of_key));
    std::string_view rest = trimmed(line.substr(key.size()));
    const bool is_address = rest.starts_with("://") || (key.size() == 1 && rest.starts_with(":\\"));
    const bool has_sign = rest.starts_with('=') || (rest.starts_with(':') && !is_address);
    if (!key.empty() && has_sign) {
      has_values = true;
      key_ = key.substr(key.rfind('.') + 1);
      rest = trimmed(rest.substr(1));
      read_value(rest);
      // "Materials: 2" counts the records that follow, and their strings may be anything.
      if (!rest.empty() && is_number(rest)) key_ = "value";
    } else if (line.size() > 2 && line.starts_with('@') && line.ends_with('@')) {
      fields_.add("include", line.substr(1, line.size() - 2), number_);
    } else if (key.empty() && contains("\"'[{", line.substr(0, 1))) {
      // A macro's arguments are not those of the key above it.
      if (line.size() > 1 && line[0] == '{' && is_key_letter(line[1]))
        key_ = {line.begin() + 1, std::ranges::find_if_not(line.substr(1), is_key_letter)};
      read_strings(line);
      if (!contains(line, "\"") && contains(line, ".")) fields_.add_pieces(without_comment(line), number_);
    } else if (!key.empty() && rest.starts_with('"')) {
      key_ = key;
      read_strings(rest);
      if (rest.ends_with('"')) key_ = {};
    } else if (!key.empty() && rest.starts_with('<') && rest.ends_with('>')) {
      fields_.add(key.substr(key.rfind('.') + 1), rest.substr(1, rest.size() - 2), number_);
    } else if ((key.empty() ? line.starts_with('<') : starts_with_setting(rest)) && contains(rest, "\"")) {
      has_values = true;
      key_ = {};
      read_strings(rest);
      key_ = {};
    } else {
      line = without_comment(line);
      if (contains(line, ",") && has_separator(line) && read_row(line)) return;
      const bool is_sentence = is_line_of_document(line) && !starts_with_setting(rest);
      sentences += is_sentence;
      opens_with_notice_ |=
          lines <= 4 && (is_sentence ? is_named_like_credits(line) : contains(line, "//creativecommons.org/"));
      read_command(line);
    }
  }

 private:
  void read_value(std::string_view value) {
    if (value.starts_with('\'') || value.starts_with('[') || contains(value, "\"")) return read_strings(value);
    // The commas of "a.png~crop(1,2)" and "a[1,2].png" part no list.
    std::ptrdiff_t depth = 0;
    for_each_item(without_comment(value), [&](std::string_view item) {
      const bool starts_outside = depth <= 0;
      for (const char c : item) depth += (c == '(' || c == '[') - (c == ')' || c == ']');
      if (starts_outside && depth <= 0) fields_.add(key_, item, number_);
      if (starts_outside && depth > 0) fields_.add_pieces(item, number_);
    });
  }

  /// "enemies/bat.unit, paths/dive.xml, 1.5": cells of one word each, among which is a path.
  bool read_row(std::string_view line) {
    bool is_row = true, has_path = false;
    const auto is_path = [](std::string_view cell) { return has_separator(cell) && is_plain_file_name(cell); };
    for_each_item(line, [&](std::string_view cell) {
      is_row &= cell.find_first_of(" \t()") == std::string_view::npos;
      has_path |= is_path(cell);
    });
    if (!is_row || !has_path) return false;
    for_each_item(line, [&](std::string_view cell) {
      is_path(cell) ? fields_.add("", cell, number_) : fields_.add_piece(cell, number_);
    });
    has_values = true;
    return true;
  }

  /// "texture stone.png", "load hero art/hero.png", "* page.png size 64 64", or a file name alone.
  void read_command(std::string_view line) {
    std::string_view rest = line;
    const std::string_view first = take_word(rest);
    const bool is_alone = rest.empty(), has_key = !is_alone && std::ranges::all_of(first, is_key_letter);
    std::string_view name = is_alone ? first : take_word(rest);
    // What the file is for may stand before it. Prose has no underscores, and few paths.
    const bool is_code = contains(first, "_") || contains(name, "_") || (has_separator(rest) && !contains(rest, " "));
    if (has_key && is_code && !rest.empty() && !contains(name, ".")) name = take_word(rest);
    // "cave.txt 130 0" may be a level and its time. The names of media are taken as pieces below.
    for (const std::string_view word : {first, name}) {
      if (is_plain_file_name(word) && !is_media_extension(ascii_lower(extension_of(word))) && is_row_of_numbers(line))
        fields_.add_piece(word, number_);
    }
    const bool has_settings =
        is_media_extension(ascii_lower(extension_of(name))) &&
        (is_row_of_numbers(rest) || (std::ranges::count(rest, ' ') < 3 && is_asset_role(role_of_field("", first))));
    const bool is_command = rest.empty() ? is_alone || has_key : has_settings && (has_key || first.size() == 1);
    // Among many sentences, a name on a line of its own is a heading or a text to translate.
    const bool is_heading = is_alone && sentences >= 10 && is_prose();
    if (!is_command || is_heading || !is_plain_file_name(name)) return fields_.add_pieces(line, number_);
    has_values = true;
    fields_.add(has_key ? first : is_alone ? "" : "command", name, number_);
    fields_.add_pieces(rest, number_);
  }

  /// A list goes on over lines, under the last key.
  void read_strings(std::string_view text) {
    // Most of a model is lists of numbers.
    if (!contains(text, "\"") && !contains(text, "'") && !contains(text, "=")) return;
    for (std::string_view word; !(text = trimmed(text)).empty() && !starts_comment(text);) {
      if (text.starts_with("\"\"\"")) {
        if (!contains(text.substr(3), "\"\"\"")) passage_end_ = "\"\"\"";
        return;
      }
      if (text[0] == '"' || (text[0] == '\'' && word.empty())) {
        const std::string string = take_quoted(text);
        // _("...") is for translating, and a string beside a plus is a piece.
        const bool is_own_id = trimmed(text).starts_with('=') && shape_of(string) == Shape::id;
        if (word != "_" && word != "+" && !trimmed(text).starts_with('+') && !is_own_id)
          fields_.add(key_, string, number_);
        word = {};
      } else if (is_key_letter(text[0])) {
        word = {text.begin(), std::ranges::find_if_not(text, is_key_letter)};
        text.remove_prefix(word.size());
        // The mark in "pos=4;-2" starts no comment.
        if (is_number(word) && text.starts_with(';') && starts_with_number(trimmed(text.substr(1))))
          text.remove_prefix(1);
      } else {
        if (text[0] == '=' && !word.empty() && word != "+") key_ = word;
        if (text[0] != '(') word = text[0] == '+' ? "+" : "";
        text.remove_prefix(1);
      }
    }
  }

  TextFields& fields_;
  std::string_view key_, passage_end_;
  int number_ = 0;
  bool opens_with_notice_ = false;
};

bool is_text(const ReaderInput& input) {
  const auto is_control = [](unsigned char c) { return c < '\t'; };
  // These hold geometry or pixels, and the paths of their authors' disks.
  const bool is_media = is_media_extension(input.extension) || is_map_or_model_extension(input.extension) ||
                        is_one_of(input.extension, {".dae", ".ply", ".xpm", ".bdf"});
  return !is_media && !trimmed(input.head).starts_with('<') && std::ranges::none_of(input.head, is_control) &&
         !is_for_people(input.file.asset()) && !is_one_of(input.extension, {".c", ".cc", ".cpp", ".h", ".hpp"});
}

Facts read_key_values(const ReaderInput& input) {
  TextFields fields(input.settings);
  KeyValueReader reader(fields);
  std::string_view text = input.text.whole();
  for (int number = 1; !text.empty(); ++number) {
    const int passed = take_lines_of_numbers(text);
    reader.lines += static_cast<std::size_t>(passed);
    number += passed;
    reader.read(take_line(text), number);
  }
  Facts facts = fields.take(Notation::text);
  const bool is_document = is_one_of(input.extension, {"", ".txt"}) && reader.is_prose();
  if (is_document) return {};
  return reader.has_values || !facts.fields.empty() ? facts : Facts();
}

}  // namespace

const Format key_values_format = {.matches = is_text, .read = read_key_values};

}  // namespace gameship::tool
