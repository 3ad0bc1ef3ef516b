#include "tool/checks/usage/unread_ids.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "common/assets/resolver.hpp"
#include "common/base/ascii.hpp"
#include "tool/checks/usage/text_values.hpp"

namespace gameship::tool {
namespace {

/// Shorter numbers are as often colours, times or tiles.
constexpr std::size_t shortest_long_id = 12, longest_id = 80;

/// A table has no branch to guess wrong on binary content, which halves the time.
constexpr std::array<unsigned char, 256> id_letters = [] {
  std::array<unsigned char, 256> table{};
  for (char c = '-'; c <= 'f'; ++c) table[static_cast<unsigned char>(c)] = is_hex_digit(c) || c == '-' ? 1 : 0;
  return table;
}();

int id_letter(char c) { return id_letters[static_cast<unsigned char>(c)]; }

}  // namespace

std::vector<std::string_view> long_ids_in(std::string_view content) {
  std::vector<std::string_view> ids;
  // An id covers one of these sets of three bytes, so only they are looked at first.
  for (std::size_t end = shortest_long_id - 1; end < content.size(); end += shortest_long_id - 2) {
    if ((id_letter(content[end]) & id_letter(content[end - 1]) & id_letter(content[end - 2])) == 0) continue;
    std::size_t start = end;
    while (start > 0 && id_letter(content[start - 1]) != 0) --start;
    while (end < content.size() && id_letter(content[end]) != 0) ++end;
    const std::string_view run = content.substr(start, end - start);
    const bool is_fraction = start > 1 && content[start - 1] == '.' && is_digit(content[start - 2]);
    const bool is_nil = run.find_first_not_of("0-") == std::string_view::npos;
    if (run.size() >= shortest_long_id && run.size() <= longest_id && !is_fraction && !is_nil) ids.push_back(run);
  }
  return ids;
}

std::string plain_id(std::string_view id) {
  std::string plain = ascii_lower(id);
  std::erase(plain, '-');
  return plain;
}

FileId asset_beside_unread(const AssetIndex& index, FileId file) {
  const std::string_view path = index[file].asset(), extension = extension_of(path);
  if (content_of(index[file]) == ContentKind::meta || extension.empty() || index[file].root == Root::none)
    return no_file;
  if (is_leaf_extension(ascii_lower(extension))) return no_file;
  const std::string_view stem = path.substr(0, path.size() - extension.size());
  FileId asset = index.find_path(index[file].root, stem).file;
  if (asset == no_file && ascii_lower(extension) == ".meta") {
    // "a.meta" for "a.png".
    const FileGroup others = index.starting_with(index.plan.path_of(index[file].root, stem) + '.');
    const auto other = std::ranges::find_if(others, [&](FileId one) { return one != file; });
    if (other != others.end()) asset = *other;
  }
  return asset != no_file && index.is_asset(asset) ? asset : no_file;
}

SidecarValues::SidecarValues(const AssetIndex& index) {
  // The sidecars that hold each word, and each word with the one before it, which is its key in most formats.
  std::unordered_map<std::string, std::vector<FileId>> by_word;
  std::map<std::pair<std::string, std::string>, std::vector<FileId>> by_pair;
  for (FileId file = 0; file < index.size(); ++file) {
    if (asset_beside_unread(index, file) == no_file || index[file].source.size() > max_meta_size) continue;
    const std::string text = index[file].source.read();
    if (text.find('\0') != std::string::npos) continue;
    std::string key;
    for_each_value(without_bom(text), [&](std::string_view word, int) {
      const std::string value(word);
      for (std::vector<FileId>* holders : {&by_word[value], &by_pair[{std::exchange(key, value), value}]}) {
        if (holders->empty() || holders->back() != file) holders->push_back(file);
      }
    });
  }
  for (const auto& [words, holders] : by_pair) {
    // An id is rare, and its key is not. A copied sidecar shares its id with the original.
    const std::size_t with_key = by_word[words.first].size(), with_value = by_word[words.second].size();
    if (with_value > 1 && (holders.size() > 2 || holders.size() >= with_key)) continue;
    std::vector<FileId>& all = holders_[words.second];
    all.insert(all.end(), holders.begin(), holders.end());
  }
  for (auto& [value, holders] : holders_) std::ranges::sort(holders);
}

FileGroup SidecarValues::holders_of(std::string_view value) const {
  const auto found = holders_.empty() ? holders_.end() : holders_.find(std::string(value));
  return found == holders_.end() ? FileGroup() : FileGroup(found->second);
}

}  // namespace gameship::tool
