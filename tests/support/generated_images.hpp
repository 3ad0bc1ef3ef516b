// The least PE, ELF and Mach-O files that say what a test wants said. They hold no code.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace gameship::test {

/// Bytes that grow at their end, with little-endian fields filled in afterwards.
struct Blob {
  std::string bytes;

  std::size_t add_zeros(std::size_t count) { return add(std::string(count, '\0')); }
  std::size_t add_text(const std::string& text) { return add(text + '\0'); }
  std::size_t add(const std::string& more) {
    bytes.resize((bytes.size() + 7) / 8 * 8);
    bytes += more;
    return bytes.size() - more.size();
  }
  void set(std::size_t offset, std::uint64_t value, unsigned size = 4) {
    for (unsigned i = 0; i < size; ++i) bytes[offset + i] = static_cast<char>(value >> (8 * i));
  }
};

struct PeImport {
  std::string dll;
  /// "#7" is an ordinal.
  std::vector<std::string> symbols;
};

struct PeFile {
  bool is_dll = false, is_32_bit = false;
  std::vector<PeImport> imports, delay_imports;
  /// Numbered from 1. "name=OTHER.name" is forwarded.
  std::vector<std::string> exports;
  std::string constants;

  /// Its one section is mapped as it lies in the file, so an address is an offset.
  operator std::string() const {
    constexpr std::size_t header = 0x44, optional = header + 20, section_start = 0x200;
    const unsigned word = is_32_bit ? 4 : 8;
    const std::size_t directories = optional + (is_32_bit ? 96 : 112), section = directories + 16 * 8;
    Blob file{"MZ" + std::string(section_start - 2, '\0')};
    file.set(0x3C, header - 4);
    file.set(header - 4, 0x4550);
    file.set(header, is_32_bit ? 0x14C : 0x8664, 2);
    file.set(header + 2, 1, 2);
    file.set(header + 16, section - optional, 2);
    file.set(header + 18, is_dll ? 0x2002 : 0x0002, 2);
    file.set(optional, is_32_bit ? 0x10B : 0x20B, 2);
    file.set(directories - 4, 16);
    const std::size_t data = file.add_text(constants);
    const auto add_lookup_table = [&](const PeImport& import) {
      const std::size_t table = file.add_zeros((import.symbols.size() + 1) * word);
      for (std::size_t i = 0; i < import.symbols.size(); ++i) {
        const std::string& name = import.symbols[i];
        const std::uint64_t by_ordinal = std::uint64_t{1} << (word * 8 - 1);
        file.set(table + i * word,
                 name[0] == '#' ? by_ordinal | std::stoul(name.substr(1)) : file.add_text("  " + name), word);
      }
      return table;
    };
    std::size_t entry = file.add_zeros((imports.size() + 1) * 20);
    file.set(directories + 8, entry);
    for (const PeImport& import : imports) {
      file.set(entry + 12, file.add_text(import.dll));
      file.set(entry + 16, add_lookup_table(import));
      entry += 20;
    }
    entry = file.add_zeros((delay_imports.size() + 1) * 32);
    file.set(directories + 13 * 8, entry);
    for (const PeImport& import : delay_imports) {
      file.set(entry, 1);
      file.set(entry + 4, file.add_text(import.dll));
      file.set(entry + 16, add_lookup_table(import));
      entry += 32;
    }
    add_exports(file, directories, data);
    for (const std::size_t field : {8, 16}) file.set(section + field, file.bytes.size() - section_start);
    for (const std::size_t field : {12, 20}) file.set(section + field, section_start);
    return file.bytes;
  }

  void add_exports(Blob& file, std::size_t directory, std::size_t some_address) const {
    const std::size_t table = file.add_zeros(40), count = exports.size();
    const std::size_t addresses = file.add_zeros(count * 4), names = file.add_zeros(count * 4);
    const std::size_t indices = file.add_zeros(count * 2);
    std::size_t field = table + 12;
    for (const std::size_t value : {std::size_t{1}, count, count, addresses, names, indices})
      file.set(field += 4, value);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t sign = exports[i].find('=');
      file.set(addresses + i * 4,
               sign == std::string::npos ? some_address : file.add_text(exports[i].substr(sign + 1)));
      file.set(names + i * 4, file.add_text(exports[i].substr(0, sign)));
      file.set(indices + i * 2, i, 2);
    }
    file.set(directory, table);
    file.set(directory + 4, file.bytes.size() - table);
  }
};

