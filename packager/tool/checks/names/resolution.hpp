// What the shared resolver makes of a text in a plan, with the near misses that only the checks care about.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/assets/resolver.hpp"
#include "tool/checks/names/asset_index.hpp"
#include "tool/readers/field.hpp"

namespace gameship::tool {

inline constexpr std::string_view guid_scheme = "guid://";

/// The text without that scheme.
[[nodiscard]] inline std::string_view id_in(std::string_view text) {
  return text.substr(text.starts_with(guid_scheme) ? guid_scheme.size() : 0);
}

enum class Found : std::uint8_t {
  nothing,
  by_id,
  by_name,
  by_path,
  /// Without its extension, which may well be chance.
  by_stem,
  /// A frame of a sheet, or the id of a folder.
  in_passing,
  builtin,
  /// In a package that only the engine can open.
  packed,
  /// Only when letter case or Unicode form is ignored.
  alike,
  alike_stem,
};

struct Resolution {
  Found found = Found::nothing;
  Match match;
  /// What was looked up, when `match` is only alike.
  std::string wanted;
  /// The text has folders, and is only the end of the asset's path.
  bool is_end_of_path = false;
  /// The name is that of a later root's asset, which this file replaces.
  bool is_replacement = false;
  /// The resolver does not find it, but a loader of the game's own may.
  bool needs_own_loader = false;
};

/// `from` is no_file for a text that no file holds.
[[nodiscard]] Resolution resolve(const AssetIndex& index, FileId from, Search search, std::string_view text);

}  // namespace gameship::tool
