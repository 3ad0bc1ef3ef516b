#include <algorithm>

#include "common/base/files.hpp"
#include "runtime/paths/layout.hpp"
#include "runtime/paths/trace.hpp"
#include "runtime/vfs/state.hpp"

namespace gameship {
namespace {

/// A game that mounts a root by hand, or a part of one, is traced as if mount_game() had done it.
std::string trace_name_of_place(fs::path place) {
  if (place.extension() == ".gpak") place.replace_extension();
  const fs::path probe = place / "file";
  const std::string traced = game_layout().trace_name(probe);
  return traced == to_text(probe) ? "" : std::string(folder_of(traced));
}

Error cannot_mount(std::string_view point, const Error& cause) {
  return {"cannot mount at '" + std::string(point) + "': " + cause.message, cause.code};
}

Result<> fill_from_package(vfs::Mount& mount, std::shared_ptr<const Package> package) {
  Result<> done;
  if (!package) {
    done = vfs::vfs_error(std::errc::invalid_argument, "the package is null");
  } else if (mount.options.writable && !mount.memory) {
    done = vfs::vfs_error(std::errc::read_only_file_system, "'" + package->name() + "' is a package, so not writable");
  } else {
    done = mount.contents.add_package({{}, std::move(package)}, mount.warnings, mount.options.subfolder);
    if (done && !mount.options.plain) done = mount.contents.add_found_packages(mount.warnings);
  }
  return done ? done : cannot_mount(mount.point, done.error());
}

}  // namespace

Vfs::Vfs() : state_(std::make_shared<State>()) {
  start_trace();
  // MinGW sets a lock up at its first use, and fails when two threads do so at once.
  const std::unique_lock first_use(state_->tree);
}

Vfs::Vfs(Vfs&& other) noexcept = default;
Vfs& Vfs::operator=(Vfs&& other) noexcept = default;
Vfs::~Vfs() = default;

Result<std::unique_ptr<vfs::Mount>> Vfs::State::new_mount(std::string_view point, MountOptions options) const {
  Result<std::string> plain = vfs::plain_virtual_path(point);
  if (!plain) return cannot_mount(point, plain.error());
  const std::optional<std::string> subfolder = plain_relative_path(options.subfolder);
  if (!subfolder) {
    return cannot_mount(point, vfs::vfs_error(std::errc::invalid_argument,
                                              "the subfolder '" + options.subfolder + "' is absolute or climbs"));
  }
  options.subfolder = *subfolder;
  for (fs::path& target : options.link_targets) target = vfs::from_executable(target);
  return std::make_unique<vfs::Mount>(std::move(*plain), std::move(options), warnings);
}

Result<std::unique_ptr<vfs::Mount>> Vfs::State::scanned_mount(std::string_view point, const fs::path& place,
                                                              MountOptions options, Root root) const {
  if (place.empty()) return cannot_mount(point, vfs::vfs_error(std::errc::invalid_argument, "the path is empty"));
  Result<std::unique_ptr<vfs::Mount>> made = new_mount(point, std::move(options));
  if (!made) return made;
  vfs::Mount& mount = **made;
  mount.root = root;
  mount.place = vfs::from_executable(place);
  if (!mount.options.subfolder.empty() && !is_file(mount.place)) {
    const Result<fs::path> top = os::real_path(mount.place);
    mount.place = tidy_path(mount.place / to_path(mount.options.subfolder));
    const Result<fs::path> inner = os::real_path(mount.place);
    if (top && inner && !vfs::path_below(to_text(*inner), to_text(*top))) {
      return cannot_mount(point,
                          vfs::vfs_error(std::errc::permission_denied,
                                         "'" + to_text(mount.place) + "' is a link that leads out of the mount"));
    }
  }
  if (mount.options.writable) {
    if (is_file(mount.place)) {
      return cannot_mount(point, vfs::vfs_error(std::errc::read_only_file_system,
                                                "'" + to_text(mount.place) + "' is not a folder, so not writable"));
    }
    if (const Result<> created = create_folders(mount.place); !created) return cannot_mount(point, created.error());
  }
  Result<vfs::Contents> contents = mount.scan();
  if (!contents) return cannot_mount(point, contents.error());
  mount.contents = std::move(*contents);
  mount.seen_stamp = mount.contents.layers[0]->stamp;
  if (is_tracing()) mount.trace_name = trace_name_of_place(mount.place);
  return made;
}

MountId Vfs::State::insert(std::unique_ptr<vfs::Mount> mount) {
  const std::scoped_lock update(updating);
  const std::unique_lock lock(tree);
  const MountId id = mount->id = MountId{++last_id};
  mount->tables.set_modifiers(modifiers);
  const auto outranks = [&](const auto& other) { return other->options.priority > mount->options.priority; };
  const auto position = std::partition_point(mounts.begin(), mounts.end(), outranks);
  has_new_mount = true;
  if (mount->is_live()) has_live_mount = true;
  mounts.insert(position, std::move(mount));
  mark_mods();
  ++revision;
  return id;
}

template <typename Predicate>
bool Vfs::State::remove_mounts(const Predicate& is_chosen) {
  // Destroyed after the locks are given up, as stopping a watcher takes a while.
  std::vector<std::unique_ptr<vfs::Mount>> removed;
  const std::scoped_lock update(updating);
  const std::unique_lock lock(tree);
  for (std::unique_ptr<vfs::Mount>& mount : mounts) {
    if (is_chosen(*mount)) removed.push_back(std::move(mount));
  }
  std::erase(mounts, nullptr);
  mark_mods();
  ++revision;
  return !removed.empty();
}

Result<MountId> Vfs::mount(std::string_view point, const fs::path& place, const MountOptions& options) {
  Result<std::unique_ptr<vfs::Mount>> made = state_->scanned_mount(point, place, options);
  if (!made) return made.error();
  return state_->insert(std::move(*made));
}

Result<MountId> Vfs::mount(std::string_view point, std::shared_ptr<const Package> package,
                           const MountOptions& options) {
  Result<std::unique_ptr<vfs::Mount>> made = state_->new_mount(point, options);
  if (!made) return made.error();
  if (const Result<> filled = fill_from_package(**made, std::move(package)); !filled) return filled.error();
  return state_->insert(std::move(*made));
}

Result<MountId> Vfs::mount_memory(std::string_view point, std::map<std::string, std::string> files,
                                  const MountOptions& options) {
  Result<std::unique_ptr<vfs::Mount>> made = state_->new_mount(point, options);
  if (!made) return made.error();
  vfs::Mount& mount = **made;
  std::map<std::string, Bytes> contents;
  for (auto& file : files) contents.emplace(file.first, std::move(file.second));
  mount.memory = std::make_shared<vfs::MemoryPackage>("memory", contents);
  if (const Result<> filled = fill_from_package(mount, mount.memory); !filled) return filled.error();
  return state_->insert(std::move(*made));
}

Result<> Vfs::mount_game(const GameOptions& options) {
  MountOptions shared{.watch = options.watch.value_or(is_development_build() ? Watch::automatic : Watch::off),
                      .skip_guid_database = options.skip_guid_database,
                      .map_packages = options.map_packages};
  const GameLayout& layout = game_layout();
  std::vector<RootFolder> roots;
  for (const RootFolder& root : layout.roots) {
    const fs::path given = root.id == Root::project  ? options.data_path
                           : root.id == Root::engine ? options.engine_data_path
                                                     : fs::path();
    if (given.empty() && !layout.has(root.id)) continue;
    const Result<fs::path> place = given.empty() ? find_root(root.id) : given;
    if (!place) return place.error();
    roots.push_back({root.id, *place, root.to});
    shared.link_targets.push_back(*place);
  }
  std::vector<std::unique_ptr<vfs::Mount>> scanned;
  for (const RootFolder& root : roots) {
    auto made = state_->scanned_mount(root.mount_point(), root.from, shared, root.id);
    if (!made) {
      trace_failure(layout.trace_name(root.id), made.error().message);
      return made.error();
    }
    (*made)->trace_name = layout.trace_name(root.id);
    scanned.push_back(std::move(*made));
  }
  // The later mount wins, and so must the earlier root.
  for (auto mount = scanned.rbegin(); mount != scanned.rend(); ++mount) state_->insert(std::move(*mount));
  return {};
}

Result<> Vfs::mount_game(int argc, const char* const* argv, GameOptions options) {
  for (int at = 1; at < argc; ++at) {
    const std::string_view word = argv[at], next = at + 1 < argc ? argv[at + 1] : "";
    if (word == "-skip_guidsdb") options.skip_guid_database = next != "0";
    if (word != "-data_path") continue;
    if (next.empty())
      return vfs::vfs_error(std::errc::invalid_argument, "-data_path needs a folder or package after it");
    // Windows gives main() the system's code page, unless the game's manifest asks for UTF-8.
    if (fs::path::preferred_separator != '/' && !is_utf8(next))
      return vfs::vfs_error(std::errc::illegal_byte_sequence, "the path after -data_path is not UTF-8");
    options.data_path = to_path(argv[++at]);
  }
  return mount_game(options);
}

Result<MountId> Vfs::mount_saves() {
  Result<std::unique_ptr<vfs::Mount>> made =
      state_->scanned_mount(saves_mount_point, save_dir(), {.writable = true, .plain = true, .watch = Watch::off});
  if (!made) return made.error();
  (*made)->holds_assets = false;
  return state_->insert(std::move(*made));
}

bool Vfs::unmount(MountId mount) {
  return state_->remove_mounts([&](const vfs::Mount& other) { return other.id == mount; });
}

bool Vfs::unmount(std::string_view point) {
  const std::string plain = vfs::plain_virtual_path(point).value_or("");
  return state_->remove_mounts([&](const vfs::Mount& other) { return other.point == plain; });
}

std::vector<MountInfo> Vfs::mounts() const {
  const std::shared_lock lock(state_->tree);
  std::vector<MountInfo> list;
  list.reserve(state_->mounts.size());
  for (const auto& mount : state_->mounts) list.push_back(mount->info());
  return list;
}

std::uint64_t Vfs::revision() const { return state_->revision; }

std::vector<std::string> Vfs::take_warnings() {
  state_->warn_of_case_twins();
  return state_->warnings.take();
}

}  // namespace gameship
