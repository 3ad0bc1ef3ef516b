#pragma once

#include "common/formats/meta_form.hpp"
#include "tool/project/setting.hpp"

namespace gameship {

struct CheckSettings {
  MetaForm meta;
};

/// Reads the keys `meta`, `types`, `references` and `builtins` from the top of a project file or manifest.
void read_check_settings(const Setting& top, CheckSettings& settings);

}  // namespace gameship
