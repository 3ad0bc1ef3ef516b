// The links that one file's content gives.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "tool/checks/references/mentions.hpp"
#include "tool/checks/usage/file_name_search.hpp"
#include "tool/checks/usage/links.hpp"

namespace gameship::tool {

/// One for each thread.
class LinkSearch {
 public:
  LinkSearch(const Mentions& mentions, const FileNameSearch& file_names, const SidecarValues& sidecars)
      : mentions_(mentions), index_(mentions.index), file_names_(file_names), sidecars_(sidecars) {}

  /// A link of the kind `id` has no target yet, as that depends on the other files.
  [[nodiscard]] std::vector<Link> links_from(FileId file);
  /// Whether links_from() shares the file among threads of its own.
  [[nodiscard]] static bool uses_all_cores(const PlanFile& file);

 private:
  enum class Encoding { text, utf16, binary };

  void add_reference(const Mention& mention);
  void add_folder_in_field(const Mention& mention);
  void search_content();
  void search_later_pieces(std::size_t pieces);
  void search_piece(SourceReader& reader, std::size_t piece);
  void search_file_names(std::string_view content, FileNameSearch::Content kind);
  /// A value of up to `most_words` is tried word by word too.
  void search_values(std::string_view text, std::ptrdiff_t most_words);
  void search_ids(std::string_view content, bool is_text);
  bool add_known_id(std::string_view id, int line);
  /// True only for a value that this file has had before, but not for every such one.
  bool is_repeat(std::string_view value);
  void add_value(std::string_view value, int line);
  void add_prefix(std::string_view value, int line);
  void add(FileGroup group, Link::Kind kind, int line, std::string_view spelling, const Field* field = nullptr);
  /// False from the second time on. An empty group stands for the id that is spelt.
  bool is_new(FileGroup group, Link::Kind kind, std::string_view spelling);

  const Mentions& mentions_;
  const AssetIndex& index_;
  const FileNameSearch& file_names_;
  const SidecarValues& sidecars_;
  const bool has_short_ids_ = !index_.settings.meta.has_five_keys() || !index_.plan.own_guid_databases.empty();
  FolderCache folders_;
  /// Hashes, each in the place that it names. A set of them all would grow with the file.
  std::array<std::uint64_t, 8192> recent_values_{};
  std::string buffer_;

  FileId from_ = no_file;
  Encoding encoding_ = Encoding::text;
  std::vector<Link> links_;
  /// The second holds the groups among which a reader has told which file is meant.
  std::unordered_set<std::uint64_t> linked_, settled_;
};

}  // namespace gameship::tool
