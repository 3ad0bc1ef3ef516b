#include "cli/updates/versions_box.hpp"
#include "common/formats/patch/install/stage.hpp"

namespace gameship::test {

TEST_CASE("a kill or a full disk at any step loses nothing, and the next run finishes") {
  SKIP_UNLESS(find_program("strace"), "strace is not installed");
  const VersionsBox box({{"x", "file"}, {"d/f", "deep"}, {"a", prose(999, 1)}, {"b", prose(999, 2)}, {"save", "s"}},
                        {{"x/y", "file"}, {"d", "deep!"}, {"a", prose(999, 2)}, {"b", prose(999, 3)}, {"save", "s"}});
  const std::string fault = GENERATE("signal=KILL", "error=ENOSPC");
  const std::string calls = GENERATE("/^rename", "/^mkdir", "/^(unlink|rmdir)", "pwrite64", "fsync");
  box.patch();
  int step = 1;
  for (;; ++step) {
    INFO(fault << " at " << calls << " " << step);
    box.remove("game");
    fs::copy(box / "old", box / "game", fs::copy_options::recursive);
    const std::string inject = "inject=" + calls + ":" + fault + ":when=" + std::to_string(step);
    // LeakSanitizer cannot run under strace.
    const Finished struck = box.run({"strace", "-o", "log", "-e", "trace=" + calls, "-e", inject,
                                     to_text(gameship_executable()), "apply", "p", "game"},
                                    {{"ASAN_OPTIONS", "detect_leaks=0"}});
    const std::string log = box.read("log");
    if (log.find("INJECTED") == std::string::npos && log.find("SIGKILL") == std::string::npos) break;
    if (fault == "error=ENOSPC") {
      Tree left = state_of(box / "game");
      std::erase_if(left, [](const auto& entry) { return entry.first.starts_with(".gameship-update"); });
      CHECK((left == state_of(box / "new") || (!struck.ok() && left == state_of(box / "old"))));
    }
    box.require_applied();
  }
  CHECK(step > 3);
}

TEST_CASE("each of many new files is synced before any takes its place") {
  SKIP_UNLESS(find_program("strace"), "strace is not installed");
  Tree newer;
  for (int number = 0; number < 50; ++number) newer[std::to_string(number)] = prose(100, number);
  const VersionsBox box(Tree{{"old", "old"}}, newer);
  box.patch();
  REQUIRE(box.run({"strace", "-fy", "-o", "log", "-e", "trace=fsync,/^rename", to_text(gameship_executable()), "apply",
                   "p", "game"},
                  {{"ASAN_OPTIONS", "detect_leaks=0"}})
              .ok());
  const std::string log = box.read("log"), before = log.substr(0, log.find(" rename"));
  for (const auto& file : newer) CHECK(before.find("/new/" + file.first + ">") != std::string::npos);
}

TEST_CASE("modes are part of a version") {
  const VersionsBox box({{"gains", "g"}, {"loses", "l"}}, {{"gains", "g"}, {"loses", "l"}});
  for (const char* path : {"old/loses", "new/gains"}) fs::permissions(box / path, fs::perms::owner_all);
  box.patch();
  box.require_applied();
}

TEST_CASE("a link in the folder is not followed") {
  const VersionsBox box(Tree{{"a", "a"}}, {{"a", "a"}, {"mods/new", "n"}});
  box.patch();
  const std::string link = GENERATE("game/mods", "game/.gameship-update");
  create_folders(box / "elsewhere").value();
  fs::create_directory_symlink(box / "elsewhere", box / link);
  CHECK(box.refusal() == "'" + link + "' is a link, and an update follows none");
  CHECK(fs::is_empty(box / "elsewhere"));
}

TEST_CASE("a full archive leaves the player's link alone, and moves no file through one") {
  const VersionsBox box;
  for (const char* folder : {"Assets/Mods", "elsewhere"}) create_folders(box / folder).value();
  for (const char* version : {"1", "2"}) {
    box.write_asset("level.txt", version);
    box.release(version);
  }
  REQUIRE(fs::remove(box / "1/ProjectAssets/Mods"));
  box.write("1/ProjectAssets/level.txt", "mine");
  for (const char* link : {"1/ProjectAssets/Mods", "1/replaced-by-update"})
    fs::create_directory_symlink(box / "elsewhere", box / link);
  patch::Installation installation(box / "1");
  CHECK_THROWS_AS(stage_archive(installation, box / "2.zip", [] {}), patch::Refused);

  fs::remove(box / "1/replaced-by-update");
  stage_archive(installation, box / "2.zip", [] {});
  installation.switch_over();
  CHECK(box.read("1/replaced-by-update/1/ProjectAssets/level.txt") == "mine");
  CHECK(fs::is_symlink(box / "1/ProjectAssets/Mods"));
  CHECK(fs::is_empty(box / "elsewhere"));
}

TEST_CASE("only its owner can read a private key") {
  const Sandbox box;
  REQUIRE(box.gameship({"keys", "."}).ok());
  CHECK(fs::status(box / "gameship.key").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
}

}  // namespace gameship::test
