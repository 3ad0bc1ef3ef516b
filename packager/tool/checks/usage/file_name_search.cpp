#include "tool/checks/usage/file_name_search.hpp"

#include <algorithm>

#include "common/base/ascii.hpp"
#include "tool/checks/names/spelling.hpp"
#include "tool/readers/field.hpp"

namespace gameship::tool {
namespace {

unsigned char plain_letter(char c) { return static_cast<unsigned char>(c == '\\' ? '/' : lower_letter(c)); }

bool is_word_letter(char c) { return is_letter_or_digit(c) || c == '_' || c == '-'; }

}  // namespace

FileNameSearch::FileNameSearch(const AssetIndex& index) : index_(index), tails_(index.tails()) {
  for (FileId file = 0; file < index.size(); ++file) {
    const std::string_view asset = index[file].asset(), extension = extension_of(asset);
    if (!index.is_asset(file) || extension.size() < 2) continue;
    extensions_.insert(folded_hash(extension));
    starts_extension_[plain_letter(extension[1])] = true;
    longest_extension_ = std::max(longest_extension_, extension.size());
    for (std::string_view path = asset; !path.empty(); path = folder_of(path)) {
      // Decomposed, a letter takes up to three times the bytes.
      longest_name_ = std::max(longest_name_, name_of(path).size() * (is_ascii(name_of(path)) ? 1 : 3));
    }
  }
}

void FileNameSearch::find(std::string_view content, Content kind, const Visit& visit) const {
  for (std::size_t dot = 0; (dot = content.find('.', dot)) != std::string_view::npos; ++dot) {
    if (dot + 1 == content.size() || !starts_extension_[plain_letter(content[dot + 1])]) continue;
    const std::size_t limit = std::min(content.size(), dot + longest_extension_);
    for (std::size_t end = dot + 1; end < limit && content[end] != '.';) {
      ++end;
      const bool may_end = kind == Content::binary || end == content.size() || !is_word_letter(content[end]);
      if (may_end && extensions_.contains(folded_hash(content.substr(dot, end - dot))))
        find_ending_at(content, end, kind, visit);
    }
  }
}

void FileNameSearch::find_ending_at(std::string_view content, std::size_t end, Content kind, const Visit& visit) const {
  struct {
    FileGroup group;
    std::string_view text, tail;
  } last;
  const auto is_slash = [&](std::size_t at) { return plain_letter(content[at]) == '/'; };
  // Fills from its end with the text that has been passed, each run of slashes as one '/'.
  std::array<char, max_value_size> passed;
  std::size_t size = 0, name_end = end;
  for (std::size_t at = end; at-- > 0;) {
    if (static_cast<unsigned char>(content[at]) < ' ' || end - at > passed.size() || name_end - at > longest_name_ + 1)
      break;
    if (is_slash(at)) {
      name_end = at;
      if (is_slash(at + 1)) continue;
      if (last.tail.size() != size) break;
    }
    char& first = passed[passed.size() - ++size] = is_slash(at) ? '/' : content[at];
    const std::string_view tail(&first, size);
    const bool starts_word = at == 0 || !is_word_letter(content[at - 1]);
    const FileGroup group = starts_word || kind == Content::binary ? tails_.namesakes(tail) : FileGroup();
    if (group.empty()) continue;
    if (!last.group.empty() && starts_word && is_slash(end - last.text.size() - 1)) {
      // "ui/icon.png" rules out every other icon.png, but for one at the top of a root that is mounted as "ui".
      for (const Root root : index_.roots()) {
        const Match top = index_.find_path(root, last.tail);
        if (top || top.alike != no_file) visit(index_.only(top ? top.file : top.alike), last.text);
      }
    } else if (!last.group.empty()) {
      visit(last.group, last.text);
    }
    last = {group, content.substr(at, end - at), tail};
  }
  if (!last.group.empty()) visit(last.group, last.text);
}

}  // namespace gameship::tool
