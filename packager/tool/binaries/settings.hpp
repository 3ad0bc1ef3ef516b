#pragma once

#include <string>
#include <vector>

#include "tool/project/setting.hpp"

namespace gameship {

struct BinarySettings {
  std::vector<fs::path> search;
};

/// Reads the keys `libraries`, `tools`, `symbols`, `notices` and `bundle` from the top of a project file.
void read_binary_settings(const Setting& top, BinarySettings& settings);

}  // namespace gameship
