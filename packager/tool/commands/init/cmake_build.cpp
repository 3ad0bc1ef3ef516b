#include <fmt/format.h>

#include <algorithm>

#include "tool/commands/init/build.hpp"

namespace gameship::tool {
namespace {

/// The first argument of each call of a command.
std::vector<std::string> first_arguments(const BuildFile& file, std::string_view command) {
  std::vector<std::string> arguments;
  for (const auto& call : file.calls_of(command)) arguments.push_back(call.front());
  return arguments;
}

/// As the top directory can name them. A variable of a subdirectory means nothing there.
std::vector<std::string> executables_of(const BuildFile& file, const ProjectText& text) {
  std::vector<std::string> names = first_arguments(file, "add_executable");
  if (&file == &text.cmake_lists.front()) return names;
  const std::vector<std::string> projects = first_arguments(file, "project");
  for (std::string& name : names) {
    if (name == "${PROJECT_NAME}" && !projects.empty()) name = projects.front();
    for (const auto& value : matches_in(file.text, R"re(^(?:set|SET)\s*\(\s*(\w+)\s+"?([-\w.]+)"?\s*\))re")) {
      if (name == "${" + value[0] + "}") name = value[1];
    }
  }
  const std::string& top = text.cmake_lists.front().text;
  std::erase_if(names, [&](const std::string& name) {
    return name.starts_with("${") && name.find("PROJECT_NAME") == std::string::npos &&
           top.find(name.substr(2, name.size() - 3) + ' ') == std::string::npos;
  });
  return names;
}

/// The executable with the project's name, else the one whose CMakeLists.txt lies closest above the first root,
/// else the first one.
std::string game_target(const ProjectText& text, const Layout& layout) {
  const std::vector<std::string> projects = first_arguments(text.cmake_lists.front(), "project");
  std::string target;
  for (const BuildFile& file : text.cmake_lists) {
    const std::vector<std::string> found = executables_of(file, text);
    for (const std::string& name : found) {
      if (name == "${PROJECT_NAME}" || (!projects.empty() && ascii_lower(name) == ascii_lower(projects.front())))
        return name;
    }
    const bool is_above_root =
        !layout.roots.empty() && path_below(to_text(layout.roots.front().from), to_text(file.path.parent_path()));
    if (!found.empty() && (target.empty() || is_above_root)) target = found.front();
  }
  return target;
}

/// A definition that leads to the install or source folder.
std::string data_macro(const ProjectText& text, const Layout& layout) {
  const std::string pattern =
      fmt::format(R"((?:-D|[\s("]|^)({})=[\\"']*(\$\{{\w*(?:INSTALL_\w+|SOURCE_DIR|LIST_DIR)\}}|/usr)([^\s"\\)]*))",
                  data_path_pattern);
  for (const BuildFile& file : text.cmake_lists) {
    for (const auto& found : matches_in(file.text, pattern)) {
      const bool is_source = found[1].ends_with("_DIR}") && found[1].find("INSTALL") == std::string::npos;
      if (!is_source) return found[0] + (names_its_roots(text, layout) ? "=." : "");
      const std::string folder = plain_relative_path("." + found[2]).value_or("");
      for (const RootFolder& root : layout.roots) {
        if (name_of(folder) == to_text(root.from.filename())) return found[0] + "=" + (root.to.empty() ? "." : root.to);
      }
      return found[0] + "=.";
    }
  }
  return "";
}

}  // namespace

void read_cmake_build(const ProjectText& text, const Layout& layout, Build& build) {
  build.system = Build::System::cmake;
  build.game = game_target(text, layout);
  for (const BuildFile& file : text.cmake_lists) {
    for (const std::string& name : executables_of(file, text)) {
      if (std::ranges::count(build.helpers, name) == 0) build.helpers.push_back(name);
    }
  }
  if (!layout.has_default_places && !layout.roots.empty()) build.data_macro = data_macro(text, layout);
}

}  // namespace gameship::tool
