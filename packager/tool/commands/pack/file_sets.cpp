#include "tool/commands/pack/file_sets.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "common/formats/filter.hpp"
#include "common/formats/manifest.hpp"
#include "tool/checks/checks.hpp"
#include "tool/platforms/platform.hpp"

namespace gameship::tool {
namespace {

LateFile guid_database(std::string name, const PlannedRelease& planned, Root root) {
  return {std::move(name), [&planned, root](std::span<const OutputFile>, const std::vector<std::string>&) {
            return make_guid_database(planned.plan, root, planned.project.checks);
          }};
}

std::string make_manifest(Manifest head, std::span<const OutputFile> files,
                          const std::vector<std::string>& empty_folders) {
  head.empty_folders = empty_folders;
  ManifestWriter writer(head, files.size());
  for (const OutputFile& output : files) {
    if (output.ships() && !output.is_manifest()) writer.add(output.name, output.content.size, output.content.hash);
  }
  return writer.finish();
}

/// A game seeks in music and video, and in a compressed entry that means unpacking all that lies before.
bool is_stored_in_package(std::string_view asset, const Filter& stored) {
  constexpr auto media = std::to_array<std::string_view>(
      {".wav", ".aif", ".aiff", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".m4a", ".aac",  ".wma", ".bank", ".wem",
       ".xwb", ".ogv", ".webm", ".mp4",  ".m4v", ".mkv", ".mov",  ".avi", ".mpg", ".mpeg", ".wmv", ".bik",  ".bk2"});
  if (stored.verdict_on(asset, EntryKind::file) == Filter::Verdict::excepted) return false;
  return stored.covers(asset) || std::ranges::count(media, ascii_lower(extension_of(asset))) != 0;
}

}  // namespace

bool has_prepared_copies(const InPlaceFiles& in_place, const Plan& plan) {
  return std::any_of(in_place.begin(), in_place.end(),
                     [&](const auto& one) { return plan.find(one.first)->source.home != one.second.source.home; });
}

FileSet files_of_release(PlannedRelease& planned, std::span<PlanFile> made, InPlaceFiles& in_place, InPlace form) {
  const Project& project = planned.project;
  Plan& plan = planned.plan;
  const Manifest head = manifest_head(planned);
  const bool has_parts = platform_of(plan).layout(plan.name).has_parts;
  FileSet set{.empty_folders = has_parts ? std::vector<std::string>() : plan.empty_folders(Root::none),
              .checks = &project.checks,
              .settings = project.shipped_settings,
              .identity = write_manifest(head) + own_guid_databases_key(plan)};
  set.files.reserve(plan.files.size() + made.size() + project.roots.size() + 1);
  for (PlanFile& file : plan.files) {
    if (file.is_only_in_part() || (project.packed_roots && file.root != Root::none)) continue;
    const auto lying = in_place.find(file.path);
    const bool is_in_place = lying != in_place.end();
    set.files.push_back({.file = is_in_place && form == InPlace::as_it_lies ? &lying->second : &file,
                         .name = file.path,
                         .is_in_place = is_in_place});
  }
  for (PlanFile& file : made) set.files.push_back({.file = &file, .name = file.path});
  for (const RootFolder& root : project.roots) {
    if (project.packed_roots || has_parts) break;
    set.late_files.push_back(guid_database(plan.path_of(root.id, guid_database_name), planned, root.id));
    for (const std::string& folder : plan.empty_folders(root.id))
      set.empty_folders.push_back(plan.path_of(root.id, folder));
  }
  set.late_files.push_back({std::string(manifest_name), std::bind_front(make_manifest, head)});
  return set;
}

FileSet files_of_root(Plan& plan, Root root, const Project& project) {
  FileSet set{
      .empty_folders = plan.empty_folders(root), .checks = &project.checks, .settings = project.shipped_settings};
  set.settings += fmt::format("stored {}", project.stored);
  const Filter stored(project.stored);
  for (PlanFile& file : plan.files) {
    if (file.root == root)
      set.files.push_back(
          {.file = &file, .name = file.asset(), .is_stored = is_stored_in_package(file.asset(), stored)});
  }
  return set;
}

FileSet files_of_packed_root(PlannedRelease& planned, Root root) {
  FileSet set = files_of_root(planned.plan, root, planned.project);
  set.identity = own_guid_databases_key(planned.plan);
  set.late_files.push_back(guid_database(std::string(guid_database_name), planned, root));
  return set;
}

FileSet files_as_they_are(std::span<PlanFile> files) {
  FileSet set;
  for (PlanFile& file : files) set.files.push_back({.file = &file, .name = file.path});
  return set;
}

}  // namespace gameship::tool
