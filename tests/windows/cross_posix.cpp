#include "tool/base/host/host.hpp"
#include "windows/cross.hpp"

namespace gameship::test {
namespace {

fs::path folder_from(const char* variable, const fs::path& fallback) {
  const std::string value = os::environment(variable);
  return value.empty() ? fallback : tidy_path(to_path(value));
}

}  // namespace

fs::path windows_dependencies() {
  return folder_from("GAMESHIP_WINDOWS_DEPENDENCIES", source_dir() / "build/windows-dependencies");
}

std::string why_no_windows_build() {
  if (!find_program("x86_64-w64-mingw32-g++-posix")) return "MinGW is not installed (g++-mingw-w64-x86-64-posix)";
  if (!find_program("wine")) return "Wine is not installed (wine, wine64)";
  if (is_file(windows_dependencies() / "done/all")) return "";
  return "the libraries for Windows are absent; run .ci/windows-dependencies " + to_text(windows_dependencies());
}

fs::path windows_program(const std::string& name) { return binary_dir() / "windows/bin" / (name + ".exe"); }

Words cross_options(const std::string& flags) {
  // Optimising takes longer than the tests do.
  return {"-GNinja",
          "--toolchain",
          to_text(source_dir() / "cmake/dev/mingw-w64.cmake"),
          "-DCMAKE_FIND_ROOT_PATH=" + to_text(windows_dependencies() / "prefix"),
          "-DGAMESHIP_FETCH=NONE",
          "-DCMAKE_BUILD_TYPE=Release",
          "-DCMAKE_CXX_FLAGS_RELEASE=-O0 -Wa,-mbig-obj " + flags};
}

void require_cmake(Words arguments) {
  arguments.insert(arguments.begin(), GAMESHIP_CMAKE);
  Command command{.words = std::move(arguments)};
  // Those of the native build, such as a sanitizer's, do not suit MinGW.
  for (const char* name : {"CC", "CXX", "CFLAGS", "CXXFLAGS", "LDFLAGS"}) command.environment[name] = std::nullopt;
  command.environment["CMAKE_BUILD_PARALLEL_LEVEL"] = std::to_string(host::usable_cores());
  const Finished finished = run_command(command).value();
  INFO(finished.output << finished.errors);
  REQUIRE(finished.ok());
}

fs::path wine_prefix() { return folder_from("GAMESHIP_TEST_WINEPREFIX", binary_dir() / "wine"); }

Variables wine_variables() {
  return {{"WINEPREFIX", to_text(wine_prefix())},
          {"WINEDEBUG", "-all,err+module"},
          {"WINEDLLOVERRIDES", "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d"},
          {"LC_ALL", "C.UTF-8"},
          {"DISPLAY", std::nullopt},
          {"GITHUB_ACTIONS", std::nullopt},
          {"SOURCE_DATE_EPOCH", std::nullopt}};
}

Finished run_under_wine(const fs::path& program, Words arguments, const fs::path& working_folder) {
  arguments.insert(arguments.begin(), {"wine", to_text(program)});
  // Debian's Wine has no preloader, so a heap at a random place can take the page that Windows keeps at 0x7ffe0000, and
  // a suite starts thousands of processes. A container may forbid the fixed layout.
  static const bool can_fix_layout = find_program("setarch") && run_command({.words = {"setarch", "-R", "true"}})->ok();
  if (can_fix_layout) arguments.insert(arguments.begin(), {"setarch", "-R"});
  return run_command({.words = std::move(arguments), .working_folder = working_folder, .environment = wine_variables()})
      .value();
}

void require_suite_under_wine(const std::string& name) {
  const Finished finished = run_under_wine(windows_program(name + "_tests"), {}, binary_dir());
  host::print(stdout, name + " under Wine:\n" + finished.output + finished.errors);
  // 77 says that some of its tests need a program that is not there for Windows. The output names them.
  REQUIRE((finished.status == 0 || finished.status == 77));
}

}  // namespace gameship::test
