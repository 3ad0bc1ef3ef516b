#pragma once

#include <SDL.h>

#include <memory>
#include <string>

namespace engine {

inline constexpr int screen_width = 320, screen_height = 180;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// Takes what an SDL call made, or throws gameship::Failure with SDL's reason.
[[noreturn]] void throw_sdl_error();
template <typename T>
Owned<T> own(T* made, void (*destroy)(T*)) {
  if (made == nullptr) throw_sdl_error();
  return {made, destroy};
}

/// A window, or for a run with no display an image in memory.
class Screen {
 public:
  enum class Kind { window, memory };

  Screen(Kind kind, int scale);

  [[nodiscard]] SDL_Renderer* renderer() const { return renderer_.get(); }
  void set_fullscreen(bool fullscreen);
  /// Writes a screen in memory as a BMP file.
  void save(const std::string& file) const;

 private:
  Owned<SDL_Window> window_{nullptr, nullptr};
  Owned<SDL_Surface> image_{nullptr, nullptr};
  Owned<SDL_Renderer> renderer_{nullptr, nullptr};
};

}  // namespace engine