/// 64-bit, little-endian.
struct ElfFile {
  /// A program has none.
  std::string soname;
  std::vector<std::string> needs;
  std::string rpath, runpath;
  /// Each is a library, and a version that is asked of it.
  std::vector<std::pair<std::string, std::string>> versions;
  std::string interpreter, constants;
  unsigned machine = 62;

  operator std::string() const {
    constexpr std::size_t load = 64, dynamic = load + 56, interp = dynamic + 56;
    Blob file{"\177ELF\2\1\1" + std::string(interp + 56 - 7, '\0')};
    file.set(16, soname.empty() ? 2 : 3, 2);
    file.set(18, machine, 2);
    file.set(32, load, 8);
    file.set(54, 56, 2);
    file.set(56, 3, 2);
    file.add_text(constants);
    // The string table is the whole file.
    std::vector<std::pair<std::uint64_t, std::uint64_t>> tags = {{5, 0}};
    for (const std::string& need : needs) tags.emplace_back(1, file.add_text(need));
    if (!soname.empty()) tags.emplace_back(14, file.add_text(soname));
    if (!rpath.empty()) tags.emplace_back(15, file.add_text(rpath));
    if (!runpath.empty()) tags.emplace_back(29, file.add_text(runpath));
    const std::size_t needed = file.add_zeros(versions.size() * 32);
    if (!versions.empty()) tags.emplace_back(0x6FFFFFFE, needed);
    for (std::size_t i = 0, entry = needed; i < versions.size(); ++i, entry += 32) {
      file.set(entry + 2, 1, 2);
      file.set(entry + 4, file.add_text(versions[i].first));
      file.set(entry + 8, 16);
      file.set(entry + 12, i + 1 < versions.size() ? 32 : 0);
      file.set(entry + 24, file.add_text(versions[i].second));
    }
    const auto set_segment = [&](std::size_t entry, unsigned type, std::size_t start) {
      file.set(entry, type);
      for (const std::size_t field : {8, 16}) file.set(entry + field, start, 8);
      file.set(entry + 32, file.bytes.size() - start, 8);
    };
    if (!interpreter.empty()) set_segment(interp, 3, file.add_text(interpreter));
    const std::size_t table = file.add_zeros((tags.size() + 1) * 16);
    for (std::size_t i = 0; i < tags.size(); ++i) {
      file.set(table + i * 16, tags[i].first, 8);
      file.set(table + i * 16 + 8, tags[i].second, 8);
    }
    set_segment(dynamic, 2, table);
    set_segment(load, 1, 0);
    return file.bytes;
  }
};

struct MachOFile {
  /// A program has none.
  std::string install_name;
  std::vector<std::string> needs, weak_needs, rpaths;
  bool is_x64 = false;

  operator std::string() const {
    Blob file{"\xCF\xFA\xED\xFE" + std::string(28, '\0')};
    file.set(4, is_x64 ? 0x01000007 : 0x0100000C);
    file.set(12, install_name.empty() ? 2 : 6);
    std::size_t count = 0;
    const auto add_command = [&](std::uint32_t kind, const std::string& text) {
      const std::size_t command = file.add(std::string(24, '\0') + text + std::string(8 - text.size() % 8, '\0'));
      file.set(command, kind);
      file.set(command + 4, file.bytes.size() - command);
      file.set(command + 8, 24);
      file.set(16, ++count);
      file.set(20, file.bytes.size() - 32);
    };
    if (!install_name.empty()) add_command(0x0D, install_name);
    for (const std::string& need : needs) add_command(0x0C, need);
    for (const std::string& need : weak_needs) add_command(0x80000018, need);
    for (const std::string& rpath : rpaths) add_command(0x8000001C, rpath);
    return file.bytes;
  }
};

inline std::string fat_file(const std::vector<std::string>& parts) {
  Blob file{"\xCA\xFE\xBA\xBE" + std::string(4 + parts.size() * 20, '\0')};
  const auto set_big = [&](std::size_t offset, std::size_t value) {
    for (unsigned i = 0; i < 4; ++i) file.set(offset + 3 - i, value >> (8 * i), 1);
  };
  set_big(4, parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    set_big(16 + i * 20, file.add(parts[i]));
    set_big(20 + i * 20, parts[i].size());
  }
  return file.bytes;
}

}  // namespace gameship::test
