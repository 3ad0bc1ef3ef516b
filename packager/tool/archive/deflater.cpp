#include "tool/archive/deflater.hpp"

#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "common/base/ascii.hpp"
#include "tool/archive/appraisal.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/version.hpp"

namespace gameship::tool {
namespace {

constexpr std::size_t largest_stored_block = 65535;

char* put_stored_blocks(char* out, std::string_view content, Deflater::Piece piece) {
  do {
    const std::string_view block = content.substr(0, largest_stored_block);
    content.remove_prefix(block.size());
    const unsigned size = static_cast<unsigned>(block.size()),
                   is_final = piece == Deflater::Piece::last && content.empty() ? 1 : 0;
    for (const unsigned byte : {is_final, size, size >> 8, ~size, ~size >> 8}) *out++ = static_cast<char>(byte);
    out = std::copy(block.begin(), block.end(), out);
  } while (!content.empty());
  return out;
}

/// Makes a whole deflate stream fit to be followed by another: its last block is no longer marked final, and it ends
/// on a byte. libdeflate has no such mode, and only inflating shows where the last block starts. Gives the new size,
/// which is at most 5 bytes more.
std::size_t leave_stream_open(char* stream, std::size_t size) {
  z_stream inflater{};
  if (inflateInit2(&inflater, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_streamp)> cleanup(&inflater, inflateEnd);
  inflater.next_in = reinterpret_cast<Bytef*>(stream);
  inflater.avail_in = static_cast<uInt>(size);
  constexpr int in_last_block = 64, at_block_end = 128;
  std::array<Bytef, 128 << 10> discarded;
  std::size_t block_start = 0, bit = 0;
  while ((inflater.data_type & (in_last_block | at_block_end)) != (in_last_block | at_block_end)) {
    if ((inflater.data_type & at_block_end) != 0) block_start = bit;
    inflater.next_out = discarded.data();
    inflater.avail_out = static_cast<uInt>(discarded.size());
    if (inflate(&inflater, Z_BLOCK) != Z_OK) fail("zlib cannot read what libdeflate wrote");
    bit = (size - inflater.avail_in) * 8 - static_cast<std::size_t>(inflater.data_type & 63);
  }
  stream[block_start / 8] = static_cast<char>(stream[block_start / 8] & ~(1 << (block_start % 8)));
  if (bit % 8 == 0) return size;
  // An empty stored block: three zero bits, which may fit in the zero padding of the last byte, then its length.
  if (8 - bit % 8 < 3) stream[size++] = 0;
  return static_cast<std::size_t>(std::copy_n("\x00\x00\xFF\xFF", 4, stream + size) - stream);
}

/// As the text of a model is. Its repeats are short, so a longer search finds little more.
bool is_mostly_decimals(std::string_view text) {
  const std::string_view sample = text.substr(text.size() / 2, 1024);
  const auto digits = std::ranges::count_if(sample, is_digit);
  return 2 * digits > std::ssize(sample) && 20 * std::ranges::count(sample, '.') > std::ssize(sample);
}

}  // namespace

std::string_view word_for(Level level) {
  return level == Level::fast ? "fast" : level == Level::best ? "best" : "default";
}

Level level_named(std::string_view name) {
  return name == "fast" ? Level::fast : name == "best" ? Level::best : Level::standard;
}

std::string compression_label(Level level) {
  return fmt::format("Gameship {}, libdeflate {}, level {}", gameship_version(), LIBDEFLATE_VERSION_STRING,
                     word_for(level));
}

char* Deflater::buffer(std::size_t size) {
  if (size > buffer_size_) buffer_.reset(new char[buffer_size_ = std::max(size, 2 * buffer_size_)]);
  return buffer_.get();
}

// The default level takes the quickest way that keeps each kind of content within about 1% of zlib's level 6.
// The bounds come from measuring the data of eight games.
Deflater::Effort Deflater::effort_for(std::string_view content) const {
  const Appraisal appraisal = appraise(content, level_ == Level::best ? 0 : level_ == Level::fast ? 50 : 10);
  const bool barely_shrinks = appraisal.saving < 60;
  if (level_ == Level::best) return {0, barely_shrinks && content.size() > 4096 ? 6 : 10};
  // Such as Ogg music, where all the gain is a percent or two.
  if (barely_shrinks) return {appraisal.storable, 1};
  if (level_ == Level::fast || appraisal.saving < 100) return {0, 1};
  if (content.substr(0, 1024).find('\0') != std::string_view::npos) return {0, appraisal.skew >= 600 ? 5 : 4};
  return {0, appraisal.skew >= (is_mostly_decimals(content) ? 600U : 300U) ? 6 : 5};
}

bool Deflater::is_worth_deflating(std::string_view sample) const { return effort_for(sample).stored < sample.size(); }

std::optional<std::string_view> Deflater::deflate(std::string_view content) {
  const Effort effort = effort_for(content);
  if (effort.stored == content.size()) return std::nullopt;
  auto& compressor = compressors_[effort.strength];
  if (!compressor) compressor.reset(libdeflate_alloc_compressor(effort.strength), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  char* const start = buffer(piece_bound(content.size()));
  char* const rest =
      effort.stored == 0 ? start : put_stored_blocks(start, content.substr(0, effort.stored), Piece::inner);
  const auto used = static_cast<std::size_t>(rest - start);
  if (used + 1 >= content.size()) return std::nullopt;
  const std::size_t size = libdeflate_deflate_compress(compressor.get(), content.data() + effort.stored,
                                                       content.size() - effort.stored, rest, content.size() - 1 - used);
  return size == 0 ? std::nullopt : std::optional(std::string_view(start, used + size));
}

std::string_view Deflater::deflate_piece(std::string_view content, Piece piece) {
  if (const std::optional<std::string_view> deflated = deflate(content)) {
    return {buffer_.get(),
            piece == Piece::last ? deflated->size() : leave_stream_open(buffer_.get(), deflated->size())};
  }
  char* const start = buffer(piece_bound(content.size()));
  return {start, static_cast<std::size_t>(put_stored_blocks(start, content, piece) - start)};
}

}  // namespace gameship::tool
