// Archives that Gameship itself would never write.
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <string>
#include <vector>

#include "common/formats/manifest.hpp"

namespace gameship::test {

struct Archived {
  std::string name, content;
  unsigned mode = AE_IFREG | 0644;
};

/// `format` is "zip", "gzip" or "zstd". The content of a link is its target.
inline std::string archive_of(const std::vector<Archived>& entries, const std::string& format = "zip") {
  std::string bytes;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  archive_write_set_format_by_name(writer.get(), format == "zip" ? "zip" : "pax");
  if (format != "zip") archive_write_add_filter_by_name(writer.get(), format.c_str());
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  const auto append = [](archive*, void* all, const void* more, std::size_t count) {
    static_cast<std::string*>(all)->append(static_cast<const char*>(more), count);
    return static_cast<la_ssize_t>(count);
  };
  archive_write_open(writer.get(), &bytes, nullptr, append, nullptr);
  for (const Archived& one : entries) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
    const bool is_link = (one.mode & AE_IFMT) == AE_IFLNK;
    archive_entry_copy_pathname(entry.get(), one.name.c_str());
    archive_entry_set_mode(entry.get(), one.mode);
    archive_entry_set_size(entry.get(), is_link ? 0 : static_cast<la_int64_t>(one.content.size()));
    if (is_link) archive_entry_copy_symlink(entry.get(), one.content.c_str());
    archive_write_header(writer.get(), entry.get());
    if (!is_link) archive_write_data(writer.get(), one.content.data(), one.content.size());
  }
  archive_write_close(writer.get());
  return bytes;
}

inline Archived manifest_entry(const std::string& folder = "Game", const std::string& os = "linux",
                               std::vector<ManifestFile> files = {}) {
  files.push_back({.path = "game"});
  return {
      folder + "/" + std::string(manifest_name),
      write_manifest({.name = "Game", .os = os, .executable = "game", .settings = "[]", .files = std::move(files)})};
}

}  // namespace gameship::test
