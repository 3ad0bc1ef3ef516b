#pragma once

#include "support/catch.hpp"
#include "support/generated_images.hpp"
#include "support/sandbox.hpp"

namespace gameship::test {

using Json = nlohmann::json;

/// A Windows game, which any host can pack. The menu names the level, that the ship, and that its texture.
/// Nothing names old.png, a copy of that texture.
class SmallGame : public Sandbox {
 public:
  explicit SmallGame(const Json& settings = Json::object()) {
    write("bin/Game.exe", std::string(PeFile{.imports = {{"sound.dll", {"play"}}, {"KERNEL32.dll", {}}}}));
    write("bin/sound.dll", std::string(PeFile{.is_dll = true, .imports = {{"codec.dll", {}}}, .exports = {"play"}}));
    write("bin/codec.dll", std::string(PeFile{.is_dll = true, .imports = {{"sound.dll", {"play"}}}}));
    write_asset("Scenes/menu.scene", "{\n  \"next\": \"harbour.scene\"\n}");
    write_asset("Scenes/harbour.scene", "{\n\n  \"assets\": [\"ship.prefab\"]\n}");
    write_asset("Prefabs/ship.prefab", R"({"texture": "ship.png"})");
    write_asset("Textures/ship.png", noise(5000));
    write_asset("Drafts/old.png", noise(5000));
    write("Engine/Default.png", noise(300, 2));
    write("Engine/Default.png.meta", meta_for("Default.png", "Engine"));
    set(settings);
  }

  /// Writes the project file anew.
  void set(const Json& settings) const {
    Json project = {{"name", "Game"},     {"version", "1.0"},          {"executable", "bin/Game.exe"},
                    {"assets", "Assets"}, {"engine_assets", "Engine"}, {"severity", {{"notice-missing", "off"}}}};
    project.merge_patch(settings);
    write("gameship.json", project.dump(2));
  }

  /// The JSON of a command that must succeed.
  Json must(Words arguments) const {
    Report result = report(std::move(arguments));
    INFO(result.json.dump());
    REQUIRE(result.status == 0);
    return std::move(result.json);
  }

  Json pack(const std::string& archive) const { return must({"pack", "--archive", archive}); }
};

/// One member of each object in an array.
inline Words each(const Json& objects, const char* key = "path") {
  Words values;
  for (const Json& object : objects) values.push_back(object.at(key));
  return values;
}

inline bool says(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace gameship::test
