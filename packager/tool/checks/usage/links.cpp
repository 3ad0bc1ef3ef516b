#include "tool/checks/usage/links.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "common/formats/mount_file.hpp"
#include "tool/base/parallel.hpp"
#include "tool/checks/usage/link_search.hpp"

namespace gameship::tool {

std::string_view word_for(Link::Kind kind) {
  constexpr std::string_view names[] = {"reference", "possible", "text",    "id",  "word",
                                        "prefix",    "variant",  "package", "meta"};
  return names[static_cast<int>(kind)];
}

std::string without_variants(std::string_view asset) {
  const std::string_view extension = extension_of(asset);
  std::string plain;
  bool in_modifier = false;
  for (const char c : asset.substr(0, asset.size() - extension.size())) {
    in_modifier = c != '/' && (in_modifier || (c == '.' && !plain.empty() && plain.back() != '/'));
    if (!in_modifier) plain += c;
  }
  return plain += extension;
}

Links::Links(const AssetIndex& asset_index) : index(asset_index), sidecars_(index), by_source_(index.size()) {
  const Mentions mentions(index);
  const FileNameSearch file_names(index);
  const auto search_files = [&](std::size_t begin, std::size_t end, bool uses_all_cores) {
    LinkSearch search(mentions, file_names, sidecars_);
    for (auto file = static_cast<FileId>(begin); file < end; ++file) {
      if (LinkSearch::uses_all_cores(index[file]) == uses_all_cores) by_source_[file] = search.links_from(file);
    }
  };
  parallel_ranges(index.size(), 32, [&](std::size_t begin, std::size_t end) { search_files(begin, end, false); });
  search_files(0, index.size(), true);
  join_shared_ids();
  add_companions();
}

void Links::join_shared_ids() {
  std::vector<std::pair<Link*, const std::vector<FileId>*>> open;
  for (std::vector<Link>& links : by_source_) {
    for (Link& link : links) {
      if (!link.to.empty()) continue;
      std::vector<FileId>& holders = id_holders_[plain_id(link.spelling)];
      if (holders.empty() || holders.back() != link.from) holders.push_back(link.from);
      open.emplace_back(&link, &holders);
    }
  }
  for (const auto& [link, holders] : open) link->to = *holders;
  for (std::vector<Link>& links : by_source_) {
    std::erase_if(links, [](const Link& link) {
      return link.kind == Link::Kind::id && link.to.size() == 1 && link.to[0] == link.from;
    });
  }
}

void Links::add_both_ways(FileId one, FileId other, Link::Kind kind) {
  by_source_[one].push_back({one, index.only(other), kind});
  by_source_[other].push_back({other, index.only(one), kind});
}

void Links::add_variant(std::string_view plain, FileId variant) {
  for (const Root root : index.roots()) {
    const Match base = index.find_path(root, plain);
    if (base && base.file != variant)
      by_source_[base.file].push_back({base.file, index.only(variant), Link::Kind::variant});
  }
}

void Links::add_companions() {
  std::unordered_map<std::string, FileId> packages;
  for (FileId file = 0; file < index.size(); ++file) {
    if (const FileId asset = index.asset_of(file); asset != no_file) add_both_ways(file, asset, Link::Kind::meta);
    if (!index.is_asset(file)) continue;
    if (const FileId asset = asset_beside_unread(index, file); asset != no_file)
      add_both_ways(file, asset, Link::Kind::meta);
    const std::string_view asset = index[file].asset();
    if (package_rank(asset) != PackageRank::none) packages.emplace(index[file].source.shown(), file);
    const std::string_view described = asset.substr(0, asset.size() - extension_of(asset).size());
    // Assimp falls back on this name when a model's `mtllib` fails.
    if (asset.ends_with(".mtl")) add_variant(std::string(described) + ".obj", file);
    if (std::count(asset.begin(), asset.end(), '.') < 2) continue;
    add_variant(without_variants(asset), file);
    add_variant(described, file);
  }
  for (FileId file = 0; !packages.empty() && file < index.size(); ++file) {
    const auto package = index[file].in_package ? packages.find(index[file].source.home->shown) : packages.end();
    if (package != packages.end()) add_both_ways(file, package->second, Link::Kind::package);
  }
}

std::vector<const Link*> Links::naming(FileId file) const {
  std::vector<const Link*> found;
  for (const std::vector<Link>& links : by_source_) {
    const Link* surest = nullptr;
    for (const Link& link : links) {
      if (!link.is_naming() || link.from == file || !is_in_group(file, link.to)) continue;
      if (surest == nullptr || link.kind < surest->kind || (link.is_sure() && !surest->is_sure())) surest = &link;
    }
    if (surest != nullptr) found.push_back(surest);
  }
  std::stable_sort(found.begin(), found.end(), [](const Link* a, const Link* b) { return a->kind < b->kind; });
  return found;
}

std::vector<const Link*> Links::first_naming_each() const {
  std::vector<const Link*> first(index.size());
  // Two links to a group serve all its members, as each file has a link from another among them.
  std::unordered_set<std::uint64_t> served_once, served_twice;
  for (const std::vector<Link>& links : by_source_) {
    for (const Link& link : links) {
      const std::uint64_t key = mix_hashes(static_cast<std::uint64_t>(link.kind), key_of_group(link.to));
      const bool is_single = link.to.size() == 1;
      if (!link.is_naming() || (!is_single && !served_once.insert(key).second && !served_twice.insert(key).second))
        continue;
      for (const FileId file : link.to) {
        if (file != link.from && (first[file] == nullptr || link.kind < first[file]->kind)) first[file] = &link;
      }
    }
  }
  return first;
}

}  // namespace gameship::tool
