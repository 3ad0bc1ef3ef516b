// The project's `builtins` setting reaches a release in its manifest, which is also what `gameship verify` reads.
#include <gameship/resources.hpp>

#include "common/files.hpp"
#include "common/formats/manifest.hpp"
#include "common/json_reader.hpp"
#include "runtime/paths/layout.hpp"

namespace gameship {
namespace {

bool manifest_allows_builtins(const fs::path& release) {
  const Bytes manifest = map_file(release / manifest_name).value_or({});
  // The list of files, which comes last and may be long, is cut off. The walk then ends in an error of no interest.
  bool allowed = true;
  (void)walk_json(manifest.text().substr(0, manifest.text().find("\n\"files\"")), [&](const JsonValue& value) {
    // The settings are a list of project files, of which the last to speak wins.
    const bool is_switch = value.keys.size() == 3 && value.keys[0] == "settings" && value.keys[2] == "builtins";
    if (is_switch) allowed = value.text != "false";
  });
  return allowed;
}

}  // namespace

bool builtins_enabled() {
  static const bool enabled = game_layout().development || manifest_allows_builtins(game_layout().release_dir);
  return enabled;
}

}  // namespace gameship
