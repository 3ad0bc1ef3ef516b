#include "tool/commands/report/report_links.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace gameship::tool {
namespace {

/// Takes all links of one item before those of the next.
class LinkLister {
 public:
  LinkLister(const AssetIndex& index, const std::vector<ItemPosition>& positions)
      : index_(index), positions_(positions) {}

  ReportLinks listed;

  void add(ReportLink link, FileGroup to) {
    link.group = group_of(to);
    const std::vector<ItemPosition>& members = listed.groups[link.group];
    if (members.empty() || (members.size() == 1 && members[0] == link.from)) return;
    const auto [last, is_first] = last_link_by_group_.try_emplace(link.group);
    if (is_first || listed.links[last->second].from != link.from) {
      last->second = listed.links.size();
      listed.links.push_back(std::move(link));
    }
  }

 private:
  std::size_t group_of(FileGroup files) {
    const auto [known, is_new] = group_by_key_.try_emplace(key_of_group(files));
    if (!is_new) return known->second;
    std::vector<ItemPosition> members;
    for (const FileId file : files) {
      // A folder stands for its assets, not for their metas. Nor is a library named by a hash that it shares.
      const bool is_meant = files.size() == 1 || index_.is_asset(file);
      if (positions_[file] != no_item && is_meant) members.push_back(positions_[file]);
    }
    std::sort(members.begin(), members.end());
    members.erase(std::unique(members.begin(), members.end()), members.end());
    known->second = listed.groups.size();
    if (members.size() == 1) known->second = group_by_only_item_.try_emplace(members[0], known->second).first->second;
    if (known->second == listed.groups.size()) listed.groups.push_back(std::move(members));
    return known->second;
  }

  const AssetIndex& index_;
  const std::vector<ItemPosition>& positions_;
  std::unordered_map<std::uint64_t, std::size_t> group_by_key_;
  std::unordered_map<ItemPosition, std::size_t> group_by_only_item_;
  std::unordered_map<std::size_t, std::size_t> last_link_by_group_;
};

/// For each item, the links from its files that name something, the surest first.
std::vector<std::vector<const Link*>> naming_links(const Links& links, const std::vector<ItemPosition>& positions,
                                                   std::size_t item_count) {
  std::vector<std::vector<const Link*>> by_item(item_count);
  for (FileId file = 0; file < positions.size(); ++file) {
    if (positions[file] == no_item) continue;
    for (const Link& link : links.from(file)) {
      if (link.is_naming()) by_item[static_cast<std::size_t>(positions[file])].push_back(&link);
    }
  }
  for (std::vector<const Link*>& some : by_item) {
    std::ranges::stable_sort(some, {}, [](const Link* link) { return std::pair(!link->is_sure(), link->kind); });
  }
  return by_item;
}

}  // namespace

std::vector<ItemPosition> positions_of_files(const Inventory& inventory, const Links& links) {
  std::vector<ItemPosition> positions(inventory.planned.plan.files.size(), no_item);
  for (std::size_t at = 0; at < inventory.items.size(); ++at) {
    const FileId file = inventory.items[at].file;
    positions[file] = static_cast<ItemPosition>(at);
    for (const Link& link : links.from(file)) {
      if (link.kind == Link::Kind::package && positions[link.to[0]] == no_item) positions[link.to[0]] = positions[file];
    }
  }
  return positions;
}

ReportLinks list_links(const Inventory& inventory, const Links& links, const std::vector<ItemPosition>& positions) {
  const Plan& plan = inventory.planned.plan;
  const std::vector<LibraryNode>& libraries = inventory.planned.binaries.tree;
  std::unordered_map<std::string_view, const LibraryNode*> library_by_path;
  for (const LibraryNode& library : libraries) library_by_path.emplace(library.path, &library);

  LinkLister lister(links.index, positions);
  const std::vector<std::vector<const Link*>> naming = naming_links(links, positions, inventory.items.size());
  for (std::size_t at = 0; at < inventory.items.size(); ++at) {
    const Item& item = inventory.items[at];
    const auto from = static_cast<ItemPosition>(at);
    if (const auto loader = library_by_path.find(inventory.file_of(item).path); loader != library_by_path.end()) {
      for (const std::size_t need : loader->second->needs) {
        const PlanFile* loaded = plan.find(libraries[need].path);
        if (loaded == nullptr) continue;
        lister.add({.from = from, .kind = "import", .spelling = libraries[need].name},
                   links.index.only(static_cast<FileId>(loaded - plan.files.data())));
      }
    }
    for (const Link* link : naming[at]) {
      lister.add({.from = from,
                  .kind = word_for(link->kind),
                  .is_sure = link->is_sure(),
                  .line = link->line,
                  .spelling = link->spelling,
                  .within = link->from == item.file ? "" : plan.files[link->from].asset()},
                 link->to);
    }
  }
  return std::move(lister.listed);
}

}  // namespace gameship::tool
