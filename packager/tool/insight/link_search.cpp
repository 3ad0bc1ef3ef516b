#include "tool/insight/link_search.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "common/formats/mount_file.hpp"
#include "tool/checks/checks.hpp"
#include "tool/checks/file_text.hpp"
#include "tool/checks/references/scanning.hpp"
#include "tool/checks/references/vocabulary.hpp"
#include "tool/checks/spelling.hpp"
#include "tool/system/interrupt.hpp"

namespace gameship {
namespace {

/// The graph lists no more assets than this for one text.
constexpr std::size_t most_rivals_in_graph = 64;
/// More words than this are a sentence, in which "ship" is no name.
constexpr std::ptrdiff_t most_words_in_value = 4;
/// A large file is searched in pieces, which overlap so that none cuts a name in two.
constexpr std::size_t searched_piece_size = std::size_t{8} << 20, searched_overlap = 2 * max_mention_size;
constexpr std::string_view wildcards = "%*?{$<#[";

bool could_hold_names(const PlanFile& file) {
  if (file.reason == Reason::generated || is_guid_database(file) || package_rank(file.path) != PackageRank::none)
    return false;
  return !is_leaf_extension(ascii_lower(extension_of(file.path)));
}

bool has_letter(std::string_view text) {
  return std::any_of(text.begin(), text.end(),
                     [](char c) { return (c & 0x80) != 0 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); });
}

}  // namespace

std::vector<Link> LinkSearch::links_from(FileId file) {
  from_ = file;
  linked_ = referenced_names_ = HashIndex();
  const bool has_all_references = add_references();
  add_folders_in_fields();
  if (could_hold_names(index_[file])) search_content(has_all_references);
  return std::exchange(links_, {});
}

void LinkSearch::add(Group group, Link::Kind kind, int line, std::string_view spelling) {
  if (group.empty() || !linked_.insert(mix_hashes(static_cast<std::uint64_t>(kind), group.key()))) return;
  links_.push_back({from_, group, kind, line, std::string(spelling)});
}

bool LinkSearch::add_references() {
  const ContentKind content = content_of(index_[from_]);
  bool has_all = content == ContentKind::data || content == ContentKind::links;
  std::vector<const char*> spellings;
  for (const Reference& reference : graph_.references_from(from_)) {
    if (reference.kind == Reference::Kind::meta) continue;
    add(Group::of(reference.to),
        reference.kind == Reference::Kind::possible ? Link::Kind::possible : Link::Kind::reference, reference.line,
        reference.spelling);
    // The game may put a folder of its own before any other value, and then mean another file of that name.
    const std::string_view asset = index_[reference.to].asset();
    const bool is_beside =
        !folder_of(index_[from_].asset()).empty() && path_beside(index_[from_], reference.spelling) == asset;
    if (content == ContentKind::links || is_beside)
      referenced_names_.insert(mix_hashes(folded_hash(name_of(asset)), folded_hash(name_of(reference.spelling))));
    spellings.push_back(reference.spelling.data());
  }
  std::sort(spellings.begin(), spellings.end());
  // A file's own name is no reference, so a full list may be one short.
  for (std::size_t at = most_rivals_in_graph - 2; at < spellings.size(); ++at) {
    has_all = has_all && spellings[at] != spellings[at + 2 - most_rivals_in_graph];
  }
  return has_all;
}

void LinkSearch::add_folders_in_fields() {
  const std::vector<FileId>& files = mentions_.files();
  const auto found = std::lower_bound(files.begin(), files.end(), from_);
  if (found == files.end() || *found != from_) return;
  mentions_.for_each_in(static_cast<std::size_t>(found - files.begin()), [&](const Mention& mention) {
    if (mention.group.need != Certainty::unknown || (mention.is_resolved() && mention.found < Found::by_stem)) return;
    if (shape_of(mention.text) == Shape::file) return add_prefix(mention.text, mention.line);
    const auto is_folder = [&](Root root, const std::string& path) {
      return index_.find_folder(root, path) != nullptr;
    };
    const std::string word(mention.text);
    const bool names_folder =
        is_folder(Root::project, word) || is_folder(index_[from_].root, path_beside(index_[from_], word));
    if (names_folder && role_of_field(mention.group.parent, mention.group.key) != FieldRole::label)
      add_prefix(word + '/', mention.line);
  });
}

