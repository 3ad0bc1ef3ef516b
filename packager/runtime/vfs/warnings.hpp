#pragma once

#include <algorithm>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace gameship::vfs {

/// What Vfs::take_warnings() gives. It stays small in a game that never asks.
class Warnings {
 public:
  void add(std::string warning) {
    const std::lock_guard lock(mutex_);
    if (held_.size() < most_held && std::find(held_.begin(), held_.end(), warning) == held_.end()) {
      held_.push_back(std::move(warning));
    }
  }

  std::vector<std::string> take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(held_, {});
  }

 private:
  static constexpr std::size_t most_held = 100;

  std::mutex mutex_;
  std::vector<std::string> held_;
};

}  // namespace gameship::vfs
