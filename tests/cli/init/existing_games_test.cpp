// Games that were not written for Gameship.
#include "init_run.hpp"
#include "tool/platforms/platform.hpp"

namespace gameship::test {
namespace {

bool workflow_has(const Sandbox& sandbox, const std::string& text) {
  return sandbox.read(".github/workflows/release.yml").find(text) != std::string::npos;
}

}  // namespace

TEST_CASE("every root beside the first is found, by its name or because the code names it") {
  const Sandbox sandbox(
      {{"CMakeLists.txt", "project(Player)\nset(PLAYER_VERSION \"1.8.0\")\nadd_subdirectory(Source)\n"},
       {"Source/CMakeLists.txt", "set(TARGET_NAME Player)\nadd_executable(${TARGET_NAME} a.cpp)\n"},
       {"Source/a.cpp", "#include \"Old/x.h\"\nf('\"', \"Data;CoreData\", \".\\\\Autoload\\\\a\"); // \"Old\"\n"},
       {"bin/Data/a.png", "x"},
       {"bin/Data/b.png", "x"},
       {"bin/CoreData/c.png", "x"},
       {"bin/Autoload/d.png", "x"},
       {"bin/Old/e.png", "x"},
       {"LICENSE", "terms"}});
  CHECK(settings_written(sandbox) == R"({"version": "1.8.0", "roots": ["bin/Data", "bin/CoreData", "bin/Autoload"],
                                         "working_folder": ".", "files": ["LICENSE"]})"_json);
  CHECK(prints(sandbox.gameship({"init", "."}), "gameship_add_game(Player PROJECT_FILE gameship.json)"));
  CHECK(sandbox.report({"verify", "--strict"}).status == 0);
}

TEST_CASE("a game without C or C++ is the whole folder of its main script, or of its metas") {
  const Sandbox sandbox({{"top/main.lua", "newImage('assets/a.png')"},
                         {"top/assets/a.png", "x"},
                         {"below/src/main.lua", ""},
                         {"metas/a.scene", "{}"},
                         {"metas/a.scene.meta", R"({"GUID": 1})"},
                         {"metas/Art.meta", R"({"GUID": 2})"},
                         {"metas/Art/a.png", "x"},
                         {"hosted/main.c", R"(run("data/a.png");)"},
                         {"hosted/main.lua", ""},
                         {"hosted/data/a.png", "x"}});
  CHECK(settings_written(sandbox, "top").at("roots") == R"([{"from": ".", "to": ""}])"_json);
  CHECK(settings_written(sandbox, "below").at("roots") == R"([{"from": "src", "to": ""}])"_json);
  CHECK(settings_written(sandbox, "metas").at("assets") == ".");
  CHECK(settings_written(sandbox, "hosted").at("roots") == Words{"data"});
  CHECK(prints(sandbox.gameship({"init", "top"}), "gameship pack --exe <your executable> --out ../dist/Release"));
  CHECK_FALSE(prints(sandbox.gameship({"pack", "top", "--dry-run", "--exe", "hosted/main.c"}), "gameship.json"));
  sandbox.remove("top/assets/a.png");
  sandbox.write("top/assets/b.png", "x");
  CHECK(sandbox.report({"verify", "top"}).codes() == Words{"reference-missing"});
}

TEST_CASE("artists' sources, and the resources of an Android app or an editor, do not displace the game's") {
  const Sandbox sandbox({{"phone/app/AndroidManifest.xml", ""},
                         {"phone/app/res/icon.png", "x"},
                         {"phone/SourceAssets/a.blend", "x"},
                         {"phone/bin/Data/a.png", "x"},
                         {"tool/Editor/Resources/a.png", "x"},
                         {"tool/Editor/Resources/b.png", "x"},
                         {"tool/Content/a.png", "x"}});
  CHECK(settings_written(sandbox, "phone").at("roots") == Words{"bin/Data"});
  CHECK(settings_written(sandbox, "tool").at("roots") == Words{"Content"});
}

TEST_CASE("a library's data and old assets do not displace the game's") {
  const Sandbox sandbox({{"libs/physics/data/a.obj", "x"},
                         {"libs/physics/data/b.obj", "x"},
                         {"old_assets/a.png", "x"},
                         {"old_assets/b.png", "x"},
                         {"Assets/a.png", "x"}});
  CHECK(settings_written(sandbox).at("roots") == Words{"Assets"});
}

