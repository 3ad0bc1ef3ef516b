#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cmath>
#include <csignal>
#include <fstream>
#include <thread>

#include "common/os/file.hpp"
#include "tool/system/host.hpp"
#include "tool/system/interrupt.hpp"

namespace gameship::host {
namespace {

/// The CPU time that one control group may use, in cores. A quota of "max" or -1 is none.
double quota_of_group(const fs::path& group) {
  double quota = 0, period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? quota / period : HUGE_VAL;
}

/// The tightest quota of our control groups and of those above them.
double container_cores() {
  double cores = HUGE_VAL;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string id, controllers, path;
       std::getline(groups, id, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    const fs::path top = fs::path("/sys/fs/cgroup") / controllers;
    for (fs::path group = fs::path(path).relative_path();; group = group.parent_path()) {
      cores = std::min(cores, quota_of_group(top / group));
      if (group.empty()) break;
    }
  }
  return cores;
}

}  // namespace

std::vector<std::string> start(int argc, char** argv) {
#ifdef __APPLE__
  std::setlocale(LC_CTYPE, "UTF-8");
#else
  std::setlocale(LC_CTYPE, "C.UTF-8");
#endif
  struct sigaction action{};
  action.sa_handler = [](int) { note_interrupt(); };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited{};
    ::sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) ::sigaction(signal, &action, nullptr);
  }
  // A write past `ulimit -f` then fails like one to a full disk, and is cleaned up.
  action.sa_handler = [](int) {};
  ::sigaction(SIGXFSZ, &action, nullptr);
  return {argv, argv + argc};
}

unsigned usable_cores() {
  double cores = std::thread::hardware_concurrency();
#ifdef __linux__
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  return static_cast<unsigned>(std::max(1.0, std::ceil(std::min(cores, container_cores()))));
}

unsigned terminal_width(std::FILE* stream) {
  if (::isatty(::fileno(stream)) == 0 || os::environment("TERM") == "dumb") return 0;
  winsize size{};
  return ::ioctl(::fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void print(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

}  // namespace gameship::host
