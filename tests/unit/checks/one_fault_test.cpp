#include <fmt/format.h>

#include <functional>
#include <random>

#include "unit/checks/fixture.hpp"

namespace gameship::test {
namespace {

/// A random sound project, and the ways to break it. Each way gives the one diagnostic that must follow.
class BreakableGame {
 public:
  explicit BreakableGame(unsigned seed) : random_(seed) {
    const Words folders = {"", "Art/", "Art/Big ones/", "Données/"}, extensions = {".png", ".wav", ".ttf", ".jpg"};
    const Words keys = {"asset", "bullet", "small", "look", "onHit"};
    for (std::size_t at = 0, count = 6 + pick(8); at < count; ++at) {
      const std::string path = fmt::format("{}thing{}{}", any(folders), at, any(extensions));
      game.asset(path);
      const std::string id = nlohmann::json::parse(meta_for(path))["Guid"];
      const std::string spelling = any(Words{path, std::string(name_of(path)), "guid://" + id});
      const std::string scene = fmt::format("Levels/{}{}", at, any(Words{".scene", ".prefab"}));
      const std::size_t blank_lines = pick(4);
      game.asset(scene, fmt::format(R"({{"name": "thing{}",{} "{}": "{}"}})", at, std::string(blank_lines, '\n'),
                                    any(keys), spelling));
      uses_.push_back({path, spelling, scene, fmt::format("{}:{}", scene, blank_lines + 1)});
    }
    game.asset("engine:Default.png").asset("Art/spare.png");
  }

  Fixture game;

  std::string break_once() {
    const Use use = any(uses_);
    const std::string meta = use.asset + ".meta";
    const auto edit = [&](const std::string& file, const std::string& old_part, const std::string& new_part) {
      game.files[file] = with_replaced(game.files[file], old_part, new_part);
    };
    const auto name_in_meta = [&](const std::string& path) {
      edit(meta, R"("Asset": ")" + use.asset, R"("Asset": ")" + path);
    };
    const auto name_in_scene = [&](const std::string& text) {
      edit(use.scene, '"' + use.spelling + '"', '"' + text + '"');
    };
    const std::string name(name_of(use.asset)), shouted = with_replaced(use.asset, "thing", "THING");
    const std::vector<std::function<std::string()>> faults = {
        [&] { return game.drop(use.asset), "error reference-missing " + use.place; },
        [&] { return name_in_scene("x" + name), "error reference-missing " + use.place; },
        [&] { return name_in_scene(shouted), "error case-mismatch " + use.place; },
        [&] { return name_in_scene(name), game.asset("Other/" + name), "error duplicate-name " + use.place; },
        [&] { return name_in_scene(":mesh:cube_dim_("), "error builtin-invalid " + use.place; },
        [&] { return edit(use.scene, "{", "{\n<<<<<<< HEAD\n"), "error data-invalid " + use.scene + ":2"; },
        [&] { return name_in_meta(shouted), "error case-mismatch " + meta + ":2"; },
        [&] { return name_in_meta("Moved/" + use.asset), "error asset-missing " + meta + ":2"; },
        [&] { return name_in_meta("../" + use.asset), "error asset-outside-root " + meta + ":2"; },
        [&] { return edit(meta, "Project", "Engine"), "error asset-missing " + meta + ":5"; },
        [&] { return edit(use.scene + ".meta", "Guid", "guid"), "error meta-invalid " + use.scene + ".meta:4"; },
        [&] { return game.files.erase(use.scene + ".meta"), "warning meta-missing " + use.scene; },
        [&] { return game.files.erase(use.scene), "error asset-missing " + use.scene + ".meta:2"; },
        [&] { return game.file("zz.png").file("zz.png.meta", game.files[meta]), "error duplicate-id zz.png.meta:4"; },
        [&] { return game.asset("Art/Spare.png"), "error name-collision Art/spare.png"; },
        [&] { return game.asset("Art/what?.png"), "error name-not-portable Art/what?.png"; },
        [&] { return game.asset(std::string(200, 'x')), "error path-too-long " + std::string(200, 'x'); },
        [&] { return game.asset("Art/main.cpp"), "error source-file Art/main.cpp"; },
        [&] { return game.file("Art/.env"), "error secret-file Art/.env"; },
        [&] {
          return game.file(use.asset, "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"),
                 "error lfs-pointer " + use.asset;
        },
    };
    return any(faults)();
  }

 private:
  struct Use {
    std::string asset, spelling, scene, place;
  };

  std::size_t pick(std::size_t count) { return random_() % count; }
  template <typename Item>
  Item any(const std::vector<Item>& items) {
    return items[pick(items.size())];
  }

  std::mt19937 random_;
  std::vector<Use> uses_;
};

}  // namespace

TEST_CASE("one random fault in a sound project gives exactly its diagnostic") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    BreakableGame project(seed);
    REQUIRE(project.game.verdict().empty());
    const std::string expected = project.break_once();
    CHECK(project.game.verdict() == Words{expected});
  }
}

}  // namespace gameship::test
