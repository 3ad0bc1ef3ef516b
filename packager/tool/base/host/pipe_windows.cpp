#include "common/base/os/win32.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/host/pipe.hpp"

namespace gameship::tool {

namespace win32 = os::win32;

Pipe::Pipe() {
  HANDLE reading = nullptr, writing = nullptr;
  if (::CreatePipe(&reading, &writing, nullptr, 1 << 16) == 0) {
    fail("cannot make a pipe: {}", win32::error_code(::GetLastError()).message());
  }
  reading_ = win32::own(reading);
  writing_ = win32::own(writing);
}

void Pipe::write(std::string_view bytes) const {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    if (::WriteFile(win32::raw(writing_), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) == 0) {
      fail("cannot write to a pipe: {}", win32::error_code(::GetLastError()).message());
    }
  }
}

std::string Pipe::read(std::chrono::milliseconds limit) const {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  DWORD count = 0;
  // An anonymous pipe cannot be waited on.
  while (::PeekNamedPipe(win32::raw(reading_), nullptr, 0, nullptr, &count, nullptr) != 0 && count == 0 &&
         std::chrono::steady_clock::now() < deadline) {
    ::Sleep(1);
  }
  std::string bytes(count, '\0');
  if (count > 0 && ::ReadFile(win32::raw(reading_), bytes.data(), count, &count, nullptr) == 0) count = 0;
  bytes.resize(count);
  return bytes;
}

}  // namespace gameship::tool
