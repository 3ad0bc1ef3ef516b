// The tree and its mounts, for C.
#include <memory>

#include "common/base/text.hpp"
#include "runtime/vfs/c/shared.hpp"

namespace gameship::c {
namespace {

MountOptions options_of(const gameship_mount_options* given) {
  if (given == nullptr) return {};
  MountOptions options{.priority = given->priority,
                       .writable = given->writable,
                       .plain = given->plain,
                       .subfolder = std::string(text_of(given->subfolder))};
  for (const std::string& target : texts_of(given->link_targets)) options.link_targets.push_back(to_path(target));
  return options;
}

template <typename Work>
gameship_mount_id mount_call(const Work& work) {
  return static_cast<gameship_mount_id>(call(MountId{}, work));
}

Result<MountId> mount_package(Vfs& vfs, const char* point, const Result<std::shared_ptr<Package>>& package,
                              const gameship_mount_options* options) {
  return package ? vfs.mount(text_of(point), *package, options_of(options)) : package.error();
}

}  // namespace
}  // namespace gameship::c

using namespace gameship;
using namespace gameship::c;

gameship_vfs* gameship_create() {
  return call<gameship_vfs*>(nullptr, [] { return c_handle(*std::make_unique<Vfs>().release()); });
}

gameship_vfs* gameship_start(int argc, char* const* argv) {
  gameship_vfs* const vfs = gameship_create();
  if (vfs == nullptr || succeeds([&] { return vfs_of(vfs).mount_game(argc, argv); })) return vfs;
  gameship_destroy(vfs);
  return nullptr;
}

void gameship_destroy(gameship_vfs* vfs) {
  if (vfs != nullptr) delete &from_c_handle(vfs);
}

gameship_mount_id gameship_mount(gameship_vfs* vfs, const char* point, const char* place,
                                 const gameship_mount_options* options) {
  return mount_call([&] { return vfs_of(vfs).mount(text_of(point), to_path(text_of(place)), options_of(options)); });
}

gameship_mount_id gameship_mount_zip(gameship_vfs* vfs, const char* point, const void* zip, size_t size,
                                     const gameship_mount_options* options) {
  const Bytes bytes({static_cast<const char*>(zip), size}, nullptr);
  return mount_call([&] { return mount_package(vfs_of(vfs), point, open_zip(bytes, "a zip in memory"), options); });
}

gameship_mount_id gameship_mount_file(gameship_vfs* vfs, const char* point, gameship_file* zip,
                                      const gameship_mount_options* options) {
  const std::unique_ptr<gameship_file> file(zip);
  return mount_call([&]() -> Result<MountId> {
    if (!file || !file->in)
      return Error{"the zip is not open for reading", std::make_error_code(std::errc::bad_file_descriptor)};
    return mount_package(vfs_of(vfs), point, open_zip(std::move(*file->in), file->path), options);
  });
}

gameship_mount_id gameship_mount_saves(gameship_vfs* vfs) {
  return mount_call([&] { return vfs_of(vfs).mount_saves(); });
}

int gameship_mount_mods(gameship_vfs* vfs, const char* point, const char* place,
                        const gameship_mount_options* options) {
  return call(-1, [&]() -> Result<int> {
    const auto mods = vfs_of(vfs).mount_mods(text_of(point), to_path(text_of(place)), options_of(options));
    if (!mods) return mods.error();
    return static_cast<int>(mods->size());
  });
}

bool gameship_unmount(gameship_vfs* vfs, gameship_mount_id mount) {
  return succeeds([&]() -> Result<> {
    if (vfs_of(vfs).unmount(MountId{mount})) return {};
    return Error{"there is no such mount", std::make_error_code(std::errc::invalid_argument)};
  });
}

char** gameship_mounts(gameship_vfs* vfs) {
  return call<char**>(nullptr, [&] {
    std::vector<std::string> texts;
    for (const MountInfo& mount : vfs_of(vfs).mounts()) texts.insert(texts.end(), {mount.point, mount.origin});
    return copy_of(texts);
  });
}

char** gameship_take_warnings(gameship_vfs* vfs) {
  return call<char**>(nullptr, [&] { return copy_of(vfs_of(vfs).take_warnings()); });
}

char** gameship_poll_changes(gameship_vfs* vfs) {
  return call<char**>(nullptr, [&] {
    std::vector<std::string> paths;
    for (FileChange& change : vfs_of(vfs).poll_changes()) paths.push_back(std::move(change.path));
    return copy_of(paths);
  });
}

bool gameship_set_modifiers(gameship_vfs* vfs, const char* const* modifiers) {
  return succeeds([&] {
    vfs_of(vfs).set_modifiers(texts_of(modifiers));
    return Result<>();
  });
}
