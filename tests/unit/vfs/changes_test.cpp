#include <fstream>
#include <set>
#include <thread>

#include "unit/vfs/support.hpp"

namespace gameship::test {
namespace {

/// Polls until the wanted changes have come, and gives them with any change to another path.
/// An OS may tell of one change several times, and a sweep sees a file between an editor's steps.
Words awaited(Vfs& vfs, const Words& wanted) {
  std::set<std::string> seen;
  const auto is_about_wanted = [&](const std::string& change) {
    return std::any_of(wanted.begin(), wanted.end(),
                       [&](const std::string& one) { return one.substr(1) == change.substr(1); });
  };
  Words got;
  for (int tries = 0; tries < 2000 && got != wanted; ++tries) {
    if (tries > 0) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    for (const std::string& change : polled(vfs)) seen.insert(change);
    got.clear();
    std::copy_if(wanted.begin(), wanted.end(), std::back_inserter(got),
                 [&](const auto& one) { return seen.contains(one); });
  }
  std::remove_copy_if(seen.begin(), seen.end(), std::back_inserter(got), is_about_wanted);
  return got;
}

void move_in(const Sandbox& box, std::string_view from, std::string_view to) {
  os::rename(box / from, box / to).value();
}

}  // namespace

#define CHECK_CHANGES(vfs, ...) CHECK(awaited(vfs, Words{__VA_ARGS__}) == Words{__VA_ARGS__})

TEST_CASE("a poll gives what was changed, added and removed on disk") {
  DataFolder data({{"data/a/edited", "old"}, {"data/a/removed", ""}, {"data/same", ""}},
                  {.watch = GENERATE(Watch::automatic, Watch::sweep)});
  std::ofstream(data.box / "data/a/edited") << "in place";
  data.box.remove("data/a/removed");
  data.box.write("data/added", "new");
  data.box.write("data/.git/index", "");
  data.box.write("data/same~", "");
  CHECK_CHANGES(data.vfs, "~/d/a/edited", "-/d/a/removed", "+/d/added");
  CHECK(listed(data.vfs, "/") == Words{"/d/a/edited", "/d/added", "/d/same"});
  CHECK(text_at(data.vfs, "/d/a/edited") == "in place");
}

TEST_CASE("a save by renaming is one change") {
  DataFolder data({{"data/a", "old"}, {"data/b", "old"}}, {.watch = GENERATE(Watch::automatic, Watch::sweep)});
  data.box.write("data/a.tmp1234", "newer");
  move_in(data.box, "data/a.tmp1234", "data/a");
  move_in(data.box, "data/b", "data/b~");
  data.box.write("data/b", "newer");
  CHECK_CHANGES(data.vfs, "~/d/a", "~/d/b");
}

TEST_CASE("folders that come, move and go are followed") {
  const Watch watch = GENERATE(Watch::automatic, Watch::sweep);
  DataFolder data({{"data/old/deep/a", ""}, {"outside/new/b", ""}}, {.watch = watch});
  move_in(data.box, "data/old", "data/moved");
  move_in(data.box, "outside/new", "data/new");
  CHECK_CHANGES(data.vfs, "-/d/old/deep/a", "+/d/moved/deep/a", "+/d/new/b");
  // Wine 8 does not tell of changes in a folder that has moved. It sets this variable in every Windows process.
  if (watch == Watch::automatic && !os::environment("WINEHOMEDIR").empty()) return;
  data.box.write("data/moved/deep/a", "edited");
  data.box.remove("data/new");
  CHECK_CHANGES(data.vfs, "~/d/moved/deep/a", "-/d/new/b");
  CHECK_FALSE(data.vfs.exists("/d/new"));
}

TEST_CASE("a rename that changes only the case is followed") {
  DataFolder data(Tree{{"data/ship.png", ""}});
  move_in(data.box, "data/ship.png", "data/between");
  move_in(data.box, "data/between", "data/Ship.png");
  CHECK_CHANGES(data.vfs, "-/d/ship.png", "+/d/Ship.png");
}

TEST_CASE("changes behind mount points, to filters and to packages are followed") {
  DataFolder data({{"data/ext.umount", R"({"data_path": "../outside"})"}, {"outside/a", ""}, {"data/b.psd", ""}},
                  {.watch = GENERATE(Watch::automatic, Watch::sweep)});
  data.box.write("outside/a", "edited");
  data.box.write("data/root_mount.umount", R"({"ignore_filters": ["*.psd"]})");
  data.box.write("data/p.zip", zip_of({{"packed", ""}}));
  CHECK_CHANGES(data.vfs, "~/d/ext/a", "-/d/b.psd", "+/d/p.zip", "+/d/packed");
}

TEST_CASE("a mount file that is broken for a while leaves the mount as it was, and loses no change") {
  DataFolder data(Tree{{"data/a", ""}});
  data.box.write("data/root_mount.umount", "{");
  data.box.write("data/a", "edited");
  Words warnings;
  for (int tries = 0; tries < 2000 && warnings.empty(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    CHECK(polled(data.vfs).empty());
    warnings = data.vfs.take_warnings();
  }
  CHECK(warnings.at(0).starts_with("the mount at '/d' stays as it was: "));
  CHECK_FALSE(data.vfs.reload());
  data.box.write("data/root_mount.umount", "{}");
  CHECK_CHANGES(data.vfs, "~/d/a");
}

TEST_CASE("a change counts where it shows") {
  DataFolder data({{"data/covered", ""}, {"data/covering", "top"}, {"data/a.de.png", ""}, {"data/a.png", ""}});
  data.vfs.mount_memory("/d", {{"covered", ""}}).value();
  data.vfs.mount_memory("/d", {{"covering", "lower"}}, {.priority = -1}).value();
  data.vfs.set_modifiers({"de"});
  CHECK(polled(data.vfs) == Words{"~/d/a.png"});
  data.box.write("data/covered", "unseen");
  data.box.remove("data/covering");
  data.box.write("data/a.de.png", "neu");
  CHECK_CHANGES(data.vfs, "~/d/covering", "~/d/a.de.png", "~/d/a.png");
}

TEST_CASE("ids and names follow a changed meta") {
  DataFolder data({{"data/a", ""}, {"data/a.meta", meta_with("a", "1", "One")}});
  CHECK(resolved(data.vfs, "guid://1") == "/d/a");
  data.box.write("data/a.meta", meta_with("a", "2", "Two"));
  CHECK_CHANGES(data.vfs, "~/d/a.meta");
  CHECK_FALSE(data.vfs.exists("guid://1"));
  CHECK(resolved(data.vfs, "Two") == "/d/a");
}

TEST_CASE("each of many mounted folders and packages is watched") {
  const Sandbox box;
  Vfs vfs;
  for (int count = 10; count < 30; ++count) {
    const std::string name = std::to_string(count);
    box.write(name + "/a", "");
    box.write(name + ".zip", zip_of({{"b", ""}}));
    REQUIRE((vfs.mount('/' + name, box / name) && vfs.mount('/' + name, box / (name + ".zip"))));
  }
  box.write("10/a", "edited");
  box.write("29/a", "edited");
  box.write("10.zip", zip_of({{"c", ""}}));
  CHECK_CHANGES(vfs, "~/10/a", "~/29/a", "-/10/b", "+/10/c");
}

TEST_CASE("a mount made on a thread that has ended is still watched") {
  const Sandbox box(Tree{{"a", ""}});
  // Wine 8 cancels the watch with its thread, and the look that makes up for it tells of every new file.
  if (os::environment("WINEHOMEDIR").empty()) box.write("b", "");
  Vfs vfs;
  std::thread([&] { (void)vfs.mount("/", box.path()); }).join();
  box.write("a", "edited");
  CHECK_CHANGES(vfs, "~/a");
}

TEST_CASE("without watching, one file can be added, or everything scanned again") {
  DataFolder data({{"data/gone", ""}, {"outside", ""}}, {.watch = Watch::off});
  data.box.write("data/new/one", "1");
  data.box.write("data/two", "2");
  data.box.remove("data/gone");
  CHECK(polled(data.vfs).empty());
  REQUIRE(data.vfs.add_file("/d/new/one"));
  CHECK(listed(data.vfs, "/") == Words{"/d/gone", "/d/new/one"});
  CHECK(data.vfs.read("/d/gone").error().code == std::errc::no_such_file_or_directory);
  CHECK_FALSE(data.vfs.add_file("/d/../outside"));
  CHECK_FALSE(data.vfs.add_file("/d/NEW/one"));
  REQUIRE(data.vfs.reload());
  CHECK(polled(data.vfs) == Words{"-/d/gone", "+/d/new/one", "+/d/two"});
}

}  // namespace gameship::test
