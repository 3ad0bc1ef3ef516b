#include "runtime/vfs/virtual_path.hpp"

#include <algorithm>

#include "common/assets/resolver.hpp"
#include "common/base/text.hpp"
#include "common/formats/windows_names.hpp"

namespace gameship::vfs {

Error vfs_error(std::errc code, std::string message) { return {std::move(message), std::make_error_code(code)}; }

Result<std::string> plain_virtual_path(std::string_view path) {
  const auto refuse = [&](const char* why) {
    return vfs_error(std::errc::invalid_argument, "'" + std::string(path) + std::string(vfs_mark) + why);
  };
  if (!path.starts_with('/') && !path.starts_with('\\')) return refuse("it must start with '/'");
  if (path.find('\0') != std::string_view::npos) return refuse("it holds a NUL");
  const std::optional<std::string> plain = plain_relative_path("." + std::string(path));
  if (!plain) return refuse("it climbs above '/'");
  return '/' + *plain;
}

bool is_plain_already(std::string_view path) {
  if (path.empty() || path[0] == '/' || path[0] == '.' || path.back() == '/' || path.substr(1, 1) == ":") return false;
  // Without branches, so that the compiler can take many bytes at a time.
  const auto is = [&](std::size_t at, char c) { return static_cast<unsigned char>(path[at] == c); };
  unsigned char doubts = is(0, '\\') | is(0, '\0');
  for (std::size_t at = 1; at < path.size(); ++at) {
    doubts |= is(at, '\\') | is(at, '\0') | (is(at - 1, '/') & (is(at, '/') | is(at, '.')));
  }
  return doubts == 0;
}

std::string why_not_portable(std::string_view path) {
  if (!is_utf8(path)) return "its name is not UTF-8";
  for (; !path.empty(); path = folder_of(path)) {
    if (const std::string why = why_windows_refuses(name_of(path)); !why.empty()) {
      return "Windows refuses the name '" + std::string(name_of(path)) + "': " + why;
    }
  }
  return {};
}

std::optional<Unmodified> without_modifiers(std::string_view path, const std::vector<std::string>& modifiers) {
  std::optional<Unmodified> result;
  std::size_t copied = 0;
  for (std::size_t dot = path.find('.', 1); dot != std::string_view::npos; dot = path.find('.', dot + 1)) {
    const std::size_t end = std::min(path.find_first_of("./", dot + 1), path.size());
    const auto modifier = std::find(modifiers.begin(), modifiers.end(), path.substr(dot + 1, end - dot - 1));
    if (modifier == modifiers.end() || path[dot - 1] == '/') continue;
    if (!result) result = Unmodified{"", std::string(modifiers.size(), '0')};
    result->path += path.substr(copied, dot - copied);
    result->rank[static_cast<std::size_t>(modifier - modifiers.begin())] = '1';
    copied = end;
  }
  if (result) result->path += path.substr(copied);
  return result;
}

}  // namespace gameship::vfs
