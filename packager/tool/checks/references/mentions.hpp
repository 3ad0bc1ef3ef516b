// The first of three steps ends here: each value that a reader found, with the asset that it names.
// classifier.hpp then says which values are references, and judge.hpp judges those.
#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tool/checks/references/places.hpp"

namespace gameship::tool {

/// How a field's value fits the asset that it resolves to. A loose fit may be all that a move or a deletion has left.
enum class Fit : std::uint8_t {
  plain,
  /// The name in its meta, which would not find it as a path.
  given_name,
  whole_path,
  /// Its path without the extension, which the key gives.
  typed_stem,
  /// Its file's name or stem, where its meta gives it another name.
  other_name,
  end_of_path,
  /// Its path without the extension, which the key does not give.
  bare_stem,
};

/// Where the asset lies that a bare file name stands for, in a file that looks beside itself first.
enum class Nearness : std::uint8_t { unknown, beside, elsewhere };

struct Mention {
  const Field* field = nullptr;
  std::string_view text;
  int line = 0;
  FileId from = no_file;
  /// The asset, or the one that is only alike. no_file when there is neither.
  FileId to = no_file;
  /// That of its field, or `hint` where `references.ignore` lists the field.
  Certainty need = Certainty::unknown;
  Found found = Found::nothing;
  bool has_rival = false;
  Fit fit = Fit::plain;
  Nearness nearness = Nearness::unknown;

  [[nodiscard]] bool fits_loosely() const { return fit >= Fit::other_name || nearness == Nearness::elsewhere; }
  [[nodiscard]] bool is_resolved() const { return found != Found::nothing && found < Found::builtin; }
  /// False when it names nothing, or may match by chance: a bare stem, a piece, an entity's name, a frame, a name in
  /// the wrong case.
  [[nodiscard]] bool is_sure() const;
};

/// A scene, a prefab or a settings file, going by its path and its meta.
[[nodiscard]] bool is_scene(const AssetIndex& index, FileId file);
/// One that is no `.json` file. Many a "tiles/a/config.json" means the "sheet.png" beside it; these go by name.
[[nodiscard]] bool goes_by_names(const AssetIndex& index, FileId file);

class Mentions {
 public:
  /// Resolves every value of the plan, on all cores.
  explicit Mentions(const AssetIndex& asset_index);

  const AssetIndex& index;
  const ShippedFolders folders{index};

  /// The files that mention anything.
  [[nodiscard]] const std::vector<FileId>& files() const { return files_; }
  [[nodiscard]] std::span<const Mention> of(FileId file) const {
    return std::span(all_).subspan(starts_[file], starts_[file + 1] - starts_[file]);
  }

  /// Calls `visit(values)` with the mentions of each of the file's fields.
  template <typename Visit>
  void for_each_field(FileId file, const Visit& visit) const {
    for (std::span<const Mention> rest = of(file); !rest.empty(); rest = rest.subspan(rest[0].field->values.size()))
      visit(rest.first(rest[0].field->values.size()));
  }

  /// Every asset that the game could mean by it.
  [[nodiscard]] FileGroup targets_of(const Mention& mention) const;
  /// All that the look-up found, of which a Mention keeps little.
  [[nodiscard]] Resolution resolution_of(const Mention& mention) const;

 private:
  void look_up(Mention& mention, bool by_names) const;
  [[nodiscard]] Resolution resolution_of(const Mention& mention, bool by_names) const;
  /// Never for a listed field, whose values must resolve as the VFS would.
  [[nodiscard]] bool may_have_own_loader(const Mention& mention) const;
  [[nodiscard]] bool has_type_of_key(const Mention& mention, FileId file) const;
  [[nodiscard]] Fit fit_of(const Mention& mention, const Resolution& resolution) const;

  const bool reads_through_vfs_ = reads_through_vfs(index.plan);
  std::vector<FileId> files_;
  std::vector<Mention> all_;
  /// Where each file's mentions start, and at last their number.
  std::vector<std::size_t> starts_;
  std::unordered_map<std::string_view, FileId> sheets_by_frame_;
};

}  // namespace gameship::tool
