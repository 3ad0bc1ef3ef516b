#include "tool/launch/playground.hpp"

#include <fmt/format.h>

#include "common/files.hpp"
#include "tool/launch/permissions.hpp"
#include "tool/project/target.hpp"

namespace gameship {
namespace {

constexpr const char* developer_variables[] = {
    // Where loaders look, and what they load unasked
    "LD_LIBRARY_PATH", "LD_PRELOAD", "LD_AUDIT", "DYLD_LIBRARY_PATH", "DYLD_FRAMEWORK_PATH",
    "DYLD_FALLBACK_LIBRARY_PATH", "DYLD_FALLBACK_FRAMEWORK_PATH", "DYLD_VERSIONED_LIBRARY_PATH",
    "DYLD_VERSIONED_FRAMEWORK_PATH", "DYLD_INSERT_LIBRARIES", "WINEPATH", "WINEDLLPATH", "VK_LAYER_PATH",
    "VK_ADD_LAYER_PATH", "SDL_DYNAMIC_API", "SDL3_DYNAMIC_API",
    // Ways back to the real home and working folder
    "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "HOMEDRIVE", "HOMEPATH", "OLDPWD"};

}  // namespace

Playground::Playground() {
  std::error_code ignored;
  fs::permissions(path(), fs::perms::owner_all, ignored);
  for (const fs::path& folder : {downloads(), path() / "home", path() / "elsewhere", path() / "temp"}) {
    os::create_folder(folder).value();
  }
}

Playground::~Playground() {
  if (is_protected_) allow_writing(downloads());
  // The game may have made read-only folders of its own. The scratch folder then tries again.
  if (!remove_tree(path())) allow_writing(path());
}

fs::path Playground::downloads() const { return path() / to_path("Игра 测试"); }

Command Playground::command() const {
  Command command{.working_folder = path() / "elsewhere", .output_limit = std::size_t{64} << 10, .ends_daemons = true};
  const auto set = [&](const char* name, fs::path value) {
    const auto text = value.make_preferred().u8string();
    command.environment[name] = std::string(text.begin(), text.end());
  };
  for (const char* name : developer_variables) command.environment[name] = std::nullopt;
  const fs::path home = path() / "home";
  set("GAMESHIP_TRACE", trace_file());
  set("HOME", home);
  set("PWD", command.working_folder);
  for (const char* name : {"TMPDIR", "TEMP", "TMP"}) set(name, path() / "temp");
  if (host_os() == TargetOs::windows) {
    command.environment["PATH"] = fmt::format(R"({0}\System32;{0})", os::environment("SystemRoot"));
    set("USERPROFILE", home);
    for (const auto& [name, folder] : {std::pair("APPDATA", "Roaming"), std::pair("LOCALAPPDATA", "Local")}) {
      create_folders(home / "AppData" / folder).value();
      set(name, home / "AppData" / folder);
    }
  } else {
    command.environment["PATH"] = "/usr/bin:/bin";
    // macOS's own calls look here, not in HOME.
    if (host_os() == TargetOs::macos) set("CFFIXED_USER_HOME", home);
  }
  return command;
}

bool Playground::protect_downloads() {
  is_protected_ = true;
  forbid_writing(downloads());
  const fs::path probe = downloads() / unique_word();
  if (!os::File::create(probe)) return true;
  os::remove(probe).value();
  return false;
}

}  // namespace gameship
