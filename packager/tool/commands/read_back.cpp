// A finished release, read back into a Plan.
#include <algorithm>
#include <mutex>
#include <set>

#include "common/assets/walk/litter.hpp"
#include "common/assets/walk/walker.hpp"
#include "common/base/files.hpp"
#include "common/formats/launcher_names.hpp"
#include "tool/archive/content.hpp"
#include "tool/archive/unpack.hpp"
#include "tool/base/interrupt.hpp"
#include "tool/base/parallel.hpp"
#include "tool/base/wording.hpp"
#include "tool/checks/checks.hpp"
#include "tool/commands/planned_release.hpp"
#include "tool/commands/read_parts.hpp"
#include "tool/plan/packages.hpp"
#include "tool/platforms/platform.hpp"
#include "tool/settings/limits.hpp"

namespace gameship::tool {
namespace {

/// The files of a release, by their paths in it.
class ReleaseFiles {
 public:
  ReleaseFiles(const fs::path& path, PlannedRelease& planned) : folder_(path), shown_(shown_path(path)) {
    if (is_folder(path)) return;
    const Source archive = Source::on_disk(path);
    const std::string magic = archive.read(4);
    if (magic.starts_with("\x1F\x8B") || magic == "\x28\xB5\x2F\xFD") {
      planned.unpacked = std::make_unique<ScratchFolder>();
      unpacked_ = planned.unpacked->path();
      folder_ = unpack_release(path, unpacked_);
      top_ = folder_ == unpacked_ ? "" : to_text(folder_.filename());
      return;
    }
    zip_ = open_package(archive).value();
    if (!zip_->unusable.empty()) fail("cannot read '{}': {}", shown_, zip_->unusable);
    for (const auto& [name, source] : zip_->files) {
      if (name_of(name) == manifest_name && folder_of(folder_of(name)).empty()) top_ = folder_of(name);
    }
  }

  [[nodiscard]] std::string shown(std::string_view path) const { return join_path(join_path(shown_, top_), path); }

  std::optional<Source> find(std::string_view path) {
    if (zip_) {
      const std::string name = join_path(top_, path);
      const auto found = std::partition_point(zip_->files.begin(), zip_->files.end(),
                                              [&](const auto& file) { return file.first < name; });
      return found != zip_->files.end() && found->first == name ? std::optional(found->second) : std::nullopt;
    }
    if (!home_ || home_folder_ != folder_of(path)) {
      home_folder_ = folder_of(path);
      home_ = std::make_shared<SourceHome>(SourceHome{folder_ / to_path(home_folder_), shown(home_folder_)});
    }
    Source source{.home = home_, .name = std::string(name_of(path))};
    const os::Status status = os::status(source.path()).value();
    source.stamp = status.stamp;
    return status.kind == os::Kind::file ? std::optional(std::move(source)) : std::nullopt;
  }

  /// A folder may hold saves and logs of its own, but an archive has no reason to hold more than its manifest lists.
  void report_unlisted(const Plan& plan, Diagnostics& diagnostics) const {
    const std::string prefix = top_.empty() ? "" : top_ + '/';
    const auto check = [&](const std::string& name) {
      const std::string path = name.starts_with(prefix) ? name.substr(prefix.size()) : "";
      if (path == manifest_name || plan.find(path) != nullptr || lies_in_litter(name)) return;
      diagnostics.add({.severity = Severity::warning,
                       .code = "file-unlisted",
                       .file = join_path(shown_, name),
                       .message = "the manifest does not list this file, so it was not checked",
                       .help = "to ship it, add it to `files` and pack again",
                       .subject = path});
    };
    if (zip_) {
      for (const auto& file : zip_->files) check(file.first);
    } else if (!unpacked_.empty()) {
      for (const fs::directory_entry& entry : fs::recursive_directory_iterator(unpacked_)) {
        if (!entry.is_directory()) check(to_text(entry.path().lexically_relative(unpacked_)));
      }
    }
  }

 private:
  /// The release, and for a tar archive the folder that it was unpacked into.
  fs::path folder_, unpacked_;
  std::string shown_, top_, home_folder_;
  std::optional<PackageContent> zip_;
  std::shared_ptr<const SourceHome> home_;
};

Diagnostic changed_file(std::string shown, std::string path, std::string message) {
  return {.code = "file-changed",
          .file = std::move(shown),
          .message = std::move(message),
          .help = "pack again, or get a new copy of the release",
          .subject = std::move(path)};
}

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

/// A release that was zipped again on Windows has lost its modes.
void check_right_to_run(const Plan& plan, Diagnostics& diagnostics) {
  const PlanFile* game = plan.executable();
  if (game == nullptr || !plan.target.rules.has_unix_programs) return;
  std::vector<const PlanFile*> programs = {game};
  if (game->path.ends_with(launched_suffix)) {
    const std::string launcher = game->path.substr(0, game->path.size() - launched_suffix.size());
    programs.insert(programs.end(), {plan.find(launcher), plan.find(launcher + std::string(loader_suffix))});
  }
  for (const PlanFile* file : programs) {
    if (file == nullptr || file->source.entry == nullptr || (file->source.entry->unix_mode & 0100) != 0) continue;
    diagnostics.add(changed_file(file->source.shown(), file->path,
                                 "the archive does not mark it as a program, so it will not start"));
    return;
  }
}

/// Reads every file once, for its hash and its facts. One that cannot be read leaves the plan.
void compare_with_manifest(PlannedRelease& planned, Diagnostics& diagnostics) {
  std::vector<PlanFile>& files = planned.plan.files;
  std::mutex mutex;
  std::set<std::string> unreadable;
  parallel_ranges(files.size(), 16, [&](std::size_t begin, std::size_t end) {
    FolderCache folders;
    for (; begin < end; ++begin) {
      PlanFile& file = files[begin];
      const ManifestFile* entry = planned.manifest->find(file.path);
      const auto report = [&](std::string message) {
        const std::lock_guard lock(mutex);
        diagnostics.add(changed_file(file.source.shown(), file.path, std::move(message)));
      };
      try {
        const Content content = read_content_and_facts(file, &planned.project.checks, &folders);
        if (file.in_package || file.in_part || (content.size == entry->size && content.hash == entry->hash)) continue;
        report("it differs from the file that the manifest lists");
      } catch (const Failure& failure) {
        if (is_interrupted() || file.source.is_on_disk()) throw;
        report(failure.what());
        const std::lock_guard lock(mutex);
        unreadable.insert(file.path);
      }
    }
  });
  std::erase_if(files, [&](const PlanFile& file) { return unreadable.contains(file.path); });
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

std::optional<PlannedRelease> check_release(const fs::path& path, Diagnostics& diagnostics) {
  std::optional<PlannedRelease> planned = open_release(path, diagnostics);
  if (!planned) return std::nullopt;
  compare_with_manifest(*planned, diagnostics);
  check_right_to_run(planned->plan, diagnostics);
  platform_of(planned->plan).check_store_limits(planned->manifest->files, diagnostics);
  planned->binaries = check_released_binaries(planned->project, planned->plan, diagnostics);
  run_checks(planned->plan, planned->project.checks, diagnostics);
  return planned;
}

}  // namespace gameship::tool
