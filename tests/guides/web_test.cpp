#include "guides/guide.hpp"
#include "web/emscripten.hpp"

namespace gameship::test {

TEST_CASE("the guide ships the minimal game to a browser") {
  SKIP_WITHOUT_EMSCRIPTEN();
  Terminal terminal;
  for (const char* name : {"CMAKE_TOOLCHAIN_FILE", "CXX", "CXXFLAGS"}) terminal.environment[name] = std::nullopt;
  terminal.environment["TEMPLATES"] = to_text(source_dir() / "templates");
  terminal.type(R"(cp -r "$TEMPLATES/minimal-game" game; cd game)");

  Guide guide("docs/web.md", terminal);
  // Less optimised, to save time.
  guide.replace("-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O1");
  guide.follow_to_end();
  CHECK_THAT(terminal.printed(), Contains("Launch test passed"));
  CHECK_THAT(terminal.type("unzip -Z1 build/web/*-web.zip"), Contains("index.html\n"));
}

}  // namespace gameship::test
