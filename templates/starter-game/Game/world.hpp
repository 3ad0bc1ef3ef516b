// The rules: fly, shoot rocks, pick things up. The same controls give the same game every time.
#pragma once

#include <random>
#include <vector>

#include "scene.hpp"

inline constexpr int steps_a_second = 60;

struct Controls {
  /// Each from -1 to 1.
  float right = 0, down = 0;
  bool fire = false;
};

class World {
 public:
  World(const engine::Engine& engine, gameship::Handle<Scene> scene, int best)
      : engine_(engine), scene_(scene), best_(best) {}

  void step(Controls controls);
  void draw() const;
  /// Plays when nobody else does.
  [[nodiscard]] Controls autopilot() const;
  [[nodiscard]] int best() const { return best_; }

 private:
  /// Keeps a handle, not a pointer, so an edit to its prefab shows at once.
  struct Thing {
    PrefabHandle prefab;
    float x, y;
    int age = 0, hits = 0;
    bool gone = false;
  };

  void fly(Controls controls);
  void spawn();
  void collide(Thing& thing);
  void move(std::vector<Thing>& things, float direction) const;
  void draw_scenery() const;
  void draw_thing(const Thing& thing) const;
  [[nodiscard]] const Scene& scene() const { return *engine_.resources.get(scene_); }
  [[nodiscard]] const Prefab& prefab_of(const Thing& thing) const { return *engine_.resources.get(thing.prefab); }
  [[nodiscard]] bool touch(const Thing& a, const Thing& b) const;

  const engine::Engine& engine_;
  gameship::Handle<Scene> scene_;
  std::mt19937 random_;
  Thing player_{{}, 48, 90};
  std::vector<Thing> drifters_, shots_, blasts_;
  int steps_ = 0, last_shot_ = 0, last_hit_ = -steps_a_second * 2;
  int score_ = 0, best_, lives_ = 3;
};
