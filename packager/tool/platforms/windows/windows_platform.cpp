#include "tool/platforms/windows/windows_platform.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "tool/base/host/host_os.hpp"
#include "tool/binaries/binary_checks.hpp"
#include "tool/platforms/launcher.hpp"
#include "tool/platforms/windows/resources.hpp"

namespace gameship::tool {
namespace {

void check_dll_symbols(const Binary& asker, Diagnostics& diagnostics) {
  // By DLL, and by whether the game starts without them.
  std::map<std::pair<const Binary*, bool>, std::set<std::string>> lacking;
  for (const LibraryLink& link : asker.links) {
    for (const DllSymbol& symbol : link.need.symbols) {
      if (!link.target->ships() || link.target->image.exports.contains(symbol)) continue;
      lacking[{link.target, link.need.is_optional}].insert(
          symbol.name.empty() ? fmt::format("ordinal {}", symbol.ordinal) : fmt::format("'{}'", symbol.name));
    }
  }
  for (const auto& [key, symbols] : lacking) report_stale(*key.first, symbols, asker, key.second, diagnostics);
}

void check_debug_runtime(const Binary& binary, Diagnostics& diagnostics) {
  std::set<std::string_view> names;
  for (const LibraryNeed& need : binary.image.needs) {
    if (origin_of_dll(need.name) == DllOrigin::visual_studio) names.insert(need.name);
  }
  if (names.empty()) return;
  Diagnostic problem = binary.problem(
      "debug-runtime",
      fmt::format("'{}' imports {}, which only PCs with Visual Studio have", binary.name, fmt::join(names, ", ")),
      "ship its Release or RelWithDebInfo build");
  problem.severity = Severity::error;
  diagnostics.add(std::move(problem));
}

/// Explorer and the stores start a game in its own folder. cmake/game/working_folder_windows.c enters any other.
void check_windows_working_folder(const Binary& game, const Project& project, Diagnostics& diagnostics) {
  const std::string folder = project.working_folder.value_or("");
  if (folder.empty() || game.image.holds("GAMESHIP_WORKING_FOLDER:" + folder + '\0')) return;
  diagnostics.add({.code = "root-unreachable",
                   .file = game.source.shown(),
                   .message = fmt::format("Windows starts the game in its own folder, and not in '{}'", folder),
                   .help = R"(ship that folder's files beside the executable, with "to": "" and "working_folder": ".")"
                           "\nor build it with gameship_add_game, which makes the game enter its working folder",
                   .subject = game.path});
}

class WindowsPlatform final : public Platform {
 public:
  [[nodiscard]] std::string_view name() const override { return "windows"; }
  [[nodiscard]] FileRules file_rules() const override {
    return {.ignores_case = true, .has_windows_limits = true, .takes_backslashes = true};
  }
  [[nodiscard]] const SystemLoader& loader() const override { return dll_loader(); }

  [[nodiscard]] std::vector<std::string> check(const BinarySet& set, const Project& project, const Plan&,
                                               Diagnostics& diagnostics) const override {
    for (const Binary& binary : set.all) {
      check_dll_symbols(binary, diagnostics);
      check_debug_runtime(binary, diagnostics);
    }
    for (const Binary& binary : set.for_other_processors) check_debug_runtime(binary, diagnostics);
    check_windows_working_folder(set.executable(), project, diagnostics);
    check_visual_cpp_runtime(set, diagnostics);
    const auto needs_10 = [](const Binary& one) {
      return one.is_required && one.supplier == Supplier::system && origin_of_dll(one.name) == DllOrigin::windows_10;
    };
    if (std::ranges::none_of(set.all, needs_10)) return {};
    return {"needs Windows 10 or newer"};
  }

  [[nodiscard]] std::vector<PlanFile> own_files(const BinarySet& set, const Project& project, const Plan& plan,
                                                Diagnostics& diagnostics) const override {
    check_resources_linked(set.executable(), project, diagnostics);
    return runtime_manifests(set, plan, diagnostics);
  }

  [[nodiscard]] CopyTools copy_tools(const BinarySet& set, const BinaryTools& tools, Diagnostics&) const override {
    const Image& game = set.executable().image;
    return {.strip =
                objcopy_step(tools, mingw_triple(game), runner() == Runner::native && game.architecture() == "x64")};
  }

  [[nodiscard]] CopyStep sign_step(const BinarySet& set, const Project& project,
                                   Diagnostics& diagnostics) const override {
    return authenticode_step(set, project, diagnostics);
  }

  [[nodiscard]] Runner runner() const override { return host_os() == HostOs::windows ? Runner::native : Runner::wine; }

  [[nodiscard]] PlayerGuide player_guide(const Plan& plan) const override {
    const std::string start = path_to_start(plan);
    return {.system = "Windows",
            .start = start,
            .instructions = fmt::format("Right-click the download and choose Extract All. Then open {} in the new "
                                        "folder. If Windows warns of an unknown app, choose More info and Run anyway.",
                                        start)};
  }

  /// Windows shows these in a box, if at all. The texts are Wine's.
  [[nodiscard]] std::vector<Ending> endings() const override {
    return {
        {0xC0000135, "did not start, as a DLL is missing", "err:module:import_dll Library", help_for_missing_library},
        {0xC0000139, "did not start, as a DLL lacks a function", "Call to unimplemented function",
         help_for_stale_library},
        {0xC000007B, "did not start, as a DLL is for another architecture", "failed (error c000007b)",
         help_for_missing_library},
        {0xC0000142, "did not start, as a DLL failed to set itself up"},
        {0xC0000005, "crashed with an access violation"},
        {0xC000001D, "crashed with an illegal instruction"},
        {0xC00000FD, "crashed with a stack overflow"},
        {0xC0000409, "aborted"},
        {0xE06D7363, "ended with an uncaught C++ exception"}};
  }
};

}  // namespace

const Platform& windows_platform() {
  static const WindowsPlatform platform;
  return platform;
}

}  // namespace gameship::tool
