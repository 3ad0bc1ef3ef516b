#include "unit/resources/notes.hpp"

namespace gameship::test {

TEST_CASE("a failed load says who needed what, and keeps nothing") {
  const std::string word = GENERATE("bad", "throw");
  Notes notes(Tree{{"scene", "scene ship rock"}, {"ship", "ship"}, {"rock", word}});
  CHECK(notes.ask("scene").error().message == "cannot load '/assets/scene': cannot load '/assets/rock': " +
                                                  std::string(word == "bad" ? "it is bad" : "it threw"));
  CHECK(notes.destroyed == Words{"ship"});
  CHECK(notes.resources->list().empty());
}

TEST_CASE("a cycle is an error that gives the way round") {
  Notes notes(Tree{{"a", "a b"}, {"b", "b c"}, {"c", "c b"}, {"self", "self self"}});
  CHECK(notes.ask("a").error().message ==
        "cannot load '/assets/a': a resource needs itself: '/assets/b' -> '/assets/c' -> '/assets/b'");
  CHECK(notes.ask("self").error().message == "a resource needs itself: '/assets/self' -> '/assets/self'");
  CHECK(notes.resources->list().empty());
}

TEST_CASE("a cycle under a fallback is reported, and can still be released") {
  Notes notes(Tree{{"a", "a b"}, {"b", "b a"}}, ":note:spare");
  const Handle<Note> a = notes.load("a");
  CHECK(notes.text(notes.resources->get(a)->needs.at(0)) == "spare1");
  CHECK(notes.failures.at(0) == "a resource needs itself: '/assets/a' -> '/assets/b' -> '/assets/a'");
  notes.release("base");
  CHECK(notes.destroyed == Words{"a", "spare1"});
}

TEST_CASE("loaders nest up to a limit") {
  Tree files{{"0", "n"}};
  for (std::size_t i = 1; i <= max_load_depth; ++i) files[std::to_string(i)] = "n " + std::to_string(i - 1);
  Notes notes(files);
  CHECK_THAT(notes.ask("128").error().message, Catch::Matchers::EndsWith("deeper than the limit of 128"));
  CHECK(notes.ask("127"));
}

TEST_CASE("a fallback stands in, once, and the failure is still reported") {
  const std::string fallback = GENERATE(":note:spare", "Default");
  Notes notes(Tree{{"broken", "bad"}}, fallback);
  notes.vfs.mount_memory("/engine", {{"Default.txt", "spare1"}}).value();
  const Words references = {"broken", "missing", ":note:beep_count_10", ":mesh:cube", ""};
  for (const std::string& reference : references) {
    const Handle<Note> handle = notes.load(reference);
    CHECK(notes.load(reference) == handle);
    CHECK(notes.text(handle) == "spare1");
    CHECK(notes.resources->info(handle)->uses_fallback);
    CHECK(notes.resources->info(handle)->failure == notes.failures.back());
  }
  REQUIRE(notes.failures.size() == references.size());
  CHECK(notes.failures[2] == "':note:beep_count_10', character 18: 'count' must be a whole number from 1 to 9");
  CHECK(notes.failures[3] == "':mesh:cube' is a mesh, not a note");
  notes.release("base");
  CHECK(notes.destroyed == Words{"spare1"});
}

TEST_CASE("a missing asset with a fallback names the resource that wanted it") {
  Notes notes(Tree{{"scene", "scene gone.txt"}}, ":note:spare");
  notes.load("scene");
  CHECK_THAT(notes.failures.at(0), Catch::Matchers::EndsWith("(needed by '/assets/scene')"));
}

TEST_CASE("when the fallback fails too, both failures are reported") {
  const std::string content = GENERATE("bad", "spare missing", "spare broken");
  Notes notes(Tree{{"broken", "bad"}, {"Default", content}}, "Default");
  CHECK(notes.ask("broken").error().message == "cannot load '/assets/broken': it is bad");
  CHECK(notes.failures.size() >= 2);
  CHECK_FALSE(notes.ask("Default"));
  CHECK(notes.resources->list().empty());
}

TEST_CASE("a type may lack files or builtins") {
  Notes notes(Tree{{"a", "a"}});
  const Type<int> type = notes.resources->add_type<int>({.name = "int"}).value();
  const Container base = notes.resources->container("base");
  CHECK(notes.resources->load(type, base, "a").error().message ==
        "cannot load '/assets/a': the type int has only builtins");
  CHECK(notes.resources->load(type, base, ":int:one").error().message ==
        "':int:one' is a builtin, and the type int has none");
}

}  // namespace gameship::test
