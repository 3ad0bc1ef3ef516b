#include "tool/commands/report/report.hpp"

#include <algorithm>

#include "common/base/files.hpp"
#include "common/formats/mount_file.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/wording.hpp"
#include "tool/checks/usage/links.hpp"
#include "tool/commands/pack/outputs.hpp"

namespace gameship::tool {

ReportFacts::ReportFacts(Inventory& listed) : inventory(listed) {
  listed.compress(listed.all());
  listed.add_manifest();
  const std::vector<Item>& items = listed.items;
  for (const std::vector<const Item*>& set : listed.find_identical()) {
    std::vector<std::size_t>& copies = identical.emplace_back();
    for (const Item* item : set) copies.push_back(static_cast<std::size_t>(item - items.data()));
  }
  const auto waste = [&](const std::vector<std::size_t>& set) { return items[set[0]].packed_size * (set.size() - 1); };
  std::stable_sort(identical.begin(), identical.end(),
                   [&](const auto& a, const auto& b) { return waste(a) > waste(b); });

  const AssetIndex index(listed.planned.plan, listed.planned.project.checks);
  const Links found(index);
  positions = positions_of_files(listed, found);
  links = list_links(listed, found, positions);
  const std::vector<const Link*> naming = found.first_naming_each();
  for (std::size_t at = 0; at < items.size(); ++at) {
    const FileId file = items[at].file;
    size += items[at].size;
    packed_size += items[at].packed_size;
    const bool is_asset = index.is_asset(file), is_named = is_asset && naming[file] != nullptr;
    types.emplace_back(is_asset ? index.type_of(file) : "");
    // A package is mounted for lying in a root.
    if (is_asset && !is_named && package_rank(index[file].path) == PackageRank::none) unnamed.push_back(at);
  }
}

std::unique_ptr<const WrittenReport> write_report(const Subject& subject, const fs::path& page,
                                                  Diagnostics& diagnostics) {
  require_replaceable_page(page);
  std::optional<PlannedRelease> planned = subject.check(diagnostics);
  if (!planned) return nullptr;
  require_outside_roots(real_place(page), planned->project);
  const std::string name = to_text(page.filename());
  for (const PlanFile& file : planned->plan.files) {
    if (file.source.name == name && real_place(file.source.path()) == real_place(page))
      fail("cannot write '{}': that file ships; choose another place", shown_path(page));
  }

  auto report = std::make_unique<const WrittenReport>(std::move(*planned), diagnostics);
  write_file(page, write_report_page(report->facts, diagnostics)).value();
  return report;
}

}  // namespace gameship::tool
