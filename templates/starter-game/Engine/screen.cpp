#include "screen.hpp"

#include <gameship/paths.hpp>

namespace engine {

void throw_sdl_error() { throw gameship::Failure(SDL_GetError()); }

Screen::Screen(Kind kind, int scale) {
  const int width = screen_width * scale, height = screen_height * scale;
  if (kind == Kind::memory) {
    image_ = own(SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888), SDL_FreeSurface);
    renderer_ = own(SDL_CreateSoftwareRenderer(image_.get()), SDL_DestroyRenderer);
  } else {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) throw_sdl_error();
    window_ = own(SDL_CreateWindow(gameship::game_name().c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                   height, SDL_WINDOW_RESIZABLE),
                  SDL_DestroyWindow);
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    renderer_ = own(SDL_CreateRenderer(window_.get(), -1, 0), SDL_DestroyRenderer);
  }
  SDL_RenderSetLogicalSize(renderer(), screen_width, screen_height);
}

void Screen::set_fullscreen(bool fullscreen) {
  SDL_SetWindowFullscreen(window_.get(), fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Screen::save(const std::string& file) const {
  SDL_RenderFlush(renderer());
  if (SDL_SaveBMP(image_.get(), file.c_str()) != 0) throw_sdl_error();
}

}  // namespace engine
