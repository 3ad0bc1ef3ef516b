#include "tool/checks/form_guess.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "common/formats/markup/markup.hpp"
#include "tool/readers/formats/meta.hpp"
#include "tool/readers/scanning.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {
namespace {

/// The form that four in five of these sidecars share. A key that fewer have is left out.
std::optional<FormGuess> agreed_form(const AssetIndex& index, const std::vector<FileId>& sidecars, std::size_t total) {
  std::array<std::map<std::string_view, std::size_t>, form_keys.size() + 1> votes;
  for (const FileId file : sidecars) {
    const std::vector<std::string>& keys = facts_of(index[file]).form_guess;
    for (std::size_t key = 0; key < votes.size(); ++key) ++votes[key][keys.empty() ? std::string_view() : keys[key]];
  }
  FormGuess guess{.count = sidecars.size(), .example = sidecars.front()};
  const auto most_voted = [&](std::size_t key) {
    return std::ranges::max_element(votes[key], {}, [](const auto& vote) { return vote.second; });
  };
  const auto syntax = most_voted(form_keys.size());
  if (syntax->first.empty() || 5 * syntax->second < 4 * total) return std::nullopt;
  guess.form.syntax = static_cast<Syntax>(std::ranges::find(syntax_words, syntax->first) - syntax_words.begin());
  guess.is_unanimous = syntax->second == total && most_voted(0)->second == total;
  for (std::size_t key = 0; key < form_keys.size(); ++key) {
    const auto best = most_voted(key);
    // Every meta must have its path, so one without would be an error under the guess.
    const bool is_agreed = form_keys[key].first == "path" ? best->second == total : 5 * best->second >= 4 * total;
    guess.form.*form_keys[key].second = is_agreed ? best->first : "";
  }
  return guess.form.id.empty() && guess.form.syntax == Syntax::json ? std::nullopt : std::optional(guess);
}

std::size_t count_orphans(const AssetIndex& index, const std::vector<FileId>& metas) {
  return static_cast<std::size_t>(std::ranges::count_if(metas, [&](FileId meta) {
    const std::string_view beside = index.settings.meta.beside(index[meta].asset());
    return !index.find_path(index[meta].root, beside) && index.find_folder(index[meta].root, beside) == nullptr;
  }));
}

std::optional<FormGuess> guess_other_keys(const AssetIndex& index) {
  std::vector<FileId> unread;
  std::size_t total = 0;
  for (const FileId meta : index.metas()) {
    // An empty one fits any form that has no id.
    const bool is_unread = content_of(index[meta]) == ContentKind::unreadable;
    if (is_in_hidden_folder(index[meta].asset()) || (is_unread && index[meta].source.size() == 0)) continue;
    ++total;
    if (is_unread) unread.push_back(meta);
  }
  auto guess = unread.empty() ? std::nullopt : agreed_form(index, unread, total);
  if (!guess) return guess;
  guess->form.suffix = index.settings.meta.suffix;
  const std::size_t orphans = guess->form.path.empty() ? count_orphans(index, unread) : 0;
  guess->is_usable = orphans < 3 || 2 * orphans < unread.size();
  // A few metas with the right id and some other mistake are better reported one by one.
  const bool has_other_id = guess->form.syntax != index.settings.meta.syntax ||
                            ascii_lower(guess->form.id) != ascii_lower(index.settings.meta.id);
  const bool would_help = guess->form.id != index.settings.meta.id || guess->form.path != index.settings.meta.path;
  return has_other_id || (would_help && unread.size() >= 5) ? guess : std::nullopt;
}

std::optional<FormGuess> guess_other_suffix(const AssetIndex& index) {
  std::map<std::string_view, std::vector<FileId>> by_suffix;
  for (FileId file = 0; file < index.size(); ++file) {
    if (content_of(index[file]) != ContentKind::data || facts_of(index[file]).form_guess.empty()) continue;
    const std::string_view asset = index[file].asset(), suffix = extension_of(asset);
    if (index.find_path(index[file].root, asset.substr(0, asset.size() - suffix.size()))) {
      by_suffix[suffix].push_back(file);
    }
  }
  const auto most = std::max_element(by_suffix.begin(), by_suffix.end(),
                                     [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); });
  if (most == by_suffix.end() || most->second.size() < 2) return {};
  const auto files_in_root = std::ranges::count(index.plan.files, index[most->second.back()].root, &PlanFile::root);
  if (10 * std::ssize(most->second) < files_in_root) return {};
  auto guess = agreed_form(index, most->second, most->second.size());
  // With ".json" for a suffix, every other file of that format would pass for a meta.
  if (!guess || guess->form.id.empty() || is_one_of(most->first, {".json", ".xml", ".yaml", ".yml", ".ini"})) return {};
  guess->form.suffix = most->first;
  return guess;
}

