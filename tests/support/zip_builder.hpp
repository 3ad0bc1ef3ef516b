// Zips made field by field, so that a test can get any field wrong. Link gameship_dep::deflate.
#pragma once

#include <libdeflate.h>

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace gameship::test {

struct BuiltEntry {
  std::string name, packed, extra;
  std::uint64_t size = 0;
  std::uint32_t crc = 0;
  std::uint16_t method = 0, flags = 0;
};

inline BuiltEntry stored_entry(std::string name, const std::string& content) {
  return {std::move(name), content, "", content.size(), libdeflate_crc32(0, content.data(), content.size())};
}

inline BuiltEntry deflated_entry(std::string name, const std::string& content) {
  BuiltEntry entry = stored_entry(std::move(name), content);
  const std::shared_ptr<libdeflate_compressor> compressor(libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  entry.method = 8;
  entry.packed.resize(libdeflate_deflate_compress_bound(compressor.get(), content.size()));
  entry.packed.resize(libdeflate_deflate_compress(compressor.get(), content.data(), content.size(), entry.packed.data(),
                                                  entry.packed.size()));
  return entry;
}

inline std::string little_endian(std::uint64_t value, int size) {
  std::string bytes;
  for (; size > 0; --size, value >>= 8) bytes += static_cast<char>(value & 0xFF);
  return bytes;
}

/// A size of 4 GiB or more goes into a Zip64 field.
inline std::string build_zip(const std::vector<BuiltEntry>& entries, const std::string& comment = "") {
  const auto two = [](std::uint64_t value) { return little_endian(value, 2); };
  const auto four = [](std::uint64_t value) { return little_endian(value, 4); };
  std::string zip, directory;
  for (const BuiltEntry& entry : entries) {
    const bool is_huge = entry.size >= 0xFFFFFFFF;
    const std::string extra = entry.extra + (is_huge ? two(1) + two(8) + little_endian(entry.size, 8) : "");
    const std::string fields = two(20) + two(entry.flags) + two(entry.method) + four(0x210000) + four(entry.crc) +
                               four(entry.packed.size()) + four(is_huge ? 0xFFFFFFFF : entry.size) +
                               two(entry.name.size()) + two(extra.size());
    directory += "PK\1\2" + two(20) + fields + std::string(10, '\0') + four(zip.size()) + entry.name + extra;
    zip += "PK\3\4" + fields + entry.name + extra + entry.packed;
  }
  return zip + directory + "PK\5\6" + four(0) + two(entries.size()) + two(entries.size()) + four(directory.size()) +
         four(zip.size()) + two(comment.size()) + comment;
}

inline std::string build_zip(const std::map<std::string, std::string>& files,
                             BuiltEntry (*make_entry)(std::string, const std::string&)) {
  std::vector<BuiltEntry> entries;
  entries.reserve(files.size());
  for (const auto& [name, content] : files) entries.push_back(make_entry(name, content));
  return build_zip(entries);
}

}  // namespace gameship::test
