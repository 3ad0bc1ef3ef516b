#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

namespace gameship::tool {

/// Numbers filed under hashes, in two flat arrays. The caller holds the keys, and compares them.
/// Several threads may search at once.
///
/// Only for tables with an entry for each file or reference. Filling one with 480,000 and searching it twice over takes
/// 30 ms, against 120 ms for std::unordered_map. `verify` fills four such for 160,000 assets.
class HashIndex {
 public:
  explicit HashIndex(std::size_t expected = 0) : heads_(std::bit_ceil(expected + 1), 0) { entries_.reserve(expected); }

  void add(std::uint64_t hash, std::uint32_t value) {
    if (entries_.size() >= 2 * heads_.size()) grow();
    entries_.push_back({hash, value, 0});
    link(entries_.size() - 1);
  }

  /// Calls `accept(value)` for each value under this hash, the latest first, until it returns true.
  template <typename Accept>
  bool search(std::uint64_t hash, const Accept& accept) const {
    for (std::uint32_t at = heads_[hash & (heads_.size() - 1)]; at != 0; at = entries_[at - 1].next) {
      if (entries_[at - 1].hash == hash && accept(entries_[at - 1].value)) return true;
    }
    return false;
  }

  /// These three are for where a 64-bit hash may stand for its key.
  [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t hash) const {
    std::optional<std::uint32_t> found;
    search(hash, [&](std::uint32_t value) { return (found = value).has_value(); });
    return found;
  }
  /// The value that the hash has by then.
  std::uint32_t find_or_add(std::uint64_t hash, std::uint32_t value) {
    const std::optional<std::uint32_t> found = find(hash);
    if (!found) add(hash, value);
    return found.value_or(value);
  }
  /// False when it was there already.
  bool insert(std::uint64_t hash) {
    const auto next = static_cast<std::uint32_t>(entries_.size());
    return find_or_add(hash, next) == next;
  }

 private:
  struct Entry {
    std::uint64_t hash;
    std::uint32_t value, next;
  };

  void link(std::size_t at) {
    std::uint32_t& head = heads_[entries_[at].hash & (heads_.size() - 1)];
    entries_[at].next = head;
    head = static_cast<std::uint32_t>(at + 1);
  }

  void grow() {
    heads_.assign(heads_.size() * 8, 0);
    for (std::size_t at = 0; at < entries_.size(); ++at) link(at);
  }

  /// Positions in `entries_`, counted from 1.
  std::vector<std::uint32_t> heads_;
  std::vector<Entry> entries_;
};

/// One hash of two, in this order.
[[nodiscard]] inline std::uint64_t mix_hashes(std::uint64_t a, std::uint64_t b) {
  return std::rotl(a * 0x9E3779B97F4A7C15U, 29) ^ b;
}

}  // namespace gameship::tool
