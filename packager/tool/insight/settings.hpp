#pragma once

#include "tool/project/setting.hpp"

namespace gameship {

struct PruneSettings {
  bool enabled = false;
};

/// Reads the key `prune` from the top of a project file.
void read_prune_settings(const Setting& top, PruneSettings& settings);

}  // namespace gameship
