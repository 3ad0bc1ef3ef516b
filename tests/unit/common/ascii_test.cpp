#include "common/base/ascii.hpp"

#include <cctype>
#include <string>

#include "support/catch.hpp"

using namespace gameship;

TEST_CASE("the kinds of letter are those of the C locale, for every byte") {
  for (int byte = 0; byte < 256; ++byte) {
    const auto c = static_cast<char>(byte);
    const bool is_ascii = byte < 128;
    CAPTURE(byte);
    CHECK(is_digit(c) == (is_ascii && std::isdigit(byte) != 0));
    CHECK(is_hex_digit(c) == (is_ascii && std::isxdigit(byte) != 0));
    CHECK(is_ascii_letter(c) == (is_ascii && std::isalpha(byte) != 0));
    CHECK(lower_letter(c) == (is_ascii ? static_cast<char>(std::tolower(byte)) : c));
  }
}

TEST_CASE("a search by blocks finds the first place, wherever it lies in a block") {
  for (std::size_t size = 0; size < 100; ++size) {
    for (std::size_t first = 0; first <= size; ++first) {
      const std::string text = std::string(first, '0') + std::string(size - first, 'x');
      REQUIRE(first_place(size, [&](std::size_t at) { return int{text.at(at) == 'x'}; }) == first);
    }
  }
}
