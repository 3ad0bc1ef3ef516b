#include <algorithm>
#include <gameship/builtins.hpp>
#include <locale>
#include <random>

#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace gameship::test {
namespace {

std::string fault_in(const std::string& text) {
  const Result<> checked = check_builtin(text);
  return checked ? "none" : checked.error().message.substr(text.size() + 4);
}

std::string canonical_of(const std::string& text) { return Description::parse(text)->canonical(); }

/// A number of thousandths, in one of the ways that people write it.
std::string spell_number(int thousandths, std::mt19937& random) {
  const int size = std::abs(thousandths);
  std::string fraction = std::to_string(1000 + size % 1000).substr(1);
  while (fraction.ends_with('0') && random() % 4 != 0) fraction.pop_back();
  std::string whole = std::string(random() % 2, '0') + std::to_string(size / 1000);
  if (size < 1000 && !fraction.empty() && random() % 2 == 0) whole.clear();
  return (thousandths < 0 ? "-" : random() % 4 == 0 ? "+" : "") + whole + (fraction.empty() ? "" : ".") + fraction;
}

std::string spell_description(const std::array<int, 4>& numbers, Colour colour, std::mt19937& random) {
  std::string hex;
  for (const int channel : {colour.r, colour.g, colour.b, colour.a}) {
    for (const int digit : {channel / 16, channel % 16})
      hex += (random() % 2 ? "0123456789abcdef" : "0123456789ABCDEF")[digit];
  }
  const auto item = [&](int i) { return std::string(random() % 2, ' ') + spell_number(numbers[i], random); };
  Words parts = {"_gain_" + spell_number(numbers[0], random), "_tint_" + hex,
                 "_at_(" + item(1) + "," + item(2) + "," + item(3) + ")"};
  std::shuffle(parts.begin(), parts.end(), random);
  return ":my_type:thing2" + parts[0] + parts[1] + parts[2];
}

}  // namespace

TEST_CASE("an error points at the character") {
  CHECK(check_builtin(":mesh:cube_dim_(1,2").error().message ==
        "':mesh:cube_dim_(1,2', character 20: expected ',' or ')'");
  CHECK(fault_in("mesh:cube") == "character 1: expected ':', as in ':tex2d:solid_col_FF0000FF'");
  CHECK(fault_in(":mesh") == "character 6: expected ':' after the type");
  CHECK(fault_in(":mesh:") == "character 7: expected a base name, such as 'solid' or 'cube'");
  CHECK(fault_in(":mesh:cube_") == "character 12: expected a parameter's name");
  CHECK(fault_in(":mesh:cube_dim") == "character 15: expected '_' and a value for 'dim'");
  CHECK(fault_in(":mesh:cube_dim_(1,,2)") == "character 19: expected a number");
  CHECK(fault_in(":mesh:cube_dim_1,5") == "character 17: expected '_' or the end");
  CHECK(fault_in(":mesh:cubé") == "character 10: expected '_' or the end");
  CHECK(fault_in(":mesh:cube_dim_1_dim_2") == "character 18: 'dim' is given twice");
  CHECK(fault_in(":mesh:cube_dim_(1,2)") == "character 16: 'dim' takes 3 numbers, or one for all");
  CHECK(fault_in(":mesh:cube_dim_(1,0,1)") == "character 19: 'dim' must be from 0.0001 to 1000000");
  CHECK(fault_in(":mesh:cube_size_2") == "character 12: 'cube' has no parameter 'size'; expected 'dim' or 'pos'");
  CHECK(fault_in(":mesh:cone") == "character 7: there is no 'cone'; expected 'cube', 'plane' or 'sphere'");
  CHECK(fault_in(":tex2d:solid_col_red") == "character 18: 'col' takes a colour, RRGGBBAA or RRGGBB");
  CHECK(fault_in(":tex2d:solid_col_00FF0") ==
        "character 18: expected a number, a tuple, a word or a colour of 6 or 8 hex digits");
  CHECK(fault_in(":tex2d:gradient_dir_z") == "character 21: 'dir' takes 'y' or 'x'");
}

