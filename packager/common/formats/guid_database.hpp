// guids.db: flat JSON, {"<id>": "<path in its root>"}, which spares a game the reading of every meta.
#pragma once

#include <gameship/result.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gameship {

inline constexpr std::string_view guid_database_name = "guids.db";

struct GuidEntry {
  std::string id, path;

  bool operator==(const GuidEntry& other) const { return id == other.id && path == other.path; }
};

/// One id and its path a line, in the order given. No id may come twice.
[[nodiscard]] std::string write_guid_database(
    const std::vector<std::pair<std::string_view, std::string_view>>& entries);

/// The entries sorted by id, with their paths in plain form. Refuses a path that leaves the root, and an id with two
/// paths. The error starts with "line N: " where a line is known, and does not name the file.
Result<std::vector<GuidEntry>> read_guid_database(std::string_view text);

}  // namespace gameship
