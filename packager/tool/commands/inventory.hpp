// What a player gets, file by file, whether or not it has been packed yet.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tool/checks/names/asset_index.hpp"
#include "tool/commands/planned_release.hpp"

namespace gameship::tool {

struct Item {
  FileId file = no_file;
  std::uint64_t size = 0;
  /// What its content takes in a zip. Known after Inventory::compress().
  std::uint64_t packed_size = 0;
  /// Known after compress() or identify(). A file in a package has a hash only once it has been read.
  std::optional<std::uint32_t> crc;
  std::optional<std::uint64_t> hash;
};

/// A packed root counts as the files in it, and a package inside a root as one file.
class Inventory {
 public:
  /// Completes the plan of a project, which must have its facts, with what a pack would add and strip.
  Inventory(PlannedRelease release, Diagnostics& diagnostics);

  PlannedRelease planned;
  /// By path.
  std::vector<Item> items;

  [[nodiscard]] const PlanFile& file_of(const Item& item) const { return planned.plan.files[item.file]; }
  [[nodiscard]] std::vector<Item*> all();

  /// Takes the sizes from the zip that holds the files, and else from find_packed_sizes().
  void compress(std::span<Item* const> wanted);
  /// Reads the files that are in no zip.
  void identify(std::span<Item* const> wanted) const;
  /// The sets of two or more items with the same content, empty files aside. All must be identified.
  [[nodiscard]] std::vector<std::vector<const Item*>> find_identical();

  /// Adds the release's manifest. Every item must have been compressed.
  void add_manifest();

 private:
  void complete_project(Diagnostics& diagnostics);
  void list_items();
  void read(std::span<Item* const> wanted) const;

  std::unique_ptr<ScratchFolder> scratch_ = std::make_unique<ScratchFolder>();
};

}  // namespace gameship::tool
