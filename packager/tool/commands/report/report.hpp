// The report: what ships, as data and as one web page.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "tool/commands/inventory.hpp"
#include "tool/commands/report/report_links.hpp"
#include "tool/commands/subject.hpp"

namespace gameship::tool {

/// It points into the Inventory that it was made from. Files are given by their position in Inventory::items.
struct ReportFacts {
  /// Compresses what has not been, and completes the inventory with the manifest.
  explicit ReportFacts(Inventory& listed);

  const Inventory& inventory;
  std::uint64_t size = 0, packed_size = 0;
  /// Each set has the same content. The sets that waste most come first.
  std::vector<std::vector<std::size_t>> identical;
  /// The assets that no other file names.
  std::vector<std::size_t> unnamed;
  /// For each item: its asset type, or "".
  std::vector<std::string> types;
  /// For each file of the plan: the item that is it, or holds it.
  std::vector<ItemPosition> positions;
  ReportLinks links;
};

struct WrittenReport {
  WrittenReport(PlannedRelease planned, Diagnostics& diagnostics) : inventory(std::move(planned), diagnostics) {}

  Inventory inventory;
  ReportFacts facts{inventory};
};

/// Checks the subject, and writes its page. Null when the subject cannot be read.
[[nodiscard]] std::unique_ptr<const WrittenReport> write_report(const Subject& subject, const fs::path& page,
                                                                Diagnostics& diagnostics);

/// Throws unless the place is free, or holds an empty file or an earlier report.
void require_replaceable_page(const fs::path& page);

/// A whole page, which loads nothing else.
[[nodiscard]] std::string write_report_page(const ReportFacts& facts, const Diagnostics& diagnostics);

}  // namespace gameship::tool
