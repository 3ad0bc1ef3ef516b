// All that differs from one target to the next. Each has a folder here, and a line in the list in platform.cpp.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/formats/manifest.hpp"
#include "tool/binaries/preparing/copy_cache.hpp"
#include "tool/binaries/preparing/copy_steps.hpp"
#include "tool/binaries/system_loader.hpp"

namespace gameship::tool {

/// Where things go in a release, from its top.
struct ReleaseLayout {
  std::string programs, libraries, roots;
  /// Whether its archive holds all in one folder of the game's name.
  bool has_top_folder = true;
  /// Whether the game and its assets travel in parts. connect() says which files do.
  bool has_parts = false;
};

/// What starts a target's games on this machine.
enum class Runner { none, native, wine, browser };

/// An exit status that the system gives, not the game.
struct Ending {
  std::uint32_t status = 0;
  std::string_view words;
  /// The loader's doing, if this is not empty: what it prints then. A game may print that and carry on.
  std::string_view printed;
  /// What to do about a library.
  std::string_view help;
};

/// What a player is told of a release.
struct PlayerGuide {
  /// "macOS"
  std::string system;
  /// What to start, and a PNG that may be the game's icon, by their paths in the release.
  std::string start, icon;
  std::string instructions;
};

class Platform {
 public:
  virtual ~Platform() = default;

  /// As manifests, archives' names and `target_os` have it.
  [[nodiscard]] virtual std::string_view name() const = 0;
  [[nodiscard]] virtual FileRules file_rules() const = 0;
  [[nodiscard]] virtual ReleaseLayout layout(const std::string& /*game*/) const { return {}; }
  [[nodiscard]] virtual const SystemLoader& loader() const = 0;
  /// An absolute path that leads a running game to the folder of its roots, wherever that lies. Else "".
  [[nodiscard]] virtual std::string_view fixed_release_path() const { return ""; }

  // The rest are called in this order.

  /// Changes the settings that mean something else here, before the roots are scanned.
  virtual void adapt(Project&) const {}
  /// Sets the set's further folders, once the plan has all but the libraries.
  virtual void arrange(BinarySet&, const Project&, const Plan&) const {}
  /// Adds what the linker wrote beside the executable, and is one program with it.
  virtual void complete_executable(BinarySet&, Plan&, Diagnostics&) const {}
  /// Makes the collected binaries find each other, by edits or a launcher, and reports those that will not.
  virtual void connect(BinarySet&, const Project&, Plan&, Diagnostics&) const {}
  /// Reports what only this target can have wrong. Gives the summary's lines on what a player must have.
  [[nodiscard]] virtual std::vector<std::string> check(const BinarySet& set, const Project& project, const Plan& plan,
                                                       Diagnostics& diagnostics) const = 0;
  /// What else its releases hold. A file that the project ships under one of these names wins.
  [[nodiscard]] virtual std::vector<PlanFile> own_files(const BinarySet&, const Project&, const Plan&,
                                                        Diagnostics&) const {
    return {};
  }

  /// Finds the programs that make the shipped copies. It starts none.
  [[nodiscard]] virtual CopyTools copy_tools(const BinarySet& set, const BinaryTools& tools,
                                             Diagnostics& diagnostics) const = 0;
  /// The last step of each shipped copy.
  [[nodiscard]] virtual CopyStep sign_step(const BinarySet&, const Project&, Diagnostics&) const { return {}; }
  /// Whether one signature covers the whole release, and this machine can make it.
  [[nodiscard]] virtual bool can_sign_release(const Project&) const { return false; }
  /// Every file must be in the plan, with its final bytes. Gives those that signing changed or added.
  [[nodiscard]] virtual std::vector<PlanFile> sign_release(const Project&, const Plan&, CopyCache&,
                                                           Diagnostics&) const {
    return {};
  }

  /// Reports what a store would refuse, given the files that the manifest lists. Their hashes are not needed.
  virtual void check_store_limits(const std::vector<ManifestFile>&, Diagnostics&) const {}

  [[nodiscard]] virtual Runner runner() const = 0;
  /// What a player starts, given the unpacked executable.
  [[nodiscard]] virtual fs::path file_to_start(const fs::path& executable) const { return executable; }
  [[nodiscard]] virtual std::vector<Ending> endings() const = 0;

  [[nodiscard]] virtual PlayerGuide player_guide(const Plan&) const { return {.system = std::string(name())}; }

  [[nodiscard]] Target target(std::string architecture) const {
    return {std::string(name()), std::move(architecture), file_rules()};
  }
};

[[nodiscard]] std::vector<std::string_view> platform_names();
/// Null for an unknown name.
[[nodiscard]] const Platform* find_platform(std::string_view name);
[[nodiscard]] const Platform& platform_of(const Plan& plan);
[[nodiscard]] const Platform& host_platform();

/// Adds the signals whose numbers Linux and macOS share.
[[nodiscard]] std::vector<Ending> with_signals(std::vector<Ending> endings);

inline constexpr std::string_view help_for_missing_library =
    "'gameship verify' on the archive names what it lacks, and what it leaves to the player's system;\n"
    "to ship a library all the same, add it to \"libraries.extra\"";
inline constexpr std::string_view help_for_stale_library =
    "a library is not the build that was linked against: build again, or name the right file in \"libraries.search\";\n"
    "if it is the system's, add the right one to \"libraries.extra\"";

}  // namespace gameship::tool
