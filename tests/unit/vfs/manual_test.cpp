// Runs the examples of docs/vfs.md, which the build extracts.
#include "unit/vfs/support.hpp"

gameship::Result<std::string> first_level(gameship::Vfs& vfs);
gameship::Result<std::vector<gameship::MountInfo>> enable_mods(gameship::Vfs& vfs);
gameship::Result<std::string> skin_of_tank(const gameship::Vfs& vfs);
gameship::Result<gameship::Bytes> german_splash(gameship::Vfs& vfs);
gameship::Result<> save_score(gameship::Vfs& vfs, int score);
std::vector<std::string> files_to_reload(gameship::Vfs& vfs);
gameship::Result<gameship::MountId> mount_motto(gameship::Vfs& vfs);
gameship::Result<gameship::MountId> mount_tar(gameship::Vfs& vfs, const std::filesystem::path& file);

namespace gameship::test {

TEST_CASE("the manual's examples do what it says") {
  Vfs vfs;
  CHECK(first_level(vfs).error().message.find("cannot find its game data") != std::string::npos);

  const Sandbox box;
  CHECK(enable_mods(vfs)->empty());
  REQUIRE(vfs.mount_memory(
      "/assets",
      {{"Jeep/diffuse.png", ""}, {"Tank/diffuse.png", ""}, {"Tank/tank.mat", ""}, {"Textures/splash.de.png", "de"}}));
  CHECK(skin_of_tank(vfs).value() == "/assets/Tank/diffuse.png");
  CHECK(german_splash(vfs)->text() == "de");

  REQUIRE(vfs.mount("/saves", box / "saves", {.writable = true}));
  REQUIRE(save_score(vfs, 42));
  CHECK(box.read("saves/score.txt") == "42");
  CHECK(files_to_reload(vfs) == Words{"/assets/Textures/splash.png", "/saves/score.txt"});
  REQUIRE(mount_motto(vfs));
  CHECK(text_at(vfs, "/builtin/motto.txt") == "Ship it");
#ifdef VFS_TESTS_ARCHIVE
  box.write("a.tar", archive_of({{"a", "extra"}}, "tar"));
  REQUIRE(mount_tar(vfs, box / "a.tar"));
  CHECK(text_at(vfs, "/extras/a") == "extra");
#endif
}

}  // namespace gameship::test
