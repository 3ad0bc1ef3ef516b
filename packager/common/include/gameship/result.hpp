// A call that can fail returns a Result: a value, or an Error that names the path and the cause.
#pragma once

#include <iosfwd>
#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>
#include <variant>

namespace gameship {

struct Error {
  /// UTF-8, and complete enough to show as it is.
  std::string message;
  /// Set where a caller may want to act on the cause, such as std::errc::no_such_file_or_directory.
  std::error_code code = {};

  operator const std::string&() const { return message; }
  [[nodiscard]] const char* c_str() const { return message.c_str(); }
};

std::ostream& operator<<(std::ostream& stream, const Error& error);

/// What Result::value() throws when there is no value.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {
/// Out of line, so that this header compiles with exceptions switched off.
[[noreturn]] void throw_failure(const Error& error);
}  // namespace detail

template <typename T = void>
class [[nodiscard]] Result {
 public:
  Result(const T& value) : state_(std::in_place_index<0>, value) {}
  Result(T&& value) : state_(std::in_place_index<0>, std::move(value)) {}
  Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

  [[nodiscard]] bool has_value() const { return state_.index() == 0; }
  explicit operator bool() const { return has_value(); }

  /// Only for a failed result.
  [[nodiscard]] const Error& error() const { return std::get<1>(state_); }

  /// These, `*` and `->` throw Failure on a failed result.
  T& value() & { return require_value(), std::get<0>(state_); }
  const T& value() const& { return require_value(), std::get<0>(state_); }
  T value() && { return std::move(value()); }

  T& operator*() & { return value(); }
  const T& operator*() const& { return value(); }
  T operator*() && { return std::move(value()); }
  T* operator->() { return &value(); }
  const T* operator->() const { return &value(); }

  [[nodiscard]] T value_or(T fallback) const& {
    if (has_value()) return value();
    return fallback;
  }

 private:
  void require_value() const {
    if (!has_value()) detail::throw_failure(error());
  }

  std::variant<T, Error> state_;
};

template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}

  [[nodiscard]] bool has_value() const { return !error_; }
  explicit operator bool() const { return has_value(); }
  [[nodiscard]] const Error& error() const { return *error_; }

  /// Throws Failure on a failed result.
  void value() const {
    if (error_) detail::throw_failure(*error_);
  }

 private:
  std::optional<Error> error_;
};

}  // namespace gameship
