#include "web/emscripten.hpp"

namespace gameship::test {

TEST_CASE("the starter game is played in a browser from its zip, and its score outlasts a reload") {
  SKIP_WITHOUT_EMSCRIPTEN();
  const std::string sdl = os::environment("GAMESHIP_WEB_SDL2"), sources = os::environment("GAMESHIP_TEST_SOURCES");
  SKIP_UNLESS(!os::environment("GAMESHIP_FULL_TESTS").empty() && !sdl.empty() && !sources.empty(),
              "needs GAMESHIP_FULL_TESTS, GAMESHIP_WEB_SDL2 and GAMESHIP_TEST_SOURCES");
  const Sandbox box;
  must_run(box, {to_text(gameship_executable()), "init", "src"});
  box.write("src/runtime.cpp", read_file(source_dir() / "tests/web/page/runtime.cpp").value());
  box.write("src/data/level.txt", "one");
  box.write("src/core/font.txt", "font");
  box.write("src/top/top.txt", "1");
  box.write("src/CMakeLists.txt", box.read("src/CMakeLists.txt") + R"(
add_executable(Runtime runtime.cpp)
target_link_libraries(Runtime PRIVATE gameship::resources)
gameship_add_game(Runtime ROOTS data core=share/core top=)
)");
  create_folders(box / "deflate").value();
  must_run(box, {"tar", "-xf", sources + "/downloads/deflate.tar", "-C", "deflate", "--strip-components=1"});
  Words options = {"-DSDL2_DIR=" + sdl + "/lib/cmake/SDL2",
                   "-DFETCHCONTENT_SOURCE_DIR_GAMESHIP_ZLIB=" + sources + "/unpacked/ZLIB",
                   "-DFETCHCONTENT_SOURCE_DIR_GAMESHIP_DEFLATE=" + to_text(box / "deflate")};
  configure_for_web(box, "src", options);
  build_for_web(box);
  must_run(box, {to_text(gameship_executable()), "try", "build/Starter-1.0.0-web.zip", "--timeout", "3"});
  must_run(box, {"unzip", "build/Starter-1.0.0-web.zip", "-d", "release"});
  must_run(box, {"unzip", "build/Runtime-1.0.0-web.zip", "-d", "runtime"});

  options.emplace_back("-DCMAKE_BUILD_TYPE=Debug");
  configure_for_web(box, "src", options);
  build_for_web(box, "all");
  fs::rename(box / "build/preview", box / "preview");
  const Finished refused = box.gameship({"pack", "--exe", "build/bin/Runtime.js", "--root", "src/data"});
  CHECK(refused.errors.find("[development-build]") != std::string::npos);
  box.remove("src");
  box.remove("build");

  const Finished tested = run_browser_tests("tests/web/page/starter.test.mjs", box);
  INFO(tested.output << tested.errors);
  CHECK(tested.ok());
}

}  // namespace gameship::test
