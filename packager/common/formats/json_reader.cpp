#include "common/formats/json_reader.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <nlohmann/json.hpp>
#include <utility>

#include "common/base/ascii.hpp"
#include "common/base/text.hpp"
#include "common/formats/encoding.hpp"

namespace gameship {
namespace {

/// How many bytes at the start of `text` are ASCII that stands for itself in a JSON string.
std::size_t plain_json_size(std::string_view text) {
  return first_place(text.size(), [&](std::size_t at) {
    return int{static_cast<signed char>(text[at]) < ' '} | int{text[at] == '"'} | int{text[at] == '\\'};
  });
}

/// How many bytes at the start of `text` are fractions and integers of under six digits, each with its comma.
std::size_t small_numbers_size(std::string_view text) {
  const auto end_of_digits = [&](std::size_t at) {
    while (at < text.size() && is_digit(text[at])) ++at;
    return at;
  };
  for (std::size_t passed = 0;;) {
    std::size_t start = passed;
    while (start < text.size() && (text[start] == ' ' || text[start] == '\n')) ++start;
    if (start < text.size() && text[start] == '-') ++start;
    std::size_t end = end_of_digits(start);
    if (end == start || end == text.size() || end - start >= 6 || (text[start] == '0' && end - start > 1))
      return passed;
    if (text[end] == '.') end = end_of_digits(start = end + 1);
    if (end == start || end == text.size() || text[end] != ',') return passed;
    passed = end + 1;
  }
}

constexpr std::string_view zeros_cause = "it holds zero bytes, as after a crash while it was saved";

/// What a person may have meant by a text that JSON does not allow outside a string.
std::optional<std::string_view> known_json_mistake(std::string_view text) {
  constexpr std::string_view curly = "it has a curly quote, as a word processor writes; use a straight one (\")";
  constexpr std::pair<std::string_view, std::string_view> mistakes[] = {
      {"<<<<<<<", conflict_cause},
      {"\xE2\x80\x9C", curly},
      {"\xE2\x80\x9D", curly},
      {"\xE2\x80\x9E", curly},
      {"\xE2\x80\x98", curly},
      {"\xE2\x80\x99", curly},
      {"'", "it has a single quote; JSON takes only double quotes (\")"},
      {"\xC2\xA0", "it has a no-break space, as text copied from a web page has; use a plain space"},
      {"\xE2\x80\x8B", "it has a zero-width space, as text copied from a web page has; delete it"},
      {"\xEF\xBB\xBF", "it has a byte order mark after its start; delete it"},
      {"#", "it has a '#'; a comment starts with '//'"},
      {{"\0", 1}, zeros_cause}};
  for (const auto& [start, cause] : mistakes) {
    if (text.substr(0, start.size()) == start) return cause;
  }
  return std::nullopt;
}

/// Hands the parser one document after another as strict JSON: without comments and trailing commas, and without what
/// the options let it pass over. It counts the lines, which the parser does not tell.
class StrictJson {
 public:
  /// For the parser. It is at the end when the document is, or after a problem.
  struct Iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    StrictJson* json = nullptr;

    reference operator*() const { return json->ready_.front(); }
    Iterator& operator++() {
      json->ready_.remove_prefix(1);
      return *this;
    }
    bool operator!=(const Iterator& /*end*/) const { return !json->ready_.empty() || json->make_ready(); }
    bool operator==(const Iterator& end) const { return !(*this != end); }
  };

  StrictJson(std::string_view start, const JsonOptions& options) : rest_(without_bom(start)), options_(options) {
    if (const std::string_view fault = encoding_fault(start); !fault.empty()) fail(fault);
  }

  /// Calls `parse(begin, end)` for each document, until it gives false.
  template <typename Parse>
  std::optional<JsonProblem> for_each_document(const Parse& parse) {
    if (skip_blanks() == end_of_text) return problem_.value_or(JsonProblem{1, "it is empty"});
    do {
      has_ended_ = false;
      if (!parse(Iterator{this}, Iterator{})) fail("it is not JSON");
      skip_blanks();
    } while (options_.documents == JsonDocuments::several && (peek() == '{' || peek() == '['));
    // A writer in C may include the zero that ends its string.
    while (take('\0')) skip_blanks();
    if (peek() != end_of_text) fail(known_json_mistake(take_some()).value_or("there is more after its end"));
    return problem_;
  }

