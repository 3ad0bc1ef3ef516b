#include "tool/insight/asset_names.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "tool/checks/references/mention.hpp"
#include "tool/checks/spelling.hpp"

namespace gameship {
namespace {

constexpr std::uint64_t empty_text_hash = 0xCBF29CE484222325U;

unsigned char plain_letter(char c) {
  return static_cast<unsigned char>(c == '\\' ? '/' : c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

/// Grows by one byte at a time, so that every end of a path costs one step.
std::uint64_t with_letter(std::uint64_t hash, char c) {
  hash = (hash ^ plain_letter(c)) * 0x9E3779B97F4A7C15U;
  return hash ^ hash >> 32;
}

std::uint64_t hash_backwards(std::string_view text) {
  return std::accumulate(text.rbegin(), text.rend(), empty_text_hash, with_letter);
}

bool is_word_letter(char c) {
  const unsigned char letter = plain_letter(c);
  return (letter >= 'a' && letter <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
}

}  // namespace

AssetNames::AssetNames(const AssetIndex& index) : plan_(index.plan), members_(index.size()) {
  std::iota(members_.begin(), members_.end(), FileId{0});
  std::vector<std::pair<std::uint64_t, FileId>> keys;
  const auto add_spelling = [&](FileId file, std::string_view path) {
    const auto add = [&](Key key, std::uint64_t hash) { keys.emplace_back(hash + static_cast<unsigned>(key), file); };
    const std::string_view extension = extension_of(path), stem = path.substr(0, path.size() - extension.size());
    add(Key::stem, hash_backwards(stem));
    add(Key::stem, hash_backwards(name_of(stem)));
    if (const std::string_view given = index.given_name(file); !given.empty() && given != name_of(path))
      add(Key::stem, hash_backwards(given));
    if (extension.size() < 2) return;
    std::uint64_t hash = empty_text_hash;
    for (std::size_t at = path.size(); at-- > 0;) {
      hash = with_letter(hash, path[at]);
      if (at == 0 || path[at - 1] == '/') add(Key::tail, hash);
    }
    add(Key::path, hash);
    extensions_.insert(std::accumulate(extension.begin() + 1, extension.end(), empty_text_hash, with_letter));
    starts_extension_[plain_letter(extension[1])] = true;
    longest_extension_ = std::max(longest_extension_, extension.size());
    longest_name_ = std::max(longest_name_, name_of(path).size());
  };
  for (FileId file = 0; file < index.size(); ++file) {
    if (!index.is_asset(file)) continue;
    add_spelling(file, index[file].asset());
    if (!is_ascii(index[file].asset())) add_spelling(file, folded(index[file].asset()));
  }
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  groups_by_key_ = HashIndex(keys.size());
  for (std::size_t at = 0; at < keys.size(); ++at) {
    if (at == 0 || keys[at].first != keys[at - 1].first) {
      groups_by_key_.add(keys[at].first, static_cast<std::uint32_t>(groups_.size()));
      groups_.push_back({static_cast<std::uint32_t>(members_.size())});
    }
    members_.push_back(keys[at].second);
    groups_.back().end = static_cast<std::uint32_t>(members_.size());
  }
}

bool AssetNames::holds(Group group, FileId file) const {
  const std::span<const FileId> files = members(group);
  return std::binary_search(files.begin(), files.end(), file);
}

Group AssetNames::find(Key key, std::uint64_t hash) const {
  Group found;
  groups_by_key_.search(hash + static_cast<unsigned>(key), [&](std::uint32_t at) { return found = groups_[at], true; });
  return found;
}

Group AssetNames::find_stem(std::string_view stem) const { return find(Key::stem, hash_backwards(stem)); }

Group AssetNames::find_prefix(std::string_view prefix) const {
  const auto& files = plan_.files;
  const auto first =
      std::partition_point(files.begin(), files.end(), [&](const PlanFile& file) { return file.path < prefix; });
  const auto last =
      std::partition_point(first, files.end(), [&](const PlanFile& file) { return file.path.starts_with(prefix); });
  return {static_cast<std::uint32_t>(first - files.begin()), static_cast<std::uint32_t>(last - files.begin())};
}

void AssetNames::find_file_names(std::string_view content, Content kind, const Visit& visit) const {
  for (std::size_t dot = 0; (dot = content.find('.', dot)) != std::string_view::npos; ++dot) {
    if (dot + 1 == content.size() || !starts_extension_[plain_letter(content[dot + 1])]) continue;
    std::uint64_t hash = empty_text_hash;
    const std::size_t limit = std::min(content.size(), dot + longest_extension_);
    for (std::size_t end = dot + 1; end < limit && content[end] != '.';) {
      hash = with_letter(hash, content[end++]);
      const bool may_end = kind == Content::binary || end == content.size() || !is_word_letter(content[end]);
      if (may_end && extensions_.has(hash)) find_names_ending_at(content, end, kind, visit);
    }
  }
}

void AssetNames::find_names_ending_at(std::string_view content, std::size_t end, Content kind,
                                      const Visit& visit) const {
  struct {
    Group group;
    std::uint64_t hash = 0;
    std::string_view text;
  } last;
  const auto is_slash = [&](std::size_t at) { return plain_letter(content[at]) == '/'; };
  std::uint64_t hash = empty_text_hash;
  bool is_past_name = false;
  for (std::size_t at = end; at-- > 0;) {
    if (!is_past_name && end - at > longest_name_ + 1) break;
    if (static_cast<unsigned char>(content[at]) < ' ' || end - at > max_mention_size) break;
    if (is_slash(at) && is_slash(at + 1)) continue;
    if (is_slash(at) && last.text.size() != end - at - 1) break;
    is_past_name = is_past_name || is_slash(at);
    hash = with_letter(hash, content[at]);
    const bool starts_word = at == 0 || !is_word_letter(content[at - 1]);
    const Group group = starts_word || kind == Content::binary ? find(Key::tail, hash) : Group();
    if (group.empty()) continue;
    if (!last.group.empty()) {
      // "ui/icon.png" rules out every other icon.png, but for one at the top of a root that is mounted as "ui".
      const bool is_narrowed = starts_word && is_slash(end - last.text.size() - 1);
      const Group left = is_narrowed ? find(Key::path, last.hash) : last.group;
      if (!left.empty()) visit(left, last.text);
    }
    last = {group, hash, content.substr(at, end - at)};
  }
  if (!last.group.empty()) visit(last.group, last.text);
}

}  // namespace gameship
