#include "scene.hpp"

#include <algorithm>
#include <gameship/json.hpp>

using gameship::Bytes;
using gameship::Json;
using gameship::json_float;
using gameship::json_int;
using gameship::json_string;
using gameship::Loader;

namespace {

Prefab load_prefab(const Json& json, Loader& loader, gameship::Type<engine::Texture> textures) {
  // A prefab that has no art yet gets the engine's.
  return {loader.load(textures, json_string(json, "texture", "DefaultTexture")).value(),
          std::max(json_int(json, "frames"), 1),
          json_float(json, "width", 16),
          json_float(json, "height", 16),
          json_float(json, "radius"),
          json_float(json, "speed"),
          json_int(json, "armour"),
          json_int(json, "points")};
}

Scene load_scene(const Json& json, Loader& loader, gameship::Type<engine::Texture> textures,
                 gameship::Type<Prefab> prefabs) {
  const auto prefab = [&](const Json& from, const char* key) {
    return loader.load(prefabs, json_string(from, key)).value();
  };
  Scene scene;
  scene.title = json_string(json, "title");
  scene.sky = loader.load(textures, json_string(json, "sky")).value();
  scene.player = prefab(json, "player");
  scene.shot = prefab(json, "shot");
  scene.blast = prefab(json, "blast");
  for (const Json& item : gameship::json_array(json, "scenery")) {
    scene.scenery.push_back({prefab(item, "prefab"), {}, json_int(item, "count", 1)});
    if (item.contains("x")) scene.scenery.back().place = SDL_FPoint{json_float(item, "x"), json_float(item, "y")};
  }
  for (const Json& item : gameship::json_array(json, "waves")) {
    scene.waves.push_back({prefab(item, "prefab"), json_float(item, "seconds_apart", 1)});
  }
  return scene;
}

}  // namespace

gameship::Type<Scene> add_scene_types(engine::Engine& engine) {
  const auto textures = engine.textures;
  gameship::ResourceType<Prefab> prefab_type{"prefab"};
  prefab_type.load = [=](const Bytes& bytes, Loader& loader) {
    return load_prefab(gameship::parse_json(bytes.text(), loader.name()).value(), loader, textures);
  };
  const auto prefabs = engine.resources.add_type(prefab_type).value();

  gameship::ResourceType<Scene> scene_type{"scene"};
  scene_type.load = [=](const Bytes& bytes, Loader& loader) {
    return load_scene(gameship::parse_json(bytes.text(), loader.name()).value(), loader, textures, prefabs);
  };
  return engine.resources.add_type(scene_type).value();
}
