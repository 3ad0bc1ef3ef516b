#include "tool/plan/scan.hpp"

#include <algorithm>
#include <set>

#include "common/base/files.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/wording.hpp"
#include "tool/plan/conflicts.hpp"
#include "tool/plan/packages.hpp"
#include "tool/plan/walk.hpp"

namespace gameship::tool {
namespace {

void require_distinct_folders(const Roots& roots) {
  std::set<fs::path> seen;
  for (const RootFolder& root : roots) {
    if (!is_folder(root.from)) fail("the asset root '{}' is not a folder, or is not there", shown_path(root.from));
    if (!seen.insert(os::real_path(root.from).value()).second)
      fail("'{}' is given as two asset roots", shown_path(root.from));
  }
}

WalkRules rules_of_root(const Project& project, Root root) {
  return WalkRules::of_root(project.roots, root, project.shipping, project.checks.meta);
}

/// A link in a listed folder may lead into a root, or anywhere in the project.
WalkRules rules_of_listed(const Project& project, const ListedFile& listed, std::vector<LinkArea> areas) {
  const ShippingSettings& shipping = project.shipping;
  for (const fs::path& folder : shipping.project_folders)
    areas.push_back({to_text(os::real_path(folder).value()), IgnoreList(shipping, folder, "", project.roots)});
  return {.kind = TreeKind::listed,
          .ignored = IgnoreList(shipping, listed.from, listed.to, project.roots),
          .link_areas = std::move(areas),
          .link_rules = shipping.link_rules};
}

/// A project's own install rules may add to a root, as with assets that the build generates. What is listed beside
/// the executable stays apart from a root that lies there too.
void adopt_into_root(PlanFile& file, Plan& plan) {
  const auto [root, asset] = plan.holder_of(file.path);
  if (root == Root::none || plan.roots[root].to.empty()) return;
  file.root = root;
  file.reason = Reason::asset;
  file.asset_start = static_cast<std::uint16_t>(file.path.size() - asset.size());
  add_folders_above(plan, root, asset);
}

void add_listed(const Project& project, const ListedFile& listed, const std::vector<LinkArea>& root_areas, Plan& plan,
                Diagnostics& diagnostics) {
  const std::size_t first = plan.files.size();
  const bool is_tree = is_folder(listed.from);
  const PlannedTree tree{Root::none, listed.to, rules_of_listed(project, listed, root_areas)};
  if (is_tree) {
    add_tree(listed.from, tree, plan, diagnostics);
  } else if (is_file(listed.from)) {
    plan.files.push_back({.path = listed.to, .source = Source::on_disk(listed.from), .reason = Reason::listed});
  } else {
    diagnostics.add({.code = "file-missing",
                     .file = shown_path(listed.from),
                     .message = "`files` lists it, but there is no such file or folder",
                     .help = "paths start at the folder of the project file"});
  }
  for (std::size_t at = first; at < plan.files.size(); ++at) {
    PlanFile& file = plan.files[at];
    const std::string_view folder = is_tree ? folder_of(*path_below(file.path, listed.to)) : "";
    if (package_rank(file.path) != PackageRank::none) check_listed_package(file, folder, tree.rules, diagnostics);
    file.is_served = listed.is_served;
    if (!file.is_served) adopt_into_root(file, plan);
  }
}

}  // namespace

void scan_roots(const Project& project, Plan& plan, Diagnostics& diagnostics) {
  require_distinct_folders(project.roots);
  plan.roots = project.roots;
  std::vector<PlannedTree> trees;
  for (const RootFolder& root : plan.roots)
    trees.push_back({root.id, plan.path_of(root.id, ""), rules_of_root(project, root.id)});
  // In the order of their places, and before what the plan holds so far, so that there is little left to sort.
  std::sort(trees.begin(), trees.end(), [](const PlannedTree& a, const PlannedTree& b) { return a.place < b.place; });
  std::vector<PlanFile> earlier = std::exchange(plan.files, {});
  for (const PlannedTree& tree : trees) add_tree(plan.roots[tree.root].from, tree, plan, diagnostics);
  // A root that lies beside the executable may be the folder that holds it.
  for (const PlanFile& file : earlier) {
    if (trees.front().place != plan.roots_folder) break;
    std::erase_if(plan.files, [&](const PlanFile& asset) {
      return asset.path == file.path && asset.source.stamp.is_same_file(file.source.stamp);
    });
  }
  std::move(earlier.begin(), earlier.end(), std::back_inserter(plan.files));
  plan.sort();
  for (const PlannedTree& tree : trees) {
    mount_packages(plan, tree.root, tree.rules, project.packed_roots ? Packages::ship_content : Packages::ship_whole,
                   diagnostics);
  }
}

void scan_listed_files(const Project& project, Plan& plan, Diagnostics& diagnostics) {
  const std::vector<LinkArea> root_areas = rules_of_root(project, Root::project).link_areas;
  for (const ListedFile& listed : project.files) add_listed(project, listed, root_areas, plan, diagnostics);
  plan.sort();
  resolve_conflicts(plan, diagnostics);
}

}  // namespace gameship::tool
