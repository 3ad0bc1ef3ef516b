// The rows as a table for the terminal and the docs, and as a chart.
#pragma once

#include <string>
#include <vector>

#include "bench/bench.hpp"

namespace gameship::bench {

[[nodiscard]] bool misses_target(const Row& row);
/// Markdown, with its columns lined up.
[[nodiscard]] std::string table_of(const std::vector<Row>& rows);
/// An SVG of the seconds that each packer takes on each game.
[[nodiscard]] std::string chart_of(const std::vector<Row>& rows);

}  // namespace gameship::bench
