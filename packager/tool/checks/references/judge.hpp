// The third step: how serious it is that a reference does not plainly name one asset.
#pragma once

#include <span>
#include <string_view>

#include "tool/checks/references/classifier.hpp"
#include "tool/checks/references/fit_judge.hpp"

namespace gameship::tool {

/// Starts the line of a note that says why a warning is no error.
inline constexpr std::string_view doubt_start = "only a warning: ";

/// Safe for several threads. The file and the line are left for the caller to fill in.
class ReferenceJudge {
 public:
  ReferenceJudge(const Mentions& mentions, bool scan_failed);

  [[nodiscard]] const FieldEvidence& evidence() const { return classifier_.evidence; }

  /// In a format that says which of its values name files.
  [[nodiscard]] Finding judge_link(const Mention& mention) const;
  /// In a field of a data file. `is_mixed` is holds_all_settings() of that field.
  [[nodiscard]] Finding judge_value(const Mention& mention, const Evidence& known, bool is_mixed) const;
  /// The `val` of <attstr name="..." val="..."/> is many settings under one key, and mostly words. That some of them
  /// are loaded says little of the others.
  [[nodiscard]] bool holds_all_settings(std::span<const Mention> values, const Evidence& known) const;

 private:
  [[nodiscard]] bool names_file_beside_game(const Mention& mention) const;
  [[nodiscard]] bool names_folder(const Mention& mention) const;
  [[nodiscard]] bool is_like_includes_that_ship(const Mention& mention) const;

  const Mentions& mentions_;
  const AssetIndex& index_;
  Classifier classifier_;
  ReferenceWording wording_;
  FitJudge fits_;
  /// There are no metas and no list, so that any id may be right.
  bool reads_no_ids_;
};

}  // namespace gameship::tool
