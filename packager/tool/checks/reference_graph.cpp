#include "tool/checks/reference_graph.hpp"

#include <algorithm>
#include <tuple>

#include "tool/checks/references/vocabulary.hpp"

namespace gameship {
namespace {

Reference::Kind kind_of(const Mention& mention) {
  const bool is_exact =
      mention.found == Found::by_id || mention.found == Found::by_name || mention.found == Found::by_path;
  if (!is_exact || mention.group.need == Certainty::hint) return Reference::Kind::possible;
  if (mention.group.need != Certainty::unknown) return Reference::Kind::format;
  const bool is_label = role_of_field(mention.group.parent, mention.group.key) == FieldRole::label;
  return is_label && mention.found != Found::by_id ? Reference::Kind::possible : Reference::Kind::data;
}

std::span<const Reference> run_of(const std::vector<Reference>& sorted, FileId Reference::* end, FileId file) {
  const auto first =
      std::partition_point(sorted.begin(), sorted.end(), [&](const Reference& one) { return one.*end < file; });
  const auto last = std::partition_point(first, sorted.end(), [&](const Reference& one) { return one.*end == file; });
  return {sorted.data() + (first - sorted.begin()), static_cast<std::size_t>(last - first)};
}

}  // namespace

ReferenceGraph::ReferenceGraph(const Mentions& mentions) {
  const AssetIndex& index = mentions.index;
  for (const FileId meta : index.metas()) {
    const FileId asset = index.asset_of(meta);
    if (asset == no_file) continue;
    const MetaFacts facts = content_of(index[meta]) == ContentKind::meta ? MetaFacts::of(index[meta]) : MetaFacts();
    by_source_.push_back(
        {meta, asset, facts.path_line, Reference::Kind::meta, facts.path.empty() ? index[asset].asset() : facts.path});
  }
  for (std::size_t at = 0; at < mentions.files().size(); ++at) {
    mentions.for_each_in(at, [&](const Mention& mention) {
      const auto add = [&](FileId to) {
        if (to != mention.from) by_source_.push_back({mention.from, to, mention.line, kind_of(mention), mention.text});
      };
      if (mention.has_rival) {
        for (const FileId rival : index.find_all(mentions.resolve_again(mention).wanted)) add(rival);
      } else if (mention.to != no_file) {
        add(mention.to);
      }
    });
  }
  std::sort(by_source_.begin(), by_source_.end(), [](const Reference& a, const Reference& b) {
    return std::tie(a.from, a.line, a.to, a.kind, a.spelling) < std::tie(b.from, b.line, b.to, b.kind, b.spelling);
  });
  by_target_ = by_source_;
  std::stable_sort(by_target_.begin(), by_target_.end(),
                   [](const Reference& a, const Reference& b) { return a.to < b.to; });
}

std::span<const Reference> ReferenceGraph::references_from(FileId file) const {
  return run_of(by_source_, &Reference::from, file);
}

std::span<const Reference> ReferenceGraph::references_to(FileId file) const {
  return run_of(by_target_, &Reference::to, file);
}

}  // namespace gameship
