#include "tool/settings/launch_settings.hpp"

#include <nlohmann/json.hpp>

namespace gameship::tool {

bool is_valid_timeout(double seconds) { return seconds > 0 && seconds <= 86400; }

void read_launch_settings(const Setting& top, LaunchSettings& settings) {
  const std::optional<Setting> section = top.find("try");
  if (!section) return;
  section->allow_keys({"timeout", "arguments", "hide", "watch", "isolated"});
  section->read("timeout", settings.timeout_seconds);
  if (const auto timeout = section->find("timeout");
      timeout && timeout->json().is_number() && !is_valid_timeout(settings.timeout_seconds)) {
    timeout->reject("must be more than 0 seconds and at most 86400");
  }
  section->read("arguments", settings.arguments);
  section->read("hide", settings.hide);
  section->read("watch", settings.watches);
  section->read("isolated", settings.is_isolated);
}

}  // namespace gameship::tool
