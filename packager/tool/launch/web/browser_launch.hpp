// The launch test of a browser game.
#pragma once

#include "common/formats/manifest.hpp"
#include "tool/launch/launch.hpp"
#include "tool/launch/launch_folder.hpp"

namespace gameship::tool {

/// Serves the unpacked `release` on loopback, and opens its index.html in headless Chromium.
[[nodiscard]] Verdict launch_in_browser(const LaunchFolder& launch_folder, const fs::path& release,
                                        const Manifest& manifest, const Roots& roots, const LaunchSettings& settings,
                                        Diagnostics& diagnostics);

}  // namespace gameship::tool
