#include "common/formats/patch/versions.hpp"

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "common/base/ascii.hpp"
#include "common/base/text.hpp"

namespace gameship::patch {
namespace {

/// A word has 0 digits, so it comes before any number. More digits make a greater number.
using VersionPart = std::pair<std::size_t, std::string>;
using VersionParts = std::vector<VersionPart>;

VersionParts parts_of(std::string_view text) {
  VersionParts parts;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    const bool is_number = is_digit(text[start]);
    while (end < text.size() && is_digit(text[end]) == is_number) ++end;
    std::string part(text.substr(start, end - start));
    if (is_number) part.erase(0, std::min(part.find_first_not_of('0'), part.size() - 1));
    if (part != ".") parts.emplace_back(is_number ? part.size() : 0, part);
  }
  return parts;
}

auto order_of(std::string_view version) {
  std::string text = ascii_lower(version.substr(0, version.find('+')));
  if (text.size() > 1 && text[0] == 'v' && is_digit(text[1])) text.erase(0, 1);
  // "-beta" stands before its release. Digits after the dash, as in a date or from `git describe`, stand after it.
  const std::size_t dash = std::min(text.find('-'), text.size());
  const bool is_early = dash < text.size() && !is_digit(text[dash + 1]);
  VersionParts release = parts_of(text.substr(0, dash));
  while (!release.empty() && release.back().second == "0") release.pop_back();
  return std::tuple(release, !is_early, parts_of(text.substr(dash)));
}

}  // namespace

bool is_older_version(std::string_view version, std::string_view other) { return order_of(version) < order_of(other); }

}  // namespace gameship::patch
