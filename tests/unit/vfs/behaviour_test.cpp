// What every kind of mount must do alike.
#include <atomic>
#include <functional>
#include <thread>

#include "unit/vfs/support.hpp"

namespace gameship::test {
namespace {

const Tree& usual_files() {
  static const Tree files = {{"top.txt", "top"},
                             {"empty", ""},
                             {"Maps/Été #1 100%.map", "summer"},
                             {"Maps/deep/世界.map", "world"},
                             {"Art/ship.png", noise(70'000)},
                             {"Art/ship.png.meta", meta_with("Art/ship.png", "7", "Flagship")},
                             {"Art/ship.de.png", "Schiff"},
                             {"Art/Thumbs.db", "litter"},
                             {"__MACOSX/Art/x", "litter"},
                             {"music.raw", prose(1'200'000)}};
  return files;
}

/// Each backend is set up once, for all the tests that change nothing.
void for_each_backend(const std::function<void(Vfs&)>& test) {
  static const Sandbox box;
  static std::map<std::string, Vfs> mounted;
  for (const std::string& backend : backend_names()) {
    CAPTURE(backend);
    if (!mounted.contains(backend)) mount_as(backend, usual_files(), box, mounted[backend], "/m/inner");
    test(mounted[backend]);
  }
}

}  // namespace

TEST_CASE("every backend gives each file's bytes and size") {
  for_each_backend([](const Vfs& vfs) {
    for (const auto& [path, content] : usual_files()) {
      if (content == "litter") continue;
      CAPTURE(path);
      CHECK(vfs.exists("/m/inner/" + path));
      CHECK((text_at(vfs, "/m/inner/" + path) == content));
      const FileStatus status = vfs.stat("/m/inner/" + path).value();
      CHECK(status.size == content.size());
      CHECK_FALSE((status.is_folder || status.writable || status.origin.empty()));
    }
  });
}

TEST_CASE("every backend has the same folders, and no litter") {
  for_each_backend([](const Vfs& vfs) {
    CHECK(listed(vfs, "/", Listing::direct) == Words{"/m/"});
    CHECK(listed(vfs, "/m/inner/", Listing::direct) ==
          Words{"/m/inner/Art/", "/m/inner/Maps/", "/m/inner/empty", "/m/inner/music.raw", "/m/inner/top.txt"});
    CHECK(listed(vfs, "/m/inner/Maps") == Words{"/m/inner/Maps/deep/世界.map", "/m/inner/Maps/Été #1 100%.map"});
    CHECK(vfs.stat("/m/inner/Maps/deep")->is_folder);
    CHECK(vfs.exists("/m"));
    CHECK_FALSE(vfs.exists("/m/inner/Art/Thumbs.db"));
    CHECK_FALSE(vfs.exists("/m/inner/Ma"));
    CHECK(text_at(vfs, "/m/inner/Maps") == "error: '/m/inner/Maps' is a folder, not a file");
    CHECK(vfs.list("/m/inner/top.txt").error().code == std::errc::not_a_directory);
    CHECK(vfs.list("/m/inner/none").error().code == std::errc::no_such_file_or_directory);
  });
}

TEST_CASE("every backend is exact about case, and gives the right spelling") {
  for_each_backend([](const Vfs& vfs) {
    CHECK_FALSE(vfs.exists("/m/inner/TOP.txt"));
    CHECK(text_at(vfs, "/M/inner/art/Ship.png") ==
          "error: '/M/inner/art/Ship.png' not found: letter case counts, and it is spelled '/m/inner/Art/ship.png'");
    CHECK(text_at(vfs, "/m/inner/Maps/étÉ #1 100%.map").ends_with("spelled '/m/inner/Maps/Été #1 100%.map'"));
    CHECK(text_at(vfs, "/m/inner/none") == "error: '/m/inner/none' not found");
    CHECK(text_at(vfs, "/mm/top.txt") == "error: '/mm/top.txt' not found: nothing is mounted there");
  });
}

TEST_CASE("every backend takes paths as people write them, and lets none out") {
  for_each_backend([](Vfs& vfs) {
    CHECK(text_at(vfs, "\\m\\inner\\.\\Art\\..//top.txt") == "top");
    CHECK(text_at(vfs, "/m/../../top.txt") == "error: '/m/../../top.txt' is not a virtual path: it climbs above '/'");
    CHECK(text_at(vfs, "top.txt") == "error: 'top.txt' is not a virtual path: it must start with '/'");
    CHECK_FALSE(vfs.exists(std::string("/m/inner/top.txt\0x", 18)));
    CHECK_FALSE(vfs.exists("/m/innertop.txt"));
    CHECK(vfs.write("/m/inner/top.txt", "new").error().code == std::errc::permission_denied);
  });
}

TEST_CASE("every backend answers to ids, names and modifiers") {
  for_each_backend([](Vfs& vfs) {
    for (const char* reference : {"guid://7", "Flagship", "ship.png", "ship", "Art\\ship.png"}) {
      CHECK(resolved(vfs, reference) == "/m/inner/Art/ship.png");
    }
    CHECK(vfs.guid_of("/m/inner/Art/ship.png").value() == "7");
    vfs.set_modifiers({"de"});
    CHECK(text_at(vfs, "guid://7") == "Schiff");
    vfs.set_modifiers({});
  });
}

TEST_CASE("every backend streams and seeks") {
  for_each_backend([](const Vfs& vfs) {
    for (const char* path : {"Art/ship.png", "music.raw"}) {
      const std::string& content = usual_files().at(path);
      Stream stream = vfs.open(join_path("/m/inner", path)).value();
      std::string read;
      for (int byte = 0; read.size() < 33'000 && (byte = stream.get()) >= 0;) read += static_cast<char>(byte);
      read.resize(content.size() + 9);
      CHECK(stream.read(&read[33'000], read.size() - 33'000).value() == content.size() - 33'000);
      CHECK(read.starts_with(content));
      CHECK(stream.at_end());
      CHECK(stream.get() == -1);
      for (const std::size_t offset : {std::size_t{5}, std::size_t{1}, content.size() - 3, std::size_t{40'000}}) {
        REQUIRE(stream.seek(offset));
        read.resize(stream.read(read.data(), 3).value());
        CHECK(read == content.substr(offset, 3));
        CHECK(stream.tell() == offset + 3);
      }
      CHECK_FALSE(stream.seek(content.size() + 1));
      CHECK_FALSE(stream.error());
    }
    CHECK(vfs.open("/m/inner/empty")->get() == -1);
  });
}

TEST_CASE("every backend reads from many threads") {
  for_each_backend([](const Vfs& vfs) {
    std::atomic<int> right = 0;
    std::vector<std::thread> threads(4);
    for (std::thread& thread : threads) {
      thread = std::thread([&] {
        for (int round = 0; round < 10; ++round) right += text_at(vfs, "guid://7") == usual_files().at("Art/ship.png");
      });
    }
    for (std::thread& thread : threads) thread.join();
    CHECK(right == 40);
  });
}

TEST_CASE("every backend's bytes and streams outlive its mount") {
  const std::string backend = GENERATE(from_range(backend_names()));
  CAPTURE(backend);
  const Sandbox box;
  auto vfs = std::make_unique<Vfs>();
  const MountId id = mount_as(backend, {{"a", "small"}, {"b", std::string(1'100'000, 'b')}}, box, *vfs, "/m/inner");
  const Bytes bytes = vfs->read("/m/inner/a").value();
  Stream stream = vfs->open("/m/inner/b").value();
  CHECK(vfs->unmount(id));
  CHECK_FALSE(vfs->exists("/m"));
  vfs.reset();
  CHECK(bytes.text() == "small");
  CHECK(stream.get() == 'b');
}

}  // namespace gameship::test
