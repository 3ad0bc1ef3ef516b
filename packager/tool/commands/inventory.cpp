#include "tool/commands/inventory.hpp"

#include <algorithm>
#include <tuple>

#include "tool/base/parallel.hpp"
#include "tool/output/packed_sizes.hpp"

namespace gameship::tool {

Inventory::Inventory(PlannedRelease release, Diagnostics& diagnostics) : planned(std::move(release)) {
  if (!planned.plan.is_finished_release) complete_project(diagnostics);
  list_items();
}

void Inventory::complete_project(Diagnostics& diagnostics) {
  Plan& plan = planned.plan;
  const Project& project = planned.project;
  if (plan.executable() != nullptr && !diagnostics.has_errors())
    (void)prepare_binaries(project, planned.binaries, scratch_->path() / "binaries", plan, diagnostics);
  for (const RootFolder& root : project.roots) {
    plan.files.push_back(guid_database_file(plan, root.id, project.checks));
    plan.sort();
  }
}

void Inventory::list_items() {
  const Plan& plan = planned.plan;
  const bool has_root_packages = plan.is_finished_release && planned.project.packed_roots;
  for (FileId id = 0; id < plan.files.size(); ++id) {
    const PlanFile& file = plan.files[id];
    const auto is_its_package = [&](const RootFolder& root) { return file.path == plan.package_of(root.id); };
    const bool is_root_package =
        file.root == Root::none && std::any_of(plan.roots.begin(), plan.roots.end(), is_its_package);
    if (file.is_part() || (has_root_packages ? is_root_package : file.in_package)) continue;
    Item& item = items.emplace_back(Item{.file = id, .size = file.source.size()});
    if (file.source.entry == nullptr) continue;
    item.crc = file.source.entry->crc;
    if (const ManifestFile* listed = planned.manifest ? planned.manifest->find(file.path) : nullptr)
      item.hash = listed->hash;
  }
}

std::vector<Item*> Inventory::all() {
  std::vector<Item*> pointers;
  pointers.reserve(items.size());
  for (Item& item : items) pointers.push_back(&item);
  return pointers;
}

void Inventory::compress(std::span<Item* const> wanted) {
  std::vector<Item*> unpacked;
  std::vector<OutputFile> outputs;
  for (Item* item : wanted) {
    PlanFile& file = planned.plan.files[item->file];
    if (planned.plan.is_finished_release && file.source.entry != nullptr) {
      item->packed_size = file.source.entry->packed_size;
    } else {
      unpacked.push_back(item);
      outputs.push_back({.file = &file, .name = file.path});
    }
  }
  find_packed_sizes(outputs);
  for (std::size_t at = 0; at < outputs.size(); ++at) {
    const OutputFile& output = outputs[at];
    *unpacked[at] = {unpacked[at]->file, output.content.size, output.packed.size, output.content.crc,
                     output.content.hash};
  }
}

void Inventory::read(std::span<Item* const> wanted) const {
  parallel_ranges(wanted.size(), 16, [&](std::size_t begin, std::size_t end) {
    FolderCache folders;
    for (Item* item : wanted.subspan(begin, end - begin)) {
      const Content content = read_content(file_of(*item).source, &folders);
      item->crc = content.crc;
      item->hash = content.hash;
    }
  });
}

void Inventory::identify(std::span<Item* const> wanted) const {
  std::vector<Item*> unknown;
  std::copy_if(wanted.begin(), wanted.end(), std::back_inserter(unknown), [](const Item* item) { return !item->crc; });
  read(unknown);
}

std::vector<std::vector<const Item*>> Inventory::find_identical() {
  std::vector<Item*> sorted = all(), doubtful;
  const auto by_content = [](const Item* a, const Item* b) {
    return std::tie(a->size, a->crc, a->hash, a->file) < std::tie(b->size, b->crc, b->hash, b->file);
  };
  const auto has_twin = [&](std::size_t at, std::size_t other) {
    return other < sorted.size() && sorted[at]->size == sorted[other]->size && sorted[at]->crc == sorted[other]->crc;
  };
  std::sort(sorted.begin(), sorted.end(), by_content);
  // Among many thousand files, two may well share a CRC by chance.
  for (std::size_t at = 0; at < sorted.size(); ++at) {
    if (!sorted[at]->hash && (has_twin(at, at - 1) || has_twin(at, at + 1))) doubtful.push_back(sorted[at]);
  }
  read(doubtful);
  if (!doubtful.empty()) std::sort(sorted.begin(), sorted.end(), by_content);

  std::vector<std::vector<const Item*>> sets;
  for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
    for (end = first + 1; has_twin(first, end) && sorted[first]->hash == sorted[end]->hash;) ++end;
    if (end - first > 1 && sorted[first]->size > 0) sets.emplace_back(sorted.data() + first, sorted.data() + end);
  }
  return sets;
}

void Inventory::add_manifest() {
  Plan& plan = planned.plan;
  Manifest manifest = planned.manifest.value_or(manifest_head(planned));
  for (const Item& item : planned.manifest ? std::span<Item>() : items) {
    const PlanFile& file = file_of(item);
    if (!file.is_only_in_part() && (!planned.project.packed_roots || file.root == Root::none))
      manifest.files.push_back({file.path, item.size, *item.hash});
  }
  const std::string name(manifest_name);
  const auto place = std::partition_point(plan.files.begin(), plan.files.end(),
                                          [&](const PlanFile& file) { return file.path < name; });
  const auto id = static_cast<FileId>(place - plan.files.begin());
  plan.files.insert(place, {name, Source::in_memory(write_manifest(manifest), name), Reason::generated});
  for (Item& item : items) item.file += item.file >= id ? 1 : 0;
  const auto later = std::partition_point(items.begin(), items.end(), [&](const Item& item) { return item.file < id; });
  Item* const added = &*items.insert(later, {.file = id});
  compress({&added, 1});
}

}  // namespace gameship::tool
