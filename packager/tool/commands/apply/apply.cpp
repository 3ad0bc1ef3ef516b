#include "tool/commands/apply/apply.hpp"

#include "common/formats/patch/install/stage.hpp"
#include "common/formats/patch/reading.hpp"
#include "tool/base/interrupt.hpp"
#include "tool/base/parallel.hpp"

namespace gameship::tool {

Applied apply_patch(const fs::path& patch_path, const fs::path& folder, const std::optional<patch::PublicKey>& key) {
  const patch::PatchFile patch = patch::open_patch(patch_path, key);
  patch::Installation installation(folder);
  Applied applied{.has_changed = installation.was_cut_short()};
  if (installation.was_cut_short()) installation.switch_over();
  if (patch::stage_patch(installation, patch, stop_if_interrupted)) {
    installation.switch_over();
    applied.has_changed = true;
  }
  const Manifest manifest = patch::manifest_in(folder).value_or(Manifest());
  applied.name = manifest.name;
  applied.version = manifest.version;
  std::vector<std::optional<std::uint64_t>> hashes(manifest.files.size());
  parallel_ranges(hashes.size(), 32, [&](std::size_t begin, std::size_t end) {
    for (; begin < end; ++begin)
      hashes[begin] = patch::hash_if_sized(folder / to_path(manifest.files[begin].path), manifest.files[begin].size);
  });
  for (std::size_t at = 0; at < hashes.size(); ++at) {
    if (hashes[at] != manifest.files[at].hash) applied.altered.push_back(manifest.files[at].path);
  }
  return applied;
}

}  // namespace gameship::tool
