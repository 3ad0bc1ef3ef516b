// The steps of docs/visual-studio.md, with no build system.
#include <sstream>

#include "cli/templates/template_copy.hpp"

namespace gameship::test {
namespace {

std::string in_packager(const std::string& path) { return to_text(source_dir() / "packager" / path); }

class BareProject : public TemplateCopy {
 public:
  /// The JSON library's headers are copied, as a cross compiler must not see the rest of their folder.
  explicit BareProject(const std::string& compiler) : TemplateCopy("minimal-game") {
    std::istringstream folders(JSON_INCLUDES "|/usr/include");
    for (std::string folder; std::getline(folders, folder, '|') && !has("json");) {
      if (!is_folder(to_path(folder) / "nlohmann")) continue;
      for (const auto& [path, content] : tree_of(to_path(folder) / "nlohmann")) write("json/nlohmann/" + path, content);
    }
    command_ = {compiler, "-std=c++17", "-Wall", "-Wextra", "-Werror", "-Ijson", "-Isrc/Engine"};
    for (const char* folder : {"", "common/include", "runtime/paths/include"})
      command_.push_back("-I" + in_packager(folder));
  }

  void compile(const Words& more) const {
    Words words = command_;
    words.insert(words.end(), more.begin(), more.end());
    must_run(words);
  }

  void compile_library() const { compile({"-c", in_packager("runtime/paths/single/gameship_paths.cpp")}); }

  void link(const std::string& executable, Words more) const {
    more.insert(more.end(), {"-DGAMESHIP_GAME_NAME=\"Bare\"", "-DGAMESHIP_HAS_ENGINE_ASSETS",
                             in_packager("runtime/paths/game/game_roots.cpp"), "gameship_paths.o", "-o", executable});
    compile(more);
  }

  [[nodiscard]] Words source_roots() const {
    return {"-DASSET_DIR=R\"(" + to_text(*this / "src/Game/Assets") + ")\"",
            "-DENGINEASSET_DIR=R\"(" + to_text(*this / "src/Game/../Engine/Assets") + ")\""};
  }

  [[nodiscard]] static Words pack_arguments(const std::string& executable) {
    return {"--exe",           executable,          "--assets", "src/Game/Assets",
            "--engine-assets", "src/Engine/Assets", "--name",   "Bare"};
  }

 private:
  Words command_;
};

}  // namespace

TEST_CASE("two files and a compiler command give a game that packs and runs") {
  const BareProject project(BARE_COMPILER);
  project.compile_library();
  project.write("game.cpp", "#include \"src/Engine/engine.cpp\"\n#include \"src/Game/main.cpp\"\n");
  project.compile({"-c", "game.cpp"});
  Words development = project.source_roots();
  development.emplace_back("game.o");
  project.link("development", development);
  project.link("Bare", {"game.o"});

  const std::string scene = "scene: The harbour\nplayer: >=>\ncargo: [?]\n";
  CHECK_THAT(project.must_run({to_text(project / "development")}).output,
             Catch::Matchers::StartsWith("game: Bare (development)") && Catch::Matchers::EndsWith(scene));
  Words refused = BareProject::pack_arguments("development");
  refused.insert(refused.begin(), "pack");
  CHECK(project.report(refused).codes() == Words{"development-build"});

  project.must_pack(BareProject::pack_arguments("Bare"));
  project.remove("src");
  CHECK_THAT(project.must_run({to_text(project / "dist/Release/Bare")}).output,
             Catch::Matchers::StartsWith("game: Bare (release)") && Catch::Matchers::EndsWith(scene));
}

TEST_CASE("the same two files link for Windows") {
  const std::string compiler = "x86_64-w64-mingw32-g++-posix";
  SKIP_UNLESS(find_program(compiler), "MinGW is not installed");
  const BareProject project(compiler);
  project.compile_library();
  project.write("game.cpp", "#include <gameship/paths.hpp>\nint main() { return gameship::check_assets() ? 0 : 1; }\n");
  project.link("Bare.exe", {"game.cpp"});
  CHECK(project.must_run({"x86_64-w64-mingw32-objdump", "-p", "Bare.exe"}).output.find("] gameship_game\n") !=
        std::string::npos);
  project.must_pack(BareProject::pack_arguments("Bare.exe"));
  CHECK(project.has("dist/Release/ProjectAssets/Scenes/harbour.scene"));
}

}  // namespace gameship::test
