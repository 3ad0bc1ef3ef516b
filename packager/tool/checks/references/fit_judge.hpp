// A value that resolves may be ambiguous, or out of step with the others, so that the game may not find it.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string_view>

#include "tool/checks/references/field_evidence.hpp"
#include "tool/checks/references/reference_wording.hpp"

namespace gameship::tool {

/// Safe for several threads.
class FitJudge {
 public:
  FitJudge(const Mentions& mentions, const FieldEvidence& evidence, const ReferenceWording& wording)
      : mentions_(mentions), index_(mentions.index), evidence_(evidence), wording_(wording) {}

  [[nodiscard]] Finding judge(const Mention& mention, const Evidence& known) const;

 private:
  /// How a folder is used by files that lie elsewhere, and leave it out of their paths.
  struct FarUse {
    /// By the folder of such files, the folders that their paths have.
    std::map<std::string_view, std::set<std::string_view>> folders;
    /// By path, the folders of the files that hold it.
    std::map<std::string_view, std::set<std::string_view>> users;
    /// A file in it names files beside itself, so that they are its own.
    bool is_private = false;
  };

  [[nodiscard]] Finding judge_rivals(const Mention& mention, const Evidence& known) const;
  [[nodiscard]] bool is_odd_fit(const Mention& mention, const Evidence& known) const;
  [[nodiscard]] bool is_on_search_path(const Mention& mention) const;
  [[nodiscard]] bool has_only_copies_of_others(const Mention& mention, const Evidence& known) const;
  /// By the folder, with a slash at its end.
  [[nodiscard]] const std::map<std::string_view, FarUse>& far_uses() const;
  /// Calls `visit(folder)` for each folder from which the value is a file's path.
  template <typename Visit>
  void for_each_start(const Mention& mention, const Visit& visit) const;

  const Mentions& mentions_;
  const AssetIndex& index_;
  const FieldEvidence& evidence_;
  const ReferenceWording& wording_;
  mutable MadeOnce<std::map<std::string_view, FarUse>> far_uses_;
};

}  // namespace gameship::tool
