// guids.db: flat JSON, {"<id>": "<path in its root>"}, which spares a game the reading of every meta.
#pragma once

#include <gameship/result.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace gameship {

inline constexpr std::string_view guid_database_name = "guids.db";

struct GuidEntry {
  std::string id, path;

  bool operator==(const GuidEntry& other) const { return id == other.id && path == other.path; }
};

/// One entry a line, sorted by id. Of the entries that share an id, the first is kept.
[[nodiscard]] std::string write_guid_database(std::vector<GuidEntry> entries);

/// The entries sorted by id, with their paths in plain form. Refuses a path that leaves the root, and an id with two
/// paths. The error starts with "line N: " where a line is known, and does not name the file.
Result<std::vector<GuidEntry>> read_guid_database(std::string_view text);

}  // namespace gameship
