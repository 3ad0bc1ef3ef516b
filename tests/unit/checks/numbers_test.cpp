// The readers pass over tiles and geometry in blocks.
#include "unit/checks/fixture.hpp"

namespace gameship::test {

TEST_CASE("a name after many lines of numbers is found at its line, with any line end") {
  const std::string end = GENERATE("\n", "\r\n", "\r");
  std::string model;
  for (const char* name : {"a", "b", "gone"}) {
    for (int row = 0; row < 20; ++row) model += row % 7 == 0 ? "refs 3" + end : "-1.25, 0 17.5 300" + end;
    model += end + "texture \"art/" + name + ".png\"" + end;
  }
  const Fixture game(Tree{{"art/a.png", "x"}, {"art/b.png", "x"}, {"ship.model", model + "1 2 3"}});
  CHECK(game.verdict() == Words{"error reference-missing ship.model:66"});
}

TEST_CASE("a name that starts with a number is no line of numbers") {
  const Fixture game(
      Tree{{"1/a.png", "x"}, {"1/b.png", "x"}, {"list.dat", "0 0\n1/a.png\n0 0\n1/b.png\n0\n1/A.png\n"}});
  CHECK(game.verdict() == Words{"error case-mismatch list.dat:6"});
}

}  // namespace gameship::test
