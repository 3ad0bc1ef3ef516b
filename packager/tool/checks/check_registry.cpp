// The files that list ids: the registry that the `meta` setting names, and metas that list compiled files.
#include <fmt/format.h>

#include <unordered_map>

#include "tool/checks/findings.hpp"

namespace gameship::tool {
namespace {

/// An editor keeps the entries of files that are gone. One whose id is in use is an error where it is used.
std::optional<Diagnostic> check_path(const AssetIndex& index, Root root, const std::string& written) {
  if (listed_file(index.plan, root, index.settings.meta, written) != nullptr) return std::nullopt;
  const LeftOut* left_out = nullptr;
  for (const std::string& path : paths_in_registry(index.settings.meta, written)) {
    if (const Match match = index.find_path(root, path); match.alike != no_file)
      return case_mismatch(written, path, match.spelling, match.spelling);
    if (left_out == nullptr) left_out = index.find_left_out(root, path);
  }
  if (left_out != nullptr && left_out->why != LeftOut::Why::unusable) return std::nullopt;
  return Diagnostic{.severity = Severity::warning,
                    .code = "asset-missing",
                    .message = fmt::format("'{}' not found in {}", written, root_phrase(root)),
                    .help = "restore the asset, or remove its entry"};
}

void check_entries(const AssetIndex& index, const PlanFile& registry, Diagnostics& diagnostics) {
  const Facts& facts = facts_of(registry);
  if (facts.kind == ContentKind::unreadable) {
    diagnostics.add(about(registry, {.code = "meta-invalid",
                                     .line = facts.problem.line,
                                     .message = "cannot read the registry: " + facts.problem.cause,
                                     .help = "correct it, or restore it from version control"}));
  }
  std::unordered_map<std::string_view, std::string_view> paths;
  for (std::size_t at = 0; at < facts.listed_ids.size(); ++at) {
    const auto& [path, line] = facts.listed_paths[at];
    const std::string& id = facts.listed_ids[at].text;
    std::optional<Diagnostic> finding = check_path(index, registry.root, path);
    if (const std::string_view first = paths.try_emplace(id, path).first->second; first != path) {
      finding = {.code = "duplicate-id",
                 .message = fmt::format("the id '{}' is also that of '{}'", id, first),
                 .help = "give one of them a new id"};
    }
    if (!finding) continue;
    finding->line = line;
    diagnostics.add(about(registry, std::move(*finding)));
  }
}

/// The editor makes them again, and the game may never load the asset, so one that is gone is a warning.
void check_compiled_files(const AssetIndex& index, Diagnostics& diagnostics) {
  for (const FileId meta : index.metas()) {
    const Facts& facts = facts_of(index[meta]);
    for (std::size_t at = 0; at < facts.listed_ids.size(); ++at) {
      const auto& [id, line] = facts.listed_ids[at];
      const std::string stem = fmt::format(".runtimes/{}/{}", id.substr(0, 2), id);
      if (facts.listed_paths[at].text.empty() || !index.stems().namesakes(stem).empty()) continue;
      const bool has_folder = index.find_folder(index[meta].root, ".runtimes") != nullptr;
      const std::string path =
          has_folder ? stem + std::string(extension_of(facts.listed_paths[at].text)) : ".runtimes/";
      diagnostics.add(
          about(index[meta],
                {.severity = Severity::warning,
                 .code = "asset-missing",
                 .line = line,
                 .message = fmt::format("'{}' not found, and the game loads the compiled asset from there", path),
                 .help = "open the project in the engine's editor, and let that folder ship"}));
      if (!has_folder) return;
    }
  }
}

}  // namespace

void check_registries(const AssetIndex& index, Diagnostics& diagnostics) {
  check_compiled_files(index, diagnostics);
  const std::string& path = index.settings.meta.registry;
  bool is_found = path.empty();
  for (const Root root : index.roots()) {
    const Match registry = path.empty() ? Match() : index.find_path(root, path);
    if (registry) check_entries(index, index[registry.file], diagnostics);
    is_found |= static_cast<bool>(registry);
  }
  if (is_found) return;
  diagnostics.add({.code = "asset-missing",
                   .message = fmt::format("the registry '{}' is in no root", path),
                   .help = "restore it, or correct 'meta.registry', which is its path in its root",
                   .subject = path});
}

}  // namespace gameship::tool
