#include "tool/insight/settings.hpp"

namespace gameship {

void read_prune_settings(const Setting& top, PruneSettings& settings) { top.read("prune", settings.enabled); }

}  // namespace gameship
