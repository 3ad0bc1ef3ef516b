#include "cli/insight/small_game.hpp"
#include "tool/base/host/host_os.hpp"

namespace gameship::test {

TEST_CASE("reading a zip takes memory that does not grow with its size") {
  SKIP_UNLESS(tool::host_os() == tool::HostOs::gnu_linux && tool::find_program("time"), "it needs GNU time");
  // A package in the zip is stored if it does not shrink, and deflated if it does, as a stored sound lets it.
  const std::string form = GENERATE("loose", "stored package", "deflated package");
  CAPTURE(form);
  const SmallGame game(Json{{"packed", form != "loose"}, {"stored", {"*.wav"}}});
  const auto megabytes_to_verify = [&](std::size_t size) {
    game.write_asset("music.wav", form == "deflated package" ? std::string(size, '\1') : noise(size));
    game.must({"pack", "--no-stage", "--level", "fast", "--archive", "game.zip"});
    const Finished run = game.run(
        {"time", "--format=%M", "--output=peak", to_text(gameship_executable()), "verify", "game.zip", "--jobs", "2"},
        {{"ASAN_OPTIONS", "quarantine_size_mb=1"}});
    INFO(run.errors);
    REQUIRE(run.ok());
    return std::stoi(game.read("peak")) / 1000;
  };
  const int small = megabytes_to_verify(1'000'000);
  CHECK(megabytes_to_verify(80'000'000) < small + 40);
}

TEST_CASE("a changed byte in a large zip's package is found") {
  const SmallGame game(Json{{"packed", true}});
  game.write_asset("music.ogg", noise(40'000'000));
  game.must({"pack", "--no-stage", "--archive", "game.zip"});
  os::File::open_to_write(game / "game.zip")->write(20'000'000, "changed").value();
  const Report report = game.report({"verify", "game.zip"});
  CHECK(report.status == 1);
  CHECK(says(report.json.dump(), "file-changed"));
}

}  // namespace gameship::test
