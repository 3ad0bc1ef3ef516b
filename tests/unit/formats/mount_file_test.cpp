#include "common/formats/mount_file.hpp"

#include "common/formats/guid_database.hpp"
#include "support/catch.hpp"

namespace gameship::test {

TEST_CASE("a mount file reads as people save it") {
  const MountFile file =
      read_mount_file(
          "\xEF\xBB\xBF{\r\n\"version\": \"2.19\", // UNIGINE's\r\n\"data_path\": \"..\\\\Art\","
          R"("readonly": true, "ignore_filters": ["raw/", "*.jpg",], "exclusive_filters": ["logo.*"],)"
          R"("guidsdb_ignore_filters": "cache/",})")
          .value();
  CHECK(file.data_path == "../Art");
  CHECK(file.read_only);
  CHECK(file.hides_file("raw/a.png"));
  CHECK(file.hides_file("b/a.jpg"));
  CHECK_FALSE(file.hides_file("raw/logo.jpg"));
  CHECK_FALSE(file.hides_folder("raw"));
  CHECK(file.left_out_of_guids.covers("cache/a"));
  CHECK(read_mount_file(R"({"ignore_filters": ["raw/"]})")->hides_folder("x/raw"));
}

TEST_CASE("a mistake in a mount file is named with its line") {
  const auto mistake = [](const char* text) { return read_mount_file(text).error().message; };
  CHECK(mistake("[]") == "line 1: it must hold a JSON object");
  CHECK(mistake("{\n\"data_path\": 3}") == "line 2: 'data_path' must be a string");
  CHECK(mistake(R"({"data_path": "D:\textures"})") ==
        R"(line 1: 'data_path' holds a lone backslash; write '/' or '\\')");
  CHECK(mistake(R"({"readonly": "yes"})") == "line 1: 'readonly' must be true or false");
  CHECK(mistake(R"({"ignore_filters": [1]})") == "line 1: 'ignore_filters' must be a list of strings");
}

TEST_CASE("a package is known by its extension in any case") {
  CHECK(package_rank("a/b.ZIP") == PackageRank::zip);
  CHECK(package_rank("b.gpak") == PackageRank::gpak);
  CHECK(package_rank("b.zip.meta") == PackageRank::none);
  CHECK(package_rank("zip") == PackageRank::none);
}

TEST_CASE("guids.db gives back what was written, sorted by id") {
  const std::string text = write_guid_database({{"z\"", "é/b.png"}, {"18446744073709551615", "a.png"}});
  CHECK(read_guid_database(text).value() ==
        std::vector<GuidEntry>{{"18446744073709551615", "a.png"}, {"z\"", "é/b.png"}});
  CHECK(read_guid_database(write_guid_database({}))->empty());
}

TEST_CASE("a guids.db that cannot be right is refused") {
  const auto mistake = [](const char* text) { return read_guid_database(text).error().message; };
  CHECK(mistake(R"({"1": "../a"})") == "line 1: '../a' is not a path inside the root");
  CHECK(mistake(R"({"1": "a", "1": "b"})") == "the id '1' names both 'a' and 'b'");
  CHECK(mistake(R"({"1": ["a"]})") == "line 1: it must be one JSON object that gives a path for each id");
  CHECK(mistake("{\n<<<<<<< HEAD\n") == "line 2: it holds conflict markers from an unfinished merge");
}

}  // namespace gameship::test
