#include "tool/launch/watch/ownership.hpp"

#include <algorithm>
#include <array>

#include "common/base/files.hpp"

namespace gameship::tool {
namespace {

/// What is in these belongs to the machine or to all its programs, whatever its name.
constexpr std::array shared_folders = {"/etc",
                                       "/proc",
                                       "/sys",
                                       "/dev",
                                       "/run",
                                       "/var/cache",
                                       "/usr/share/fonts",
                                       "/usr/local/share/fonts",
                                       "/usr/share/icons",
                                       "/usr/share/themes",
                                       "/usr/share/sounds",
                                       "/usr/share/X11",
                                       "/usr/share/wine",
                                       "/usr/share/zoneinfo",
                                       "/usr/share/ca-certificates"};

/// "Jump'n'Bump" and "jumpnbump" are one name.
std::string letters_of(std::string_view name) {
  std::string letters = ascii_lower(name);
  std::erase_if(letters, [](char letter) { return std::string_view(" -_'!.").find(letter) != std::string_view::npos; });
  return letters;
}

std::string_view name_without_extension(std::string_view path) {
  const std::string_view name = name_of(path);
  return name.substr(0, name.size() - extension_of(name).size());
}

template <std::size_t count>
bool has_extension(std::string_view path, const std::array<const char*, count>& extensions) {
  return std::ranges::count(extensions, ascii_lower(extension_of(path))) > 0;
}

}  // namespace

bool is_for_loader(std::string_view path) {
  return name_of(path).find(".so.") != std::string_view::npos ||
         has_extension(path, std::array{".so", ".dll", ".drv", ".sys", ".acm", ".manifest"});
}

bool is_media(std::string_view path) {
  return has_extension(path, std::array{".png", ".jpg", ".jpeg", ".bmp", ".tga", ".dds", ".pcx", ".gif", ".wav", ".ogg",
                                        ".mp3", ".flac", ".opus", ".sf2", ".ttf", ".ttc", ".otf"});
}

Ownership::Ownership(const Manifest& manifest, const Roots& roots, fs::path system)
    : system_(std::move(system)),
      names_{letters_of(manifest.name), letters_of(name_without_extension(manifest.executable))} {
  // The system has folders of these names itself.
  for (const char* name : {"", "usr", "local", "share", "lib", "bin", "opt", "games", "tmp", "home"})
    names_.erase(name);
  for (const ManifestFile& file : manifest.files) by_path_in_root_.emplace(roots.holder_of(file.path).second, &file);
}

bool Ownership::has_games_name(std::string_view path) const {
  if (names_.contains(letters_of(name_without_extension(path)))) return true;
  for (; !path.empty(); path = folder_of(path)) {
    if (names_.contains(letters_of(name_of(path)))) return true;
  }
  return false;
}

const ManifestFile* Ownership::namesake_of(std::string_view path) const {
  for (std::size_t slash = 0; (slash = path.find('/')) != std::string_view::npos;) {
    path.remove_prefix(slash + 1);
    if (const auto found = by_path_in_root_.find(path); found != by_path_in_root_.end()) return found->second;
  }
  return nullptr;
}

bool Ownership::is_installed_data(std::string_view path) const {
  const auto holds_it = [&](const char* folder) { return path_below(path, folder).has_value(); };
  if (is_for_loader(path) || std::ranges::any_of(shared_folders, holds_it)) return false;
  const os::Status status = os::status(system_ / to_path(path).relative_path()).value_or({});
  if (status.kind != os::Kind::file) return false;
  // Programs of the system, such as the shell, may share a game's name by chance.
  if (has_games_name(path) && !holds_it("/usr/bin") && !holds_it("/bin")) return true;
  // A name such as "config.json" alone says nothing, but in a place for games or with the same size it does.
  const ManifestFile* const shipped = namesake_of(path);
  return shipped != nullptr &&
         (shipped->size == status.stamp.size ||
          std::ranges::any_of(std::array{"/usr/share/games", "/usr/local/share/games", "/usr/games"}, holds_it));
}

}  // namespace gameship::tool
