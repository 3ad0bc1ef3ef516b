// A builtin is a resource that code makes from a description, such as `:mesh:cube_dim_(1,2,1)_pos_(0,1,0)`:
// a type, a base name, then parameters as `_name_value`. A value is a number, a tuple, a colour or a word.
//
// A name or a word is a letter, then letters and digits; a type's name may also hold `_`. A number is like `2`, `-0.5`
// or `.5`, with no exponent. No locale has a say, and every error gives the character at which it lies.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <gameship/result.hpp>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gameship {

inline constexpr std::size_t max_description_size = 256;

struct Colour {
  std::uint8_t r = 0, g = 0, b = 0, a = 255;

  friend bool operator==(Colour x, Colour y) { return x.r == y.r && x.g == y.g && x.b == y.b && x.a == y.a; }
  friend bool operator!=(Colour x, Colour y) { return !(x == y); }
};

/// Whether the text starts with `:type:` and goes on. What follows need not be valid.
[[nodiscard]] bool is_builtin(std::string_view text);

class Description {
 public:
  /// Takes the whole text, `:type:` included, and checks its syntax only.
  static Result<Description> parse(std::string_view text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::string& type() const { return type_; }
  [[nodiscard]] const std::string& base() const { return base_; }
  /// One text for all spellings that differ in the order of parameters, the case of values or the form of numbers.
  [[nodiscard]] std::string canonical() const;

 private:
  friend class DescriptionParser;
  friend class Parameters;

  /// A piece of the text.
  struct Span {
    std::size_t start = 0, size = 0;
  };
  struct Parameter {
    Span name, value;
    /// Empty unless the value is a tuple.
    std::vector<Span> numbers;
  };

  [[nodiscard]] std::string_view at(Span span) const { return std::string_view(text_).substr(span.start, span.size); }
  [[nodiscard]] Error error_at(std::size_t offset, const std::string& cause) const;

  std::string text_, type_, base_;
  std::vector<Parameter> parameters_;
};

/// Reads a description's values. An absent parameter gives its fallback. So does a faulty one, and finish() then
/// reports it, so a reader can fetch all that it needs and check once.
class Parameters {
 public:
  /// The description must outlive this.
  explicit Parameters(const Description& description) : description_(description) {}
  explicit Parameters(Description&&) = delete;

  /// Which of `bases` the description has, or 0. For any other base, finish() gives std::errc::not_supported.
  std::size_t base(std::initializer_list<std::string_view> bases);

  double number(std::string_view name, double fallback, double least, double most);
  int integer(std::string_view name, int fallback, int least, int most);
  /// `(1,2,3)`, or one number that stands for all.
  template <std::size_t N>
  std::array<double, N> numbers(std::string_view name, std::array<double, N> fallback, double least, double most) {
    read_numbers(name, fallback.data(), N, {least, most, false});
    return fallback;
  }
  template <std::size_t N>
  std::array<int, N> integers(std::string_view name, std::array<int, N> fallback, int least, int most) {
    std::array<double, N> values{};
    for (std::size_t i = 0; i < N; ++i) values[i] = fallback[i];
    read_numbers(name, values.data(), N, {static_cast<double>(least), static_cast<double>(most), true});
    for (std::size_t i = 0; i < N; ++i) fallback[i] = static_cast<int>(values[i]);
    return fallback;
  }
  /// `RRGGBBAA` or `RRGGBB`.
  Colour colour(std::string_view name, Colour fallback);
  /// Which of `words` the value is, whatever its case. The first is the fallback.
  std::size_t choice(std::string_view name, std::initializer_list<std::string_view> words);

  /// The first fault, else the first parameter that nothing asked for.
  Result<> finish() const;

 private:
  struct Bounds {
    double least, most;
    bool whole;
  };

  const Description::Parameter* find(std::string_view name);
  void read_numbers(std::string_view name, double* values, std::size_t count, Bounds bounds);
  void refuse(std::size_t offset, const std::string& cause);

  const Description& description_;
  std::vector<std::string> asked_;
  std::optional<Error> error_;
};

}  // namespace gameship
