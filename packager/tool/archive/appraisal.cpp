#include "tool/archive/appraisal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

namespace gameship::tool {
namespace {

constexpr std::size_t appraised_block = 16 << 10;
constexpr std::size_t run_length = 32, most_samples = 2048;
constexpr std::int64_t units_in_a_bit = 1024;

/// n log2(n), for each count that a byte value can have.
const std::array<std::int32_t, most_samples + 1>& information() {
  static const auto table = [] {
    std::array<std::int32_t, most_samples + 1> values{};
    for (std::size_t n = 1; n < values.size(); ++n) {
      values[n] = static_cast<std::int32_t>(std::lround(static_cast<double>(units_in_a_bit * n) * std::log2(n)));
    }
    return values;
  }();
  return table;
}

/// The bytes that Huffman codes would save, from the entropy of short runs spread over the block.
std::int64_t saved_by_skew(std::string_view block) {
  const std::size_t runs = std::min(block.size() / run_length, std::clamp<std::size_t>(block.size() / 256, 16, 64));
  if (runs < 4) return 0;
  std::array<std::uint32_t, 256> counts{};
  for (std::size_t run = 0; run < runs; ++run) {
    for (const unsigned char byte : block.substr(run * (block.size() / runs), run_length)) ++counts[byte];
  }
  const auto& table = information();
  const auto samples = static_cast<std::int64_t>(runs * run_length);
  std::int64_t saved = 8 * units_in_a_bit * samples - table[samples];
  for (const std::uint32_t count : counts) saved += table[count];
  // A sample of noise looks uneven by this much, and whole-bit codes miss a little of what is left.
  saved -= units_in_a_bit * (184 + 9000 / samples) + samples * units_in_a_bit / 64;
  return saved * static_cast<std::int64_t>(block.size()) / (samples * 8 * units_in_a_bit);
}

/// Finds repeats at any distance that deflate reaches, by looking only at what follows one byte value.
class RepeatProbe {
 public:
  explicit RepeatProbe(std::string_view content) : content_(content) {}

  /// The bytes of [begin, end) that are repeats, roughly.
  std::int64_t repeated(std::size_t begin, std::size_t end) {
    const std::string_view upto = content_.substr(0, end);
    std::int64_t anchors = 0, hits = 0;
    for (std::size_t at = begin; (at = upto.find('\x5A', at)) != std::string_view::npos && at + 8 <= end; at += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, content_.data() + at, sizeof word);
      std::uint32_t& last = last_seen_[word * 0x9E3779B97F4A7C15U >> 56];
      ++anchors;
      if (last < at && at - last <= 32768 && std::memcmp(content_.data() + last, &word, sizeof word) == 0) ++hits;
      last = static_cast<std::uint32_t>(at);
    }
    return hits == 0 ? 0 : static_cast<std::int64_t>(end - begin) * hits / anchors;
  }

 private:
  std::string_view content_;
  std::array<std::uint32_t, 256> last_seen_{};
};

}  // namespace

Appraisal appraise(std::string_view content, unsigned allowance) {
  const auto size = static_cast<std::int64_t>(content.size());
  // A deflate block's code table takes about this much, and starting the compressor takes as long as 2 kB do. What a
  // small file gives up is less than the 80 bytes of extra fields that other zips have for each entry.
  const std::int64_t least_gain = size < 1024 ? 70 : 100;
  const std::size_t blocks = (content.size() + appraised_block - 1) / appraised_block;
  const auto start_of = [&](std::size_t block) {
    return static_cast<std::size_t>(std::uint64_t{content.size()} * block / blocks);
  };
  RepeatProbe probe(content);
  std::vector<std::int64_t> saved_before(blocks + 1);
  std::int64_t skew = 0;
  for (std::size_t block = 0; block < blocks; ++block) {
    const std::string_view bytes = content.substr(start_of(block), start_of(block + 1) - start_of(block));
    const std::int64_t by_skew = saved_by_skew(bytes), repeats = probe.repeated(start_of(block), start_of(block + 1));
    skew += by_skew;
    saved_before[block + 1] =
        saved_before[block] + by_skew + repeats - repeats * by_skew / static_cast<std::int64_t>(bytes.size());
  }
  const std::int64_t saved = saved_before.back(), allowed = (size - saved) * allowance / 1000;
  if (saved <= allowed + least_gain) return {.storable = content.size()};
  const auto too_much =
      std::find_if(saved_before.begin(), saved_before.end(), [&](std::int64_t loss) { return loss > allowed; });
  return {static_cast<unsigned>(std::max<std::int64_t>(skew, 0) * 1000 / size),
          static_cast<unsigned>(saved * 1000 / size),
          start_of(static_cast<std::size_t>(too_much - saved_before.begin()) - 1)};
}

}  // namespace gameship::tool
