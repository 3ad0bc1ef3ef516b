// The string literals of scripts and s-expressions. A literal's key is the name that it is assigned to, or that of the
// innermost call, table or list that it stands in.
#include <algorithm>
#include <set>
#include <utility>

#include "tool/readers/formats/text/text_fields.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {
namespace {

/// Text in which nothing counts: a comment, or a string of several lines.
struct SkippedText {
  std::string_view start, end;
};

struct Language {
  std::vector<std::string_view> extensions;
  /// The first that fits is taken.
  std::vector<SkippedText> skipped;
  std::string_view quotes = "\"'";
  /// A list's first word is its key, and the file is data.
  bool is_lisp = false;
};

const Language lisp = {{".scm", ".lisp", ".fnl", ".sexp"}, {{";", "\n"}, {"#|", "|#"}}, "\"", true};
const std::array<Language, 4> languages = {
    {{{".lua", ".luau", ".gui_script", ".render_script", ".tl", ".moon"},
      {{"--[[", "]]"},
       {"--[=[", "]=]"},
       {"--[==[", "]==]"},
       {"--", "\n"},
       {"[[", "]]"},
       {"[=[", "]=]"},
       {"[==[", "]==]"}}},
     {{".as", ".angelscript", ".tscript", ".js", ".mjs", ".ts", ".nut", ".wren", ".cs", ".hx", ".usc", ".chai", ".das",
       ".rhai", ".gml", ".qc"},
      {{"//", "\n"}, {"/*", "*/"}, {"\"\"\"", "\"\"\""}, {"`", "`"}}},
     {{".sql"}, {{"--", "\n"}, {"/*", "*/"}}},
     {{".py", ".rpy", ".gd", ".rb", ".tcl", ".janet"}, {{"#", "\n"}, {"\"\"\"", "\"\"\""}, {"'''", "'''"}}}}};
const Language& lua = languages[0];

const Language* language_of(const ReaderInput& input) {
  if (input.text.is_binary() || trimmed(input.head).starts_with('<')) return nullptr;
  for (const Language& language : languages) {
    if (std::ranges::count(language.extensions, input.extension) > 0) return &language;
  }
  std::string_view rest = input.head, line;
  while (!rest.empty() && (line.empty() || line.starts_with(';'))) line = take_line(rest);
  const bool starts_list = line.size() > 1 && line[0] == '(' && is_letter_or_digit(line[1]);
  return starts_list || std::ranges::count(lisp.extensions, input.extension) > 0 ? &lisp : nullptr;
}

bool writes_or_tests(std::string_view call) {
  const std::string name = ascii_lower(call);
  constexpr std::string_view parts[] = {"exist",  "write",  "save",       "remove", "delete",
                                        "encode", "export", "screenshot", "isfile", "getinfo"};
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(name, part); });
}

/// `open("log.txt", "w")`, where `after` is what follows the name.
bool opens_to_write(std::string_view call, std::string_view after) {
  if (!ascii_lower(call).ends_with("open") || !after.starts_with(',')) return false;
  std::string_view mode = trimmed(after.substr(1, 16));
  if (mode.starts_with("mode=")) mode.remove_prefix(5);
  return mode.size() >= 2 && contains("\"'", mode.substr(0, 1)) && contains("wax", mode.substr(1, 1));
}

bool joins_paths(std::string_view call) {
  return is_one_of(ascii_lower(call), {"join", "combine", "path_join", "pathjoin", "join_path", "joinpath"});
}

/// The call opens nothing, or the script goes on when it fails.
bool handles_text(std::string_view call) {
  return joins_paths(call) || is_one_of(ascii_lower(call), {"_", "tr", "loc", "gettext", "match", "gmatch", "find",
                                                            "gsub", "replace", "format", "concat", "error", "warn",
                                                            "log", "pcall", "case", "print", "startswith", "endswith"});
}

/// 1 or 0, with no branch, for first_place().
int is_blank_or_digit(char c) { return int{static_cast<unsigned char>(c) <= ' '} | int{is_digit(c)}; }

/// Lua's usual hosts have it built in.
bool is_host_module(std::string_view path) {
  return is_one_of(path.substr(0, path.find('/')), {"love", "ffi", "bit", "jit", "utf8", "socket", "enet"});
}

class ScriptReader {
 public:
  ScriptReader(const Language& language, std::string_view text, TextFields& fields)
      : language_(language), whole_(text), rest_(text), lines_(text), fields_(fields) {}

  void read() {
    while (skip_blanks_and_comments()) {
      const char first = rest_.front();
      if (contains(language_.quotes, rest_.substr(0, 1))) {
        take_literal();
      } else if (is_key_letter(first)) {
        take_name();
      } else {
        take_mark();
      }
    }
    for (const auto& [key, value] : literals_) {
      if (!optional_names_.contains(name_of(value.text))) fields_.add(key, value.text, value.line);
    }
    for (const Value& end : joined_ends_) {
      if (!optional_names_.contains(name_of(end.text))) fields_.add_piece(end.text, end.line);
    }
  }

 private:
  struct Level {
    std::string_view key, assigned;
  };

  /// False at the end.
  bool skip_blanks_and_comments() {
    for (bool goes_on = true; goes_on && !rest_.empty();) {
      const char first = rest_.front();
      // Most bytes of a level are the numbers of its tiles.
      if (is_blank_or_digit(first) != 0) {
        const auto ends_run = [bytes = rest_.data()](std::size_t at) { return is_blank_or_digit(bytes[at]) ^ 1; };
        rest_.remove_prefix(rest_.size() > 1 && ends_run(1) == 0 ? first_place(rest_.size(), ends_run) : 1);
        continue;
      }
      if (is_key_letter(first)) break;
      const auto comment = std::ranges::find_if(language_.skipped, [&](const SkippedText& one) {
        return one.start[0] == first && rest_.starts_with(one.start);
      });
      goes_on = comment != language_.skipped.end();
      if (!goes_on) break;
      const std::size_t end = rest_.find(comment->end, comment->start.size());
      rest_.remove_prefix(end == std::string_view::npos ? rest_.size() : end + comment->end.size());
    }
    return !rest_.empty();
  }

