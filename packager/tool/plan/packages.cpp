#include "tool/plan/packages.hpp"

#include <algorithm>
#include <set>

#include "common/assets/walk/litter.hpp"
#include "tool/base/wording.hpp"
#include "tool/plan/walk.hpp"
#include "tool/plan/zip_bytes.hpp"
#include "tool/settings/limits.hpp"

namespace gameship::tool {
namespace {

/// A zip can be made to hold itself.
constexpr int max_zip_depth = 8;

void visit_packed_files(const PackageContent& content, const std::string& folder, int depth, std::size_t& count,
                        const PackedFileVisitor& visit) {
  for (const auto& [name, source] : content.files) {
    if (++count > max_release_entries) fail_as_too_many(source.shown());
    const std::string path = join_path(folder, name);
    visit(path, source);
    if (package_rank(name) == PackageRank::none || source.read(2) != "PK") continue;
    if (depth == max_zip_depth) fail("'{}' lies in more zips than the limit of {}", source.shown(), max_zip_depth);
    if (const Result<PackageContent> inner = open_package(source))
      visit_packed_files(*inner, path, depth + 1, count, visit);
  }
}

bool lies_in_private_folder(std::string_view path) {
  return !path.empty() && (is_private_folder(name_of(path)) || lies_in_private_folder(folder_of(path)));
}

/// A package is not rewritten, so what is kept back from a folder would ship in it.
void check_whole_package(const PlanFile& package, const PackageContent& content, std::string_view folder,
                         const WalkRules& rules, Diagnostics& diagnostics) {
  std::size_t count = 0;
  std::string first;
  for_each_packed_file(content, [&](const std::string& path, const Source&) {
    const bool is_ignored = rules.ignored.covers(join_path(folder, path), EntryKind::file);
    if ((is_ignored || lies_in_private_folder(path)) && count++ == 0) {
      first = fmt::format("'{}', which {}", path,
                          is_ignored ? "`ignore` keeps back" : "belongs to version control, an IDE or the trash");
    }
  });
  if (count == 0) return;
  diagnostics.add({.code = "package-private",
                   .file = package.source.shown(),
                   .message = "the package ships whole, and holds " + first,
                   .note = count > 1 ? fmt::format("it holds {} of that kind", counted(count, "file")) : "",
                   .help = "make the package again without that, or add the package to `ignore`",
                   .subject = std::string(package.asset())});
}

}  // namespace

Result<PackageContent> open_package(const Source& package) {
  Result<zip::Reader> reader = zip::Reader::open(zip_bytes_of(package), package.shown());
  if (!reader) return reader.error();
  if (reader->entries().size() > max_release_entries) fail_as_too_many(package.shown());
  const auto home = std::make_shared<const SourceHome>(
      SourceHome{package.is_on_disk() ? package.path() : package.home->path, package.shown(), std::move(*reader)});
  PackageContent content;
  content.files.reserve(home->zip->entries().size());
  for (const zip::Entry& entry : home->zip->entries()) {
    std::optional<std::string> path = plain_relative_path(entry.name);
    const bool is_readable = zip::is_supported(entry);
    if (!path || path->size() > max_asset_path || !is_readable) {
      if (!content.unusable.empty()) continue;
      content.unusable = is_readable
                             ? fmt::format("the name '{}' is too long or leads out of it", entry.name.substr(0, 200))
                             : fmt::format("'{}' is encrypted, or neither stored nor deflated", entry.name);
    } else if (entry.name.ends_with('/') || path->empty()) {
      content.folders.push_back(std::move(*path));
    } else {
      content.files.emplace_back(std::move(*path), Source::in_zip(home, entry, package.stamp));
    }
  }
  auto& files = content.files;
  std::stable_sort(files.begin(), files.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  files.erase(std::unique(files.begin(), files.end(), [](const auto& a, const auto& b) { return a.first == b.first; }),
              files.end());
  return content;
}

void for_each_packed_file(const PackageContent& content, const PackedFileVisitor& visit) {
  std::size_t count = 0;
  visit_packed_files(content, "", 1, count, visit);
}

void add_folders_above(Plan& plan, Root root, std::string_view asset) {
  // Files come in order, so the folders that the last call added need not be added again.
  const bool same_root = !plan.folders.empty() && plan.folders.back().root == root;
  const std::string last = same_root ? plan.folders.back().asset + '/' : "";
  for (std::size_t slash = asset.find('/'); slash != std::string_view::npos; slash = asset.find('/', slash + 1)) {
    if (!last.starts_with(asset.substr(0, slash + 1)))
      plan.folders.push_back({root, std::string(asset.substr(0, slash))});
  }
}

void check_listed_package(const PlanFile& package, std::string_view folder, const WalkRules& rules,
                          Diagnostics& diagnostics) {
  if (const Result<PackageContent> content = open_package(package.source))
    check_whole_package(package, *content, folder, rules, diagnostics);
}

void mount_packages(Plan& plan, Root root, const WalkRules& rules, Packages packages, Diagnostics& diagnostics) {
  std::vector<PlanFile> found;
  for (const PlanFile& file : plan.files) {
    if (file.root == root && !file.in_package && package_rank(file.path) != PackageRank::none) found.push_back(file);
  }
  if (found.empty()) return;
  std::stable_sort(found.begin(), found.end(),
                   [](const PlanFile& a, const PlanFile& b) { return package_rank(a.path) > package_rank(b.path); });
  std::set<std::string> replaced;
  for (const PlanFile& package : found) {
    Result<PackageContent> content = open_package(package.source);
    if (!content || !content->unusable.empty()) {
      diagnostics.add({.severity = Severity::warning,
                       .code = "package-invalid",
                       .file = package.source.shown(),
                       .message = content ? content->unusable : content.error().message,
                       .help = "it ships as it is, but the virtual file system cannot read all of it",
                       .subject = std::string(package.asset())});
    }
    if (!content) continue;
    const bool ships_content = packages == Packages::ship_content;
    const SourceMount mount{.path = std::string(folder_of(package.asset()))};
    if (ships_content && content->unusable.empty()) {
      replaced.insert({package.path, package.path + rules.meta.suffix});
    } else {
      check_whole_package(package, *content, mount.path, rules, diagnostics);
    }
    FileJudge judge(rules, mount);
    for (auto& [path, source] : content->files) {
      const std::string asset = join_path(mount.path, path);
      const Fate fate = judge.fate_of(asset);
      if (fate == Fate::ignored && ships_content) add_left_out(plan, root, asset, EntryKind::file, fate);
      if (fate >= (ships_content ? Fate::ignored : Fate::replaced)) continue;
      plan.files.push_back(plan.asset_file(package.root, asset, std::move(source)));
      plan.files.back().in_package = !ships_content;
      plan.files.back().is_editor_source = ships_content && fate == Fate::editor_source;
      add_folders_above(plan, package.root, asset);
      if (ships_content && package_rank(path) != PackageRank::none)
        check_listed_package(plan.files.back(), folder_of(asset), rules, diagnostics);
    }
    if (plan.files.size() > max_release_entries) fail_as_too_many(package.source.shown());
  }
  plan.sort();
  const auto same_path = [](const PlanFile& a, const PlanFile& b) {
    return a.path == b.path && b.source.entry != nullptr;
  };
  plan.files.erase(std::unique(plan.files.begin(), plan.files.end(), same_path), plan.files.end());
  std::erase_if(plan.files, [&](const PlanFile& file) { return replaced.contains(file.path); });
}

}  // namespace gameship::tool
