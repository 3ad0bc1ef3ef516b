#include "tool/commands/init/workflow.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "common/base/files.hpp"
#include "tool/base/fail.hpp"
#include "tool/commands/init/new_files.hpp"

namespace gameship::tool {
namespace {

struct Library {
  /// The end of a header's path, or a folder at its start.
  std::string_view header;
  /// Its package for apt, Homebrew and vcpkg. Empty where the system has it, or none is known.
  std::string_view apt, brew, vcpkg;
  /// The major version of SDL that it is for, or 0.
  int sdl = 0;
};

constexpr Library well_known_libraries[] = {{"SDL.h", "libsdl1.2-dev", "sdl12-compat", "sdl1", 1},
                                            {"SDL_image.h", "libsdl-image1.2-dev", "", "", 1},
                                            {"SDL_mixer.h", "libsdl-mixer1.2-dev", "", "sdl1-mixer", 1},
                                            {"SDL_net.h", "libsdl-net1.2-dev", "", "sdl1-net", 1},
                                            {"SDL_ttf.h", "libsdl-ttf2.0-dev", "", "", 1},
                                            {"SDL.h", "libsdl2-dev", "sdl2", "sdl2", 2},
                                            {"SDL_image.h", "libsdl2-image-dev", "sdl2_image", "sdl2-image", 2},
                                            {"SDL_mixer.h", "libsdl2-mixer-dev", "sdl2_mixer", "sdl2-mixer", 2},
                                            {"SDL_net.h", "libsdl2-net-dev", "sdl2_net", "sdl2-net", 2},
                                            {"SDL_ttf.h", "libsdl2-ttf-dev", "sdl2_ttf", "sdl2-ttf", 2},
                                            {"SDL2_gfxPrimitives.h", "libsdl2-gfx-dev", "sdl2_gfx", "sdl2-gfx", 2},
                                            {"SDL3/", "", "sdl3", "sdl3", 3},
                                            {"SFML/", "libsfml-dev", "sfml", "sfml"},
                                            {"allegro5/", "liballegro5-dev", "allegro", "allegro5"},
                                            {"glfw3.h", "libglfw3-dev", "glfw", "glfw3"},
                                            {"glew.h", "libglew-dev", "glew", "glew"},
                                            {"GL/gl.h", "libgl-dev"},
                                            {"SDL_opengl.h", "libgl-dev"},
                                            {"GL/glu.h", "libglu1-mesa-dev"},
                                            {"glm/", "libglm-dev", "glm", "glm"},
                                            {"al.h", "libopenal-dev", "", "openal-soft"},
                                            {"vorbisfile.h", "libvorbis-dev", "libvorbis", "libvorbis"},
                                            {"png.h", "libpng-dev", "libpng", "libpng"},
                                            {"jpeglib.h", "libjpeg-dev", "jpeg-turbo", "libjpeg-turbo"},
                                            {"ft2build.h", "libfreetype-dev", "freetype", "freetype"},
                                            {"physfs.h", "libphysfs-dev", "physfs", "physfs"},
                                            {"enet.h", "libenet-dev", "enet", "enet"},
                                            {"curl.h", "libcurl4-openssl-dev", "", "curl"},
                                            {"expat.h", "libexpat1-dev", "", "expat"},
                                            {"libxml/", "libxml2-dev", "", "libxml2"},
                                            {"tinyxml.h", "libtinyxml-dev", "", "tinyxml"},
                                            {"tinyxml2.h", "libtinyxml2-dev", "tinyxml2", "tinyxml2"},
                                            {"zlib.h", "", "", "zlib"},
                                            {"bzlib.h", "libbz2-dev", "", "bzip2"},
                                            {"boost/", "libboost-all-dev", "boost", "boost"},
                                            {"curses.h", "libncurses-dev", "", "pdcurses"},
                                            {"ncurses.h", "libncurses-dev", "", "pdcurses"}};

struct LibraryPackages {
  std::set<std::string> apt, brew, vcpkg;
};

LibraryPackages packages_for(const ProjectText& text) {
  std::string build;
  for (const auto* files : {&text.cmake_lists, &text.makefiles, &text.autotools_files}) {
    for (const BuildFile& file : *files) build += ascii_lower(file.text);
  }
  for (const std::string& header : text.headers) build += ascii_lower(header) + '\n';
  const auto mentions = [&](std::string_view word) { return build.find(word) != std::string::npos; };
  const int sdl = mentions("sdl3") ? 3 : mentions("sdl2") ? 2 : 1;

  LibraryPackages packages;
  for (const Library& library : well_known_libraries) {
    const bool is_included = std::ranges::any_of(text.headers, [&](const std::string& header) {
      return library.header.ends_with('/') ? header.starts_with(library.header)
                                           : ('/' + header).ends_with('/' + std::string(library.header));
    });
    if (!is_included || (library.sdl != 0 && library.sdl != sdl)) continue;
    packages.apt.emplace(library.apt);
    packages.brew.emplace(library.brew);
    packages.vcpkg.emplace(library.vcpkg);
  }
  // These have several versions side by side, or no header.
  for (const auto& found : matches_in(build, R"((?:-l|\b)lua-?5\.?([1-4])\b)"))
    packages.apt.insert("liblua5." + found[0] + "-dev");
  for (const auto& found : matches_in(build, R"(find_package\s*\(\s*(bison|flex|gettext)\b)")) {
    packages.apt.insert(found[0]);
    packages.brew.insert(found[0]);
  }
  for (auto* names : {&packages.apt, &packages.brew, &packages.vcpkg}) names->erase("");
  return packages;
}

/// Replaces from `first` up to the next `end`, which stays.
void replace(std::string& workflow, std::string_view first, std::string_view end, std::string_view text) {
  const std::size_t start = workflow.find(first), stop = workflow.find(end, start + first.size());
  if (start == std::string::npos || stop == std::string::npos) fail("the workflow's template has no '{}'", first);
  workflow.replace(start, stop - start, text);
}

}  // namespace

std::string workflow_for(const fs::path& folder, const ProjectText& text, const Build& build) {
  const bool is_cmake = build.system == Build::System::cmake;
  if (!is_cmake && (build.commands.empty() || build.game.empty())) return "";
  std::string workflow(workflow_template());
  const LibraryPackages packages = packages_for(text);
  if (!packages.apt.empty()) replace(workflow, "libsdl2-dev", " ", fmt::format("{}", fmt::join(packages.apt, " ")));
  if (!packages.brew.empty())
    replace(workflow, "brew install sdl2", "\n", fmt::format("brew install {}", fmt::join(packages.brew, " ")));
  if (is_cmake && !packages.vcpkg.empty() && !is_file(folder / "vcpkg.json")) {
    replace(workflow, "- name: Use vcpkg.json on Windows", "echo ",
            fmt::format("- name: Install Windows packages\n        if: runner.os == 'Windows'\n        run: |\n"
                        "          vcpkg install --triplet x64-windows {}\n          ",
                        fmt::join(packages.vcpkg, " ")));
  }
  if (is_cmake) return workflow;

  replace(workflow, "on three systems", ".", "on Linux");
  replace(workflow, "          - {system: windows", "    runs-on:", "");
  replace(workflow, "- name: Configure", "\n\n",
          fmt::format("- name: Build\n        run: |\n          {}", fmt::join(build.commands, "\n          ")));
  replace(workflow, "run: cmake --build build ", "\n", "run: |\n          \"$RUNNER_TEMP/gameship/bin/gameship\" pack");
  return workflow;
}

}  // namespace gameship::tool
