#include <gameship/paths.hpp>
#include <iostream>

#include "engine.hpp"

int main() try {
  const engine::Assets assets;
  std::cout << "game: " << gameship::game_name() << (gameship::is_development_build() ? " (development)" : " (release)")
            << "\nproject assets: " << gameship::to_utf8(gameship::project_assets_dir())
            << "\nengine assets: " << gameship::to_utf8(gameship::engine_assets_dir()) << '\n';

  const gameship::Json settings =
      gameship::read_json(gameship::project_assets_dir() / "Config" / "GameSettings.json").value();
  const gameship::Json scene = assets.json(gameship::json_string(settings, "StartupScene"));
  std::cout << "scene: " << gameship::json_string(scene, "title") << '\n';
  for (const gameship::Json& entity : gameship::json_array(scene, "entities")) {
    const gameship::Json prefab = assets.json(gameship::json_string(entity, "prefab"));
    std::cout << gameship::json_string(entity, "label") << ": "
              << assets.sprite(gameship::json_string(prefab, "sprite", "DefaultSprite")) << '\n';
  }
  return 0;
} catch (const gameship::Failure& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
