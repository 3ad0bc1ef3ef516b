#include "tool/base/hash.hpp"
#include "common/base/xxhash.hpp"

namespace gameship::tool {

struct Hasher::State {
  XXH3_state_t xxh3;
};

std::uint64_t hash_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

Hasher::Hasher() : state_(std::make_shared<State>()) { reset(); }
void Hasher::reset() { XXH3_64bits_reset(&state_->xxh3); }
void Hasher::add(std::string_view bytes) { XXH3_64bits_update(&state_->xxh3, bytes.data(), bytes.size()); }

void Hasher::take_if_long(std::string& gathered) {
  if (gathered.size() < (16 << 10)) return;
  add(gathered);
  gathered.clear();
}

std::uint64_t Hasher::value() const { return XXH3_64bits_digest(&state_->xxh3); }

}  // namespace gameship::tool