  /// The first cause stays, and the text seems to end.
  void fail(std::string_view cause) { fail_at(line_, cause); }
  void fail_at(int line, std::string_view cause) {
    if (!problem_) problem_ = JsonProblem{line, std::string(cause)};
    rest_ = ready_ = {};
  }
  [[nodiscard]] int line_of_token() const { return line_of_token_; }

 private:
  static constexpr int end_of_text = -1;
  struct Container {
    bool is_array;
    std::size_t commas;
  };

  int peek() {
    if (rest_.empty() && options_.next_piece && !problem_) rest_ = options_.next_piece();
    return rest_.empty() ? end_of_text : static_cast<unsigned char>(rest_.front());
  }
  bool take(char c) {
    const bool is_next = peek() == static_cast<unsigned char>(c);
    if (is_next) rest_.remove_prefix(1);
    return is_next;
  }
  std::string_view take_run(std::size_t size) {
    const std::string_view run = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return run;
  }
  /// Enough to tell a mistake by.
  std::string take_some() {
    std::string bytes;
    while (bytes.size() < 8 && peek() != end_of_text) bytes += take_run(1);
    return bytes;
  }

  /// Passes comments too, and gives what comes next.
  int skip_blanks() {
    for (int c = peek();; c = peek()) {
      if (c != ' ' && c != '\n' && c != '\r' && c != '\t' && c != '/') return c;
      line_ += c == '\n' ? 1 : 0;
      rest_.remove_prefix(c == ' ' ? std::min(rest_.find_first_not_of(' '), rest_.size()) : 1);
      if (c == '/') skip_comment();
    }
  }
  void skip_comment() {
    if (take('/')) {
      while (peek() != end_of_text && peek() != '\n' && peek() != '\r') rest_.remove_prefix(1);
      return;
    }
    if (!take('*')) return fail("unexpected '/'; a comment starts with '//' or '/*'");
    for (int c = peek(); c != end_of_text; c = peek()) {
      line_ += c == '\n' ? 1 : 0;
      rest_.remove_prefix(1);
      if (c == '*' && take('/')) return;
    }
    fail("a comment lacks its '*/'");
  }

  bool make_ready() {
    if (!has_ended_ && peek() != end_of_text) ready_ = is_in_string_ ? next_in_string() : next_token();
    return !ready_.empty();
  }

  std::string_view next_token() {
    const char c = rest_.front();
    if (c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == '/') {
      skip_blanks();
      return " ";
    }
    line_of_token_ = line_;
    const char previous = std::exchange(previous_, c);
    if (take(',')) return previous == '[' || previous == '{' || containers_.empty() ? "," : after_comma();
    if (c == '}' || c == ']') {
      if (!containers_.empty()) containers_.pop_back();
      has_ended_ = containers_.empty();
      return take_run(1);
    }
    if (c == '{' || c == '[') containers_.push_back({c == '[', 0});
    if (containers_.size() > max_json_depth) {
      fail("it nests deeper than the limit of " + std::to_string(max_json_depth) + " levels");
      return {};
    }
    is_in_string_ = c == '"';
    string_size_ = 0;
    if (c == '"' || c == '{' || c == '[' || c == ':') return take_run(1);
    const auto is_in_word = [](char one) { return is_letter_or_digit(one) || one == '-' || one == '+' || one == '.'; };
    if (is_in_word(c))
      return take_run(
          static_cast<std::size_t>(std::find_if_not(rest_.begin(), rest_.end(), is_in_word) - rest_.begin()));
    fail(known_json_mistake(take_some()).value_or("it has a character that JSON allows only in a string"));
    return {};
  }

  /// Whole items between two commas can go without a change to the verdict. They are most of a large map or mesh, and
  /// 13 MB of tiles take 24 ms in place of 346.
  std::string_view after_comma() {
    Container& container = containers_.back();
    if (container.is_array && ++container.commas > options_.items_visited) {
      const std::string_view numbers = take_run(small_numbers_size(rest_));
      for (std::size_t at = 0; (at = numbers.find('\n', at)) != std::string_view::npos; ++at) ++line_;
    }
    const int next = skip_blanks();
    return next == '}' || next == ']' ? " " : ",";
  }

  std::string_view next_in_string() {
    const std::size_t plain = is_escaped_ ? 0 : plain_json_size(rest_);
    if (plain == 0) {
      const char c = rest_.front();
      is_in_string_ = is_escaped_ || c != '"';
      is_escaped_ = !is_escaped_ && c == '\\';
      return take_run(1);
    }
    // The start of a run may belong to an escape. The rest can hold no mistake.
    constexpr std::size_t escape_size = 4;
    const std::size_t room = options_.longest_string - std::min(options_.longest_string, string_size_);
    string_size_ += plain;
    return take_run(plain).substr(0, std::max(room, escape_size + 1));
  }

