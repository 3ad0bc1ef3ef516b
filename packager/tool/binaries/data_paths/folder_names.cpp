#include "tool/binaries/data_paths/folder_names.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>

#include "common/base/text.hpp"
#include "tool/readers/string_literals.hpp"

namespace gameship::tool {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool is_in(const std::vector<std::string_view>& parts, std::string_view bytes) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return part.find(bytes) != npos; });
}

std::optional<std::uint64_t> address_of(const Image& image, const char* byte) {
  for (const LoadedPart& part : image.loaded) {
    if (byte >= part.bytes.data() && byte < part.bytes.data() + part.bytes.size())
      return part.address + static_cast<std::uint64_t>(byte - part.bytes.data());
  }
  return std::nullopt;
}

/// A linker stores a string once if it ends another, so the end of a literal may be a literal too. Only in an x64 ELF
/// file is it ruled out, when neither an address nor a distance from an instruction leads there.
bool may_point_at(const Image& image, const char* byte) {
  const std::optional<std::uint64_t> address = address_of(image, byte);
  if (!address || image.architecture() != "x64") return true;
  const auto target = static_cast<std::uint32_t>(*address);
  for (const LoadedPart& part : image.loaded) {
    for (std::size_t at = 0; at + 4 <= part.bytes.size(); ++at) {
      std::uint32_t field = 0;
      std::memcpy(&field, part.bytes.data() + at, 4);
      if (field == target || static_cast<std::uint32_t>(part.address + at + 4 + field) == target) return true;
    }
  }
  return false;
}

/// An optimiser writes a short string as numbers in the code. On x86 it writes as many bytes at once as it can.
bool may_be_in_code(const Image& image, std::string_view name) {
  constexpr std::size_t longest_in_code = 8;
  if (image.architecture() != "x64" && image.architecture() != "x86") return name.size() <= longest_in_code;
  const std::size_t register_size = image.architecture() == "x64" ? 8 : 4;
  const std::string text = std::string(name) + '/';
  for (const std::string& start : {std::string(name), text, "/" + text, "\\" + text, "./" + text, ".\\" + text}) {
    const std::size_t at_once = std::min(std::bit_floor(start.size()), register_size);
    if (is_in(image.code.empty() ? image.constants : image.code, start.substr(0, at_once))) return true;
  }
  return false;
}

bool is_in_wide_literal(const Image& image, std::string_view name) {
  for (const std::string& spelling : {std::string(name), ascii_lower(name)}) {
    std::string wide, wider;
    for (const char16_t unit : to_path(spelling).u16string()) {
      const std::string bytes = {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
      wide += bytes;
      wider += bytes + std::string(2, '\0');
    }
    if (image.holds(wide) || image.holds(wider)) return true;
  }
  return false;
}

bool literal_may_name(const Image& image, std::string_view literal, const std::string& name, bool leads_elsewhere) {
  constexpr std::string_view separators = "/\\;:,|='\"";
  const std::string text = ascii_lower(literal);
  for (std::size_t at = text.find(name); at != npos; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if (end < text.size() && separators.find(text[end]) == npos) continue;
    const bool starts_a_part = at == 0 || separators.find(text[at - 1]) != npos || text[at - 1] == '}' ||
                               std::string_view(text).substr(0, at).ends_with("%s");
    // A long literal may be stored in pieces, each with no end, so anything may stand before a path.
    if (!leads_elsewhere && (starts_a_part || end < text.size())) return true;
    // The name alone, or after "/" or "./".
    for (std::size_t back = 0; back <= std::min<std::size_t>(at, 2); ++back) {
      const bool is_start = std::string_view("./").ends_with(std::string_view(text).substr(at - back, back));
      if (is_start && at > back && may_point_at(image, literal.data() + at - back)) return true;
    }
  }
  return false;
}

}  // namespace

bool may_name_folder(const Image& image, std::string_view name, const LiteralSet& elsewhere) {
  constexpr std::size_t shortest_to_rule_out = 3;
  if (name.size() < shortest_to_rule_out) return true;
  const std::string lower = ascii_lower(name);
  for (const std::string_view literal : literals_in(image.constants)) {
    if (literal_may_name(image, literal, lower, elsewhere.contains(literal.data()))) return true;
  }
  return may_be_in_code(image, name) || is_in_wide_literal(image, name);
}

}  // namespace gameship::tool
