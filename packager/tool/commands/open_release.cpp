// A finished release, read back into a Plan.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/assets/walk/walker.hpp"
#include "tool/commands/planned_release.hpp"
#include "tool/commands/read_parts.hpp"
#include "tool/commands/release_files.hpp"
#include "tool/plan/packages.hpp"
#include "tool/platforms/platform.hpp"
#include "tool/settings/limits.hpp"

namespace gameship::tool {
namespace {

std::optional<Manifest> manifest_of(ReleaseFiles& files, Diagnostics& diagnostics) {
  const std::optional<Source> source = files.find(manifest_name);
  Result<Manifest> manifest = Error{"it is not there, so this is no release that Gameship made"};
  if (source && source->size() > max_manifest_size) {
    manifest = Error{fmt::format("it is larger than the limit of {} MiB", max_manifest_size >> 20)};
  } else if (source) {
    manifest = read_manifest(source->read());
  }
  if (manifest && find_platform(manifest->os) == nullptr) manifest = Error{"it names no known OS"};
  if (manifest && manifest->roots.size() > max_asset_path) manifest = Error{"the folder of its roots is too long"};
  if (manifest && manifest->files.size() > max_release_entries) fail_as_too_many(source->shown());
  if (manifest) return std::move(*manifest);
  diagnostics.add({.code = "manifest-invalid",
                   .file = files.shown(manifest_name),
                   .message = "cannot use the manifest: " + manifest.error().message});
  return std::nullopt;
}

bool lies_in_no_root(const Plan& plan, const Manifest& manifest, const std::string& path) {
  const auto is_its_package = [&](const RootFolder& root) { return path == plan.package_of(root.id); };
  return std::binary_search(manifest.not_assets.begin(), manifest.not_assets.end(), path) ||
         (path.ends_with(".gpak") && std::any_of(plan.roots.begin(), plan.roots.end(), is_its_package));
}

void add_released_asset(Plan& plan, Root root, std::string_view asset, Source source) {
  plan.files.push_back(plan.asset_file(root, asset, std::move(source)));
  if (asset == guid_database_name) {
    plan.files.back().reason = Reason::generated;
    plan.folders.push_back({root, ""});
  }
  add_folders_above(plan, root, asset);
}

void add_released_file(Plan& plan, const Manifest& manifest, const std::string& path, Source source) {
  const auto [root, asset] = plan.holder_of(path);
  if (root == Root::none || lies_in_no_root(plan, manifest, path)) {
    plan.files.push_back({path, std::move(source), path == manifest.executable ? Reason::executable : Reason::listed});
  } else {
    add_released_asset(plan, root, asset, std::move(source));
  }
}

void add_empty_folders(Plan& plan, const std::vector<std::string>& folders) {
  for (const std::string& folder : folders) {
    const auto [root, asset] = plan.holder_of(folder);
    if (root != Root::none) add_folders_above(plan, root, std::string(asset) + '/');
  }
}

void open_parts(Plan& plan, const Manifest& manifest, const std::string& shown, Diagnostics& diagnostics) {
  PartsContent content = read_parts(plan, shown, diagnostics);
  for (auto& [path, source] : content.files) {
    // A document ships both ways.
    if (manifest.find(path) != nullptr) continue;
    add_released_file(plan, manifest, path, std::move(source));
    plan.files.back().in_part = true;
  }
  add_empty_folders(plan, content.empty_folders);
  plan.sort();
}

void open_packed_roots(PlannedRelease& planned, Diagnostics& diagnostics) {
  Plan& plan = planned.plan;
  for (const auto& [root, from, to] : plan.roots) {
    const PlanFile* package = plan.find(plan.package_of(root));
    if (package == nullptr) continue;
    planned.project.packed_roots = true;
    Result<PackageContent> content = open_package(package->source);
    if (!content) {
      diagnostics.add({.code = "package-invalid", .file = package->source.shown(), .message = content.error().message});
      continue;
    }
    for (auto& [asset, source] : content->files) {
      add_released_asset(plan, root, asset, std::move(source));
      plan.files.back().in_package = true;
    }
    for (const std::string& folder : content->folders) add_folders_above(plan, root, folder + '/');
    plan.sort();
  }
}

}  // namespace

std::optional<PlannedRelease> open_release(const fs::path& path, Diagnostics& diagnostics) {
  PlannedRelease planned;
  ReleaseFiles files(tidy_path(path), planned);
  planned.manifest = manifest_of(files, diagnostics);
  if (!planned.manifest) return std::nullopt;
  const Manifest& manifest = *planned.manifest;
  std::optional<Project> project =
      project_from_shipped_settings(manifest.settings, files.shown(manifest_name), diagnostics);
  if (!project) return std::nullopt;
  planned.project = std::move(*project);

  Plan& plan = planned.plan;
  plan = {.name = planned.project.name = manifest.name,
          .version = planned.project.version = manifest.version,
          .target = find_platform(manifest.os)->target(manifest.architecture),
          .roots = std::exchange(planned.project.roots, {}),
          .roots_folder = manifest.roots,
          .is_finished_release = true};
  plan.files.reserve(manifest.files.size());
  const bool has_parts = platform_of(plan).layout(plan.name).has_parts;
  for (const ManifestFile& listed : manifest.files) {
    std::optional<Source> source = files.find(listed.path);
    if (!source) {
      diagnostics.add(changed_file(files.shown(listed.path), listed.path, "the manifest lists it, but it is missing"));
    } else if (has_parts) {
      const Reason reason = folder_of(listed.path) == parts_folder ? Reason::generated : Reason::listed;
      plan.files.push_back({.path = listed.path, .source = std::move(*source), .reason = reason, .is_served = true});
    } else {
      add_released_file(plan, manifest, listed.path, std::move(*source));
    }
  }
  add_empty_folders(plan, manifest.empty_folders);
  plan.sort();
  files.report_unlisted(plan, diagnostics);
  if (has_parts) {
    open_parts(plan, manifest, files.shown(""), diagnostics);
  } else {
    open_packed_roots(planned, diagnostics);
  }
  for (const RootFolder& root : plan.roots) mount_packages(plan, root.id, {}, Packages::ship_whole, diagnostics);
  return planned;
}

}  // namespace gameship::tool
