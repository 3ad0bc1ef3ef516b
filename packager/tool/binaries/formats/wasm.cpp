// WebAssembly's binary format: https://webassembly.github.io/spec/core/binary/modules.html
#include <algorithm>

#include "tool/binaries/formats/field_reader.hpp"
#include "tool/binaries/formats/image.hpp"

namespace gameship::tool {
namespace {

constexpr std::size_t wasm_header_size = 8;

struct WasmSection {
  enum Id : std::uint8_t { custom = 0, code = 10, data = 11 };

  std::uint64_t id = custom;
  /// Of a custom section.
  std::string_view name;
  /// `whole` starts with the id and the size.
  std::string_view content, whole;

  [[nodiscard]] bool is_debug_information() const {
    return name.starts_with(".debug_") || name == "sourceMappingURL" || name == "external_debug_info";
  }
  [[nodiscard]] bool is_symbols() const { return name == "name" || is_debug_information(); }
};

/// Unsigned LEB128. Moves `at` past it.
std::uint64_t read_wasm_number(FieldReader& fields, std::uint64_t& at) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 35; shift += 7) {
    const std::uint64_t byte = fields.number(at++, 1);
    value |= (byte & 0x7F) << shift;
    if (byte < 0x80) return value;
  }
  FieldReader::damaged("a size has no end");
}

template <typename Visit>
void for_each_wasm_section(std::string_view bytes, Visit visit) {
  FieldReader fields(bytes);
  if (fields.u32(4) != 1) throw Failure("is WebAssembly of a kind that browsers do not load");
  for (std::uint64_t at = wasm_header_size; at < bytes.size();) {
    const std::uint64_t start = at;
    WasmSection section{.id = fields.number(at++, 1)};
    const std::uint64_t size = read_wasm_number(fields, at), end = at + size;
    section.content = fields.part(at, size);
    section.whole = fields.part(start, end - start);
    if (section.id == WasmSection::custom) {
      const std::uint64_t name_size = read_wasm_number(fields, at);
      if (at + name_size > end) FieldReader::damaged("a section's name runs past its end");
      section.name = fields.part(at, name_size);
    }
    visit(section);
    at = end;
  }
}

}  // namespace

Result<Image> read_wasm(std::string_view bytes) {
  return catch_damage([&] {
    Image image{.os = "web", .is_program = true};
    for_each_wasm_section(bytes, [&](const WasmSection& section) {
      if (section.id == WasmSection::data) image.constants.push_back(section.content);
      if (section.id == WasmSection::code) image.code.push_back(section.content);
      // What the compiler makes for the linker.
      if (section.name == "linking") throw Failure("is an object file, not a linked program");
      image.has_symbols |= section.is_symbols();
      image.has_debug_information |= section.is_debug_information();
    });
    if (image.code.empty()) FieldReader::damaged("it has no code");
    return image;
  });
}

std::string wasm_without_symbols(std::string_view bytes) {
  std::string stripped(bytes.substr(0, wasm_header_size));
  for_each_wasm_section(bytes, [&](const WasmSection& section) {
    if (!section.is_symbols()) stripped += section.whole;
  });
  return stripped;
}

}  // namespace gameship::tool
