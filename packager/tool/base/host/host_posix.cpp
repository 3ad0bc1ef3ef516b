#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cmath>
#include <csignal>
#include <thread>

#include "common/base/os/file.hpp"
#include "tool/base/host/cpu_quota.hpp"
#include "tool/base/host/host.hpp"
#include "tool/base/interrupt.hpp"

namespace gameship::tool::host {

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
  return static_cast<unsigned>(std::max(1.0, std::ceil(std::min(cores, cpu_quota("/")))));
}

bool is_root() { return ::geteuid() == 0; }

unsigned terminal_width(std::FILE* stream) {
  if (::isatty(::fileno(stream)) == 0 || os::environment("TERM") == "dumb") return 0;
  winsize size{};
  return ::ioctl(::fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void print(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

}  // namespace gameship::tool::host
