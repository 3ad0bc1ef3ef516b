#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "common/base/os/threads.hpp"

namespace gameship::detail {

/// Threads that run tasks in order, and start with the first.
class Workers {
 public:
  explicit Workers(unsigned count) : count_(os::has_threads ? count : 0) {}
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  /// Waits for the tasks that are running, and drops the others.
  ~Workers();

  [[nodiscard]] bool has_threads() const { return count_ != 0; }
  void add(std::function<void()> task);
  /// Where there are no threads, runs a task on this one. False if it did not.
  bool stand_in();

 private:
  void work();

  unsigned count_;
  std::mutex mutex_;
  std::condition_variable has_task_;
  std::deque<std::function<void()>> tasks_;
  bool is_stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace gameship::detail
