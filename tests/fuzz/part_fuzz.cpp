#include "tool/archive/part.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gameship::tool;
  // Compressed here, or the checksum would keep every change from the listing.
  (void)open_part(compress_part({reinterpret_cast<const char*>(data), size}, Level::fast));
  return 0;
}

std::vector<std::string> fuzz_seeds() {
  const gameship::tool::PartListing listing{{{"data/a.txt", 3, 0, 3}, {"data/b.bin", 2, 4, 9}}, {"data/empty"}};
  return {listing.line() + "onexy"};
}
