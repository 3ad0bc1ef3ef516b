#include "common/assets/asset_settings.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/base/affixes.hpp"
#include "common/base/files.hpp"

namespace gameship {
namespace {

bool is_key_path(std::string_view path) {
  if (has_prefix(path, ".") || has_suffix(path, ".") || path.find("..") != std::string_view::npos) return false;
  for (std::size_t at = 0; (at = path.find_first_of("[]", at)) != std::string_view::npos; at += 2) {
    if (path.substr(at, 2) != "[]") return false;
  }
  return true;
}

MetaForm read_meta_form(const Setting& setting) {
  const bool has_metas = setting.json() != false;
  MetaForm form{has_metas ? MetaForm().suffix : "", "", "", "", "", ""};
  if (!has_metas) return form;
  setting.allow_keys({"suffix", "id", "path", "name", "type", "location", "format", "registry"});
  if (const auto suffix = setting.find("suffix")) {
    form.suffix = suffix->text();
    const bool is_ending =
        form.suffix.size() > 1 && form.suffix[0] == '.' && form.suffix.find_first_of("/\\*") == std::string::npos;
    if (suffix->is_text() && !is_ending) suffix->reject("must be the end of a file's name, such as \".meta\"");
  }
  const auto read_key_path = [&](std::string_view key, std::string& path) {
    setting.read(key, path);
    if (!is_key_path(path)) setting.find(key)->reject(R"(must be a key path, such as "meta.uid" or "Resources[].Id")");
  };
  read_key_path("id", form.id);
  read_key_path("path", form.path);
  read_key_path("name", form.name);
  read_key_path("type", form.type);
  read_key_path("location", form.location);
  if (const auto format = setting.find("format")) {
    const auto word = std::find(syntax_words.begin(), syntax_words.end(), format->text());
    if (word != syntax_words.end()) form.syntax = static_cast<Syntax>(word - syntax_words.begin());
    if (word == syntax_words.end() && format->is_text()) format->reject(R"(must be "json", "yaml", "xml" or "ini")");
  }
  if (const auto registry = setting.find("registry")) {
    form.registry = plain_relative_path(registry->text()).value_or("");
    form.suffix.clear();
    if (form.registry.empty() && registry->is_text()) registry->reject("must be the path of a file in a root");
    const bool has_keys = !form.id.empty() && form.id != form.path && (!form.path.empty() || form.id == entry_key);
    if (!has_keys) registry->reject("needs the keys of its entries, in 'id' and 'path'");
    if (setting.find("suffix")) registry->reject("takes the place of sidecars, so it goes with no 'suffix'");
  }
  return form;
}

std::string read_place(const Setting& setting) {
  const std::optional<std::string> plain = plain_relative_path(setting.text());
  if (!plain) setting.reject("must be a path inside the release");
  return plain.value_or("");
}

RootFolder read_root(const Setting& item) {
  if (item.is_object()) item.allow_keys({"from", "to"});
  const std::optional<Setting> from = item.is_object() ? item.find("from") : item;
  if (!from || (from->is_text() && from->text().empty())) item.reject("names no folder");
  const fs::path folder = from ? from->path() : fs::path();
  const std::optional<Setting> to = item.find("to");
  return {Root::none, folder, to ? read_place(*to) : to_text(folder.filename())};
}

/// The packager checks the words, with those of every other code.
void read_link_rules(const Setting& setting, std::vector<LinkRule>& rules) {
  if (!setting.is_object()) return rules.push_back({{}, setting.json() != "error"});
  for (const auto& [pattern, level] : setting.members()) rules.push_back({Filter({pattern}), level.json() != "error"});
}

}  // namespace

void AssetSettings::read(const Setting& top) {
  top.read("assets", assets);
  top.read("engine_assets", engine_assets);
  top.read("ignore", shipping.ignore);
  top.read("packed", packed);
  top.read("builtins", builtins);
  for (const Setting& item : top.items_of("roots")) listed_roots.push_back(read_root(item));
  for (const Setting& item : top.items_of("places")) listed_roots.push_back({Root::none, {}, read_place(item)});
  if (const auto form = top.find("meta")) meta = read_meta_form(*form);
  const std::optional<Setting> severities = top.find("severity");
  if (const auto links = severities ? severities->find("link-outside") : std::nullopt)
    read_link_rules(*links, shipping.link_rules);
  shipping.project_folders.push_back(top.file().parent_path());
}

Roots AssetSettings::roots() const {
  const Roots usual = Roots::of_default_release();
  std::vector<RootFolder> folders = listed_roots;
  if (!assets.empty()) folders.insert(folders.begin(), {Root::none, assets, usual[Root::project].to});
  if (!engine_assets.empty() && !folders.empty())
    folders.insert(folders.begin() + 1, {Root::none, engine_assets, usual[Root::engine].to});
  Roots ranked;
  for (RootFolder& folder : folders) ranked.add(std::move(folder.from), std::move(folder.to));
  return ranked;
}

Result<std::vector<Setting>> read_project_files(const fs::path& file, const SettingProblems& problems) {
  std::vector<Setting> chain;
  for (fs::path next = file; !next.empty();) {
    const Result<std::string> text = read_settings_file(next);
    if (!text) return text.error();
    const std::optional<Setting> top = Setting::parse(*text, next, problems);
    if (!top) break;
    chain.insert(chain.begin(), *top);
    const std::optional<Setting> base = top->find("extends");
    if (base && chain.size() == max_project_files) {
      base->reject("leads round in a circle, or past the limit of " + std::to_string(max_project_files) + " files");
      break;
    }
    next = base ? base->path() : fs::path();
  }
  return chain;
}

std::vector<Setting> read_shipped_settings(const std::string& settings, const fs::path& file,
                                           const SettingProblems& problems) {
  const std::optional<Setting> top = Setting::parse("{\"settings\":" + settings + "}", file, problems);
  return top ? top->items_of("settings") : std::vector<Setting>();
}

Roots roots_of_release(const std::string& settings) {
  AssetSettings read;
  for (const Setting& layer : read_shipped_settings(settings, {}, [](const SettingProblem&) {})) read.read(layer);
  return read.listed_roots.empty() ? Roots::of_default_release() : read.roots();
}

}  // namespace gameship
