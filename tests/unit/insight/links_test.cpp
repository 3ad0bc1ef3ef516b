#include "tool/checks/usage/links.hpp"

#include "plan_in_memory.hpp"
#include "support/catch.hpp"
#include "tool/checks/names/look_up.hpp"

namespace gameship::test {

TEST_CASE("a name that a reader has resolved is not also taken for its namesakes") {
  const PlanInMemory project({{"a/m.mtl", "newmtl m\nmap_Kd skin.png"}, {"a/skin.png", ""}, {"b/skin.png", ""}});
  const Links links(project.index);
  REQUIRE(links.naming(project.id_of("a/skin.png")).size() == 1);
  CHECK(links.naming(project.id_of("a/skin.png"))[0]->line == 2);
  CHECK(links.naming(project.id_of("b/skin.png")).empty());
}

TEST_CASE("a file name counts for more than a bare word") {
  const PlanInMemory project({{"a.lua", "recruit('Ship')"}, {"b.lua", "draw('ship.png')"}, {"ship.png", ""}});
  const Links links(project.index);
  const std::vector<const Link*> naming = links.naming(project.id_of("ship.png"));
  REQUIRE(naming.size() == 2);
  CHECK(naming[0]->spelling == "ship.png");
  CHECK(links.first_naming_each()[project.id_of("ship.png")] == naming[0]);
}

TEST_CASE("a file does not name itself, even as one of several") {
  const PlanInMemory project({{"a/init.lua", "-- init.lua"}, {"b/init.lua", ""}, {"solo.lua", "-- solo.lua"}});
  const Links links(project.index);
  const std::vector<const Link*> naming = links.first_naming_each();
  CHECK(naming[project.id_of("a/init.lua")] == nullptr);
  CHECK(naming[project.id_of("b/init.lua")] != nullptr);
  CHECK(naming[project.id_of("solo.lua")] == nullptr);
}

TEST_CASE("a name is found where a large file is cut into pieces") {
  const PlanInMemory project({{"level.bin", std::string((8 << 20) - 4, '\0') + "ship.png"}, {"ship.png", ""}});
  CHECK(Links(project.index).naming(project.id_of("ship.png")).size() == 1);
}

TEST_CASE("many files that name many namesakes need one link for all of them") {
  Tree files;
  for (int unit = 0; unit < 300; ++unit) {
    files[std::to_string(unit) + "/idle.png"] = "";
    files[std::to_string(unit) + "/unit.cfg"] = "image=idle.png";
  }
  const PlanInMemory project(files);
  const Links links(project.index);
  // The one beside it is the likeliest, and none of the others can be ruled out.
  REQUIRE(links.from(project.id_of("7/unit.cfg")).size() == 2);
  CHECK(links.from(project.id_of("7/unit.cfg"))[0].to.size() == 1);
  CHECK(links.from(project.id_of("7/unit.cfg"))[1].to.size() == 300);
  CHECK(find_assets(project.index, "idle.png").size() == 300);
}

TEST_CASE("a value that many assets answer to is a reference to the one that loads, and may mean each other") {
  Tree files = {{"a.scene", R"({"skin": "idle.png"})"}};
  for (int unit = 0; unit < 300; ++unit) files[std::to_string(unit) + "/idle.png"] = "";
  const PlanInMemory project(files);
  const Links links(project.index);
  int references = 0;
  for (int unit = 0; unit < 300; ++unit) {
    const auto naming = links.naming(project.id_of(std::to_string(unit) + "/idle.png"));
    REQUIRE_FALSE(naming.empty());
    references += std::ranges::any_of(naming, &Link::is_sure) ? 1 : 0;
  }
  CHECK(references == 1);
}

TEST_CASE("what a loader may open is linked, though the checks settle on another file or on none") {
  const auto [user, content, needed] = GENERATE(table<std::string, std::string, std::string>({
      {"maps/a.world", R"({"type": "world", "patterns": [{"regexp": "m(\\d+)_(\\d+)\\.tmx"}]})", "maps/m1_2.tmx"},
      {"ui/a.json", R"~({"icon": "x.png", "script": "show('hud/x.png')"})~", "hud/x.png"},
      {"maps/a.tmx", R"(<map ><property name="icon" value="x.png"/></map>)", "hud/x.png"},
      {"maps/a.frag", "#include <x.png>", "hud/x.png"},
      {"ship.obj", "mtllib untitled.mtl", "ship.mtl"},
  }));
  CAPTURE(user);
  const PlanInMemory project({{user, content}, {needed, ""}, {"x.png", ""}, {"ui/x.png", ""}, {"other.png", ""}});
  const Links links(project.index);
  CHECK(links.naming(project.id_of(needed)).size() == 1);
  CHECK(links.naming(project.id_of("other.png")).empty());
}

TEST_CASE("a word finds an asset by its path, id, name or stem") {
  const PlanInMemory project(
      {{"Art/ship.png", ""}, {"Art/ship.png.meta", R"({"Asset": "Art/ship.png", "Guid": "g-1"})"}, {"ship.wav", ""}});
  for (const char* word :
       {"ship.png", "Art\\ship.png", "ProjectAssets/Art/ship.png", "Art/ship", "g-1", "guid://g-1"}) {
    CHECK(find_assets(project.index, word) == std::vector{project.id_of("Art/ship.png")});
  }
  CHECK(find_assets(project.index, "ship").size() == 2);
  CHECK(find_assets(project.index, "boat").empty());
}

TEST_CASE("modifiers are taken out of names and folders") {
  CHECK(without_variants("Textures.lowres/splash.de.hd.png") == "Textures/splash.png");
  CHECK(without_variants(".config/.hidden.png") == ".config/.hidden.png");
}

}  // namespace gameship::test
