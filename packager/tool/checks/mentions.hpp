// Every mention of a plan, resolved once, on all cores.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "tool/checks/resolver.hpp"

namespace gameship {

/// How a field's value fits the asset that it resolves to. A loose fit may be all that a move or a deletion has left.
enum class Fit : std::uint8_t {
  plain,
  /// The name in its meta, which would not find it as a path.
  given_name,
  whole_path,
  /// Its file's name or stem, where its meta gives it another name.
  other_name,
  end_of_path,
};

struct Mention {
  FileId from;
  const MentionGroup& group;
  bool is_first_of_group;
  std::string_view text;
  int line;
  Found found;
  /// The asset, or the one that is only alike. no_file when there is neither.
  FileId to;
  bool has_rival;
  Fit fit;

  [[nodiscard]] bool fits_loosely() const { return fit >= Fit::other_name; }
  [[nodiscard]] bool is_resolved() const { return found != Found::nothing && found < Found::builtin; }
};

class Mentions {
 public:
  explicit Mentions(const AssetIndex& asset_index);

  const AssetIndex& index;

  /// The files that mention anything.
  [[nodiscard]] const std::vector<FileId>& files() const { return files_; }

  /// Calls `visit(mention)` for those of files()[at].
  template <typename Visit>
  void for_each_in(std::size_t at, const Visit& visit) const {
    const Outcome* outcome = &outcomes_[starts_[at]];
    for_each_mention(index[files_[at]], [&](const MentionGroup& group, std::string_view text, int line, bool is_first) {
      visit(Mention{files_[at], group, is_first, text, line, outcome->found, outcome->to, outcome->has_rival,
                    outcome->fit});
      ++outcome;
    });
  }

  /// All that the look-up found, of which little is kept.
  [[nodiscard]] Resolution resolve_again(const Mention& mention) const;
  [[nodiscard]] bool is_scene(FileId file) const;

 private:
  struct Outcome {
    FileId to = no_file;
    Found found = Found::nothing;
    bool has_rival = false;
    Fit fit = Fit::plain;
  };

  [[nodiscard]] Fit fit_of(FileId from, std::string_view text, const Resolution& resolution) const;
  [[nodiscard]] NamesFirst names_first_in(FileId file) const;
  [[nodiscard]] Outcome outcome_of(FileId from, const MentionGroup& group, std::string_view text,
                                   NamesFirst names_first) const;

  std::vector<FileId> files_;
  std::vector<std::size_t> starts_;
  std::vector<Outcome> outcomes_;
  /// The sheets, by the hashes of their frames' names.
  HashIndex labels_;
};

}  // namespace gameship
