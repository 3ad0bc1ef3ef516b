#include "tool/checks/form_guess.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <vector>

namespace gameship {
namespace {

constexpr std::array<std::pair<std::string_view, std::string MetaForm::*>, 5> form_keys = {
    {{"id", &MetaForm::id},
     {"path", &MetaForm::path},
     {"name", &MetaForm::name},
     {"type", &MetaForm::type},
     {"location", &MetaForm::location}}};

/// How well a key and its value suit each of `form_keys`; 0 is not at all.
std::array<int, form_keys.size()> rate_key(std::string_view key, std::string_view value, std::string_view asset) {
  const std::string_view name = name_of(asset), stem = name.substr(0, name.size() - extension_of(name).size());
  const bool is_unique_id = key.ends_with("uid");
  const bool is_id = key == "id" || key == "assetid" || key == "asset_id" || key.ends_with("handle");
  const bool is_name = key.ends_with("name");
  return {is_unique_id ? 2 : is_id, !is_name && plain_relative_path(value) == asset,
          is_name && (value == name || value == stem), key.ends_with("type") ? 2 : key == "importer",
          key == "location" && (value == "Project" || value == "Engine")};
}

std::string joined_keys(const std::vector<std::string>& keys) {
  std::string path;
  for (const std::string& key : keys) path += path.empty() || key == "[]" ? key : '.' + key;
  return path;
}

/// The form that four in five of these sidecars share. A key that fewer have is left out.
std::optional<FormGuess> agreed_form(const AssetIndex& index, const std::vector<FileId>& sidecars, std::size_t total) {
  std::array<std::map<std::string_view, std::size_t>, form_keys.size()> votes;
  for (const FileId file : sidecars) {
    RecordReader keys(read_facts(index[file]).text());
    for (auto& tally : votes) ++tally[keys.text()];
  }
  FormGuess guess{.count = sidecars.size(), .example = sidecars.front()};
  for (std::size_t key = 0; key < votes.size(); ++key) {
    const auto best = std::max_element(votes[key].begin(), votes[key].end(),
                                       [](const auto& a, const auto& b) { return a.second < b.second; });
    // Every meta must have its path, so one without would be an error under the guess.
    const bool is_agreed = form_keys[key].first == "path" ? best->second == total : 5 * best->second >= 4 * total;
    guess.form.*form_keys[key].second = is_agreed ? best->first : "";
  }
  return guess.form.id.empty() ? std::nullopt : std::optional(guess);
}

std::optional<FormGuess> guess_other_keys(const AssetIndex& index) {
  std::vector<FileId> unread;
  for (const FileId meta : index.metas()) {
    if (content_of(index[meta]) == ContentKind::unreadable) unread.push_back(meta);
  }
  auto guess = unread.empty() ? std::nullopt : agreed_form(index, unread, index.metas().size());
  if (!guess) return guess;
  guess->form.suffix = index.settings.meta.suffix;
  // A few metas with the right id and some other mistake are better reported one by one.
  const bool has_other_id = ascii_lower(guess->form.id) != ascii_lower(index.settings.meta.id);
  const bool would_help = guess->form.id != index.settings.meta.id || guess->form.path != index.settings.meta.path;
  return has_other_id || (would_help && unread.size() >= 5) ? guess : std::nullopt;
}

std::optional<FormGuess> guess_other_suffix(const AssetIndex& index) {
  std::map<std::string_view, std::vector<FileId>> by_suffix;
  for (FileId file = 0; file < index.size(); ++file) {
    if (content_of(index[file]) != ContentKind::data || read_facts(index[file]).text().empty()) continue;
    const std::string_view asset = index[file].asset(), suffix = extension_of(asset);
    if (index.find_path(index[file].root, asset.substr(0, asset.size() - suffix.size()))) {
      by_suffix[suffix].push_back(file);
    }
  }
  const auto most = std::max_element(by_suffix.begin(), by_suffix.end(),
                                     [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); });
  if (most == by_suffix.end() || most->second.size() < 2 || 10 * most->second.size() < index.size()) return {};
  auto guess = agreed_form(index, most->second, most->second.size());
  // With ".json" for a suffix, every other JSON file would pass for a meta.
  if (!guess || most->first == ".json") return {};
  guess->form.suffix = most->first;
  return guess;
}

}  // namespace

std::string guess_keys(std::string_view text, std::string_view asset) {
  std::array<std::pair<int, std::string>, form_keys.size()> best;
  const auto problem = walk_json(text, [&](const JsonValue& value) {
    const bool is_scalar = value.type == JsonValue::Type::string || value.type == JsonValue::Type::number;
    if (!is_scalar || value.keys.empty() || value.keys.size() > 3) return;
    const auto rates = rate_key(ascii_lower(value.keys.back()), value.text, asset);
    for (std::size_t key = 0; key < rates.size(); ++key) {
      const int rank = rates[key] + 4 * (3 - static_cast<int>(value.keys.size()));
      if (rates[key] == 0 || rank <= best[key].first) continue;
      std::string path = joined_keys(value.keys);
      if (key == 0 || path.find("[]") == std::string::npos) best[key] = {rank, std::move(path)};
    }
  });
  std::string keys;
  if (problem || best[0].second.empty()) return keys;
  for (const auto& [rank, path] : best) put_text(keys, path);
  return keys;
}

std::string FormGuess::setting() const {
  std::string json = "{\"suffix\": ";
  append_json_string(json, form.suffix);
  for (const auto& [key, member] : form_keys) {
    if (!(form.*member).empty()) append_json_string(json += fmt::format(", \"{}\": ", key), form.*member);
  }
  return json + '}';
}

std::optional<FormGuess> guess_meta_form(const AssetIndex& index) {
  if (index.settings.meta.suffix.empty()) return std::nullopt;
  return index.metas().empty() ? guess_other_suffix(index) : guess_other_keys(index);
}

}  // namespace gameship