TEST_CASE("sizes have limits, which a check applies without making anything") {
  CHECK(fault_in(":tex2d:checker_size_4096") == "none");
  CHECK(fault_in(":tex2d:checker_size_(8,4097)") == "character 24: 'size' must be a whole number from 1 to 4096");
  CHECK(fault_in(":tex2d:checker_cell_1.5") == "character 21: 'cell' must be a whole number from 1 to 4096");
  CHECK(fault_in(":mesh:sphere_seg_512_rings_512") == "none");
  CHECK(fault_in(":mesh:sphere_seg_99999999999999999999") ==
        "character 18: 'seg' must be a whole number from 3 to 512");
  CHECK(check_builtin(":a:" + std::string(253, 'b')));
  CHECK(check_builtin(":a:" + std::string(254, 'b')).error().message ==
        "a builtin's description is 257 bytes long, and the limit is 256");
}

TEST_CASE("a game's own type has its syntax checked, and its own base is told apart") {
  CHECK(fault_in(":sound:beep_hz_440_wave_square") == "none");
  CHECK(fault_in(":sound:beep_hz") != "none");
  CHECK(check_builtin(":mesh:torus_radius_2").error().code == std::errc::not_supported);
  CHECK(check_builtin(":mesh:cube_radius_2").error().code != std::errc::not_supported);
  CHECK(is_builtin(":sound:?"));
  for (const char* text : {"", ":", "::a", ":smile:", ":/icons/a.png", ":-):-)", "a:b:c"})
    CHECK_FALSE(is_builtin(text));
}

TEST_CASE("descriptions that mean different things keep different canonical forms") {
  CHECK(canonical_of(":a:b_y_(1.0, -0)_x_+.50") == ":a:b_x_0.5_y_(1,0)");
  CHECK(canonical_of(":a:b_c_00112233") != canonical_of(":a:b_c_112233"));
  CHECK(canonical_of(":a:b_c_112233.0") != canonical_of(":a:b_c_112233"));
  CHECK(canonical_of(":a:b_c_100") != canonical_of(":a:b_c_1"));
}

TEST_CASE("a locale with a decimal comma changes nothing") {
  struct Comma : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
    [[nodiscard]] std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Comma));
  const std::string fault = fault_in(":mesh:sphere_radius_0");
  const float top = make_mesh(*Description::parse(":mesh:sphere_radius_1.25"))->vertices[0].position[1];
  std::locale::global(before);
  CHECK(fault == "character 21: 'radius' must be from 0.0001 to 1000000");
  CHECK(top == 1.25F);
}

TEST_CASE("any values, however spelled, read back exactly and share one canonical form") {
  std::mt19937 random(7);
  for (int round = 0; round < 3000; ++round) {
    std::array<int, 4> numbers{};
    for (int& number : numbers) number = (static_cast<int>(random() % 4001) - 2000) * (random() % 2 ? 1 : 250);
    const auto byte = [&] { return static_cast<std::uint8_t>(random() % 2 ? random() : 0x11); };
    const Colour colour{byte(), byte(), byte(), byte()};
    const std::string text = spell_description(numbers, colour, random);
    CAPTURE(text);

    const Description description = Description::parse(text).value();
    Parameters parameters(description);
    REQUIRE(parameters.number("gain", 0, -1000, 1000) == numbers[0] / 1000.0);
    REQUIRE(parameters.numbers<3>("at", {}, -1000, 1000) ==
            std::array{numbers[1] / 1000.0, numbers[2] / 1000.0, numbers[3] / 1000.0});
    REQUIRE(parameters.colour("tint", {}) == colour);
    REQUIRE(parameters.finish());
    REQUIRE(canonical_of(spell_description(numbers, colour, random)) == description.canonical());
    REQUIRE(canonical_of(description.canonical()) == description.canonical());

    // A stray character is found where it is, or at the start of the value that it spoils.
    const std::size_t at = random() % (text.size() + 1);
    const std::string spoiled = std::string(text).insert(at, 1, "!#;\t\xC3"[random() % 5]);
    const std::size_t character = std::stoul(fault_in(spoiled).substr(std::string("character ").size()));
    REQUIRE(character <= at + 1);
    REQUIRE(spoiled.substr(character - 1, at + 1 - character).find_first_of("_(,:") == std::string::npos);
  }
}

}  // namespace gameship::test