  std::string_view rest_, ready_;
  const JsonOptions& options_;
  std::vector<Container> containers_;
  std::optional<JsonProblem> problem_;
  std::size_t string_size_ = 0;
  int line_ = 1, line_of_token_ = 1;
  char previous_ = '\0';
  bool is_in_string_ = false, is_escaped_ = false, has_ended_ = false;
};

/// nlohmann's complaint in plainer words.
std::string json_cause_of(std::string_view complaint) {
  // What is left of "[json.exception...] parse error at line 1, column 2: <cause>; last read: '<the user's bytes>'".
  if (const std::size_t dash = complaint.find(" - "); dash != std::string_view::npos) complaint.remove_prefix(dash + 3);
  complaint = complaint.substr(0, std::min<std::size_t>(complaint.find("; last read"), 200));
  const auto mentions = [&](std::string_view words) { return complaint.find(words) != std::string_view::npos; };
  if (mentions("after backslash") || mentions("4 hex digits"))
    return "a string holds a lone backslash; write '/' or '\\\\'";
  if (mentions("ill-formed UTF-8")) return "it is not saved as UTF-8";
  if (mentions("(LF)") || mentions("(CR)") || mentions("missing closing quote"))
    return "a string lacks its closing quote (\")";
  if (mentions("(NUL)")) return std::string(zeros_cause);
  if (mentions("invalid literal")) return "a word lacks its double quotes";
  if (mentions("number overflow")) return "a number is too large";
  return std::string(complaint);
}

/// The parser's SAX interface.
class JsonWalker {
 public:
  using Type = JsonValue::Type;

  JsonWalker(StrictJson& json, const JsonVisitor& visit) : json_(json), visit_(visit) { keys_.reserve(8); }

  bool null() { return report(Type::null, "null"); }
  bool boolean(bool value) { return report(Type::boolean, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return report(Type::number, std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return report(Type::number, std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& written) { return report(Type::number, written); }
  bool string(const std::string& value) { return report(Type::string, value); }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return true; }
  bool start_object(std::size_t /*size*/) { return enter(Type::object); }
  bool start_array(std::size_t /*size*/) { return enter(Type::array); }
  bool key(const std::string& name) {
    keys_.back() = name;
    return true;
  }
  bool end_object() {
    keys_.pop_back();
    return true;
  }
  bool end_array() { return end_object(); }
  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/, const nlohmann::json::exception& error) {
    json_.fail_at(json_.line_of_token(), json_cause_of(error.what()));
    return false;
  }

 private:
  bool report(Type type, std::string_view value) {
    visit_({keys_, type, value, json_.line_of_token()});
    return true;
  }
  bool enter(Type type) {
    report(type, {});
    keys_.emplace_back("[]");
    return true;
  }

  StrictJson& json_;
  const JsonVisitor& visit_;
  std::vector<std::string> keys_;
};

}  // namespace

std::optional<JsonProblem> walk_json(std::string_view text, const JsonVisitor& visit, const JsonOptions& options) {
  StrictJson json(text, options);
  JsonWalker walker(json, visit);
  return json.for_each_document([&](auto begin, auto end) { return nlohmann::json::sax_parse(begin, end, &walker); });
}

std::optional<JsonProblem> parse_json_text(std::string_view text, nlohmann::json& result, JsonDocuments documents) {
  const JsonOptions options{documents};
  nlohmann::json all = nlohmann::json::array();
  const auto parse = [&](auto begin, auto end) {
    all.push_back(nlohmann::json::parse(begin, end, nullptr, /*allow_exceptions=*/false));
    return !all.back().is_discarded();
  };
  const bool has_failed = StrictJson(text, options).for_each_document(parse).has_value();
  result = has_failed ? nlohmann::json() : std::move(all.size() == 1 ? all.front() : all);
  // Only a walk learns the cause.
  return has_failed ? walk_json(text, [](const JsonValue&) {}, options) : std::nullopt;
}

void append_json_string(std::string& json, std::string_view text) {
  if (plain_json_size(text) == text.size()) {
    json.append(1, '"').append(text).append(1, '"');
  } else {
    json += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
}

}  // namespace gameship
