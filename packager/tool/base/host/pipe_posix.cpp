#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "tool/base/fail.hpp"
#include "tool/base/host/pipe.hpp"

namespace gameship::tool {

Pipe::Pipe() {
  int ends[2] = {-1, -1};
  const bool is_made = ::pipe(ends) == 0;
  const os::Handle reading(ends[0]), writing(ends[1]);
  // Above the descriptors that a child's are copied to.
  constexpr int lowest = 10;
  if (is_made) {
    reading_ = os::Handle(::fcntl(ends[0], F_DUPFD_CLOEXEC, lowest));
    writing_ = os::Handle(::fcntl(ends[1], F_DUPFD_CLOEXEC, lowest));
  }
  if (reading_.get() < 0 || writing_.get() < 0) fail("cannot make a pipe: {}", std::generic_category().message(errno));
}

void Pipe::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(static_cast<int>(writing_.get()), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail("cannot write to a pipe: {}", std::generic_category().message(errno));
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

std::string Pipe::read(std::chrono::milliseconds limit) const {
  pollfd watched{static_cast<int>(reading_.get()), POLLIN, 0};
  if (::poll(&watched, 1, static_cast<int>(limit.count())) <= 0) return "";
  char buffer[1 << 16];
  const ssize_t count = ::read(watched.fd, buffer, sizeof buffer);
  return {buffer, static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

}  // namespace gameship::tool
