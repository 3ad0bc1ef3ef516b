#include <cstdlib>

#include "support/wasm_module.hpp"
#include "tool/binaries/formats/image.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gameship::tool;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (!read_wasm(bytes)) return 0;
  const std::string stripped = wasm_without_symbols(bytes);
  const gameship::Result<Image> image = read_wasm(stripped);
  if (!image || image->has_symbols) std::abort();
  return 0;
}

std::vector<std::string> fuzz_seeds() {
  using namespace gameship::test;
  return {wasm_module("data/a.png") + wasm_custom_section("name", "main") + wasm_custom_section("producers", "clang")};
}
