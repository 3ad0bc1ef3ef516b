#include "tool/platforms/platform.hpp"

#include <algorithm>
#include <array>

#include "tool/base/fail.hpp"
#include "tool/platforms/linux/linux_platform.hpp"
#include "tool/platforms/macos/macos_platform.hpp"
#include "tool/platforms/web/web_platform.hpp"
#include "tool/platforms/windows/windows_platform.hpp"

namespace gameship::tool {
namespace {

auto platforms() { return std::array{&windows_platform(), &linux_platform(), &macos_platform(), &web_platform()}; }

}  // namespace

std::vector<std::string_view> platform_names() {
  std::vector<std::string_view> names;
  for (const Platform* platform : platforms()) names.push_back(platform->name());
  return names;
}

const Platform* find_platform(std::string_view name) {
  for (const Platform* platform : platforms()) {
    if (platform->name() == name) return platform;
  }
  return nullptr;
}

const Platform& platform_of(const Plan& plan) {
  const Platform* platform = find_platform(plan.target.os);
  if (platform == nullptr) fail("there is no target called '{}'", plan.target.os);
  return *platform;
}

const Platform& host_platform() {
  const auto all = platforms();
  return **std::ranges::find(all, Runner::native, &Platform::runner);
}

std::vector<Ending> with_signals(std::vector<Ending> endings) {
  endings.insert(endings.end(), {{128 + 4, "crashed with an illegal instruction"},
                                 {128 + 6, "aborted"},
                                 {128 + 8, "crashed with an arithmetic fault"},
                                 {128 + 9, "was killed"},
                                 {128 + 11, "crashed with a segmentation fault"}});
  return endings;
}

}  // namespace gameship::tool
