#include "tool/checks/usage/link_search.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "common/formats/mount_file.hpp"
#include "tool/base/hash.hpp"
#include "tool/base/interrupt.hpp"
#include "tool/base/parallel.hpp"
#include "tool/checks/checks.hpp"
#include "tool/checks/usage/text_values.hpp"
#include "tool/readers/file_text.hpp"
#include "tool/readers/scanning.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {
namespace {

/// More words than this are a sentence, in which "ship" is no name.
constexpr std::ptrdiff_t most_words_in_value = 4;
/// A large file is searched in pieces, which overlap so that none cuts a name in two.
constexpr std::size_t searched_piece_size = std::size_t{8} << 20, searched_overlap = 2 * max_value_size;
/// Each holds a piece in memory.
constexpr std::size_t most_piece_searches = 8;
constexpr std::string_view wildcards = "%*?{$<#[";

bool could_hold_names(const PlanFile& file) {
  if (file.reason == Reason::generated || is_guid_database(file) || package_rank(file.path) != PackageRank::none)
    return false;
  // It names every asset, used or not.
  if (content_of(file) == ContentKind::registry) return false;
  return !is_leaf_extension(ascii_lower(extension_of(file.path)));
}

/// "me@example.fr", "www.example.fr", or what is left of "https://example.fr".
bool ends_in_domain(std::string_view value) {
  const bool is_host = value.starts_with("//") && value.rfind('/') == 1 && contains(value, ".");
  return is_host || value.starts_with("www.") || (contains(value, "@") && !contains(value, "/"));
}

bool is_separator(char c) { return c == '/' || c == '\\'; }

bool has_letter(std::string_view text) {
  return std::any_of(text.begin(), text.end(), [](char c) { return (c & 0x80) != 0 || is_ascii_letter(c); });
}

}  // namespace

std::vector<Link> LinkSearch::links_from(FileId file) {
  from_ = file;
  linked_ = settled_ = std::unordered_set<std::uint64_t>();
  for (const Mention& mention : mentions_.of(file)) {
    add_reference(mention);
    add_folder_in_field(mention);
  }
  if (could_hold_names(index_[file])) search_content();
  return std::exchange(links_, {});
}

bool LinkSearch::uses_all_cores(const PlanFile& file) {
  // An entry of a zip is read best in order.
  return file.source.size() > 2 * searched_piece_size && file.source.entry == nullptr;
}

void LinkSearch::add(FileGroup group, Link::Kind kind, int line, std::string_view spelling, const Field* field) {
  if (!group.empty() && is_new(group, kind, spelling))
    links_.push_back({from_, group, kind, line, std::string(spelling), field});
}

bool LinkSearch::is_new(FileGroup group, Link::Kind kind, std::string_view spelling) {
  const std::uint64_t target = group.empty() ? hash_of(spelling) : key_of_group(group);
  return linked_.insert(mix_hashes(static_cast<std::uint64_t>(kind), target)).second;
}

void LinkSearch::add_reference(const Mention& mention) {
  const FileGroup targets = mentions_.targets_of(mention);
  if (targets.empty()) return;
  // Of several that answer, the resolver's is a fact only where it has seen the whole name.
  const bool is_sure = mention.is_sure() && (!mention.has_rival || mention.found != Found::by_stem);
  if (is_sure) add(index_.only(mention.to), Link::Kind::reference, mention.line, mention.text, mention.field);
  if (!is_sure || targets.size() > 1) add(targets, Link::Kind::possible, mention.line, mention.text, mention.field);

  // The game may put a folder of its own before any other value, and then mean another file of that name.
  const PlanFile& file = index_[from_];
  const bool is_of_format = mention.field->search != Search::anyhow;
  // Scripts and other engines' data have search paths of their own.
  if (!is_of_format && facts_of(file).notation != Notation::json) return;
  const bool is_beside = (is_of_format || !folder_of(file.asset()).empty()) && mention.is_resolved() &&
                         path_beside(file.asset(), mention.text) == index_[mention.to].asset();
  if (!is_beside && mention.field->search != Search::above_or_beside) return;
  file_names_.find(mention.text, FileNameSearch::Content::text, [&](FileGroup group, std::string_view) {
    if (is_in_group(mention.to, group)) settled_.insert(key_of_group(group));
  });
}

