#include "world.hpp"

#include <algorithm>
#include <cmath>

namespace {

constexpr float width = engine::screen_width, height = engine::screen_height, margin = 64;
constexpr int steps_a_frame = 6, steps_a_shot = 10, safe_steps = 90;

/// From 0 to 1. The standard's distributions differ from one compiler to the next.
float fraction(std::mt19937& random) { return static_cast<float>(random() % 1000) / 1000; }

}  // namespace

void World::step(Controls controls) {
  ++steps_;
  player_.prefab = scene().player;
  ++player_.age;
  move(drifters_, -1);
  move(shots_, 1);
  move(blasts_, -1);
  for (Thing& blast : blasts_) blast.gone = blast.age + 1 >= prefab_of(blast).frames * steps_a_frame;
  spawn();
  if (lives_ > 0) {
    fly(controls);
    for (Thing& thing : drifters_) collide(thing);
    best_ = std::max(best_, score_);
  } else if (controls.fire && steps_ > last_hit_ + safe_steps) {
    drifters_.clear();
    player_.age = score_ = 0;
    lives_ = 3;
  }
}

void World::move(std::vector<Thing>& things, float direction) const {
  // A handle goes stale when an edit takes its prefab out of the scene.
  const auto is_over = [&](const Thing& thing) {
    return thing.gone || engine_.resources.get(thing.prefab) == nullptr || thing.x < -margin || thing.x > width + 24;
  };
  things.erase(std::remove_if(things.begin(), things.end(), is_over), things.end());
  for (Thing& thing : things) {
    thing.x += direction * prefab_of(thing).speed / steps_a_second;
    ++thing.age;
  }
}

void World::spawn() {
  const float pace = 1 + static_cast<float>(player_.age) / (30 * steps_a_second);
  for (const Scene::Wave& wave : scene().waves) {
    if (fraction(random_) * wave.seconds_apart * steps_a_second >= pace) continue;
    drifters_.push_back({wave.prefab, width + 20, 24 + fraction(random_) * (height - 36)});
  }
}

void World::fly(Controls controls) {
  const float reach = prefab_of(player_).speed / steps_a_second;
  player_.x = std::clamp(player_.x + controls.right * reach, 16.0F, width - 16);
  player_.y = std::clamp(player_.y + controls.down * reach, 20.0F, height - 8);
  if (!controls.fire || steps_ < last_shot_ + steps_a_shot) return;
  shots_.push_back({scene().shot, player_.x + 16, player_.y});
  last_shot_ = steps_;
}

bool World::touch(const Thing& a, const Thing& b) const {
  return !a.gone && !b.gone && std::hypot(a.x - b.x, a.y - b.y) < prefab_of(a).radius + prefab_of(b).radius;
}

void World::collide(Thing& thing) {
  const Prefab& prefab = prefab_of(thing);
  if (prefab.armour == 0) {
    thing.gone = touch(thing, player_);
  } else {
    for (Thing& shot : shots_) {
      if (!touch(thing, shot)) continue;
      shot.gone = true;
      thing.gone = ++thing.hits >= prefab.armour;
    }
    if (touch(thing, player_) && steps_ > last_hit_ + safe_steps) {
      last_hit_ = steps_;
      --lives_;
      blasts_.push_back({scene().blast, player_.x, player_.y});
    }
    if (thing.gone) blasts_.push_back({scene().blast, thing.x, thing.y});
  }
  if (thing.gone) score_ += prefab.points;
}

Controls World::autopilot() const {
  const auto ahead = [&](const Thing& thing) { return !thing.gone && thing.x > player_.x; };
  const auto target = std::find_if(drifters_.begin(), drifters_.end(), ahead);
  return {0, target == drifters_.end() ? 0 : std::clamp((target->y - player_.y) / 8, -1.0F, 1.0F), true};
}

void World::draw_thing(const Thing& thing) const {
  const Prefab& prefab = prefab_of(thing);
  const SDL_FRect place{thing.x - prefab.width / 2, thing.y - prefab.height / 2, prefab.width, prefab.height};
  engine_.draw(prefab.texture, place, thing.age / steps_a_frame, prefab.frames);
  engine_.draw_collider(thing.x, thing.y, prefab.radius);
}

void World::draw_scenery() const {
  engine_.draw(scene().sky, {0, 0, width, height});
  std::mt19937 random;
  for (const Scene::Scenery& scenery : scene().scenery) {
    const float travelled = engine_.resources.get(scenery.prefab)->speed * static_cast<float>(steps_) / steps_a_second;
    for (int i = 0; i < scenery.count; ++i) {
      const float lap = width + 2 * margin;
      const SDL_FPoint start = scenery.place.value_or(SDL_FPoint{fraction(random) * lap, fraction(random) * height});
      const float x = width + margin - std::fmod(lap + width + margin - start.x + travelled, lap);
      draw_thing({scenery.prefab, x, start.y, steps_ + i * 7});
    }
  }
}

void World::draw() const {
  draw_scenery();
  const bool blinks = steps_ < last_hit_ + safe_steps && steps_ / 4 % 2 == 0;
  if (lives_ > 0 && !blinks) draw_thing(player_);
  for (const auto* things : {&drifters_, &shots_, &blasts_}) {
    for (const Thing& thing : *things) draw_thing(thing);
  }

  constexpr SDL_Color gold{255, 214, 102, 255}, red{255, 96, 122, 255};
  engine_.write("Score " + std::to_string(score_), 6, 5);
  engine_.write(std::string(lives_, '#'), width / 2, 5, 0.5F, red);
  engine_.write("Best " + std::to_string(best_), width - 5, 5, 1, gold);
  if (lives_ > 0 && steps_ > 3 * steps_a_second) return;
  engine_.write(lives_ > 0 ? scene().title : "Game over", width / 2, 76, 0.5F, gold);
  engine_.write(lives_ > 0 ? "Arrows to fly, space to fire" : "Space to play again", width / 2, 90, 0.5F);
}
