#include "tool/plan/editor_sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bitset>
#include <functional>
#include <map>
#include <unordered_set>
#include <utility>

#include "common/assets/resolver.hpp"
#include "common/assets/walk/litter.hpp"
#include "common/assets/walk/walk_rules.hpp"
#include "common/base/ascii.hpp"
#include "common/formats/markup/markup.hpp"
#include "tool/base/hash.hpp"
#include "tool/base/parallel.hpp"
#include "tool/base/wording.hpp"
#include "tool/plan/searched_files.hpp"

namespace gameship::tool {
namespace {

bool can_name_files(std::string_view path) {
  return !is_leaf_extension(ascii_lower(extension_of(path))) && package_rank(path) == PackageRank::none;
}

std::string_view bare_name_of(std::string_view path) {
  const std::string_view name = name_of(path);
  return name.substr(0, name.size() - extension_of(name).size());
}

bool is_stem_letter(char c) { return is_letter_or_digit(c) || c == '_' || (c & 0x80) != 0; }

/// Five times as fast as Boyer-Moore or find() where the first letter is common, as an id's digit is among tiles.
bool is_in_long_text(std::string_view word, std::string_view text) {
  while (!word.empty() && text.size() >= word.size()) {
    const char first = word.front(), middle = word[word.size() / 2], last = word.back();
    const char *firsts = text.data(), *middles = firsts + word.size() / 2, *lasts = firsts + word.size() - 1;
    text.remove_prefix(first_place(text.size() - word.size() + 1, [=](std::size_t at) {
      return int{firsts[at] == first} & int{middles[at] == middle} & int{lasts[at] == last};
    }));
    if (text.starts_with(word)) return true;
    text = text.substr(text.empty() ? 0 : 1);
  }
  return false;
}

/// What the game could call its editor sources, and which of those words the files that ship hold.
class NameSearch {
 public:
  NameSearch(const Plan& plan, const MetaForm& form) {
    std::unordered_set<std::string_view> taken_stems(plan.files.size());
    for (const PlanFile& file : plan.files) {
      if (!file.is_editor_source) taken_stems.insert(bare_name_of(file.path));
    }
    for (const PlanFile& file : plan.files) {
      if (!file.is_editor_source || !is_editor_source(file.path)) continue;
      Extension& extension = extensions_[ascii_lower(extension_of(file.path))];
      std::vector<const std::atomic<bool>*>& words = words_of_[file.path];
      words = {&extension.is_named_alone, &extension.stems[ascii_lower(bare_name_of(file.path))]};
      // With an export of the same name, the bare name means that.
      const bool has_own_name = !taken_stems.contains(bare_name_of(file.path));
      if (has_own_name) words.push_back(&values_[std::string(bare_name_of(file.path))]);
      const PlanFile* meta = form.suffix.empty() ? nullptr : plan.find(file.path + form.suffix);
      if (meta == nullptr) continue;
      const MetaContent content = read_meta_content(meta->source.read(max_meta_size + 1), form, walk_any_syntax);
      for (const MetaField& id : content.ids) words.push_back(&values_[id.value]);
      if (!content.name.value.empty() && !taken_stems.contains(content.name.value))
        words.push_back(&values_[content.name.value]);
    }
    for (const auto& value : values_) has_value_like_[outline_of(value.first)] = true;
  }

  /// Of all the words that are looked for.
  [[nodiscard]] std::uint64_t hash() const {
    std::string all;
    for (const auto& [name, extension] : extensions_) {
      for (const auto& stem : extension.stems) all += stem.first + name + '\0';
    }
    for (const auto& value : values_) all += '\0' + value.first;
    return hash_of(all);
  }

  /// Whether the text holds any. Safe from several threads.
  bool search(std::string_view text, bool is_binary) {
    bool found = false;
    for (std::size_t dot = 0; (dot = text.find('.', dot)) != std::string_view::npos; ++dot) {
      found |= search_at(text, dot, 1, is_binary);
      if (text.substr(dot + 1).starts_with('\0')) found |= search_at(text, dot, 2, is_binary);
    }
    return (may_hold_value(text) && search_values(text)) || found;
  }

  /// `path` is that of an editor source.
  [[nodiscard]] bool is_named(std::string_view path) const {
    const auto words = words_of_.find(path);
    return words != words_of_.end() &&
           std::any_of(words->second.begin(), words->second.end(), [](const auto* word) { return word->load(); });
  }

 private:
  using Words = std::map<std::string, std::atomic<bool>, std::less<>>;
  struct Extension {
    std::atomic<bool> is_named_alone;
    Words stems;
  };

  /// From the first letter and the length. It spares most words a look-up, which was a seventh of `verify` on Wesnoth.
  static std::size_t outline_of(std::string_view word) {
    return word.empty() ? 0 : word.size() % 64 * 256 + static_cast<unsigned char>(word[0]);
  }