  void take_name() {
    const auto is_of_name = [&](char c) { return is_key_letter(c) || (c == '-' && language_.is_lisp); };
    const std::string_view name(rest_.begin(), std::ranges::find_if_not(rest_, is_of_name));
    rest_.remove_prefix(name.size());
    if (language_.is_lisp && mark_ == "(") levels_.back().key = name;
    if (name == "return") levels_.back().assigned = name;
    // In Lua a name before a literal calls it.
    name_ = is_one_of(name, {"or", "and", "return", "else"}) ? "" : name;
    mark_ = {};
  }

  void take_mark() {
    const std::string_view pair = rest_.substr(0, 2);
    const std::string_view mark = is_one_of(pair, {"..", "==", "!=", "~=", "+="}) ? pair : pair.substr(0, 1);
    rest_.remove_prefix(mark.size());
    Level& level = levels_.back();
    if (mark == "(" || mark == "{" || mark == "[") {
      const std::string_view key = name_.empty() ? key_here() : name_;
      if (levels_.size() < max_json_depth) levels_.push_back({key});
    } else if ((mark == ")" || mark == "}" || mark == "]") && levels_.size() > 1) {
      levels_.pop_back();
    } else if (mark == "=" || mark == ":") {
      level.assigned = name_;
    } else if (mark == "," || mark == ";") {
      level.assigned = {};
    }
    mark_ = mark;
    name_ = {};
  }

  void take_literal() {
    const int line = lines_.line_at(whole_.size() - rest_.size());
    std::string text = language_.is_lisp ? take_lisp_string() : take_quoted(rest_);
    const std::string_view key = name_.empty() || language_.is_lisp ? key_here() : name_;
    const std::string_view before = std::exchange(mark_, {});
    name_ = {};
    skip_blanks_and_comments();
    const auto is_operator = [&](std::string_view one) { return before == one || rest_.starts_with(one); };
    const bool is_piece = std::ranges::any_of(std::array{"..", "+", "+=", "%", "==", "!=", "~="}, is_operator) ||
                          rest_.starts_with("):") || (before == "/" && !language_.is_lisp);
    const bool ends_join = is_one_of(before, {"..", "+", "/"}) && !language_.is_lisp &&
                           (rest_.empty() || !contains(".+%=!~", rest_.substr(0, 1)));
    const bool is_optional =
        !language_.is_lisp && is_plain_file_name(text) && (writes_or_tests(key) || opens_to_write(key, rest_));
    if (is_optional) optional_names_.emplace(name_of(text));
    const bool ends_path = before == "," && rest_.starts_with(')') && joins_paths(key);
    if ((ends_path || (ends_join && !handles_text(key))) && is_plain_file_name(text))
      joined_ends_.push_back({text, line});
    // The names in the middle of a piece are whole.
    if (const std::size_t mark = text.find_first_of(";^"); is_piece && mark != std::string::npos && !handles_text(key))
      fields_.add_pieces(std::string_view(text).substr(mark), line);
    if (is_piece || text.empty()) return;
    if (key == "require" && text.starts_with('/')) text.erase(0, 1);
    // A module's name has dots for slashes, and no extension.
    const bool is_path = contains(text, "/") && (&language_ != &lua || text.starts_with('.'));
    if (key == "require" && !is_path && !is_media_extension(extension_of(text))) std::ranges::replace(text, '.', '/');
    if (key == "require" && is_host_module(text)) return;
    const bool is_word = shape_of(text) == Shape::word;
    // Among a call's arguments, a word is a type or a mode.
    if (is_word && before != "=" && key != "require" && !language_.is_lisp) return;
    if (language_.is_lisp ? key != "_" : !is_optional && !handles_text(key))
      literals_.push_back({key, {std::move(text), line}});
  }

  /// It may run over several lines.
  std::string take_lisp_string() {
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
    std::string_view string = rest_.substr(0, end + 1);
    rest_.remove_prefix(string.size());
    return take_quoted(string);
  }

  [[nodiscard]] std::string_view key_here() const {
    return levels_.back().assigned.empty() ? levels_.back().key : levels_.back().assigned;
  }

  const Language& language_;
  std::string_view whole_, rest_;
  LineCounter lines_;
  TextFields& fields_;
  std::vector<std::pair<std::string_view, Value>> literals_;
  /// `folder .. "/rails.lua"` and `join(folder, "a.png")` may end in a file's whole name.
  std::vector<Value> joined_ends_;
  /// The files that this script makes or does without, wherever else it names them.
  std::set<std::string, std::less<>> optional_names_;
  std::vector<Level> levels_ = {{}};
  /// The token before, in the one of these that fits it.
  std::string_view name_, mark_;
};

bool is_script(const ReaderInput& input) { return language_of(input) != nullptr && !is_for_people(input.file.asset()); }

Facts read_script(const ReaderInput& input) {
  const Language& language = *language_of(input);
  TextFields fields(input.settings);
  ScriptReader(language, input.text.whole(), fields).read();
  return fields.take(language.is_lisp ? Notation::text : Notation::script);
}

}  // namespace

const Format script_format = {.matches = is_script, .read = read_script};

}  // namespace gameship::tool
