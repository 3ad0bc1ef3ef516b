// The second step: whether a value of a data file is a reference, and on what ground. It sees fields and values, and
// of their format only the Notation. Each rule can only gain from what other files add, but for those of doubts.hpp.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "tool/checks/references/doubts.hpp"
#include "tool/checks/references/field_evidence.hpp"

namespace gameship::tool {

enum class Confidence : std::uint8_t { none, likely, sure };

struct Classification {
  Confidence confidence = Confidence::none;
  /// A clause for `why`, such as "its field is in 'references.fields'".
  std::string_view ground = "nothing suggests it";
  /// The ground is a doubt, but for which it would be sure.
  bool is_doubted = false;
};

/// Safe for several threads.
class Classifier {
 public:
  explicit Classifier(const Mentions& mentions);

  const FieldEvidence evidence;

  /// Of a value that names nothing, or only a file that is alike.
  [[nodiscard]] Classification classify(const Mention& mention, const Evidence& known) const;
  /// Of a field as a whole.
  [[nodiscard]] static Classification classify(const ProjectField& field);

 private:
  [[nodiscard]] Classification as_key(const Mention& mention, const Evidence& known) const;
  [[nodiscard]] Classification as_value(const Mention& mention, const Evidence& known) const;
  /// `result` is what the value would be in JSON.
  [[nodiscard]] Classification outside_json(const Mention& mention, const Evidence& known, Classification result) const;
  /// Why a value outside JSON is no reference at all, or "".
  [[nodiscard]] std::string_view ground_against(const Mention& mention, const Evidence& known,
                                                Confidence confidence) const;
  [[nodiscard]] Classification as_piece(const Mention& mention, const Evidence& known) const;
  [[nodiscard]] Classification as_file_name(const Mention& mention, const Evidence& known, Confidence so_far) const;
  [[nodiscard]] Classification as_path_stem(const Mention& mention, const Evidence& known) const;
  [[nodiscard]] Classification as_word_id(const Mention& mention, const Evidence& known) const;
  [[nodiscard]] Classification by_near_miss(const Mention& mention, const Evidence& known) const;
  [[nodiscard]] Classification by_field(const Mention& mention, const Evidence& known) const;
  [[nodiscard]] Classification by_extension(const Mention& mention) const;
  [[nodiscard]] Classification by_stems(const Mention& mention, const Evidence& known) const;
  [[nodiscard]] Classification by_key(const Mention& mention, const Evidence& known) const;
  [[nodiscard]] bool is_like_other_files_values(const Mention& mention, const Evidence& known) const;
  [[nodiscard]] bool is_written_by_game(std::string_view text) const;
  [[nodiscard]] bool has_known_extension(std::string_view text) const;
  void learn_assets();
  void learn_id_holders(const Mentions& mentions, FileId file);
  void learn_entity_ids(const Mentions& mentions);

  const AssetIndex& index_;
  const ShippedFolders& folders_;
  Doubts doubts_;
  /// The ids that data files give to things of their own.
  std::unordered_set<std::string_view> entity_ids_;
  /// Outside JSON, the fields such as `front: {uuid: ...}`, whose key names assets under other parents in their file.
  std::map<const Field*, Confidence> id_holders_;
  std::set<std::string, std::less<>> extensions_, extensions_with_metas_;
  std::size_t shortest_id_ = max_value_size;
  /// Whether an asset goes by a bare word, whether that is an id, and whether any has an id.
  bool has_word_names_ = false, has_word_ids_ = false, has_ids_ = false;
};

/// The fields that were found to hold references and nothing else, sorted, as `references.fields` takes them.
[[nodiscard]] std::vector<std::string> reference_fields(const AssetIndex& index);

}  // namespace gameship::tool
