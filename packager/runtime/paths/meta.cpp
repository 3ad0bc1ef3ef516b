#include <algorithm>
#include <gameship/json.hpp>
#include <gameship/meta.hpp>

#include "common/files.hpp"
#include "common/formats/meta_form.hpp"
#include "runtime/paths/layout.hpp"
#include "runtime/paths/trace.hpp"

namespace gameship {
namespace {

AssetRoot root_located_by(std::string_view location) {
  return location == "Engine" ? AssetRoot::engine : AssetRoot::project;
}

std::string why_no_asset_path(const std::string& asset) {
  return asset.empty() ? "'Asset' is empty" : "'Asset' must name a file inside its root, and '" + asset + "' does not";
}

Result<Meta> meta_from_text(std::string_view text, std::string_view name) {
  const auto fault = [&](int line, const std::string& cause) {
    return Error{std::string(name) + ":" + std::to_string(std::max(line, 1)) + ": " + cause};
  };
  MetaContent content = read_meta_content(text, MetaForm());
  if (content.problem) return fault(content.problem->line, content.problem->cause);
  std::string asset = plain_relative_path(content.path.value).value_or("");
  if (asset.empty()) return fault(content.path.line, why_no_asset_path(content.path.value));
  return Meta{std::move(asset), std::move(content.name.value), content.ids.empty() ? "" : content.ids.front().value,
              root_located_by(content.location.value), std::move(content.type.value)};
}

/// Only a failure is traced: to read every meta at start-up is not to use every asset.
Result<> collect_metas(const fs::path& path, std::vector<os::Stamp>& above, std::vector<Meta>& metas) {
  const Result<os::Status> status = os::status(path);
  if (!status) return status.error();
  const auto is_this_folder = [&](const os::Stamp& stamp) { return stamp.is_same_file(status->stamp); };
  if (status->kind != os::Kind::folder || std::any_of(above.begin(), above.end(), is_this_folder)) return {};
  const Result<os::Folder> folder = os::Folder::open(path);
  if (!folder) return folder.error();
  const Result<std::vector<os::FolderEntry>> entries = folder->list();
  if (!entries) return entries.error();

  const MetaForm form;
  above.push_back(status->stamp);
  for (const os::FolderEntry& entry : *entries) {
    // macOS leaves "._x.png.meta" on foreign disks, and Emacs links ".#x.png.meta" to nowhere.
    if (entry.name.rfind("._", 0) == 0 || entry.name.rfind(".#", 0) == 0) continue;
    if (entry.kind == os::Kind::folder || !form.is_meta(entry.name)) {
      if (entry.kind == os::Kind::file) continue;
      if (Result<> done = collect_metas(path / to_path(entry.name), above, metas); !done) return done;
      continue;
    }
    const fs::path file = path / to_path(entry.name);
    const Result<std::string> text = read_file(file);
    Result<Meta> meta = text ? meta_from_text(*text, to_text(file)) : text.error();
    if (!meta) return meta.error();
    metas.push_back(std::move(*meta));
  }
  above.pop_back();
  return {};
}

Error packed_root_error(const fs::path& package) {
  return {"'" + to_text(package) +
          "' is a package, whose files have no path of their own; read them with gameship::vfs"};
}

void trace_asset(const Meta& meta, const std::string& asset, const fs::path& path) {
  const std::string what = join_path(release_name_of(meta.location), asset);
  if (is_file(path)) return trace_load(what);
  const Result<fs::path> root = game_layout().find(meta.location);
  trace_failure(what, root && is_file(*root) ? packed_root_error(*root).message : "there is no such file");
}

}  // namespace

Result<Meta> parse_meta(std::string_view text, std::string_view name) {
  Result<Meta> meta = meta_from_text(text, name);
  if (!meta) trace_failure(name, meta.error().message);
  return meta;
}

Result<Meta> read_meta(const fs::path& file) {
  const Result<std::string> text = read_file(file);
  Result<Meta> meta = text ? meta_from_text(*text, to_text(file)) : text.error();
  if (is_tracing() && !meta) trace_failure(game_layout().trace_name(file), meta.error().message);
  return meta;
}

Result<std::vector<Meta>> read_metas(AssetRoot root) {
  if (root == AssetRoot::engine && !has_engine_assets()) return std::vector<Meta>();
  const Result<fs::path> folder = find_root(root);
  if (!folder) return folder.error();
  std::vector<Meta> metas;
  std::vector<os::Stamp> above;
  const Result<> done = is_file(*folder) ? packed_root_error(*folder) : collect_metas(*folder, above, metas);
  if (!done) {
    trace_failure(release_name_of(root), done.error().message);
    return done.error();
  }
  std::sort(metas.begin(), metas.end(),
            [](const Meta& a, const Meta& b) { return a.asset != b.asset ? a.asset < b.asset : a.guid < b.guid; });
  return metas;
}

fs::path asset_path(const Meta& meta) {
  const std::string asset = plain_relative_path(meta.asset).value_or("");
  if (asset.empty()) {
    trace_failure(meta.asset.empty() ? meta.file_name : meta.asset, why_no_asset_path(meta.asset));
    return {};
  }
  fs::path path = game_layout().root(meta.location) / to_path(asset).make_preferred();
  if (is_tracing()) trace_asset(meta, asset, path);
  return path;
}

fs::path asset_path(const Json& meta) {
  return asset_path(Meta{json_string(meta, "Asset"), json_string(meta, "FileName"), json_string(meta, "Guid"),
                         root_located_by(json_string(meta, "Location")), json_string(meta, "Type")});
}

}  // namespace gameship
