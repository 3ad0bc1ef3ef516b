#include <sys/stat.h>

#include <atomic>
#include <fstream>
#include <thread>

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

TEST_CASE("what was read from a package, or is being read, survives its being overwritten") {
  const std::string content = noise(1'500'000), zip = build_zip({stored_entry("big", content)});
  const Sandbox box(Tree{{"p.zip", zip}});
  Vfs vfs;
  vfs.mount("/", box / "p.zip").value();
  const Bytes held = vfs.read("/big").value();
  fs::resize_file(box / "p.zip", 0);
  CHECK((held.text() == content));
  CHECK(vfs.read("/big").error().code == std::errc::io_error);

  std::atomic<bool> done = false;
  std::thread copier([&] {
    while (!done) std::ofstream(box / "p.zip") << zip;
  });
  int wrong = 0;
  for (int round = 0; round < 200; ++round) {
    const Result<Bytes> read = vfs.read("/big");
    wrong += read && read->text() != content ? 1 : 0;
    (void)Vfs().mount("/", box / "p.zip");
  }
  done = true;
  copier.join();
  CHECK(wrong == 0);
  // It has its old content again, under a new time.
  CHECK(vfs.open("/big")->get() == static_cast<unsigned char>(content[0]));
}

TEST_CASE("a stream over a package that is overwritten with as many bytes fails, and gives none of them") {
  const Sandbox box(Tree{{"p.zip", build_zip({stored_entry("big", std::string(2'000'000, 'a'))})}});
  fs::last_write_time(box / "p.zip", fs::file_time_type::clock::now() - std::chrono::hours(1));
  Vfs vfs;
  vfs.mount("/", box / "p.zip").value();
  Stream stream = vfs.open("/big").value();
  std::ofstream(box / "p.zip") << build_zip({stored_entry("big", std::string(2'000'000, 'b'))});
  CHECK(stream.get() == -1);
  CHECK(stream.error()->message.ends_with("was overwritten after it was mounted"));
}

TEST_CASE("more packages can be mounted than are kept open, and a mapped one is not copied") {
  const Sandbox box(Tree{{"p.zip", build_zip({stored_entry("a", "content")})}});
  Vfs vfs;
  for (int count = 0; count < 1100; ++count) vfs.mount("/" + std::to_string(count), box / "p.zip").value();
  CHECK(text_at(vfs, "/0/a") + text_at(vfs, "/1099/a") == "contentcontent");
  vfs.mount("/mapped", box / "p.zip", {.map_packages = true}).value();
  const Bytes first = vfs.read("/mapped/a").value(), second = vfs.read("/mapped/a").value();
  CHECK(static_cast<const void*>(first.data()) == second.data());
}

TEST_CASE("a link in the folder of mods, or in a mod's subfolder, cannot lead out") {
  const Sandbox box({{"mods/good/data/a", ""}, {"mods/sly/README", ""}, {"private/data/key", "secret"}});
  fs::create_symlink("../private", box / "mods/out");
  fs::create_symlink("../../private/data", box / "mods/sly/data");
  Vfs vfs;
  CHECK(vfs.mount_mods("/", box / "mods", {.subfolder = "data"})->size() == 1);
  CHECK(listed(vfs, "/") == Words{"/a"});
  CHECK(vfs.take_warnings().size() == 2);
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

TEST_CASE("an append goes through a link within the mount, and through none that leaves it") {
  const Sandbox box({{"s/today.log", "1"}, {"outside", "kept"}});
  fs::create_symlink("today.log", box / "s/latest.log");
  fs::create_symlink("../outside", box / "s/out.log");
  Vfs vfs;
  vfs.mount("/s", box / "s", {.writable = true, .plain = true}).value();
  REQUIRE((vfs.open_append("/s/latest.log")->write("2") && vfs.open_append("/s/out.log")->write("3")));
  CHECK(Words{box.read("s/today.log"), box.read("outside"), box.read("s/out.log")} == Words{"12", "kept", "3"});

  fs::remove(box / "s/latest.log");
  fs::create_symlink("../outside", box / "s/latest.log");
  CHECK_FALSE(vfs.open_append("/s/latest.log"));
}

}  // namespace gameship::test
