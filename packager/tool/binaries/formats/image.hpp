// What a loader sees in a program or a shared library, whatever its format. Nothing is run to learn it.
// Every view points into the bytes that were read.
#pragma once

#include <cstdint>
#include <gameship/result.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/base/dotted_version.hpp"

namespace gameship::tool {

/// A function or variable of a DLL: by name, or by ordinal when the name is empty.
struct DllSymbol {
  std::string_view name;
  std::uint32_t ordinal = 0;

  auto operator<=>(const DllSymbol&) const = default;
};

/// What an ELF file's dynamic symbol table says.
struct ElfSymbols {
  std::vector<std::string_view> defined;
  /// Those that it cannot do without, and asks for in no particular version.
  std::vector<std::string_view> wanted;
};

/// A library that a binary asks for.
struct LibraryNeed {
  std::string_view name;
  /// The game starts without it: a delay-loaded DLL, or a weak Mach-O library.
  bool is_optional = false;
  /// PE only.
  std::vector<DllSymbol> symbols;
  /// ELF only, such as "GLIBC_2.34".
  std::vector<std::string_view> versions;
  /// It is opened in this folder, from that of the program, and the loader does not search for it.
  std::optional<std::string> folder;
};

/// One processor's code in a Mach-O file. It is a whole file in itself.
struct MachOPart {
  std::string_view bytes;
  /// With any repeats.
  std::vector<std::string_view> search_paths;
};

/// Bytes of an ELF file, and where they are loaded.
struct LoadedPart {
  std::string_view bytes;
  std::uint64_t address = 0;
};

struct Image {
  /// The name of the Platform that loads it.
  std::string_view os;
  /// Sorted. A fat Mach-O file has several, and WebAssembly or .NET for any processor has none.
  std::vector<std::string> architectures;
  /// An ELF file can be both.
  bool is_program = false, is_library = false;
  /// The SONAME, or the install name.
  std::string_view own_name;
  std::vector<LibraryNeed> needs;

  /// RUNPATH, RPATH or LC_RPATH, as written.
  std::vector<std::string_view> search_paths;
  /// They are an ELF RUNPATH, which serves this file's own needs only and switches every RPATH off for them.
  bool has_runpath = false;
  /// The ELF loader that a program asks for.
  std::string_view interpreter;
  /// ELF only.
  bool wants_executable_stack = false;
  /// ELF only: 2 to 4 when the loader is to refuse processors below x86-64-v2 to x86-64-v4.
  unsigned x86_64_level = 0;
  /// The oldest macOS that it runs on.
  DottedVersion min_os;
  /// Mach-O only.
  std::vector<MachOPart> parts;

  /// Where its string literals can be: no debug information, and no code where the format tells the two apart.
  std::vector<std::string_view> constants;
  /// The code that `constants` leaves out. A compiler may put a short string there.
  std::vector<std::string_view> code;
  /// ELF only.
  std::vector<LoadedPart> loaded;
  /// What was appended after linking, such as a zip of the game's data.
  std::string_view trailer;

  /// It holds a symbol table or DWARF data that `strip` would remove.
  bool has_symbols = false;
  /// DWARF data or a debug map, which name the sources' folders.
  bool has_debug_information = false;
  /// PE only.
  bool is_signed = false;
  /// PE only. Visual C++ writes its toolset's, such as 14.44.
  DottedVersion linker_version;
  /// The PDB's path when the file was linked, and the 16 bytes that tell it from another build's.
  std::string_view pdb_path, pdb_id;
  /// What a PE file exports. A value is where the export is forwarded to ("OTHER.name", "OTHER.#12"), or empty.
  std::map<DllSymbol, std::string_view> exports;
  /// PE only: what its export D3D12SDKPath points to.
  std::optional<std::string_view> d3d12_folder;
  /// ELF and Mach-O: the symbols that it offers or asks for, and their versions.
  std::vector<std::string_view> linked_names;
  /// ELF only: holds those, the needs and the search paths. A linker stores a name once if it ends another.
  std::string_view name_table;
  /// Nothing when no section header leads to the table.
  std::optional<ElfSymbols> elf_symbols;
  /// What an ELF library has to offer for LibraryNeed::versions.
  std::vector<std::string_view> defined_versions;

  /// "x64", or "universal" for several. Empty for the web, which has no choice of them.
  [[nodiscard]] std::string architecture() const;
  /// As GNU toolchains name it: "x86_64".
  [[nodiscard]] std::string gnu_processor() const;
  /// Whether its string literals hold these bytes.
  [[nodiscard]] bool holds(std::string_view text) const;
  /// Whether this file has code for every architecture of `other`, on the same OS.
  [[nodiscard]] bool serves(const Image& other) const;
  /// Whether a Mach-O part lacks a search path that another has, or repeats one, which macOS 15.4 and later refuse.
  [[nodiscard]] bool has_uneven_search_paths() const;
};

/// Whether a file that starts so can be PE, ELF or Mach-O. Eight bytes are enough. WebAssembly does not count:
/// among the assets it is data, which no loader of ours is asked for.
[[nodiscard]] bool starts_like_image(std::string_view start);

/// An error's message goes on from the file's name: "is cut short: ...", "is empty". Its code is
/// std::errc::bad_message when the file is of the right kind, but damaged.
Result<Image> read_image(std::string_view bytes);

Result<Image> read_pe(std::string_view bytes);
Result<Image> read_elf(std::string_view bytes);
Result<Image> read_mach_o(std::string_view bytes);
Result<Image> read_wasm(std::string_view bytes);

/// Without its DWARF, its names and its links to either. read_wasm() must have accepted it.
[[nodiscard]] std::string wasm_without_symbols(std::string_view bytes);

/// The id that Image::pdb_id has in the binary which this PDB belongs to.
Result<std::string_view> read_pdb_id(std::string_view bytes);

}  // namespace gameship::tool
