#include <algorithm>
#include <gameship/description.hpp>

#include "common/base/ascii.hpp"
#include "common/base/text.hpp"
#include "runtime/resources/builtins/values.hpp"

namespace gameship {
namespace {

/// How much of the start of `text` is a letter followed by letters, digits and characters of `also`.
std::size_t name_length(std::string_view text, std::string_view also = {}) {
  if (text.empty() || !is_ascii_letter(text[0])) return 0;
  const auto belongs = [&](char c) { return is_letter_or_digit(c) || also.find(c) != std::string_view::npos; };
  return static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), belongs) - text.begin());
}

std::string canonical_scalar(std::string_view value) {
  if (colour_value(value) || decimal_length(value) != value.size()) return ascii_lower(value);
  const std::string number = shortest_decimal(value);
  // `123456.0` is no colour, and must not turn into one.
  return colour_value(number) ? number + ".0" : number;
}

}  // namespace

bool is_builtin(std::string_view text) {
  if (!text.starts_with(':')) return false;
  const std::size_t end = 1 + name_length(text.substr(1), "_");
  return end > 1 && end + 1 < text.size() && text[end] == ':';
}

class DescriptionParser {
 public:
  explicit DescriptionParser(std::string_view text) : text_(text) { parsed_.text_ = text; }

  Result<Description> parse() {
    if (!take(':')) return expected("':', as in ':tex2d:solid_col_FF0000FF'");
    parsed_.type_ = parsed_.at(take_span(name_length(rest(), "_")));
    if (parsed_.type_.empty()) return expected("a type, such as 'tex2d'");
    if (!take(':')) return expected("':' after the type");
    parsed_.base_ = parsed_.at(take_span(name_length(rest())));
    if (parsed_.base_.empty()) return expected("a base name, such as 'solid' or 'cube'");
    while (!rest().empty()) {
      if (!take('_')) return expected("'_' or the end");
      if (const Result<> done = parse_parameter(); !done) return done.error();
    }
    return std::move(parsed_);
  }

 private:
  using Span = Description::Span;

  Result<> parse_parameter() {
    Description::Parameter parameter;
    parameter.name = take_span(name_length(rest()));
    const std::string name(parsed_.at(parameter.name));
    if (name.empty()) return expected("a parameter's name");
    for (const Description::Parameter& earlier : parsed_.parameters_) {
      if (parsed_.at(earlier.name) == name)
        return parsed_.error_at(parameter.name.start, "'" + name + "' is given twice");
    }
    if (!take('_')) return expected("'_' and a value for '" + name + "'");
    parameter.value.start = at_;
    if (take('(')) {
      if (Result<> done = parse_tuple(parameter.numbers); !done) return done;
    } else {
      // Whether 00112233 is a number or a colour is for its reader to say.
      const std::size_t colour = std::min(rest().find_first_not_of("0123456789abcdefABCDEF"), rest().size());
      const bool is_colour = colour_value(rest().substr(0, colour)).has_value();
      const std::size_t size = std::max({name_length(rest()), decimal_length(rest()), is_colour ? colour : 0});
      if (size == 0 || size < colour) return expected("a number, a tuple, a word or a colour of 6 or 8 hex digits");
      at_ += size;
    }
    parameter.value.size = at_ - parameter.value.start;
    parsed_.parameters_.push_back(std::move(parameter));
    return {};
  }

  Result<> parse_tuple(std::vector<Span>& numbers) {
    do {
      skip_spaces();
      numbers.push_back(take_span(decimal_length(rest())));
      if (numbers.back().size == 0) return expected("a number");
      skip_spaces();
    } while (take(','));
    if (!take(')')) return expected("',' or ')'");
    return {};
  }

  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
  [[nodiscard]] Error expected(const std::string& what) const { return parsed_.error_at(at_, "expected " + what); }
  bool take(char c) { return rest().starts_with(c) && take_span(1).size == 1; }
  Span take_span(std::size_t size) { return {std::exchange(at_, at_ + size), size}; }
  void skip_spaces() { at_ = std::min(text_.find_first_not_of(' ', at_), text_.size()); }

  std::string_view text_;
  std::size_t at_ = 0;
  Description parsed_;
};

Result<Description> Description::parse(std::string_view text) {
  if (text.size() > max_description_size) {
    return Error{"a builtin's description is " + std::to_string(text.size()) + " bytes long, and the limit is " +
                 std::to_string(max_description_size)};
  }
  return DescriptionParser(text).parse();
}

// Only ASCII can come before a fault, so bytes count characters.
Error Description::error_at(std::size_t offset, const std::string& cause) const {
  return {"'" + text_ + "', character " + std::to_string(offset + 1) + ": " + cause};
}

std::string Description::canonical() const {
  std::vector<std::string> parts;
  for (const Parameter& parameter : parameters_) {
    std::string& part = parts.emplace_back("_").append(at(parameter.name)).append("_");
    if (parameter.numbers.empty()) {
      part += canonical_scalar(at(parameter.value));
      continue;
    }
    part += '(';
    for (const Span number : parameter.numbers) part += shortest_decimal(at(number)) + ',';
    part.back() = ')';
  }
  std::sort(parts.begin(), parts.end());
  std::string text = ":" + type_ + ":" + base_;
  for (const std::string& part : parts) text += part;
  return text;
}

}  // namespace gameship
