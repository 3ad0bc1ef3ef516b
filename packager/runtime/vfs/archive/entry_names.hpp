#pragma once

#include <memory>
#include <string>

struct archive;
struct archive_entry;

namespace gameship::vfs {

/// UTF-8, and empty where the entry has none.
struct EntryNames {
  std::string path, hard_link, symbolic_link;
};

/// libarchive converts names to the C library's locale, which is seldom UTF-8 in a game. While the result lives, this
/// reader keeps every letter on this thread. The locale of the process does not change. Call it before opening.
[[nodiscard]] std::shared_ptr<void> keep_names_whole(archive* reader);

[[nodiscard]] EntryNames names_of(archive_entry* entry);

}  // namespace gameship::vfs
