// The links that one file's content gives.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tool/checks/reference_graph.hpp"
#include "tool/insight/links.hpp"

namespace gameship {

/// One for each thread.
class LinkSearch {
 public:
  LinkSearch(const Mentions& mentions, const ReferenceGraph& graph, const AssetNames& names)
      : mentions_(mentions), index_(mentions.index), graph_(graph), names_(names) {}

  [[nodiscard]] std::vector<Link> links_from(FileId file);

 private:
  /// False when the graph may have left some out.
  bool add_references();
  void add_folders_in_fields();
  void search_content(bool has_all_references);
  void search_file_names(std::string_view content, AssetNames::Content kind, bool has_all_references);
  /// A value of up to `most_words` is tried word by word too.
  void search_values(std::string_view text, std::ptrdiff_t most_words);
  void add_value(std::string_view value, int line);
  void add_prefix(std::string_view value, int line);
  void add(Group group, Link::Kind kind, int line, std::string_view spelling);

  const Mentions& mentions_;
  const AssetIndex& index_;
  const ReferenceGraph& graph_;
  const AssetNames& names_;
  FolderCache folders_;
  std::string buffer_;

  FileId from_ = no_file;
  std::vector<Link> links_;
  HashIndex linked_, referenced_names_;
};

}  // namespace gameship
