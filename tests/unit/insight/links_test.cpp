#include "tool/insight/links.hpp"

#include "plan_in_memory.hpp"
#include "support/catch.hpp"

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

TEST_CASE("many files that name many namesakes need one link each") {
  Tree files;
  for (int unit = 0; unit < 300; ++unit) {
    files[std::to_string(unit) + "/idle.png"] = "";
    files[std::to_string(unit) + "/unit.cfg"] = "image=idle.png";
  }
  const PlanInMemory project(files);
  const Links links(project.index);
  REQUIRE(links.from(project.id_of("7/unit.cfg")).size() == 1);
  CHECK(links.targets(links.from(project.id_of("7/unit.cfg"))[0]).size() == 300);
}

TEST_CASE("modifiers are taken out of names and folders") {
  CHECK(without_variants("Textures.lowres/splash.de.hd.png") == "Textures/splash.png");
  CHECK(without_variants(".config/.hidden.png") == ".config/.hidden.png");
}

}  // namespace gameship::test
