// The game's two kinds of JSON asset, as resources. Each asks for what it names, so one request loads a whole scene.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine.hpp"

struct Prefab {
  engine::TextureHandle texture;
  int frames;
  float width, height;
  /// Of its collider, or 0 for none.
  float radius;
  /// In pixels a second.
  float speed;
  /// How many shots it takes. Something with none is a pickup, and safe to touch.
  int armour;
  int points;
};
using PrefabHandle = gameship::Handle<Prefab>;

struct Scene {
  struct Scenery {
    PrefabHandle prefab;
    /// One at this place, else `count` scattered about.
    std::optional<SDL_FPoint> place;
    int count;
  };
  struct Wave {
    PrefabHandle prefab;
    float seconds_apart;
  };

  std::string title;
  engine::TextureHandle sky;
  PrefabHandle player, shot, blast;
  std::vector<Scenery> scenery;
  std::vector<Wave> waves;
};

/// Adds both types to the engine's resources.
gameship::Type<Scene> add_scene_types(engine::Engine& engine);