/// The keys under which a file gives ids and paths, where a third of the paths or more ship.
std::optional<FormGuess> guess_registry_keys(const AssetIndex& index, FileId file) {
  FormGuess guess{.form = {"", "", "", "", "", "", Syntax::json, std::string(index[file].asset())}, .example = file};
  const std::string text = index[file].source.read(max_meta_size);
  guess.form.syntax = guess_syntax(text).value_or(Syntax::json);
  std::set<std::string> id_keys, path_keys;
  std::set<std::pair<std::string, std::string>> forms;
  const auto ships = [&](std::string_view path) {
    return shape_of(path) == Shape::file && listed_file(index.plan, index[file].root, guess.form, path) != nullptr;
  };
  (void)walk_any_syntax(guess.form.syntax, text, [&](const JsonValue& value) {
    if (value.keys.empty() || value.text.empty()) return;
    const std::string& key = value.keys.back();
    const std::string_view parent = value.keys.size() > 1 ? std::string_view(value.keys[value.keys.size() - 2]) : "";
    if (is_id_key(key) && shape_of(value.text) == Shape::id) {
      id_keys.insert(key);
      if (ships(parent)) forms.emplace(key, entry_key);
    } else if (shape_of(key) == Shape::id && ships(value.text)) {
      forms.emplace(entry_key, "");
    } else if (ships(value.text)) {
      path_keys.insert(key);
      if (shape_of(parent) == Shape::id) forms.emplace(entry_key, key);
    }
  });
  // Each form costs a walk, and a registry has few keys.
  if (forms.size() + id_keys.size() * path_keys.size() > 32) return std::nullopt;
  for (const std::string& id : id_keys) {
    for (const std::string& path : path_keys) forms.emplace(id, path);
  }
  std::optional<FormGuess> best;
  std::ptrdiff_t most_shipped = 0;
  for (const auto& keys : forms) {
    std::tie(guess.form.id, guess.form.path) = keys;
    const std::vector<RegistryEntry> entries = read_registry_content(text, guess.form, walk_any_syntax).entries;
    const auto shipped = std::ranges::count_if(entries, ships, &RegistryEntry::path);
    guess.count = entries.size();
    if (shipped <= most_shipped || 3 * shipped < std::ssize(entries)) continue;
    most_shipped = shipped;
    best = guess;
  }
  return best;
}

std::optional<FormGuess> guess_registry(const AssetIndex& index) {
  std::optional<FormGuess> longest;
  for (FileId file = 0; file < index.size(); ++file) {
    if (content_of(index[file]) != ContentKind::data || !may_be_registry(index[file].asset())) continue;
    const std::optional<FormGuess> guess = guess_registry_keys(index, file);
    if (guess && (!longest || guess->count > longest->count)) longest = guess;
  }
  return longest;
}

}  // namespace

bool may_be_registry(std::string_view asset) {
  const std::string name = ascii_lower(name_of(asset));
  if (contains(name, "registry")) return true;
  const bool is_of_assets = name.starts_with("asset") || name.starts_with("resource");
  return is_of_assets && (contains(name, "s.") || contains(name, "db") || contains(name, "database") ||
                          contains(name, "manifest") || contains(name, "catalog") || contains(name, "index"));
}

std::string FormGuess::setting() const {
  if (!is_usable) return "false";
  std::string json = form.registry.empty() ? "{\"suffix\": " : "{\"registry\": ";
  append_json_string(json, form.registry.empty() ? form.suffix : form.registry);
  if (form.syntax != Syntax::json)
    json += fmt::format(R"(, "format": "{}")", syntax_words[static_cast<std::size_t>(form.syntax)]);
  for (const auto& [key, member] : form_keys) {
    if (!(form.*member).empty()) append_json_string(json += fmt::format(", \"{}\": ", key), form.*member);
  }
  return json + '}';
}

std::optional<FormGuess> guess_meta_form(const AssetIndex& index) {
  if (index.settings.meta.suffix.empty()) return std::nullopt;
  if (!index.metas().empty()) return guess_other_keys(index);
  const std::optional<FormGuess> sidecars = guess_other_suffix(index);
  return sidecars ? sidecars : guess_registry(index);
}

}  // namespace gameship::tool
