#include "common/base/text.hpp"

#include <algorithm>
#include "common/base/ascii.hpp"

namespace gameship {

fs::path to_path(std::string_view text) {
#ifdef __cpp_lib_char8_t
  return std::u8string(text.begin(), text.end());
#else
  return fs::u8path(text);
#endif
}

std::string to_text(const fs::path& path) {
  const auto text = path.u8string();
  std::string result(text.begin(), text.end());
  // generic_u8string() would fold the two slashes that start a network path into one.
  if (fs::path::preferred_separator == '\\') std::replace(result.begin(), result.end(), '\\', '/');
  return result;
}

bool is_absolute_path(const fs::path& path) {
  // MinGW's std::filesystem knows no network paths.
  return path.is_absolute() || (fs::path::preferred_separator != '/' && to_text(path).rfind("//", 0) == 0);
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lower_letter(c);
  return lower;
}

bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return bits < 0x80;
}

bool is_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    if (lead < 0x80) continue;
    const std::size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    if (lead < 0xC2 || lead > 0xF4 || text.size() - at < more) return false;
    char32_t point = lead & (0x3FU >> more);
    for (const char c : text.substr(at, more)) {
      if ((c & 0xC0) != 0x80) return false;
      point = (point << 6) | (c & 0x3FU);
    }
    at += more;
    constexpr char32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    if (point < smallest[more] || point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF)) return false;
  }
  return true;
}

std::string_view without_bom(std::string_view text) {
  return text.substr(0, 3) == "\xEF\xBB\xBF" ? text.substr(3) : text;
}

int line_at(std::string_view text, std::size_t offset) {
  text = text.substr(0, offset);
  return 1 + static_cast<int>(std::count(text.begin(), text.end(), '\n'));
}

std::string_view folder_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string_view name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view extension_of(std::string_view path) {
  for (std::size_t end = path.size(); end > 1 && path[end - 1] != '/'; --end) {
    if (path[end - 1] == '.' && path[end - 2] != '/') return path.substr(end - 1);
  }
  return path.substr(path.size());
}

std::string join_path(std::string_view folder, std::string_view name) {
  std::string path;
  path.reserve(folder.size() + name.size() + 1);
  path += folder;
  if (!folder.empty() && !name.empty()) path += '/';
  path += name;
  return path;
}

std::optional<std::string> plain_relative_path(std::string_view path) {
  const auto is_separator = [](char c) { return c == '/' || c == '\\'; };
  const bool has_drive = path.size() >= 2 && path[1] == ':' && is_ascii_letter(path[0]);
  if (has_drive || (!path.empty() && is_separator(path[0]))) return std::nullopt;
  std::string plain;
  plain.reserve(path.size());
  for (std::size_t start = 0, end = 0; start < path.size(); start = ++end) {
    while (end < path.size() && !is_separator(path[end])) ++end;
    const std::string_view part = path.substr(start, end - start);
    if (part == "..") {
      if (plain.empty()) return std::nullopt;
      plain.resize(folder_of(plain).size());
    } else if (!part.empty() && part != ".") {
      if (!plain.empty()) plain += '/';
      plain += part;
    }
  }
  return plain;
}

}  // namespace gameship
