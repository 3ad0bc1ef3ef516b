#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tool/commands/inventory.hpp"
#include "tool/commands/subject.hpp"

namespace gameship::tool {

struct Difference {
  enum class Kind : std::uint8_t { added, removed, changed };

  Kind kind = Kind::changed;
  std::string path;
  /// 0 on the side that does not have the file.
  std::uint64_t old_size = 0, new_size = 0, old_packed_size = 0, new_packed_size = 0;
  /// Of an added file: a removed one with the same content.
  std::string moved_from;
};

/// Runs no checks, and passes on only the errors that put the list of files in doubt.
[[nodiscard]] std::optional<Inventory> inventory_to_compare(const Subject& subject, Diagnostics& diagnostics);

/// By path. The manifest, which differs whenever anything does, is not compared.
/// Two zips are compared by the sizes and checksums that they record, without unpacking; `verify` finds damage.
[[nodiscard]] std::vector<Difference> find_changes(Inventory& older, Inventory& newer);

}  // namespace gameship::tool