void LinkSearch::search_content(bool has_all_references) {
  const PlanFile& file = index_[from_];
  SourceReader reader(file.source, &folders_);
  bool is_wide = false, is_binary = false;
  for (std::uint64_t offset = 0; offset < file.source.size(); offset += searched_piece_size) {
    stop_if_interrupted();
    buffer_.resize(static_cast<std::size_t>(
        std::min<std::uint64_t>(file.source.size() - offset, searched_piece_size + searched_overlap)));
    reader.read(offset, buffer_.data(), buffer_.size());
    if (offset == 0) {
      is_binary = FileText(file.source, buffer_).is_binary();
      is_wide = is_utf16(buffer_);
    }
    // Leaves the ASCII of a UTF-16 text.
    if (is_wide) std::erase_if(buffer_, [](char c) { return c == '\0' || c == '\xFF' || c == '\xFE'; });
    const std::size_t first_new = links_.size();
    const bool is_text = is_wide || !is_binary;
    search_file_names(buffer_, is_text ? AssetNames::Content::text : AssetNames::Content::binary, has_all_references);
    if (is_text && file.root != Root::none && !file.path.ends_with(".obj"))
      search_values(without_bom(buffer_), has_all_references ? 1 : most_words_in_value);
    for (std::size_t at = first_new; offset > 0 && at < links_.size(); ++at) links_[at].line = 0;
  }
}

void LinkSearch::search_file_names(std::string_view content, AssetNames::Content kind, bool has_all_references) {
  const FileId own_asset = index_.asset_of(from_);
  LineCounter lines(content);
  names_.find_file_names(content, kind, [&](Group group, std::string_view text) {
    if (own_asset != no_file && names_.holds(group, own_asset)) return;
    // Where a reader has resolved this name, it knows better which of the files is meant.
    const std::uint64_t name = folded_hash(text.substr(text.find_last_of("/\\") + 1));
    if (has_all_references && referenced_names_.has(mix_hashes(name, name))) return;
    const auto offset = static_cast<std::size_t>(text.data() - content.data());
    add(group, Link::Kind::text, kind == AssetNames::Content::text ? lines.line_at(offset) : 0, text);
  });
}

void LinkSearch::search_values(std::string_view text, std::ptrdiff_t most_words) {
  static constexpr std::array<bool, 256> ends_value = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view("\"'`\n\r\t,;:=()[]{}<>|")) table[static_cast<unsigned char>(c)] = true;
    return table;
  }();
  int line = 1;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    for (end = start; end < text.size() && !ends_value[static_cast<unsigned char>(text[end])];) ++end;
    std::string_view value = end == start ? "" : trimmed(text.substr(start, end - start));
    if (!value.empty() && value.size() <= max_mention_size) {
      add_value(value, line);
      const auto spaces = std::count(value.begin(), value.end(), ' ');
      while (spaces > 0 && spaces < most_words && !value.empty()) add_value(take_word(value), line);
    }
    if (end < text.size() && text[end] == '\n') ++line;
  }
}

void LinkSearch::add_value(std::string_view value, int line) {
  const bool is_number = !has_letter(value);
  if (is_number && index_.settings.meta.has_five_keys() && shape_of(value) != Shape::id) return;
  const std::string_view id = value.substr(value.starts_with("//") ? 2 : 0);
  if (const FileId meta = index_.find_meta_with_id(id); meta != no_file && meta != from_) {
    add(Group::of(index_.asset_of(meta) != no_file ? index_.asset_of(meta) : meta), Link::Kind::text, line, id);
  }
  // The words in a meta describe its own asset.
  if (is_number || !index_.is_asset(from_)) return;
  Group group = names_.find_stem(value);
  // The last part of "Sprites/hero", or of a module such as "ai.patrol".
  if (const std::size_t mark = value.find_last_of("/\\."); group.empty() && mark != std::string_view::npos)
    group = names_.find_stem(value.substr(mark + 1));
  add(group, Link::Kind::word, line, value);
  add_prefix(value, line);
}

void LinkSearch::add_prefix(std::string_view value, int line) {
  const std::size_t wildcard = value.find_first_of(wildcards);
  const bool is_file_name = wildcard == std::string_view::npos && !extension_of(value).empty();
  const bool is_path = value.find_first_of("/\\", 1) != std::string_view::npos;
  if (is_file_name || (!is_path && (wildcard == std::string_view::npos || extension_of(value).empty()))) return;
  std::string_view start = value.substr(0, wildcard);
  if (const std::size_t scheme = start.find("://"); scheme != std::string_view::npos) start.remove_prefix(scheme + 3);
  start.remove_prefix(std::min(start.find_first_not_of('/'), start.size()));
  if (!has_letter(start)) return;

  const std::string ending = start.ends_with('/') || start.ends_with('\\') ? "/" : "";
  const auto add_in = [&](Root root, const std::string& path) {
    if (!path.empty())
      add(names_.find_prefix(index_.plan.path_of(root, path) + ending), Link::Kind::prefix, line, value);
  };
  add_in(index_[from_].root, path_beside(index_[from_], start));
  const std::string plain = plain_relative_path(start).value_or("");
  // The first folder may be the name that the game mounts its root under.
  const std::string past_mount = plain.substr(plain.find('/') + 1);
  for (const Root root : index_.roots()) {
    add_in(root, plain);
    const bool is_in_folder = contains(past_mount + ending, "/") || index_.find_folder(root, past_mount) != nullptr;
    if (is_in_folder && index_.find_folder(root, plain.substr(0, plain.find('/'))) == nullptr) add_in(root, past_mount);
  }
}

}  // namespace gameship
