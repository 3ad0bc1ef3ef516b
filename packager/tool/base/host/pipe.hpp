#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "common/base/os/file.hpp"

namespace gameship::tool {

/// For talking with a program while it runs, which gets one end through Command::inherited. Both ends stay open here,
/// so only its Process tells that it has gone.
class Pipe {
 public:
  Pipe();

  [[nodiscard]] std::intptr_t reading_end() const { return reading_.get(); }
  [[nodiscard]] std::intptr_t writing_end() const { return writing_.get(); }

  /// Waits while the pipe is full.
  void write(std::string_view bytes) const;
  /// What has arrived, or "" if nothing does within `limit`.
  [[nodiscard]] std::string read(std::chrono::milliseconds limit) const;

 private:
  os::Handle reading_, writing_;
};

}  // namespace gameship::tool