void LinkSearch::add_folder_in_field(const Mention& mention) {
  const PlanFile& file = index_[from_];
  if (mention.field->need == Certainty::pattern)
    add(index_.starting_with(std::string(folder_of(file.path)) + '/'), Link::Kind::prefix, mention.line, mention.text);
  if (mention.field->need != Certainty::unknown || (mention.is_resolved() && mention.found < Found::by_stem)) return;
  if (shape_of(mention.text) == Shape::file) return add_prefix(mention.text, mention.line);
  const auto has_folder = [&](Root root) { return index_.find_folder(root, mention.text) != nullptr; };
  const bool names_folder = std::ranges::any_of(index_.roots(), has_folder) ||
                            index_.find_folder(file.root, path_beside(file.asset(), mention.text)) != nullptr;
  if (names_folder && role_of_field(mention.field->parent, mention.field->key) != FieldRole::label)
    add_prefix(std::string(mention.text) + '/', mention.line);
}

void LinkSearch::search_content() {
  const Source& source = index_[from_].source;
  SourceReader reader(source, &folders_);
  const auto pieces = static_cast<std::size_t>((source.size() + searched_piece_size - 1) / searched_piece_size);
  const bool is_shared = uses_all_cores(index_[from_]);
  for (std::size_t piece = 0; piece < (is_shared ? 1 : pieces); ++piece) search_piece(reader, piece);
  if (is_shared) search_later_pieces(pieces);
}

void LinkSearch::search_later_pieces(std::size_t pieces) {
  std::vector<std::vector<Link>> found(pieces);
  std::atomic<std::size_t> next = 1;
  run_on_threads(most_piece_searches, [&] {
    LinkSearch search(mentions_, file_names_, sidecars_);
    search.from_ = from_;
    search.encoding_ = encoding_;
    search.settled_ = settled_;
    SourceReader reader(index_[from_].source);
    for (std::size_t piece = 0; (piece = next++) < pieces;) {
      search.search_piece(reader, piece);
      found[piece] = std::exchange(search.links_, {});
    }
  });
  for (std::vector<Link>& links : found) {
    for (Link& link : links) {
      if (is_new(link.to, link.kind, link.spelling)) links_.push_back(std::move(link));
    }
  }
}

void LinkSearch::search_piece(SourceReader& reader, std::size_t piece) {
  stop_if_interrupted();
  const PlanFile& file = index_[from_];
  const std::uint64_t offset = std::uint64_t{piece} * searched_piece_size;
  buffer_.resize(static_cast<std::size_t>(
      std::min<std::uint64_t>(file.source.size() - offset, searched_piece_size + searched_overlap)));
  reader.read(offset, buffer_.data(), buffer_.size());
  if (piece == 0) {
    encoding_ = is_utf16(buffer_)                            ? Encoding::utf16
                : FileText(file.source, buffer_).is_binary() ? Encoding::binary
                                                             : Encoding::text;
  }
  // Leaves the ASCII of a UTF-16 text.
  if (encoding_ == Encoding::utf16)
    std::erase_if(buffer_, [](char c) { return c == '\0' || c == '\xFF' || c == '\xFE'; });
  const std::size_t first_new = links_.size();
  const bool is_text = encoding_ != Encoding::binary;
  const bool has_reader = (content_of(file) == ContentKind::data && facts_of(file).notation == Notation::json) ||
                          content_of(file) == ContentKind::links;
  search_file_names(buffer_, is_text ? FileNameSearch::Content::text : FileNameSearch::Content::binary);
  search_ids(buffer_, is_text);
  if (is_text && file.root != Root::none && !file.path.ends_with(".obj"))
    search_values(without_bom(buffer_), has_reader ? 1 : most_words_in_value);
  for (std::size_t at = first_new; piece > 0 && at < links_.size(); ++at) links_[at].line = 0;
}

