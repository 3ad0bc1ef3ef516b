#include "tool/commands/meta/id_users.hpp"

#include <string_view>
#include <unordered_map>

#include "common/base/ascii.hpp"
#include "tool/readers/file_text.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {
namespace {

constexpr std::size_t shortest_long_id = 12;

bool is_id_letter(char c) { return is_letter_or_digit(c) || c == '-'; }

}  // namespace

std::map<FileId, FileId> users_of_ids(const AssetIndex& index, const std::set<FileId>& metas) {
  std::unordered_map<std::string_view, FileId> owners;
  for (const FileId meta : metas) {
    for (const Value& id : meta_facts(index[meta]).ids) owners[id.text] = meta;
  }
  // A stray copy of a meta takes no id with it.
  for (const FileId meta : index.metas()) {
    for (const Value& id : meta_facts(index[meta]).ids) {
      if (!metas.contains(meta)) owners.erase(id.text);
    }
  }
  std::map<FileId, FileId> users;
  for (FileId file = 0; file < index.size() && !owners.empty(); ++file) {
    if (!index.is_asset(file) || is_leaf_extension(ascii_lower(extension_of(index[file].path)))) continue;
    const auto note = [&](std::string_view text) {
      if (const auto owner = owners.find(text); owner != owners.end()) users.try_emplace(owner->second, file);
    };
    for (const Field& field : fields_of(index[file])) {
      for (const Value& value : field.values)
        note(std::string_view(value.text).substr(value.text.starts_with("guid://") ? 7 : 0));
    }
    FileText(index[file].source, "").for_each_window([&](const TextWindow& window) {
      for (std::size_t start = 0, end = 0; start < window.end; start = ++end) {
        while (end < window.text.size() && is_id_letter(window.text[end])) ++end;
        if (end - start >= shortest_long_id) note(window.text.substr(start, end - start));
      }
    });
  }
  return users;
}

}  // namespace gameship::tool
