// Which items of an inventory name which.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tool/checks/usage/links.hpp"
#include "tool/commands/inventory.hpp"

namespace gameship::tool {

/// A place in Inventory::items.
using ItemPosition = std::int32_t;
inline constexpr ItemPosition no_item = -1;

struct ReportLink {
  ItemPosition from = no_item;
  /// In ReportLinks::groups.
  std::size_t group = 0;
  /// The name of a Link::Kind, or "import".
  std::string_view kind;
  bool is_sure = true;
  int line = 0;
  std::string spelling;
  /// The file that holds `spelling`, when `from` is the package around it.
  std::string_view within;
};

/// It points into the Inventory. Links share their groups, so a folder that many files name is listed once.
struct ReportLinks {
  /// The surest from each item to each group.
  std::vector<ReportLink> links;
  /// The items that a link may stand for.
  std::vector<std::vector<ItemPosition>> groups;
};

/// For each file of the plan, its item. A file in a package that counts as one item has that of the package.
[[nodiscard]] std::vector<ItemPosition> positions_of_files(const Inventory& inventory, const Links& links);

[[nodiscard]] ReportLinks list_links(const Inventory& inventory, const Links& links,
                                     const std::vector<ItemPosition>& positions);

}  // namespace gameship::tool
