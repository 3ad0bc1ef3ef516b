#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "common/base/os/file.hpp"
#include "common/base/os/threads.hpp"
#include "runtime/vfs/watch/watcher.hpp"

namespace gameship::vfs {
namespace {

/// Stamps by name. A watched file has the empty name.
using Snapshot = std::map<std::string, os::Stamp>;

Snapshot take_snapshot(const WatchedPlace& place) {
  if (place.role == WatchedAs::file) return {{"", os::status(place.native).value_or({}).stamp}};
  Snapshot snapshot;
  const Result<os::Folder> folder = os::Folder::open(place.native);
  if (!folder) return snapshot;
  for (const os::FolderEntry& entry : folder->list().value_or({})) {
    // A folder's own stamp moves with its content, which has a snapshot of its own.
    snapshot[entry.name] = entry.kind == os::Kind::folder ? os::Stamp() : folder->status(entry.name).value_or({}).stamp;
  }
  return snapshot;
}

class SweepWatcher final : public Watcher {
 public:
  ~SweepWatcher() override {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    wake_.notify_all();
    if (thread_.joinable()) thread_.join();
  }

  void add(const WatchedPlace& place) override {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<Swept>& swept = places_[place.path];
    if (!swept || swept->place.native != place.native)
      swept = std::make_shared<Swept>(Swept{place, take_snapshot(place)});
  }

  [[nodiscard]] bool has_failed() const override { return false; }

  void poll(std::vector<std::string>& noticed) override {
    // In a browser there is no other program that could change a file.
    if (os::has_threads && !thread_.joinable()) thread_ = std::thread([this] { run(); });
    const std::lock_guard lock(mutex_);
    noticed.insert(noticed.end(), noticed_.begin(), noticed_.end());
    noticed_.clear();
  }

 private:
  struct Swept {
    WatchedPlace place;
    Snapshot snapshot;
  };

  /// Rests nine tenths of the time, however large the tree.
  void run() {
    using Clock = std::chrono::steady_clock;
    constexpr Clock::duration least_rest = std::chrono::milliseconds(100);
    std::unique_lock lock(mutex_);
    while (!stopping_) {
      const Clock::time_point start = Clock::now();
      const auto places = places_;
      lock.unlock();
      std::set<std::string> found;
      for (const auto& place : places) sweep(*place.second, found);
      lock.lock();
      noticed_.merge(found);
      wake_.wait_for(lock, std::max(least_rest, 9 * (Clock::now() - start)), [this] { return stopping_; });
    }
  }

  static void sweep(Swept& swept, std::set<std::string>& found) {
    Snapshot now = take_snapshot(swept.place);
    for (const auto& [name, stamp] : now) {
      const auto before = swept.snapshot.extract(name);
      if (!before || before.mapped() != stamp) found.insert(join_path(swept.place.path, name));
    }
    for (const auto& gone : swept.snapshot) found.insert(join_path(swept.place.path, gone.first));
    swept.snapshot = std::move(now);
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::map<std::string, std::shared_ptr<Swept>> places_;
  std::set<std::string> noticed_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace

std::unique_ptr<Watcher> make_sweep_watcher() { return std::make_unique<SweepWatcher>(); }

}  // namespace gameship::vfs
