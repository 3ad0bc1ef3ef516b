#include <algorithm>
#include <gameship/json.hpp>
#include <gameship/paths.hpp>
#include <string>

#include "world.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif
#ifdef UPDATE_URL
#include <gameship/update.hpp>
#endif

namespace {

struct Options {
  /// When not 0, the autopilot plays this many with no display, and the player's files are left alone.
  int frames = 0;
  std::string screenshot;
  bool colliders = false;
  bool valid = true;
};

Options read_options(int count, char** words) {
  Options options;
  for (int i = 1; i < count; ++i) {
    const std::string word = words[i];
    if (word == "--frames" && i + 1 < count) {
      options.frames = SDL_atoi(words[++i]);
      options.valid &= options.frames > 0;
    } else if (word == "--screenshot" && i + 1 < count) {
      options.screenshot = words[++i];
    } else if (word == "--colliders") {
      options.colliders = true;
    } else {
      options.valid = false;
    }
  }
  options.valid &= options.frames > 0 || options.screenshot.empty();
  return options;
}

// Trouble with the player's own files is no reason to stop the game.
gameship::Json read_player_file(const std::filesystem::path& file) {
  const auto json = gameship::read_json_or(file, gameship::Json::object());
  if (!json) SDL_Log("%s", json.error().c_str());
  return json && json->is_object() ? *json : gameship::Json::object();
}

void write_player_file(const std::filesystem::path& file, const gameship::Json& json) {
  if (const auto written = gameship::write_json(file, json); !written) SDL_Log("%s", written.error().c_str());
}

gameship::Handle<Scene> load_first_scene(engine::Engine& engine) {
  const char* const file = "/assets/Config/GameSettings.json";
  const gameship::Json settings = gameship::parse_json(engine.vfs.read(file)->text(), file).value();
  const std::string name = gameship::json_string(settings, "StartupScene");
  return engine.resources.load(add_scene_types(engine), engine.resources.container("level"), name).value();
}

Controls read_keyboard() {
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  const auto held = [&](SDL_Scancode a, SDL_Scancode b) { return keys[a] != 0 || keys[b] != 0 ? 1.0F : 0.0F; };
  return {held(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - held(SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
          held(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - held(SDL_SCANCODE_UP, SDL_SCANCODE_W),
          keys[SDL_SCANCODE_SPACE] != 0};
}

/// False once the player has quit.
bool handle_events(engine::Engine& engine, gameship::Json& settings) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const SDL_Keycode key = event.type == SDL_KEYDOWN && event.key.repeat == 0 ? event.key.keysym.sym : SDLK_UNKNOWN;
    if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
    if (key == SDLK_F1) engine.shows_colliders = !engine.shows_colliders;
    if (key == SDLK_F11) {
      settings["fullscreen"] = !gameship::json_bool(settings, "fullscreen");
      engine.screen.set_fullscreen(settings["fullscreen"]);
      write_player_file(gameship::settings_path(), settings);
    }
  }
  return true;
}

/// The game in a window, one frame at a time.
class Session {
 public:
  explicit Session(const Options& options) {
    engine_.screen.set_fullscreen(gameship::json_bool(settings_, "fullscreen"));
    engine_.shows_colliders = options.colliders;
  }

  /// False once the player has quit.
  bool frame() {
    // The world is drawn only after a step, which renews its handles.
    if (!is_frame_due()) return true;
    const bool goes_on = handle_events(engine_, settings_);
    // Only a development build watches its files.
    for (const std::string& name : engine_.resources.reload_changed()) SDL_Log("reloaded %s", name.c_str());
    // After a stall, such as a drag of the window, the game does not race to catch up.
    if (steps_due() - steps_ > 5) steps_ = steps_due() - 1;
    for (; steps_ < steps_due(); ++steps_) world_.step(read_keyboard());
    SDL_RenderClear(engine_.screen.renderer());
    world_.draw();
    SDL_RenderPresent(engine_.screen.renderer());
    return goes_on;
  }

  void save_best() {
    if (world_.best() <= saved_best_) return;
    saved_best_ = world_.best();
    write_player_file(score_file_, {{"best", saved_best_}});
  }

  [[nodiscard]] bool is_frame_due() const { return steps_ < steps_due(); }

 private:
  static Uint64 steps_due() { return SDL_GetTicks64() * steps_a_second / 1000; }

  gameship::Json settings_ = read_player_file(gameship::settings_path());
  std::filesystem::path score_file_ = gameship::save_dir() / "score.json";
  int saved_best_ = gameship::json_int(read_player_file(score_file_), "best");
  engine::Engine engine_{engine::Screen::Kind::window, std::clamp(gameship::json_int(settings_, "scale", 3), 1, 12)};
  World world_{engine_, load_first_scene(engine_), saved_best_};
  Uint64 steps_ = steps_due();
};

void play(const Options& options) {
#ifdef __EMSCRIPTEN__
  // The browser calls for each frame until its tab is closed, of which the game is not told.
  static Session session(options);
  const auto frame = [] {
    session.frame();
    session.save_best();
  };
  emscripten_set_main_loop(frame, 0, true);
#else
  Session session(options);
  while (session.frame()) {
    while (!session.is_frame_due()) SDL_Delay(1);
  }
  session.save_best();
#endif
}

void play_unseen(const Options& options) {
  engine::Engine engine(engine::Screen::Kind::memory, 3);
  engine.shows_colliders = options.colliders;
  World world(engine, load_first_scene(engine), 0);
  for (int frame = 0; frame < options.frames; ++frame) world.step(world.autopilot());
  world.draw();
  if (!options.screenshot.empty()) engine.screen.save(options.screenshot);
  SDL_Log("played %d frames, best score %d", options.frames, world.best());
}

}  // namespace

int main(int argc, char* argv[]) {
#ifdef UPDATE_URL
  // An update that came during the last run starts here, in this version's place. The next comes while the game runs.
  if (const auto switched = gameship::switch_to_update(argv); !switched) SDL_Log("%s", switched.error().c_str());
  const gameship::BackgroundUpdate update({UPDATE_URL, UPDATE_KEY});
#endif
  const Options options = read_options(argc, argv);
  if (!options.valid) {
    SDL_Log("usage: %s [--frames N [--screenshot FILE.bmp]] [--colliders]", gameship::game_name().c_str());
    return 2;
  }
  int status = 0;
  try {
    options.frames > 0 ? play_unseen(options) : play(options);
  } catch (const gameship::Failure& failure) {
    SDL_Log("%s", failure.what());
    if (options.frames == 0)
      SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, gameship::game_name().c_str(), failure.what(), nullptr);
    status = 1;
  }
#ifdef UPDATE_URL
  if (const std::string error = update.status().error; !error.empty()) SDL_Log("no update: %s", error.c_str());
#endif
  SDL_Quit();
  return status;
}