  /// A `step` of 2 reads UTF-16, as far as it is ASCII.
  bool search_at(std::string_view text, std::size_t dot, std::size_t step, bool is_binary) {
    bool found = false;
    const auto letter = [&](std::size_t at) { return at < text.size() ? text[at] : '\0'; };
    for (auto& [name, extension] : extensions_) {
      std::size_t count = 1;
      while (count < name.size() && (letter(dot + count * step) | 0x20) == name[count]) ++count;
      // A compiler turns a word of four bytes into an instruction, with no end to it.
      if (count < name.size() || (is_stem_letter(letter(dot + count * step)) && !(is_binary && count == 4))) continue;
      constexpr std::size_t longest_name = 255;
      std::string before;
      bool is_file_name = false;
      for (std::size_t at = dot; at >= step && before.size() < longest_name && text[at - step] != '\0'; at -= step) {
        before.insert(0, ascii_lower(text.substr(at - step, 1)));
        const auto stem = extension.stems.find(before);
        if (stem != extension.stems.end() && !is_stem_letter(letter(at - 2 * step))) stem->second = is_file_name = true;
      }
      const bool stands_alone = before.empty() || before.ends_with("%s") || before.ends_with("%d") ||
                                std::string_view("\"'*} ,;|=[").find(before.back()) != std::string_view::npos;
      if (!is_file_name && (stands_alone || is_binary)) extension.is_named_alone = true;
      found |= is_file_name || stands_alone || is_binary;
    }
    return found;
  }

  /// To look for each of a few is several times quicker than to part the text into words.
  [[nodiscard]] bool may_hold_value(std::string_view text) const {
    constexpr std::size_t few = 8;
    return values_.size() > few ||
           std::ranges::any_of(values_, [&](const auto& value) { return is_in_long_text(value.first, text); });
  }

  /// An id or a bare name stands between quotes, tags or separators, or ends a path.
  bool search_values(std::string_view text) {
    bool found = false;
    constexpr std::string_view separators("\"'<>/\\:=,;[]{}()#\t\r\n\0", 21);
    std::array<bool, 256> separates{};
    for (const unsigned char c : separators) separates[c] = true;
    for (std::size_t start = 0, end = 0; start < text.size(); start = ++end) {
      while (end < text.size() && !separates[static_cast<unsigned char>(text[end])]) ++end;
      while (start < end && text[start] == ' ') ++start;
      std::string_view word = text.substr(start, end - start);
      while (word.ends_with(' ')) word.remove_suffix(1);
      if (!has_value_like_[outline_of(word)]) continue;
      if (const auto value = values_.find(word); value != values_.end()) value->second = found = true;
    }
    return found;
  }

  std::map<std::string, Extension> extensions_;
  Words values_;
  std::bitset<std::size_t{64} * 256> has_value_like_;
  std::map<std::string, std::vector<const std::atomic<bool>*>, std::less<>> words_of_;
};

}  // namespace

void leave_out_editor_sources(Plan& plan, const MetaForm& form, const SearchedFiles* searched) {
  if (std::none_of(plan.files.begin(), plan.files.end(), [](const PlanFile& file) { return file.is_editor_source; }))
    return;
  NameSearch names(plan, form);
  const std::uint64_t words = names.hash();
  std::vector<std::uint64_t> naming_none(plan.files.size());
  parallel_ranges(plan.files.size(), 16, [&](std::size_t begin, std::size_t end) {
    for (; begin < end; ++begin) {
      const PlanFile& file = plan.files[begin];
      if (file.is_editor_source || form.is_meta(file.path) || !can_name_files(file.path)) continue;
      const bool is_binary = file.reason == Reason::executable || file.reason == Reason::library;
      const std::uint64_t key = searched != nullptr ? searched->key_for(file.source, is_binary ? ~words : words) : 0;
      const bool is_known = searched != nullptr && searched->holds(key);
      if (is_known || !names.search(file.source.map().text(), is_binary)) naming_none[begin] = key;
    }
  });
  if (searched != nullptr) searched->replace(std::move(naming_none));
  std::uint64_t count = 0, size = 0;
  std::string first;
  std::erase_if(plan.files, [&](const PlanFile& file) {
    if (!file.is_editor_source) return false;
    const bool is_meta = !is_editor_source(file.path);
    if (names.is_named(is_meta ? form.beside(file.path) : file.path)) return false;
    if (file.root != Root::none)
      plan.left_out.push_back({file.root, std::string(file.asset()), false, LeftOut::Why::editor_source});
    if (!is_meta && count++ == 0) first = file.source.shown();
    size += file.source.size();
    return true;
  });
  plan.sort();
  if (count == 0) return;
  plan.summary.push_back(
      fmt::format(R"(Left out {} ({}) that nothing names, such as '{}'; "!*{}" in `ignore` ships that kind)",
                  counted(count, "editor source"), shown_size(size), first, ascii_lower(extension_of(first))));
}

}  // namespace gameship::tool
