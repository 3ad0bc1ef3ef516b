#include "tool/commands/diff/difference.hpp"

#include <map>
#include <utility>
#include "tool/checks/checks.hpp"

namespace gameship::tool {
namespace {

/// One path in both releases. Either side may be null.
struct ItemPair {
  Item* older = nullptr;
  Item* newer = nullptr;
};

std::vector<ItemPair> pair_by_path(Inventory& older, Inventory& newer) {
  std::vector<ItemPair> pairs;
  auto next = newer.items.begin();
  for (Item& item : older.items) {
    const std::string& path = older.file_of(item).path;
    for (; next != newer.items.end() && newer.file_of(*next).path < path; ++next) pairs.push_back({nullptr, &*next});
    pairs.push_back({&item, next != newer.items.end() && newer.file_of(*next).path == path ? &*next++ : nullptr});
  }
  for (; next != newer.items.end(); ++next) pairs.push_back({nullptr, &*next});
  return pairs;
}

std::vector<Item*> side_of(const std::vector<ItemPair>& pairs, Item* ItemPair::* side) {
  std::vector<Item*> items;
  for (const ItemPair& pair : pairs) {
    if (pair.*side != nullptr) items.push_back(pair.*side);
  }
  return items;
}

bool have_same_content(const Item& a, const Item& b) {
  return a.size == b.size && a.crc == b.crc && (!a.hash || !b.hash || a.hash == b.hash);
}

}  // namespace

std::vector<Difference> find_changes(Inventory& older, Inventory& newer) {
  older.identify(older.all());
  newer.identify(newer.all());
  std::vector<ItemPair> pairs = pair_by_path(older, newer);
  std::erase_if(pairs, [](const ItemPair& pair) {
    return pair.older != nullptr && pair.newer != nullptr && have_same_content(*pair.older, *pair.newer);
  });
  older.compress(side_of(pairs, &ItemPair::older));
  newer.compress(side_of(pairs, &ItemPair::newer));

  std::multimap<std::pair<std::uint64_t, std::uint32_t>, const Item*> removed;
  for (const auto& [before, after] : pairs) {
    if (after == nullptr && before->size > 0) removed.emplace(std::pair(before->size, *before->crc), before);
  }
  std::vector<Difference> changes;
  for (const auto& [before, after] : pairs) {
    Difference& change = changes.emplace_back();
    change.kind = before == nullptr  ? Difference::Kind::added
                  : after == nullptr ? Difference::Kind::removed
                                     : Difference::Kind::changed;
    change.path = after != nullptr ? newer.file_of(*after).path : older.file_of(*before).path;
    if (before != nullptr) {
      change.old_size = before->size;
      change.old_packed_size = before->packed_size;
    }
    if (after != nullptr) {
      change.new_size = after->size;
      change.new_packed_size = after->packed_size;
    }
    const auto twin = before == nullptr ? removed.lower_bound({after->size, *after->crc}) : removed.end();
    if (twin == removed.end() || !have_same_content(*twin->second, *after)) continue;
    change.moved_from = older.file_of(*twin->second).path;
    removed.erase(twin);
  }
  return changes;
}

std::optional<Inventory> inventory_to_compare(const Subject& subject, Diagnostics& diagnostics) {
  Diagnostics found;
  std::optional<PlannedRelease> planned;
  if (subject.is_release()) {
    planned = open_release(to_path(subject.operand), found);
  } else if (std::optional<Project> project = subject.project(found)) {
    planned = plan_project(std::move(*project), {}, found);
    const CheckSettings& checks = planned->project.checks;
    inspect_some(planned->plan, checks, [&](const PlanFile& file) { return is_meta(file, checks); });
  }
  std::optional<Inventory> inventory;
  if (planned) inventory.emplace(std::move(*planned), found);
  for (const Diagnostic& one : found.sorted()) {
    if (one.severity == Severity::error || one.code == "file-unlisted") diagnostics.add(one);
  }
  return inventory;
}

}  // namespace gameship::tool
