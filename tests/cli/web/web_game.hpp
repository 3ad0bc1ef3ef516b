// A game for the web that needs no Emscripten: a small module, and a script that declares what Emscripten's does.
#pragma once

#include <algorithm>
#include <string>

#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/wasm_module.hpp"

namespace gameship::test {

inline constexpr std::string_view emscripten_script =
    "// function(moduleArg) => Promise<Module>\nvar MEMFS={};var IDBFS={};var FS={};\n";

class WebGame : public Sandbox {
 public:
  static constexpr const char* zip = "dist/Orbit-1.0-web.zip";

  WebGame()
      : Sandbox({{"build/Orbit.wasm", wasm_module("data/level.json")},
                 {"build/Orbit.js", std::string(emscripten_script)},
                 {"data/level.json", R"({"map": "maps/one.txt"})"},
                 {"data/maps/one.txt", "one"}}) {
    configure({});
  }

  void configure(const nlohmann::json& more) const {
    nlohmann::json project = {{"executable", "build/Orbit.js"}, {"version", "1.0"}, {"roots", {"data"}}};
    if (more.is_object()) project.update(more);
    write("gameship.json", project.dump());
  }

  void pack() const {
    const Finished packed = gameship({"pack", "--strict"});
    INFO(packed.errors);
    REQUIRE(packed.ok());
  }

  /// The codes that a pack reports.
  [[nodiscard]] Words problems() const { return report({"pack"}).codes(); }

  [[nodiscard]] Words parts() const {
    Words names;
    for (const auto& file : tree_of(*this / "dist/Release/gameship-data")) names.push_back(file.first);
    return names;
  }

  /// How many of today's parts are not among those.
  [[nodiscard]] std::ptrdiff_t parts_new_since(const Words& old) const {
    return std::ranges::count_if(parts(), [&](const std::string& name) { return std::ranges::count(old, name) == 0; });
  }
};

}  // namespace gameship::test
