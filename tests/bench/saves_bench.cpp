// The calls on a writable mount, beside PhysicsFS's.
#include <physfs.h>

#include <gameship/vfs.hpp>

#include "bench/bench.hpp"
#include "common/base/os/file.hpp"

namespace gameship::bench {
namespace {

void run_saves_section(Bench& bench) {
  Vfs vfs;
  vfs.mount("/saves", bench.fresh_folder("our saves"), {.writable = true, .plain = true, .watch = Watch::off}).value();
  const std::string folder = to_text(bench.fresh_folder("their saves")), content(4096, 'x');
  const auto expect = [](bool is_done) {
    if (!is_done) throw Failure("the benchmark of saves failed");
  };
  expect(PHYSFS_init(nullptr) != 0 && PHYSFS_setWriteDir(folder.c_str()) != 0 &&
         PHYSFS_mount(folder.c_str(), "/saves", 0) != 0);

  // Each side is given the virtual path of one of 50 entries. PhysicsFS writes by the name alone.
  const auto compare = [&](const std::string& measure, const std::string& prefix, const auto& ours,
                           const auto& theirs) {
    const auto timed = [&](const auto& work) {
      return bench.time_call([&] {
        for (int number = 0; number < 50; ++number) expect(work("/saves/" + prefix + std::to_string(number)));
      });
    };
    const Timing timing = timed(ours), peer = timed(theirs);
    bench.add({.measure = "Saves: " + measure,
               .data = "50 entries",
               .ours = timing,
               .peer = "PhysicsFS",
               .peer_seconds = peer.seconds,
               .ratio = peer.seconds / timing.seconds});
  };
  const auto name = [](const std::string& path) { return std::string(name_of(path)); };
  const auto write_ours = [&](Result<WriteStream> out) { return out->write(content) && out->close(); };
  const auto write_theirs = [&](PHYSFS_File* out) {
    return out != nullptr && PHYSFS_writeBytes(out, content.data(), content.size()) > 0 && PHYSFS_close(out) != 0;
  };
  using Path = const std::string&;
  compare(
      "Write 4 KiB", "save", [&](Path path) { return write_ours(vfs.open_write(path)); },
      [&](Path path) { return write_theirs(PHYSFS_openWrite(name(path).c_str())); });
  // PhysicsFS writes in place, so a crash may leave half a save. This is the least that a safe write takes.
  const fs::path bare = bench.fresh_folder("bare saves");
  compare(
      "For comparison, create, write, sync and rename", "save",
      [&](Path path) {
        Result<os::File> file = os::File::create(bare / "new");
        return file->write(0, content) && file->sync() && file->close() && os::rename(bare / "new", bare / name(path));
      },
      [&](Path path) { return write_theirs(PHYSFS_openWrite(name(path).c_str())); });
  compare(
      "Append 4 KiB", "save", [&](Path path) { return write_ours(vfs.open_append(path)); },
      [&](Path path) { return write_theirs(PHYSFS_openAppend(name(path).c_str())); });
  compare(
      "Look up", "save", [&](Path path) { return vfs.exists(path); },
      [](Path path) { return PHYSFS_exists(path.c_str()) != 0; });
  compare(
      "List", "save", [&](Path) { return vfs.list("/saves")->size() == 50; },
      [](Path) {
        char** const names = PHYSFS_enumerateFiles("/saves");
        const bool is_listed = names != nullptr;
        PHYSFS_freeList(static_cast<void*>(names));
        return is_listed;
      });
  compare(
      "Make and remove a folder", "slot", [&](Path path) { return vfs.make_folder(path) && vfs.remove(path); },
      [&](Path path) { return PHYSFS_mkdir(name(path).c_str()) != 0 && PHYSFS_delete(name(path).c_str()) != 0; });
  PHYSFS_deinit();
}

const Section saves_section("saves", run_saves_section);

}  // namespace
}  // namespace gameship::bench
