#include <deque>

#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "tool/archive/archive_writer.hpp"
#include "tool/archive/zip_checksum.hpp"

using namespace gameship;
using namespace gameship::tool;

namespace {

void write_stored_zip(const fs::path& path, ArchiveFormat format, const std::vector<std::string>& contents) {
  const os::File file = os::File::create(path).value();
  const auto writer = make_archive_writer(file, {format, Level::standard, "Top", 315532800});
  std::deque<std::string> names;
  for (const std::string& content : contents) {
    writer->begin({names.emplace_back(std::to_string(names.size())), content.size()});
    writer->append(content);
    writer->end(content_of(content));
  }
  writer->finish();
}

bool is_intact(const fs::path& path, Level level) {
  const os::File file = os::File::open(path).value();
  const Result<zip::Reader> reader = zip::Reader::open(file.map().value(), "zip");
  return reader && read_intact_entries(file, *reader, level);
}

}  // namespace

TEST_CASE("a header is completed wherever the end of a write cuts it") {
  const test::Sandbox box;
  constexpr std::size_t write_size = 256 << 10, header_size = 35;
  for (std::size_t written = 0; written <= header_size; ++written) {
    CAPTURE(written);
    const std::string name = std::to_string(written) + ".zip";
    write_stored_zip(box / name, ArchiveFormat::zip, {std::string(write_size - header_size - written, 'a'), "b", "c"});
    CHECK(is_intact(box / name, Level::standard));
  }
}

TEST_CASE("Zip64 records appear at 65,535 entries, and not before") {
  const test::Sandbox box;
  for (const std::size_t count : {65'534, 65'535}) {
    const std::string name = std::to_string(count) + ".zip";
    write_stored_zip(box / name, ArchiveFormat::zip, std::vector<std::string>(count, "x"));
    CHECK((box.read(name).find("PK\x06\x06") != std::string::npos) == (count == 65'535));
    CHECK(zip::Reader::open(Bytes(box.read(name)), name)->entries().size() == count);
    SKIP_UNLESS(find_program("unzip") && find_program("7zz"), "unzip or 7-Zip is not installed");
    CHECK(box.run({"unzip", "-tqq", name}).ok());
    CHECK(box.run({"7zz", "t", name}).ok());
  }
}

TEST_CASE("the checksum fails when any one byte of the zip changes, or the level is another") {
  const test::Sandbox box;
  write_stored_zip(box / "a.zip", ArchiveFormat::zip, {"first", "", "third"});
  CHECK(is_intact(box / "a.zip", Level::standard));
  CHECK_FALSE(is_intact(box / "a.zip", Level::fast));
  const std::string whole = box.read("a.zip");
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] ^= 4;
    box.write("b.zip", damaged);
    CHECK_FALSE(is_intact(box / "b.zip", Level::standard));
  }
}

TEST_CASE("a gpak aligns stored entries, large ones to a page") {
  const test::Sandbox box;
  write_stored_zip(box / "a.gpak", ArchiveFormat::gpak, {"small", test::noise(70'001), "odd", test::noise(300'000)});
  const Bytes bytes(box.read("a.gpak"));
  const zip::Reader reader = zip::Reader::open(bytes, "a.gpak").value();
  CHECK(reader.comment().starts_with("gpak 1 "));
  for (const zip::Entry& entry : reader.entries())
    CHECK((reader.read(entry)->data() - bytes.data()) % (entry.size > 65536 ? 4096 : 64) == 0);
}
