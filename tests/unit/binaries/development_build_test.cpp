#include <algorithm>

#include "planned.hpp"
#include "support/catch.hpp"

namespace gameship::test {

TEST_CASE("an executable with the development marker is refused, in a release too") {
  const std::string game = ElfFile{.constants = std::string("GAMESHIP_DEVELOPMENT_BUILD") + ":source-roots"};
  CHECK(Planned({{"bin/game", game}}).problems() == Words{"error development-build"});
  CHECK(problems_of_release({{"game", game}}) == Words{"error development-build"});
}

TEST_CASE("a source root's path makes a development build only as a whole string") {
  const Sandbox box;
  const auto is_refused = [&](const std::string& constant) {
    box.write("bin/game.exe", std::string(PeFile{.constants = constant}));
    return Planned(box).problems() == Words{"error development-build"};
  };
  const std::string root = to_text(box / "Assets");
  std::string backward = root, wide;
  std::replace(backward.begin(), backward.end(), '/', '\\');
  for (const char letter : backward + '\0') wide += {letter, '\0'};
  CHECK(is_refused(root));
  CHECK(is_refused(root + '/'));
  CHECK(is_refused(backward + '\\'));
  CHECK(is_refused(wide));
  CHECK_FALSE(is_refused(root + "/Shaders/shared.h"));
  CHECK_FALSE(is_refused(root + "Tool"));
  CHECK_FALSE(is_refused("/mnt" + root));
}

TEST_CASE("an engine's shared library that holds a source root makes a development build") {
  const Sandbox box;
  box.write("bin/game.exe", std::string(PeFile{.imports = {{"engine.dll"}}}));
  box.write("bin/engine.dll", std::string(PeFile{.is_dll = true, .constants = to_text(box / "Assets")}));
  const Planned planned(box);
  REQUIRE(planned.problems() == Words{"error development-build"});
  CHECK(planned.first().message.starts_with("'engine.dll' reads its assets from the source tree"));
}

}  // namespace gameship::test
