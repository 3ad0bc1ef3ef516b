#pragma once

#include <cstdint>
#include <span>

#include "tool/output/output_file.hpp"

namespace gameship::tool {

inline constexpr std::uint64_t largest_exactly_sized_file = std::uint64_t{256} << 20;

/// Fills in each output's content, and the size that it would have in a zip of the default level. Writes nothing.
/// Of a file on disk above that limit, an eighth is compressed, taken from all over it, and the size is an estimate.
void find_packed_sizes(std::span<OutputFile> outputs);

}  // namespace gameship::tool
