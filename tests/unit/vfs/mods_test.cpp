#include "unit/vfs/support.hpp"

namespace gameship::test {

TEST_CASE("a mod's mount point may lead only where its links may") {
  const Sandbox box({{"mod/home.umount", R"({"data_path": "../private"})"},
                     {"mod/zip.umount", R"({"data_path": "../private/p.zip"})"},
                     {"mod/a/near.umount", R"({"data_path": "../b"})"},
                     {"mod/b/on.umount", R"({"data_path": "../c"})"},
                     {"mod/c/x", ""},
                     {"private/key", "secret"},
                     {"private/p.zip", zip_of({{"packed", ""}})}});
  Vfs vfs;
  const MountId id = vfs.mount("/m", box / "mod", {.writable = GENERATE(false, true)}).value();
  CHECK(listed(vfs, "/") == Words{"/m/a/near/on/x", "/m/b/on/x", "/m/c/x"});
  const Words warnings = vfs.take_warnings();
  REQUIRE(warnings.size() == 2);
  CHECK_THAT(warnings[0],
             Catch::Matchers::Contains(".umount' is left out: it is a mount point that leads out of the mount"));
  vfs.unmount(id);
  vfs.mount("/m", box / "mod", {.link_targets = {box / "private"}}).value();
  CHECK(text_at(vfs, "/m/home/key") == "secret");
}

TEST_CASE("a mod's mount point that names a network share is left out without a look at the share") {
  const std::string share = GENERATE("//localhost/share", R"(\\\\localhost\\share)",
                                     "/?"
                                     "?/UNC/localhost/share");
  const Sandbox box({{"mod/far.umount", R"({"data_path": ")" + share + R"("})"}, {"mod/x", ""}});
  Vfs vfs;
  // A look would find nothing there, which fails the mount.
  REQUIRE(vfs.mount("/m", box / "mod"));
  CHECK(listed(vfs, "/") == Words{"/m/x"});
  CHECK_THAT(vfs.take_warnings().at(0), Catch::Matchers::Contains("localhost/share', which is not in link_targets"));
}

TEST_CASE("a meta or guids.db that unpacks past the limit is not read") {
  struct Oversized final : Package {
    std::string name() const override { return "the mod"; }
    std::size_t file_count() const override { return 2; }
    std::string_view file_path(std::size_t file) const override { return file == 0 ? "a.meta" : "guids.db"; }
    Result<std::uint64_t> file_size(std::size_t /*file*/) const override { return std::uint64_t{4} << 30; }
    Result<Bytes> read(std::size_t /*file*/) const override { return Error{"it was read"}; }
  };
  Vfs vfs;
  vfs.mount("/m", std::make_shared<Oversized>()).value();
  CHECK_FALSE(vfs.exists("guid://7"));
  const Words warnings = vfs.take_warnings();
  REQUIRE(warnings.size() == 2);
  CHECK(warnings[0].ends_with("'/m/guids.db' is larger than the limit of 16 MiB"));
  CHECK(warnings[1] == "'/m/a.meta' is larger than the limit of 16 MiB");
}

TEST_CASE("a packed path with a NUL, which C would take for another, is left out") {
  Vfs vfs;
  vfs.mount_memory("/m", {{std::string("a\0b", 3), ""}, {"c", ""}}).value();
  CHECK(listed(vfs, "/") == Words{"/m/c"});
  CHECK(vfs.take_warnings() == Words{"'a' in 'memory' is left out: its path holds a NUL"});
}

TEST_CASE("a mod replaces by path and by id, and adds names without taking any") {
  Vfs vfs;
  vfs.mount_memory("/assets", {{"Textures/ship.png", "game"},
                               {"Textures/rock.png", "game"},
                               {"Textures/gem.png", "game"},
                               {"Textures/gem.png.meta", meta_with("Textures/gem.png", "7")},
                               {"Decals/game.mat", ""}})
      .value();
  vfs.mount_memory("/assets", {{"Decals/ship.png", "decal"},
                               {"Decals/mod.mat", ""},
                               {"rock.png", "unrelated"},
                               {"Textures/rock.png", "replaced"},
                               {"shiny.png", "by id"},
                               {"shiny.png.meta", meta_with("shiny.png", "7", "ship")},
                               {"sly.png", ""},
                               {"sly.png.meta", meta_with("sly.png", "rock")},
                               {"Extra/new.png", "first mod"}})
      .value();
  vfs.mount_memory("/assets", {{"new.png", "second mod"}}).value();
  const auto content = [&](const char* name, const char* from = "") {
    return text_at(vfs, vfs.resolve(name, from).value());
  };
  CHECK(Words{content("ship.png"), content("ship"), content("ship.png", "/assets/Decals/game.mat")} ==
        Words(3, "game"));
  CHECK(Words{content("rock.png"), content("rock")} == Words(2, "replaced"));
  CHECK(Words{content("guid://7"), content("7")} == Words(2, "by id"));
  CHECK(Words{content("Decals/ship.png"), content("ship.png", "/assets/Decals/mod.mat")} == Words(2, "decal"));
  CHECK(content("gem.png", "/assets/Decals/mod.mat") == "game");
  CHECK(content("new.png") == "first mod");
  CHECK(vfs.matches("ship.png") == Words{"/assets/Textures/ship.png", "/assets/Decals/ship.png"});
  CHECK((vfs.is_from_mod("/assets/Textures/rock.png") && !vfs.is_from_mod("/assets/Textures/ship.png")));
}

TEST_CASE("a mod's file that differs from the game's only in letter case is a warning, once") {
  const Sandbox box(
      Tree{{"mod.zip", zip_of({{"textures/Ship.png", ""}, {"Textures/rock.png", ""}, {"textures/new.png", ""}})}});
  Vfs vfs;
  vfs.mount_memory("/assets", {{"Textures/ship.png", ""}, {"Textures/rock.png", ""}}).value();
  CHECK(vfs.take_warnings().empty());
  vfs.mount("/assets", box / "mod.zip").value();
  CHECK(vfs.take_warnings() == Words{"'/assets/textures/Ship.png' of '" + to_text(box / "mod.zip") +
                                     "' does not replace '/assets/Textures/ship.png': letter case counts"});
  vfs.mount_memory("/assets", {{"other", ""}}).value();
  CHECK(vfs.take_warnings().empty());
}

TEST_CASE("a folder of mods is mounted in the order of its names, without the broken ones") {
  const Sandbox box({{"mods/a/x", "a"},
                     {"mods/a/y", "a"},
                     {"mods/B.zip", zip_of({{"x", "B"}, {"y", "B"}})},
                     {"mods/c.gpak", zip_of({{"x", "c"}})},
                     {"mods/broken.zip", "no zip"},
                     {"mods/readme.txt", ""},
                     {"mods/.git/x", "litter"}});
  Vfs vfs;
  CHECK(vfs.mount_mods("/m", box / "none")->empty());
  const std::vector<MountInfo> mods = vfs.mount_mods("/m", box / "mods").value();
  Words names;
  for (const MountInfo& mod : mods) names.emplace_back(name_of(mod.origin));
  CHECK(names == Words{"a", "B.zip", "c.gpak"});
  CHECK(text_at(vfs, "/m/x") + text_at(vfs, "/m/y") == "cB");
  const Words warnings = vfs.take_warnings();
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].starts_with("the mod '" + to_text(box / "mods/broken.zip") + "' is left out: "));
  CHECK(vfs.unmount(mods[2].id));
  CHECK(text_at(vfs, "/m/x") == "B");
}

}  // namespace gameship::test
