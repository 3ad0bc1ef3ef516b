// Textures, text and a debug overlay. Every function that can fail throws gameship::Failure.
#pragma once

#include <gameship/resources.hpp>
#include <string_view>

#include "screen.hpp"

namespace engine {

struct Texture {
  Owned<SDL_Texture> sdl;
  int width, height;
};
using TextureHandle = gameship::Handle<Texture>;

class Engine {
 public:
  Engine(Screen::Kind kind, int scale);

  /// Draws one of the `frames` that lie side by side in a texture, stretched over `place`.
  void draw(TextureHandle texture, SDL_FRect place, int frame = 0, int frames = 1) const;
  /// `align` is 0 for text that starts at x, 0.5 for centred text, and 1 for text that ends there.
  void write(std::string_view text, float x, float y, float align = 0, SDL_Color colour = {255, 255, 255, 255}) const;
  /// Draws nothing in a release, which has no Debug folder.
  void draw_collider(float x, float y, float radius) const;

  // In this order, so that the resources go before the renderer and the files.
  Screen screen;
  gameship::Vfs vfs;
  gameship::Resources resources{vfs};
  gameship::Type<Texture> textures;
  bool shows_colliders = false;

 private:
  TextureHandle font_, collider_;
};

}  // namespace engine
