#include <sys/stat.h>

#include <fstream>

#include "unit/vfs/support.hpp"

namespace gameship::test {

TEST_CASE("links are followed inside the mount and its link targets only") {
  const Sandbox box({{"data/real/a", "inside"}, {"engine/b", "engine"}, {"private/key", "secret"}});
  for (const auto& [link, target] : Tree{{"file", "real/a"},
                                         {"folder", "real"},
                                         {"engine", "../engine"},
                                         {"out", "../private"},
                                         {"key", "../private/key"},
                                         {"real/loop", ".."},
                                         {"dangling", "none"}}) {
    fs::create_symlink(target, box / "data" / link);
  }
  REQUIRE(::mkfifo((box / "data/fifo").c_str(), 0600) == 0);
  Vfs vfs;
  vfs.mount("/", box / "data", {.writable = true, .link_targets = {box / "engine"}}).value();
  CHECK(listed(vfs, "/") == Words{"/engine/b", "/file", "/folder/a", "/real/a"});
  CHECK(vfs.take_warnings().size() == 4);
  CHECK_FALSE(vfs.add_file("/out/key"));
  CHECK(vfs.write("/out/new/key", "").error().message.ends_with("a link on the way leads out of the mount"));
  CHECK(tree_of(box / "private") == Tree{{"key", "secret"}});
}

TEST_CASE("a package that is overwritten in place fails to read until it is scanned again") {
  const Sandbox box(Tree{{"p.zip", build_zip({stored_entry("big", noise(2'000'000)), stored_entry("a", "old")})}});
  Vfs vfs;
  vfs.mount("/", box / "p.zip").value();
  Stream stream = vfs.open("/big").value();
  std::ofstream(box / "p.zip") << zip_of({{"a", "new"}});
  CHECK(text_at(vfs, "/a").ends_with("p.zip' was overwritten after it was mounted"));
  CHECK(stream.get() == -1);
  REQUIRE(vfs.reload());
  CHECK(polled(vfs) == Words{"~/a", "-/big"});
  CHECK(text_at(vfs, "/a") == "new");
}

#ifdef __linux__
TEST_CASE("a change shows under every path that leads to it") {
  const Sandbox box({{"data/real/a", ""}, {"p.zip", zip_of({{"x", "old"}})}});
  fs::create_symlink("real/a", box / "data/file");
  fs::create_symlink("real", box / "data/folder");
  Vfs vfs;
  vfs.mount("/", box / "data").value();
  vfs.mount("/p", box / "p.zip").value();
  box.write("data/real/a", "edited");
  box.write("p.zip", zip_of({{"x", "new"}}));
  CHECK(polled(vfs) == Words{"~/file", "~/folder/a", "~/p/x", "~/real/a"});
  CHECK(polled(vfs).empty());
}

TEST_CASE("more changes than the kernel's queue holds are all found") {
  const int queue_size = std::stoi(
      std::string(std::istreambuf_iterator(std::ifstream("/proc/sys/fs/inotify/max_queued_events").rdbuf()), {}));
  SKIP_UNLESS(queue_size < 100'000, "the inotify queue is too long to fill");
  DataFolder data({{"data/a", ""}, {"data/b", ""}});
  for (int count = 0; count <= queue_size; ++count)
    std::ofstream(data.box / (count % 2 == 0 ? "data/a" : "data/b"), std::ios::app);
  data.box.write("data/last", "");
  CHECK(polled(data.vfs) == Words{"~/d/a", "~/d/b", "+/d/last"});
}
#endif

}  // namespace gameship::test