TEST_CASE("a folder that the build installs, or a configured header names, is a root") {
  const Sandbox sandbox({{"CMakeLists.txt", R"(set(PLACES ${CMAKE_SOURCE_DIR}/gui
                                                          "${PROJECT_SOURCE_DIR}/models/")
                                               INSTALL (DIRECTORY ${PLACES} levels include doc DESTINATION drafts))"},
                         {"config.h.in", R"(#define CAMPAIGNS "missions")"},
                         {"doc/a.txt", "x"},
                         {"drafts/a.png", "x"},
                         {"gui/a.png", "x"},
                         {"include/a.h", ""},
                         {"levels/a.map", "x"},
                         {"missions/a.map", "x"},
                         {"models/a.mdl", "x"}});
  CHECK(settings_written(sandbox).at("roots") == Words{"gui", "levels", "missions", "models"});
}

TEST_CASE("a folder of code, build scripts or saves does not ship just because the code has its name") {
  const Sandbox sandbox({{"main.c", R"(get("source"); get("scripts"); write("saves/1");
                                       load("data/a.png"); load("logic/a.lua");)"},
                         {"source/Player.cs", "x"},
                         {"scripts/upload.bat", "x"},
                         {"scripts/premake5.lua", "x"},
                         {"saves/1", "x"},
                         {"logic/a.lua", "x"},
                         {"data/a.png", "x"}});
  CHECK(sandbox.report({"init", "."}).codes() == Words(3, "other-root"));
  CHECK(settings_written(sandbox).at("roots") == Words{"data", "logic"});
}

TEST_CASE("the ids of a table are no fields, and sidecars that cannot be read are in no form") {
  const Sandbox sandbox({{"data/table.json", R"({"00df7260-7a46-41cc-9c91-5a241d2826b6": "art/a.png"})"},
                         {"data/art/a.png", "x"},
                         {"data/art/a.png.meta", "metadata"}});
  CHECK_FALSE(prints(sandbox.gameship({"init", "."}), "default form"));
  CHECK_FALSE(settings_written(sandbox).contains("references"));
}

TEST_CASE("a folder of an engine's and an editor's roots is no root itself") {
  const Sandbox sandbox({{"Resources/premake5.lua", ""},
                         {"Resources/Engine/Shaders/lit.fx", ""},
                         {"Resources/Engine/a.mat", R"(<root><shader>:Shaders/lit.fx</shader></root>)"},
                         {"Resources/Editor/icon.png", "x"}});
  CHECK(settings_written(sandbox).at("roots") == Words{"Resources/Editor", "Resources/Engine"});
  CHECK(sandbox.report({"verify", "--strict"}).status == 0);
}

TEST_CASE("a game that opens ../assets starts in that root") {
  const Sandbox sandbox({{"main.c", R"(load("../assets/a.png");)"}, {"assets/a.png", "x"}});
  CHECK(settings_written(sandbox).at("working_folder") == "assets");
}

TEST_CASE("two roots of one name ship apart") {
  const Sandbox sandbox({{"main.c", R"(load("assets/a.png"); load("engine/assets/b.png");)"},
                         {"assets/a.png", "x"},
                         {"engine/assets/b.png", "x"}});
  CHECK(settings_written(sandbox).at("roots") ==
        R"(["assets", {"from": "engine/assets", "to": "engine/assets"}])"_json);
}

TEST_CASE("a second root that could only ship in the first one's place is left to the user") {
  const Sandbox sandbox({{"main.c", R"(load("assets/a.png");)"},
                         {"game/assets/a.png", "x"},
                         {"game/assets/b.png", "x"},
                         {"assets/logo.png", "x"}});
  CHECK(sandbox.report({"init", "."}).codes() == Words{"other-root"});
  CHECK(sandbox.report({"verify", "--strict"}).status == 0);
}

TEST_CASE("an editor that names build scripts, and a runtime with debug symbols, still verify") {
  const Sandbox sandbox({{"app/main.c", R"(load("assets/a.png"); load("ui.ini"); copy("premake5.lua");)"},
                         {"app/assets/mono/core.dll", "x"},
                         {"app/assets/mono/core.pdb", "Microsoft C/C++ MSF 7.00\r\n"},
                         {"app/premake5.lua", "x"},
                         {"app/ui.ini", "x"},
                         {"ui.ini", "x"}});
  CHECK(settings_written(sandbox) ==
        R"({"roots": ["app/assets"], "working_folder": ".", "files": ["ui.ini"], "ignore": ["*.pdb"]})"_json);
  CHECK(sandbox.report({"verify", "--strict"}).status == 0);
}

