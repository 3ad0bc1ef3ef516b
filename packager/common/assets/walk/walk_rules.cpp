#include "common/assets/walk/walk_rules.hpp"

#include <algorithm>
#include <utility>

#include "common/assets/walk/litter.hpp"
#include "common/base/affixes.hpp"
#include "common/base/files.hpp"
#include "common/formats/guid_database.hpp"

namespace gameship {

WalkRules WalkRules::of_root(const Roots& roots, Root root, const ShippingSettings& settings, const MetaForm& meta) {
  WalkRules rules{TreeKind::root, {}, meta, {}, {}, settings.link_rules};
  const std::string own = to_text(os::real_path(roots[root].from).value_or({}));
  for (const RootFolder& folder : roots) {
    const Result<fs::path> real = os::real_path(folder.from);
    if (!real) continue;
    rules.link_areas.push_back({to_text(*real), IgnoreList(settings, folder.from, folder.to, roots)});
    const LinkArea& area = rules.link_areas.back();
    if (folder.id == root) {
      rules.ignored = area.ignored;
    } else if (const auto inner = path_below(area.real, own)) {
      rules.foreign.emplace(*inner);
    }
  }
  return rules;
}

Fate WalkRules::own_fate_of(const SourceMount& mount, std::string_view path, EntryKind entry) const {
  const bool is_dir = entry == EntryKind::folder;
  if (kind == TreeKind::plain) return !is_dir && has_suffix(path, temporary_suffix) ? Fate::litter : Fate::ships;
  if (is_litter(name_of(path))) return Fate::litter;
  if (is_dir ? mount.rules.hides_folder(mount.inner(path)) : mount.rules.hides_file(mount.inner(path)))
    return Fate::hidden;
  if (kind == TreeKind::data) return Fate::ships;
  const Filter::Verdict verdict = ignored.verdict_on(path, entry);
  if (verdict == Filter::Verdict::matched || foreign.count(path) != 0) return Fate::ignored;
  if (kind == TreeKind::root && path == guid_database_name) return Fate::replaced;
  return !is_dir && verdict == Filter::Verdict::none && is_editor_source(path) ? Fate::editor_source : Fate::ships;
}

Fate WalkRules::fate_of(const SourceMount& mount, std::string_view path, EntryKind entry) const {
  const Fate own = own_fate_of(mount, path, entry);
  if (kind != TreeKind::root || entry == EntryKind::folder || !meta.is_meta(path)) return own;
  if (name_of(path).size() == meta.suffix.size()) return own;
  const std::string_view beside = meta.beside(path);
  if (has_suffix(beside, mount_suffix)) return std::max(own, Fate::hidden);
  const Fate as_file = own_fate_of(mount, beside, EntryKind::file);
  // Only filters tell a folder from a file, and most trees have none.
  const bool has_filters = !ignored.empty() || !mount.rules.ignored.empty();
  const Fate as_folder = has_filters ? own_fate_of(mount, beside, EntryKind::folder) : as_file;
  return std::max(own, as_file != as_folder && is_folder(to_path(mount.place_of(beside))) ? as_folder : as_file);
}

Fate WalkRules::fate_of_folders(const SourceMount& mount, std::string_view folder) const {
  Fate fate = Fate::ships;
  for (; folder.size() > mount.path.size(); folder = folder_of(folder))
    fate = std::max(fate, own_fate_of(mount, folder, EntryKind::folder));
  return fate;
}

Fate WalkRules::fate_of_target(const SourceMount& mount, std::string_view real, EntryKind entry) const {
  if (kind == TreeKind::plain) return Fate::ships;
  // The folders that the target shares with the mount say nothing of it: a whole project may lie in `Drafts`.
  std::string_view top = mount.real_place;
  while (!path_below(real, top)) top = folder_of(top);
  const IgnoreList* list = &ignored;
  std::string path = join_path(top == mount.real_place ? mount.path : "", *path_below(real, top));
  for (const LinkArea& area : link_areas) {
    if (area.real.size() <= top.size() || !path_below(real, area.real)) continue;
    top = area.real;
    list = &area.ignored;
    path = *path_below(real, top);
  }
  return lies_in_litter(path) ? Fate::litter : list->covers(path, entry) ? Fate::ignored : Fate::ships;
}

bool WalkRules::is_inside(const SourceMount& mount, std::string_view real) const {
  const auto holds_it = [&](const LinkArea& area) { return path_below(real, area.real).has_value(); };
  return path_below(real, mount.real_place) || std::any_of(link_areas.begin(), link_areas.end(), holds_it);
}

bool WalkRules::link_may_leave(std::string_view path) const {
  const auto fits = [&](const LinkRule& rule) { return rule.paths.empty() || rule.paths.covers(path); };
  const auto rule = std::find_if(link_rules.rbegin(), link_rules.rend(), fits);
  return rule != link_rules.rend() && rule->may_leave;
}

Fate FileJudge::fate_of(std::string_view path) {
  const std::optional<std::string_view> inside = path_below(path, folder_);
  if (!inside || inside->empty() || inside->find('/') != std::string_view::npos) {
    const std::string_view folder = folder_of(path);
    // Where the last folder ships, so do those above it.
    const bool last_ships = std::exchange(folder_fate_, Fate::ships) == Fate::ships;
    for (std::string_view above = folder; above.size() > mount_.path.size(); above = folder_of(above)) {
      if (last_ships && path_below(folder_, above)) break;
      folder_fate_ = std::max(folder_fate_, rules_.fate_of(mount_, above, EntryKind::folder));
    }
    folder_ = folder;
  }
  const Fate fate = std::max(folder_fate_, rules_.fate_of(mount_, path, EntryKind::file));
  return rules_.has_mount_files() && has_suffix(path, mount_suffix) ? std::max(fate, Fate::hidden) : fate;
}

}  // namespace gameship
