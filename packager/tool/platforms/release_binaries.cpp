#include "tool/platforms/release_binaries.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tool/base/wording.hpp"
#include "tool/binaries/binary_checks.hpp"
#include "tool/binaries/collecting/collect.hpp"
#include "tool/binaries/collecting/spare_names.hpp"
#include "tool/binaries/preparing/notices.hpp"
#include "tool/binaries/preparing/prepare.hpp"
#include "tool/platforms/platform.hpp"

namespace gameship::tool {
namespace {

/// Sets the plan's target by it.
std::optional<Binary> open_executable(const PlanFile& file, Plan& plan, Diagnostics& diagnostics) {
  Result<Binary> opened = open_binary(file.path, file.source, Binary::Role::executable);
  if (opened && opened->image.is_program) {
    plan.target = find_platform(opened->image.os)->target(opened->image.architecture());
    return std::move(*opened);
  }
  const bool is_damaged = !opened && opened.error().code == std::errc::bad_message;
  diagnostics.add({.code = "binary-invalid",
                   .file = file.source.shown(),
                   .message = "the executable " + (opened ? "is a library, not a program" : opened.error().message),
                   .help = is_damaged ? "build it again" : "name the program that the linker made",
                   .subject = file.path});
  return std::nullopt;
}

Binaries start_set(Binary executable, BinarySet set, const Plan& plan) {
  const Platform& platform = platform_of(plan);
  set.loader = &platform.loader();
  set.library_folder = platform.layout(plan.name).libraries;
  Binaries binaries{.set = std::make_shared<BinarySet>(std::move(set))};
  binaries.set->add(std::move(executable));
  return binaries;
}

std::vector<LibraryNode> tree_of_set(const BinarySet& set) {
  std::vector<LibraryNode> tree;
  for (const Binary& binary : set.all) {
    LibraryNode& node = tree.emplace_back(LibraryNode{binary.name, binary.path, binary.supplier});
    if (binary.needed_by != nullptr) node.needed_by = binary.needed_by->index;
    std::vector<bool> is_listed(set.all.size());
    for (const LibraryLink& link : binary.links) {
      if (!is_listed[link.target->index]) node.needs.push_back(link.target->index);
      is_listed[link.target->index] = true;
    }
  }
  return tree;
}

void check_working_folder(const Project& project, const Plan& plan, Diagnostics& diagnostics) {
  if (project.working_folder.value_or("").empty()) return;
  const std::string folder = join_path(plan.roots_folder, *project.working_folder);
  const auto is_within = [&](const std::string& path) { return path == folder || path.starts_with(folder + '/'); };
  const auto is_file_in_it = [&](const PlanFile& file) {
    const bool is_loose = !file.in_package && (file.root == Root::none || !project.packed_roots);
    return is_loose && file.path != folder && is_within(file.path);
  };
  const auto is_root_folder_in_it = [&](const PlanFolder& one) {
    const std::string path =
        project.packed_roots ? std::string(folder_of(plan.package_of(one.root))) : plan.path_of(one.root, one.asset);
    return is_within(path);
  };
  if (std::ranges::any_of(plan.files, is_file_in_it) || std::ranges::any_of(plan.listed_folders, is_within) ||
      std::ranges::any_of(plan.folders, is_root_folder_in_it)) {
    return;
  }
  diagnostics.add(
      {.code = "project-invalid",
       .file = project.project_files.empty() ? "" : shown_path(project.project_files.back()),
       .message = fmt::format("the working folder '{}' is no folder of the release", *project.working_folder),
       .help = R"(name it as it ships: "." is the folder that holds the roots)"});
}

void connect_and_check(const Project& project, Binaries& binaries, Plan& plan, Diagnostics& diagnostics) {
  const Platform& platform = platform_of(plan);
  BinarySet& set = *binaries.set;
  platform.complete_executable(set, plan, diagnostics);
  check_needs(set, diagnostics);
  check_build_traces(set, project, plan, diagnostics);
  check_roots_reachable(set, project, plan, platform.fixed_release_path(), diagnostics);
  platform.connect(set, project, plan, diagnostics);
  binaries.summary = platform.check(set, project, plan, diagnostics);
  if (auto line = libraries_to_supply(set)) binaries.summary.push_back(std::move(*line));
  binaries.tree = tree_of_set(set);
}

}  // namespace

Binaries add_binaries(const Project& project, const PackOutput& output, Plan& plan, Diagnostics& diagnostics) {
  plan.target.os = project.target_os.empty() ? host_platform().name() : project.target_os;
  plan.target.rules = platform_of(plan).file_rules();
  if (project.executable.empty()) return {};
  PlanFile& file = plan.files.emplace_back(PlanFile{.path = to_text(project.executable.filename()),
                                                    .source = Source::on_disk(project.executable),
                                                    .reason = Reason::executable});
  std::optional<Binary> executable = open_executable(file, plan, diagnostics);
  if (!executable) return {};
  const ReleaseLayout layout = platform_of(plan).layout(plan.name);
  plan.roots_folder = layout.roots;
  file.path = executable->path = join_path(layout.programs, file.path);
  return start_set(std::move(*executable), {.output = output}, plan);
}

void add_libraries(const Project& project, Binaries& binaries, Plan& plan, Diagnostics& diagnostics) {
  plan.sort();
  if (!binaries.set) return;
  BinarySet& set = *binaries.set;
  platform_of(plan).arrange(set, project, plan);
  const BinarySet start = set;
  LibraryFinder finder(set, project.binaries);
  collect_libraries(project, plan, &finder, set);
  if (drop_spare_names(set, plan)) {
    set = start;
    collect_libraries(project, plan, &finder, set);
  }
  set.output.is_our_copy = nullptr;
  check_working_folder(project, plan, diagnostics);
  connect_and_check(project, binaries, plan, diagnostics);
  std::vector<PlanFile> files = make_notices(set, project.binaries, plan, diagnostics);
  for (PlanFile& file : platform_of(plan).own_files(set, project, plan, diagnostics)) files.push_back(std::move(file));
  for (const Binary& binary : set.all) {
    if (!binary.ships() || binary.role != Binary::Role::library) continue;
    files.push_back({.path = binary.path, .source = binary.source, .reason = Reason::library});
  }
  // What the project ships under one of these names wins.
  std::erase_if(files, [&](const PlanFile& file) { return plan.find(file.path) != nullptr; });
  plan.files.insert(plan.files.end(), files.begin(), files.end());
  plan.sort();
}

std::vector<PlanFile> prepare_binaries(const Project& project, const Binaries& binaries, const fs::path& work_folder,
                                       Plan& plan, Diagnostics& diagnostics) {
  if (!binaries.set) return {};
  CopyTools tools = platform_of(plan).copy_tools(*binaries.set, project.binaries.tools, diagnostics);
  tools.sign = platform_of(plan).sign_step(*binaries.set, project, diagnostics);
  CopyCache cache(work_folder);
  return prepare_copies(*binaries.set, project.binaries, tools, cache, plan, diagnostics);
}

Binaries check_released_binaries(const Project& project, Plan& plan, Diagnostics& diagnostics) {
  std::optional<Binary> executable =
      plan.executable() != nullptr ? open_executable(*plan.executable(), plan, diagnostics) : std::nullopt;
  if (!executable) return {};
  Binaries binaries = start_set(std::move(*executable), {.is_finished_release = true}, plan);
  platform_of(plan).arrange(*binaries.set, project, plan);
  collect_libraries(project, plan, nullptr, *binaries.set);
  connect_and_check(project, binaries, plan, diagnostics);
  for (const Binary& binary : binaries.set->all) {
    PlanFile* file = binary.ships() ? file_at(plan, binary.path) : nullptr;
    const bool is_library = binary.needed_by != nullptr || binary.is_extra || binary.is_carried;
    if (file != nullptr && file->root == Root::none && is_library) file->reason = Reason::library;
  }
  return binaries;
}

}  // namespace gameship::tool