TEST_CASE("a CMake game gets its helper, its data macro and a workflow with its libraries") {
  const Sandbox sandbox(
      {{"CMakeLists.txt", R"(project(Chess VERSION 0.3)
find_package(SDL2 REQUIRED)
find_package(BISON REQUIRED)
add_executable(brain b.c)
add_executable(converter c.c)
add_executable(chess a.c)
target_compile_definitions(chess PRIVATE -DDATADIR="${CMAKE_INSTALL_FULL_DATADIR}/chess"))"},
       {"a.c", "#include <SDL.h>\n#include \"SDL_mixer.h\"\n#include <GL/glew.h>\nstart(\"brain\");\n"},
       {"data/font.png", "x"}});
  CHECK(prints(sandbox.gameship({"init", "."}), "(chess PROJECT_FILE gameship.json FILES brain DATA_MACRO DATADIR)"));
  CHECK(workflow_has(sandbox, " bison libglew-dev libsdl2-dev libsdl2-mixer-dev "));
  CHECK(workflow_has(sandbox, "brew install bison glew sdl2 sdl2_mixer\n"));
  CHECK(workflow_has(sandbox,
                     "vcpkg install --triplet x64-windows glew sdl2 sdl2-mixer\n          echo \"GAME_TOOLCHAIN="));
}

TEST_CASE("a macro for the source folder gets the place of what it names") {
  const Sandbox sandbox(
      {{"CMakeLists.txt", "add_executable(game a.c)\nadd_definitions(-DRES_PATH=\"${CMAKE_SOURCE_DIR}/res/\")\n"},
       {"res/font.png", "x"}});
  CHECK(prints(sandbox.gameship({"init", "."}), "DATA_MACRO RES_PATH=res)"));
}

TEST_CASE("a Make game gets its executable, its version and the variable to set") {
  const Sandbox sandbox({{"Makefile",
                          "VERSION=0.6\r\nDATA_PREFIX=/usr/share/bugs/\r\nbugs: bugs.o\r\n"
                          "\t$(CC) -DDATA_PREFIX=\\\"$(DATA_PREFIX)\\\" \\\r\n bugs.o -o bugs\r\n"},
                         {"bugs.c", "#include <SDL.h>\nload(DATA_PREFIX \"a.png\", \"icon.bmp\");\n"},
                         {"icon.bmp", "x"},
                         {"data/a.png", "x"}});
  CHECK(settings_written(sandbox) == R"({"version": "0.6", "executable": "bugs", "roots": ["data"],
                                         "working_folder": ".", "files": ["icon.bmp"]})"_json);
  CHECK(prints(sandbox.gameship({"init", "."}), "make -B DATA_PREFIX=./data/"));
  CHECK(workflow_has(sandbox, "run: |\n          make -B DATA_PREFIX=./data/\n"));
  CHECK(workflow_has(sandbox, "gameship\" pack\n"));
  CHECK(workflow_has(sandbox, "libsdl1.2-dev"));
  CHECK_FALSE(workflow_has(sandbox, "windows-latest"));
}

TEST_CASE("a game with a configure script gets a prefix, and its root goes below it") {
  SKIP_UNLESS(!host_platform().fixed_release_path().empty(), "needs Linux");
  const Sandbox sandbox({{"configure", ""},
                         {"configure.ac", "AC_INIT([Dodge], [0.2.2])\n"},
                         {"src/Makefile.am", "bin_PROGRAMS = dodge\nAM_CFLAGS = -DDATA=\\\"$(pkgdatadir)\\\"\n"},
                         {"src/data/a.png", "x"}});
  CHECK(settings_written(sandbox) == R"({"version": "0.2.2", "executable": "src/dodge", "working_folder": ".",
                                         "roots": [{"from": "src/data", "to": "share/dodge"}]})"_json);
  CHECK(prints(sandbox.gameship({"init", "."}), "./configure --prefix=/proc/self/fd/9"));
}

}  // namespace gameship::test
