#include "tool/commands/pack/signing.hpp"

#include "tool/checks/checks.hpp"
#include "tool/commands/planned_release.hpp"
#include "tool/platforms/platform.hpp"

namespace gameship::tool {

std::vector<PlanFile> sign_release(const Project& project, const std::vector<PlanFile>& packages, const fs::path& work,
                                   Plan& plan, Diagnostics& diagnostics) {
  const Platform& platform = platform_of(plan);
  if (!platform.can_sign_release(project)) return {};
  // The signature covers every file, so what is otherwise made late is needed now.
  Plan whole = plan;
  if (project.packed_roots) {
    std::erase_if(whole.files, [](const PlanFile& file) { return file.root != Root::none; });
    whole.files.insert(whole.files.end(), packages.begin(), packages.end());
    whole.sort();
  } else {
    inspect_all(whole, project.checks);
    for (const RootFolder& root : project.roots) {
      whole.files.push_back(guid_database_file(whole, root.id, project.checks));
      whole.sort();
    }
  }
  CopyCache cache(work);
  std::vector<PlanFile> added;
  for (PlanFile& file : platform.sign_release(project, whole, cache, diagnostics)) {
    if (PlanFile* planned = file_at(plan, file.path)) {
      planned->source = std::move(file.source);
    } else {
      added.push_back(std::move(file));
    }
  }
  return added;
}

}  // namespace gameship::tool
