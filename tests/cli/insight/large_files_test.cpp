#include "cli/insight/small_game.hpp"
#include "tool/output/packed_sizes.hpp"

namespace gameship::test {
namespace {

constexpr std::size_t mib = 1 << 20;

}  // namespace

TEST_CASE("a name is found in every part of a large file, and once, whatever the number of threads") {
  const SmallGame game;
  const Words names = {"first.png", "astride.png", "middle.png", "last.png"};
  for (const std::string& name : names) game.write_asset(name, noise(100));
  std::string world(30 * mib, '\0');
  world.replace(100, 9, names[0]).replace(16 * mib - 5, 11, names[1]).replace(world.size() - 8, 8, names[3]);
  for (const std::size_t place : {9 * mib, 18 * mib, 27 * mib}) world.replace(place, 10, names[2]);
  game.write_asset("world.dat", world);
  const Json unnamed = game.must({"report", "--html", "report.html", "--jobs", GENERATE("1", "4")})["unnamed"];
  CHECK(unnamed == Words{"EngineAssets/Default.png", "ProjectAssets/Drafts/old.png", "ProjectAssets/Scenes/menu.scene",
                         "ProjectAssets/world.dat"});
  CHECK(each(game.must({"why", "middle.png"})["matches"][0]["named_by"]) == Words{"ProjectAssets/world.dat"});
}

TEST_CASE("the packed size of a huge file is estimated from all over it, and its hash is exact") {
  // One part in eight is noise, at a period that samples at a fixed stride would always hit, or always miss.
  const Sandbox box;
  const std::uint64_t size = tool::largest_exactly_sized_file + 4 * mib;
  const os::File written = os::File::create(box / "huge.dat").value();
  const std::string part = noise(mib / 2);
  for (std::uint64_t end = 4 * mib; end <= size; end += 4 * mib) written.write(end - part.size(), part).value();
  tool::PlanFile file{.path = "huge.dat", .source = tool::Source::on_disk(box / "huge.dat")};
  tool::OutputFile output{.file = &file, .name = file.path};
  tool::find_packed_sizes({&output, 1});
  CHECK(output.packed.size > size / 8 * 9 / 10);
  CHECK(output.packed.size < size / 8 * 12 / 10);
  CHECK(output.content.size == size);
  CHECK(output.content.hash == tool::hash_of(file.source.map().text()));
}

}  // namespace gameship::test
