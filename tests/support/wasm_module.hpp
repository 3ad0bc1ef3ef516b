// The bytes of small WebAssembly modules.
#pragma once

#include <string>
#include <string_view>

namespace gameship::test {

/// After its size, in LEB128.
inline std::string wasm_sized(std::string_view bytes) {
  std::string sized;
  std::size_t size = bytes.size();
  for (; size >= 0x80; size >>= 7) sized += static_cast<char>(size | 0x80);
  sized += static_cast<char>(size);
  return sized.append(bytes);
}

inline std::string wasm_custom_section(std::string_view name, std::string_view content) {
  return '\0' + wasm_sized(wasm_sized(name).append(content));
}

/// One empty function, a memory, and `text` as a string in its data.
inline std::string wasm_module(std::string_view text) {
  using namespace std::string_literals;
  const std::string head = "\0asm\1\0\0\0"s, type = "\1\4\1\x60\0\0"s, function = "\3\2\1\0"s, memory = "\5\3\1\0\1"s,
                    code = "\x0A\4\1\2\0\x0B"s;
  return head + type + function + memory + code + '\x0B' +
         wasm_sized("\1\0\x41\0\x0B"s + wasm_sized('\0' + std::string(text) + '\0'));
}

}  // namespace gameship::test
