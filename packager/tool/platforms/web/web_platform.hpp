// The browser, for a game that Emscripten built.
#pragma once

#include "tool/platforms/platform.hpp"

namespace gameship::tool {

inline constexpr std::string_view web_page_name = "index.html", web_loader_name = "gameship.js",
                                  web_icon_name = "gameship-icon.png";

[[nodiscard]] const Platform& web_platform();

/// Adds to the plan the script that Emscripten wrote beside the .wasm file, and reports if the loader cannot use it.
/// The script's strings then count among the executable's.
void add_emscripten_script(BinarySet& set, Plan& plan, Diagnostics& diagnostics);

/// The loader, the icon, and the page unless the project has its own.
[[nodiscard]] std::vector<PlanFile> make_page_files(const Project& project, const Plan& plan, Diagnostics& diagnostics);

/// Puts the loader into the project's own page, where that is an Emscripten shell. Reports one that would not start.
void connect_own_page(const Project& project, Plan& plan, Diagnostics& diagnostics);

}  // namespace gameship::tool
