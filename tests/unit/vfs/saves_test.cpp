// Writable mounts: changes from outside, streams, folders, renaming and times.
#include <ctime>

#include "unit/vfs/support.hpp"

namespace gameship::test {
namespace {

/// As mount_saves() mounts, or the same in memory.
struct Saves {
  explicit Saves(bool on_disk = true) {
    const MountOptions options{.writable = true, .plain = true, .watch = Watch::off};
    (on_disk ? vfs.mount("/s", box / "s", options) : vfs.mount_memory("/s", {}, options)).value();
  }

  Sandbox box;
  Vfs vfs;
};

}  // namespace

TEST_CASE("a save that arrives after mounting is there for whichever call comes first") {
  Saves saves;
  const Vfs& vfs = saves.vfs;
  saves.box.write("s/slot/cloud.sav", "synced");
  const int first = GENERATE(range(0, 9));
  if (first == 0) CHECK(vfs.exists("/s/slot/cloud.sav"));
  if (first == 1) CHECK(text_at(vfs, "/s/slot/cloud.sav") == "synced");
  if (first == 2) CHECK(vfs.stat("/s\\slot/cloud.sav")->size == 6);
  if (first == 3) CHECK(listed(vfs, "/") == Words{"/s/slot/cloud.sav"});
  if (first == 4) CHECK(listed(vfs, "/s", Listing::direct) == Words{"/s/slot/"});
  if (first == 5) CHECK(resolved(vfs, "/s/slot/cloud.sav") == "/s/slot/cloud.sav");
  if (first == 6) CHECK(vfs.exists("/s/slot"));
  if (first == 7) CHECK(saves.vfs.open_append("/s/slot/cloud.sav")->tell() == 6);
  if (first == 8) CHECK(saves.vfs.remove("/s/slot").error().code == std::errc::directory_not_empty);
  CHECK(polled(saves.vfs) == Words{"+/s/slot/cloud.sav"});

  saves.box.remove(GENERATE("s/slot/cloud.sav", "s/slot", "s"));
  CHECK((first % 2 == 0 ? !vfs.exists("/s/slot/cloud.sav") : listed(vfs, "/s").empty()));
  CHECK(vfs.exists("/s/slot") == saves.box.has("s/slot"));
  REQUIRE(saves.vfs.write("/s/slot/cloud.sav", "again"));
  CHECK(listed(vfs, "/s") == Words{"/s/slot/cloud.sav"});
}

TEST_CASE("a write stream replaces the file when it is closed, and not before") {
  Saves saves(GENERATE(true, false));
  Vfs& vfs = saves.vfs;
  REQUIRE(vfs.write("/s/a", "old"));
  (void)vfs.poll_changes();
  const std::string large = noise(200'000);
  WriteStream out = vfs.open_write("/s/a").value();
  REQUIRE((out.write_integer<std::uint16_t>(0) && out.write("-") && out.write(large) && out.write("end")));
  REQUIRE((out.seek(0) && out.write_integer<std::int16_t>(-2, ByteOrder::big) && out.flush()));
  CHECK((out.tell() == 2 && out.size() == 200'006 && !out.seek(200'007)));
  CHECK(text_at(vfs, "/s/a") == "old");
  CHECK(listed(vfs, "/s") == Words{"/s/a"});
  REQUIRE(out.close());
  CHECK_FALSE(out.write("late"));
  CHECK(polled(vfs) == Words{"~/s/a"});
  CHECK((text_at(vfs, "/s/a") == "\xFF\xFE-" + large + "end"));
  Stream in = vfs.open("/s/a").value();
  CHECK(in.read_integer<std::int16_t>(ByteOrder::big).value() == -2);
  CHECK((in.seek(200'004) && in.read_integer<std::uint16_t>().value() == 0x646E && !in.read_integer<char>()));
}

TEST_CASE("a write stream that goes out of scope is closed, unless it was discarded or an exception passes") {
  Saves saves;
  Vfs& vfs = saves.vfs;
  REQUIRE(vfs.open_write("/s/a")->write("kept"));
  vfs.open_write("/s/new/b")->discard();
  CHECK_THROWS([&] {
    WriteStream out = vfs.open_write("/s/a").value();
    out.write("half").value();
    throw std::runtime_error("the game failed");
  }());
  CHECK(tree_of(saves.box / "s") == Tree{{"a", "kept"}});
  CHECK_FALSE(vfs.exists("/s/new"));
  {
    const WriteStream out = vfs.open_write("/s/c").value();
    saves.box.write("s/c/in the way", "");
  }
  CHECK(vfs.take_warnings().size() == 1);
  WriteStream late = vfs.open_write("/s/a").value();
  vfs = Vfs();
  REQUIRE((late.write("after the Vfs") && late.close()));
  CHECK(saves.box.read("s/a") == "after the Vfs");
}

TEST_CASE("what a crash left of a write is removed after a week, by a writable mount only") {
  const Sandbox box({{"s/slot/.1.gameship-tmp", ""}, {"s/slot/.2.gameship-tmp", ""}, {"s/slot/old.sav", ""}});
  for (const char* old : {"s/slot/.1.gameship-tmp", "s/slot/old.sav"})
    fs::last_write_time(box / old, fs::file_time_type::clock::now() - std::chrono::days(8));
  const bool writable = GENERATE(true, false);
  Vfs vfs;
  vfs.mount("/s", box / "s", {.writable = writable, .plain = true}).value();
  CHECK(listed(vfs, "/s") == Words{"/s/slot/old.sav"});
  CHECK(box.has("s/slot/.1.gameship-tmp") != writable);
  CHECK(box.has("s/slot/.2.gameship-tmp"));
}

TEST_CASE("an append stream adds to what the path showed, and a flush shows it") {
  Saves saves(GENERATE(true, false));
  Vfs& vfs = saves.vfs;
  vfs.mount_memory("/s", {{"log", "0"}}, {.priority = -1}).value();
  WriteStream out = vfs.open_append("/s/log").value();
  REQUIRE((out.write("1") && out.flush()));
  CHECK(text_at(vfs, "/s/log") == "01");
  CHECK(out.seek(0).error().code == std::errc::invalid_seek);
  REQUIRE((out.write("2") && out.close()));
  REQUIRE(vfs.open_append("/s/log")->write("3"));
  REQUIRE(vfs.open_append("/s/new/log")->write("4"));
  CHECK(text_at(vfs, "/s/log") + text_at(vfs, "/s/new/log") == "01234");
  CHECK_FALSE(vfs.open_append("/elsewhere"));
}

TEST_CASE("a folder that was made stays until it is removed") {
  Saves saves(GENERATE(true, false));
  Vfs& vfs = saves.vfs;
  REQUIRE((vfs.make_folder("/s/a/b") && vfs.make_folder("/s/a") && vfs.make_folder("/s")));
  CHECK(listed(vfs, "/s/a", Listing::direct) == Words{"/s/a/b/"});
  CHECK(vfs.stat("/s/a/b")->is_folder);
  CHECK(vfs.write("/s/a/b", "").error().message.ends_with("it is a folder"));
  CHECK(vfs.write("/s/a/B/c", "").error().message.ends_with("there is '/s/a/b' already"));
  REQUIRE(vfs.write("/s/a/b/file", ""));
  CHECK(vfs.make_folder("/s/a/b/file").error().message.ends_with("it is a file"));
  CHECK_FALSE(vfs.make_folder("/s/NUL"));
  REQUIRE((vfs.remove("/s/a/b/file") && vfs.reload()));
  CHECK(vfs.remove("/s/a").error().code == std::errc::directory_not_empty);
  REQUIRE((vfs.remove("/s/a/b") && vfs.remove("/s/a")));
  CHECK(listed(vfs, "/s", Listing::direct).empty());
  CHECK(vfs.remove("/s").error().message == "cannot remove '/s': it is a mount point");
}

TEST_CASE("files and folders are renamed within their mount") {
  Saves saves(GENERATE(true, false));
  Vfs& vfs = saves.vfs;
  REQUIRE((vfs.write("/s/new", "new") && vfs.write("/s/slot/save", "old") && vfs.make_folder("/s/slot/empty")));
  (void)vfs.poll_changes();
  REQUIRE(vfs.rename("/s/new", "/s/slot/save"));
  CHECK(polled(vfs) == Words{"-/s/new", "~/s/slot/save"});
#ifdef _WIN32
  // Wine's MoveFileEx reports success for a change of letter case alone, and does nothing.
  REQUIRE((vfs.rename("/s/slot/save", "/s/slot/between") && vfs.rename("/s/slot/between", "/s/slot/Save")));
#else
  REQUIRE(vfs.rename("/s/slot/save", "/s/slot/Save"));
#endif
  REQUIRE(vfs.rename("/s/slot", "/s/old/1"));
  CHECK(listed(vfs, "/s", Listing::direct) == Words{"/s/old/"});
  CHECK(listed(vfs, "/s/old/1", Listing::direct) == Words{"/s/old/1/Save", "/s/old/1/empty/"});

  vfs.mount_memory("/other", {}, {.writable = true}).value();
  CHECK(vfs.rename("/s/old", "/other/old").error().code == std::errc::cross_device_link);
  CHECK(vfs.rename("/s/old", "/s/old/1/in").error().message ==
        "cannot rename '/s/old' to '/s/old/1/in': that is inside it");
  CHECK(vfs.rename("/s/old/1/empty", "/s/old").error().code == std::errc::file_exists);
  CHECK(vfs.rename("/s/none", "/s/x").error().code == std::errc::no_such_file_or_directory);
  CHECK_FALSE(vfs.rename("/s/old/1/Save", "/s/old/1/empty"));
  CHECK_FALSE(vfs.rename("/s/old/1/Save", "/s/a:b"));
  CHECK(text_at(vfs, "/s/old/1/Save") == "new");
}

TEST_CASE("a file has the time of its last change, on disk, in memory and in a zip") {
  using namespace std::chrono;
  Saves saves(GENERATE(true, false));
  REQUIRE(saves.vfs.write("/s/a", ""));
  CHECK(abs(system_clock::now() - saves.vfs.stat("/s/a")->modified.value()) < minutes(1));

  // 2021-03-04 05:06:08, in the directory's record.
  std::string zip = zip_of({{"a", ""}});
  zip.replace(zip.find("PK\x01\x02") + 12, 4, "\xC4\x28\x64\x52");
  saves.vfs.mount("/z", open_zip(Bytes(zip), "z").value()).value();
  const std::time_t time = system_clock::to_time_t(saves.vfs.stat("/z/a")->modified.value());
  char text[32] = {};
  std::strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S", std::localtime(&time));
  CHECK(std::string(text) == "2021-03-04 05:06:08");
}

}  // namespace gameship::test
