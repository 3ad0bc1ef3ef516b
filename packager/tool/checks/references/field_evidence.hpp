// Games invent the keys under which they name assets, so a field is known by its values.
//
// Only a file's own values speak against a field. Other files can speak for it, and no more. So a file that is added
// to a project never weakens the evidence on another.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tool/checks/references/mentions.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {

/// Counts of different values that name assets.
struct Support {
  /// `words` are bare names and ids, such as "Circle", which a value may equal by chance. So may `stems`.
  std::uint64_t resolved = 0, words = 0, stems = 0;
  /// Those of `stems` that stand for a ".json" file, and those that have a folder or an extension.
  std::uint64_t json_stems = 0, path_stems = 0;
  /// Those of `words` that are ids and no numbers, such as "girl".
  std::uint64_t word_ids = 0;
  /// By their Fit and Nearness.
  std::uint64_t given_names = 0, whole_paths = 0, typed_stems = 0, beside = 0;
  bool has_paths = false, has_ids = false;
  /// bit_of_extension() of each file that they name.
  std::uint64_t extensions = 0;

  [[nodiscard]] bool has(Shape shape) const {
    return shape == Shape::word ? words > 0 : shape == Shape::id ? has_ids : has_paths;
  }
};

/// One of 64 bits. Two extensions may share one.
[[nodiscard]] std::uint64_t bit_of_extension(std::string_view path);

/// A key with its parent key, across the project.
struct ProjectField {
  std::string_view parent, key;
  FieldRole role = FieldRole::unknown;
  bool is_listed = false;
  /// From the files in which half of its values or more name assets.
  Support support;
  /// The folders in which one such file has two or more values that cannot match by chance.
  std::set<std::string_view> sure_folders;
  /// Those of the files that gave `support`.
  std::set<Notation> notations;

  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool names_kind_of_asset() const { return is_asset_role(role); }
  /// How many values show that it holds references, or 0 when they are too few to rule out chance.
  [[nodiscard]] std::uint64_t weight_of(const Support& counts) const;
};

/// What is known of one field of one file.
struct Evidence {
  const ProjectField& field;
  /// This file's, and that with the other files'.
  Support own, all;
  /// This file's values that name nothing, or that fit loosely.
  std::uint64_t unresolved = 0, other_names = 0, ends_of_paths = 0, bare_stems = 0, elsewhere = 0;

  /// Whether the values mostly name assets, `left_aside` unresolved ones apart.
  [[nodiscard]] bool mostly_resolves(const Support& counts, std::uint64_t left_aside) const;
  /// Each "tiles/*/config.json" means the "sheet.png" beside it, so one in another folder will not do.
  [[nodiscard]] bool keeps_beside() const {
    return field.role < FieldRole::generic && all.beside >= 3 && all.beside >= 3 * elsewhere;
  }
};

class FieldEvidence {
 public:
  using Name = std::pair<std::string_view, std::string_view>;

  explicit FieldEvidence(const Mentions& mentions);

  /// `values` are those of one field of one file, and their Certainty is `unknown`.
  [[nodiscard]] Evidence of(std::span<const Mention> values) const;
  /// By parent and key.
  [[nodiscard]] const std::map<Name, ProjectField>& fields() const { return fields_; }
  /// In any field, the file names that only a meta's name resolves.
  [[nodiscard]] std::uint64_t given_file_names() const { return given_file_names_; }
  /// In all fields of a file that is not JSON, the names of files in common formats.
  struct MediaNames {
    std::uint32_t resolved = 0, lost = 0;
    /// Those of is_bare_media_name() that lie beside the file, and those that do not.
    std::uint32_t beside = 0, not_beside = 0;

    /// As a theme does, though each of its images has a key of its own.
    [[nodiscard]] bool keeps_beside() const { return beside >= 10 && beside >= 4 * not_beside; }
  };
  [[nodiscard]] MediaNames media_names_in(FileId file) const { return media_names_[file]; }
  /// How many different files with the extension of this include are included anywhere.
  [[nodiscard]] std::size_t includes_like(const Mention& mention) const;
  [[nodiscard]] bool has_id_references() const { return has_id_references_; }

 private:
  [[nodiscard]] Evidence own_evidence(const ProjectField& field, std::span<const Mention> values) const;
  void count(const Mention& mention, Support& counts) const;

  const AssetIndex& index_;
  std::map<Name, ProjectField> fields_;
  std::vector<MediaNames> media_names_;
  /// By extension.
  std::map<std::string_view, std::set<FileId>> included_;
  std::uint64_t given_file_names_ = 0;
  bool has_id_references_ = false;
};

/// It has no folder, and the extension of an image, a sound or a font.
[[nodiscard]] bool is_bare_media_name(std::string_view text);

/// The Shape of a value, with "guid://" taken for an id.
[[nodiscard]] Shape shape_of(const Mention& mention);

}  // namespace gameship::tool
