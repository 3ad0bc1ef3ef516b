#include "guides/terminal.hpp"

namespace gameship::test {

Terminal::Terminal() {
  write("unoptimised.cmake", R"(
    set(CMAKE_C_FLAGS_RELEASE -O0 CACHE STRING "")
    set(CMAKE_CXX_FLAGS_RELEASE -O0 CACHE STRING ""))");
  environment = {{"PATH", to_text(to_path(INSTALLED_PREFIX) / "bin") + ':' + os::environment("PATH")},
                 {"CXX", THIS_COMPILER},
                 {"CMAKE_TOOLCHAIN_FILE", to_text(*this / "unoptimised.cmake")},
                 {"WORKING_FOLDER_FILE", to_text(*this / "working-folder")}};
  for (const char* name : {"CC", "CFLAGS", "LDFLAGS", "CMAKE_BUILD_TYPE", "DESTDIR", "DISPLAY", "WAYLAND_DISPLAY"})
    environment[name] = std::nullopt;
}

Finished Terminal::attempt(const std::string& commands) {
  const std::string script = "cd \"$1\"\n" + commands + "\nprintf %s \"$PWD\" >\"$WORKING_FOLDER_FILE\"";
  Finished finished = run({"bash", "-eo", "pipefail", "-c", script, "bash", to_text(working_folder_)}, environment);
  if (finished.ok()) working_folder_ = to_path(read("working-folder"));
  return finished;
}

std::string Terminal::type(const std::string& commands) {
  const Finished finished = attempt(commands);
  INFO(commands << '\n' << finished.output << finished.errors);
  REQUIRE(finished.ok());
  printed_ += finished.output + finished.errors;
  return finished.output + finished.errors;
}

}  // namespace gameship::test
