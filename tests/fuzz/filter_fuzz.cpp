#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "common/assets/walk/litter.hpp"
#include "common/formats/guid_database.hpp"
#include "common/formats/mount_file.hpp"

/// A path and then patterns, one a line; or a mount file; or a guids.db.
std::vector<std::string> fuzz_seeds() {
  return {
      "a/b/c.png\n*.png\n!b/**/c.*\n/a/\n[[:alpha:]]?[!x-z]\nart\\*.psd\n\\#é\\ ",
      R"({"data_path": "..\\x", "readonly": true, "ignore_filters": [".svn/", "*1*"], "exclusive_filters": ["a"],})",
      R"({"1": "a/b.png", "2": ".\\c"})"};
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gameship;
  const std::string text(reinterpret_cast<const char*>(data), size);
  std::istringstream lines(text);
  std::string path;
  std::getline(lines, path);
  // Only covers() takes an absolute path.
  path.erase(0, path.find_first_not_of('/'));
  std::vector<std::string> patterns;
  for (std::string line; std::getline(lines, line);) patterns.push_back(line);
  const Filter filter(patterns);
  if (filter.matches(path, EntryKind::folder) && !filter.covers(path + "/inside")) std::abort();
  (void)is_litter(path);

  if (const Result<MountFile> mount = read_mount_file(text); mount && mount->hides_folder("a/b")) {
    if (!mount->hides_file("a/b/c")) std::abort();
  }
  for (const GuidEntry& entry : read_guid_database(text).value_or({})) {
    if (entry.path.starts_with('/') || entry.path.starts_with("../")) std::abort();
  }
  return 0;
}
