#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "common/base/files.hpp"
#include "tool/binaries/system_loader.hpp"
#include "tool/commands/init/build.hpp"
#include "tool/platforms/launcher.hpp"
#include "tool/platforms/platform.hpp"

namespace gameship::tool {
namespace {

/// The program with the name of the project's folder, such as "rocks" in "Rocks-1.2", else the first.
std::string game_among(const std::vector<std::string>& programs, const fs::path& folder) {
  const std::string project = ascii_lower(to_text(folder.filename()));
  const auto named = std::ranges::find_if(programs, [&](const std::string& program) {
    const std::string name = ascii_lower(name_of(program));
    return project == name || project.starts_with(name + '-');
  });
  return named != programs.end() ? *named : programs.empty() ? "" : programs.front();
}

/// What a Makefile links, or calls its program.
std::vector<std::string> programs_of(const std::string& makefile) {
  std::vector<std::string> programs;
  const auto add = [&](const std::string& name) {
    const bool is_program = is_among(extension_of(name), {"", ".bin", ".x86_64"});
    if (is_program && std::ranges::count(programs, name) == 0) programs.push_back(name);
  };
  const std::string name = R"(([\w][-\w./]*)(?:\$\(\w*(?:EXE|EXT)\w*\))?)";
  for (const auto& found : matches_in(
           makefile, R"(^(?:TARGET|PROGRAM|PROG|EXECUTABLE|EXEC|EXE|BINARY|BIN|NAME|GAME)\s*[:?]?=\s*)" + name + "$"))
    add(found[0]);
  for (const auto& found : matches_in(makefile, R"(^(?!install|\$\(INSTALL).*\s-o\s*)" + name + R"((?:\s|$))"))
    add(found[0]);
  for (const auto& found : matches_in(makefile, "^" + name + R"(\s*:[^=]*(?:\.o\b|\.c\b|\.cpp\b|OBJ|obj))"))
    add(found[0]);
  std::erase_if(programs, [](const std::string& one) { return is_among(one, {"all", "clean", "depend", "install"}); });
  return programs;
}

/// Ships the roots where the install rules put them: each under its name in `place`, or the only one as `place`.
void move_into(const std::string& place, const std::string& rules, Layout& layout) {
  if (layout.roots.empty()) return;
  const std::string& name = layout.roots.front().to;
  const bool keeps_name = std::ranges::any_of(matches_in(rules, R"(DESTDIR\S*/([-\w]+)/?(?:[\s;]|$))"),
                                              [&](const auto& found) { return found[0] == name; });
  if (layout.roots.size() == 1 && !layout.has_named_root && !keeps_name) {
    layout.roots.front().to = place;
    return;
  }
  for (RootFolder& root : layout.roots) root.to = join_path(place, root.to);
  layout.files_place = place;
}

/// The assignment that makes a variable which says where the data is installed lead into the release, or "".
std::string data_assignment(const std::string& makefile, const ProjectText& text, Layout& layout) {
  std::string variable, below;
  // The last that is set from another is nearest to the code, as GAMEDATADIR is after DATADIR.
  for (const auto& found :
       matches_in(makefile, fmt::format(R"(^({})\s*[:?]?=\s*["\\]*(?:[/$]|\./?$))", data_path_pattern)))
    variable = found[0];
  if (variable.empty()) return "";
  // What the Makefile adds to it, where it gives it to the compiler or else where it installs.
  const std::string use = fmt::format(R"(\$[({{]{}[)}}]/?([-\w/]*))", variable);
  for (const std::string& pattern : {R"(-D\w+=\S*?)" + use, R"(^(?:mkdir|install -d).*)" + use}) {
    const auto uses = matches_in(makefile, pattern);
    if (uses.empty()) continue;
    below = plain_relative_path(uses.front()[0]).value_or("");
    break;
  }

  // A relative path leads nowhere once the game has changed its folder.
  const std::string_view fixed_path = host_platform().fixed_release_path();
  const std::string start(text.changes_folder && !fixed_path.empty() ? fixed_path : ".");
  if (below.empty())
    return fmt::format("{}={}/", variable,
                       join_path(start, names_its_roots(text, layout) ? "" : layout.roots.front().to));
  // That folder mostly has the game's name, so it cannot lie beside the executable.
  move_into("share/" + below, makefile, layout);
  return fmt::format("{}={}/share", variable, start);
}

/// Automake takes its own argument as it is, and Autoconf's in lower case.
std::string package_name(const std::string& text, const Build& build) {
  if (const auto own = matches_in(text, R"(^AM_INIT_AUTOMAKE\(\[?([-\w]+)\]?,)"); !own.empty()) return own.front()[0];
  const auto given = matches_in(text, R"(^AC_INIT\(\[?([-\w]+)\]?,)");
  return given.empty() ? std::string(name_of(build.game)) : ascii_lower(given.front()[0]);
}

}  // namespace

void read_make_build(const fs::path& folder, const ProjectText& text, Layout& layout, Build& build) {
  build.system = Build::System::make;
  const std::string& makefile = text.makefiles.front().text;
  build.helpers = programs_of(makefile);
  build.game = game_among(build.helpers, folder);
  const bool has_own_paths = !layout.has_default_places && !layout.roots.empty();
  const std::string assignment = has_own_paths ? data_assignment(makefile, text, layout) : "";
  const bool is_one_word = !matches_in(assignment, R"(^([-\w./=]+)$)").empty();
  // What is built already holds the old path.
  build.commands = {assignment.empty() ? "make" : "make -B " + (is_one_word ? assignment : shell_word(assignment))};
}

void read_autotools_build(const fs::path& folder, const ProjectText& text, Layout& layout, Build& build) {
  build.system = Build::System::autotools;
  std::string all;
  for (const BuildFile& file : text.autotools_files) {
    all += file.text;
    for (const auto& found : matches_in(file.text, R"(^\w+_PROGRAMS\s*\+?=(.*))")) {
      std::istringstream names(found[0]);
      for (std::string name; names >> name;) {
        if (name.find_first_of("$@") == std::string::npos)
          build.helpers.push_back(to_text((file.path.parent_path() / to_path(name)).lexically_relative(folder)));
      }
    }
  }
  build.game = game_among(build.helpers, folder);

  std::string configure = is_file(folder / "configure") ? "./configure" : "autoreconf -i && ./configure";
  const std::string_view fixed_path = host_platform().fixed_release_path();
  // The folder below the prefix that the compiler is told of.
  const auto told = matches_in(
      all,
      R"((?:-D\w+=|AC_DEFINE\w*\(|[A-Z_]+(?:DIR|PATH|dir)=)\S*?\$[({]?(pkgdatadir|datadir)[)}]?/?([-\w/$(){}@]*))");
  if (!told.empty() && !fixed_path.empty() && !layout.has_default_places) {
    const std::string package = package_name(all, build), &rest = told.front()[1];
    const bool is_in_package = rest.empty() || rest.find_first_of("$@") != std::string::npos;
    const std::string below = plain_relative_path(rest.substr(0, rest.find_first_of("$@"))).value_or("");
    const bool is_package_first = told.front()[0] == "pkgdatadir";
    move_into(
        "share/" + (is_package_first ? join_path(package, below) : join_path(below, is_in_package ? package : "")), all,
        layout);
    configure += fmt::format(" --prefix={}", fixed_path);
  }
  build.commands = {configure, "make clean all"};
}

}  // namespace gameship::tool
