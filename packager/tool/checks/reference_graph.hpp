// Which file of a plan names which. To look an asset up by what a user typed, see find_assets() in resolver.hpp; for
// its type and its meta, AssetIndex.
//
//   const AssetIndex index(plan, settings);
//   const ReferenceGraph graph(index);
//   for (const Reference& reference : graph.references_to(find_assets(index, "ship.png").at(0))) ...
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "tool/checks/mentions.hpp"

namespace gameship {

struct Reference {
  enum class Kind : std::uint8_t {
    /// From a meta to its asset.
    meta,
    /// From a format that names files, such as glTF.
    format,
    /// From a field of a scene, a prefab or other JSON.
    data,
    /// The text may match by chance: a stem, an entity's name, a frame of a sheet, a name in the wrong case.
    possible,
  };

  FileId from = no_file, to = no_file;
  /// 0 when unknown.
  int line = 0;
  Kind kind = Kind::data;
  /// As it is written in `from`. It points into the plan.
  std::string_view spelling;
};

/// A text that one file repeats in one field gives one reference, with its first line. A name that several assets
/// answer to gives one to each. No file refers to itself, and what is missing is not here.
class ReferenceGraph {
 public:
  /// The plan must outlive the graph unchanged.
  explicit ReferenceGraph(const AssetIndex& index) : ReferenceGraph(Mentions(index)) {}
  explicit ReferenceGraph(const Mentions& mentions);

  /// By `from`, then by line.
  [[nodiscard]] const std::vector<Reference>& references() const { return by_source_; }
  /// What this file names.
  [[nodiscard]] std::span<const Reference> references_from(FileId file) const;
  /// Who names this file, its meta included, in the plan's order.
  [[nodiscard]] std::span<const Reference> references_to(FileId file) const;

 private:
  std::vector<Reference> by_source_, by_target_;
};

}  // namespace gameship
