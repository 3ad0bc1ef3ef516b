#include "runtime/vfs/meta_setting.hpp"

#include <algorithm>

#include "common/files.hpp"
#include "common/formats/manifest.hpp"
#include "runtime/paths/layout.hpp"

namespace gameship::vfs {
namespace {

constexpr int max_extended_files = 16;

/// `depth` is the place of the key "meta" among the keys that lead to the value.
void take_meta_setting(const JsonValue& value, std::size_t depth, std::optional<MetaForm>& form) {
  constexpr std::pair<std::string_view, std::string MetaForm::*> fields[] = {
      {"suffix", &MetaForm::suffix}, {"id", &MetaForm::id},     {"path", &MetaForm::path},
      {"name", &MetaForm::name},     {"type", &MetaForm::type}, {"location", &MetaForm::location}};
  if (value.keys.size() <= depth || value.keys[depth] != "meta") return;
  if (value.keys.size() == depth + 1) {
    form = MetaForm{value.text == "false" ? "" : MetaForm().suffix, "", "", "", "", ""};
    return;
  }
  for (const auto& [key, member] : fields) {
    if (form && value.keys[depth + 1] == key && value.type == JsonValue::Type::string) (*form).*member = value.text;
  }
}

}  // namespace

MetaForm meta_form_in_project(const fs::path& project_file, Warnings& warnings) {
  std::optional<MetaForm> form;
  fs::path file = project_file;
  for (int count = 0; count < max_extended_files && !form; ++count) {
    const Result<std::string> text = read_file(file);
    if (!text) break;
    std::string base;
    const auto problem = walk_json(*text, [&](const JsonValue& value) {
      take_meta_setting(value, 0, form);
      if (value.keys.size() == 1 && value.keys[0] == "extends") base = value.text;
    });
    if (problem) warnings.add("'" + to_text(file) + "': line " + std::to_string(problem->line) + ": " + problem->cause);
    if (base.empty()) break;
    std::replace(base.begin(), base.end(), '\\', '/');
    file = file.parent_path() / to_path(base);
  }
  return form.value_or(MetaForm());
}

MetaForm meta_form_in_manifest(std::string_view manifest) {
  std::optional<MetaForm> form;
  // The settings come before the long list of files, which is left unread.
  (void)walk_json(manifest.substr(0, manifest.find("\n\"files\"")), [&](const JsonValue& value) {
    if (!value.keys.empty() && value.keys[0] == "settings") take_meta_setting(value, 2, form);
  });
  return form.value_or(MetaForm());
}

MetaForm game_meta_form(Warnings& warnings) {
  const GameLayout& layout = game_layout();
  if (layout.development) return meta_form_in_project(layout.project_file, warnings);
  for (const fs::path& folder : {layout.project_root.parent_path(), layout.release_dir}) {
    if (const Result<Bytes> manifest = map_file(folder / manifest_name)) return meta_form_in_manifest(manifest->text());
  }
  return {};
}

}  // namespace gameship::vfs