void LinkSearch::search_file_names(std::string_view content, FileNameSearch::Content kind) {
  const FileId own_asset = index_.asset_of(from_);
  LineCounter lines(content);
  file_names_.find(content, kind, [&](FileGroup group, std::string_view text) {
    if (is_in_group(own_asset, group) || settled_.contains(key_of_group(group))) return;
    const auto offset = static_cast<std::size_t>(text.data() - content.data());
    add(group, Link::Kind::text, kind == FileNameSearch::Content::text ? lines.line_at(offset) : 0, text);
  });
}

void LinkSearch::search_values(std::string_view text, std::ptrdiff_t most_words) {
  for_each_value(text, [&](std::string_view value, int line) {
    if (is_repeat(value)) return;
    add_value(value, line);
    const auto spaces = std::count(value.begin(), value.end(), ' ');
    while (spaces > 0 && spaces < most_words && !value.empty()) {
      if (const std::string_view word = take_word(value); !is_repeat(word)) add_value(word, line);
    }
  });
}

bool LinkSearch::is_repeat(std::string_view value) {
  const std::uint64_t key = hash_of(value) + from_;
  return std::exchange(recent_values_[key % recent_values_.size()], key) == key;
}

void LinkSearch::search_ids(std::string_view content, bool is_text) {
  LineCounter lines(content);
  for (const std::string_view id : long_ids_in(content)) {
    const int line = is_text ? lines.line_at(static_cast<std::size_t>(id.data() - content.data())) : 0;
    if (!add_known_id(id, line) && is_new({}, Link::Kind::id, id))
      links_.push_back({from_, {}, Link::Kind::id, line, std::string(id)});
  }
}

bool LinkSearch::add_known_id(std::string_view id, int line) {
  const FileId file = index_.find_id(id);
  if (file == no_file || file == from_ || file == index_.asset_of(from_)) return false;
  add(index_.only(file), Link::Kind::text, line, id);
  return true;
}

void LinkSearch::add_value(std::string_view value, int line) {
  // What is left of "guid://girl".
  const std::string_view id = value.substr(value.starts_with("//") ? 2 : 0);
  if (index_.is_asset(from_)) add(sidecars_.holders_of(id), Link::Kind::id, line, id);
  const bool is_number = !has_letter(value);
  if (is_number && !has_short_ids_ && shape_of(value) != Shape::id) return;
  add_known_id(id, line);
  // The words in a meta describe its own asset.
  if (is_number || !index_.is_asset(from_)) return;
  FileGroup group = index_.stems().namesakes(value);
  // The last part of "Sprites/hero", or of a module such as "ai.patrol".
  const auto mark = std::find_if(value.rbegin(), value.rend(), [](char c) { return is_separator(c) || c == '.'; });
  if (group.empty() && mark != value.rend() && !ends_in_domain(value))
    group = index_.stems().namesakes({mark.base(), value.end()});
  add(group, Link::Kind::word, line, value);
  add_prefix(value, line);
}

void LinkSearch::add_prefix(std::string_view value, int line) {
  // Most values are neither a path nor a pattern of file names.
  if (std::ranges::none_of(value, is_separator) && extension_of(value).empty()) return;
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
      add(index_.starting_with(index_.plan.path_of(root, path) + ending), Link::Kind::prefix, line, value);
  };
  add_in(index_[from_].root, path_beside(index_[from_].asset(), start));
  const std::string plain = plain_relative_path(start).value_or("");
  // The first folder may be the name that the game mounts its root under.
  const std::string past_mount = plain.substr(plain.find('/') + 1);
  for (const Root root : index_.roots()) {
    add_in(root, plain);
    const bool is_in_folder = contains(past_mount + ending, "/") || index_.find_folder(root, past_mount) != nullptr;
    if (is_in_folder && index_.find_folder(root, plain.substr(0, plain.find('/'))) == nullptr) add_in(root, past_mount);
  }
}

}  // namespace gameship::tool
