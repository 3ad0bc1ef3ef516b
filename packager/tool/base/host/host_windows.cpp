#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <bit>
#include <clocale>

#include "common/base/os/win32.hpp"
#include "tool/base/host/host.hpp"
#include "tool/base/interrupt.hpp"
// It needs <windows.h> first.
#include <shellapi.h>

namespace gameship::tool::host {
namespace {

/// Null when the stream goes to a file or a pipe.
HANDLE console_of(std::FILE* stream, DWORD& mode) {
  HANDLE handle = ::GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
  return ::GetConsoleMode(handle, &mode) != 0 ? handle : nullptr;
}

BOOL WINAPI on_console_event(DWORD event) {
  note_interrupt();
  // When the window is closed, the process ends as soon as this returns. Until then it can clean up.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) ::Sleep(INFINITE);
  return TRUE;
}

}  // namespace

std::vector<std::string> start(int /*argc*/, char** /*argv*/) {
  std::setlocale(LC_CTYPE, ".UTF-8");
  ::SetConsoleCtrlHandler(on_console_event, TRUE);
  for (std::FILE* stream : {stdout, stderr}) {
    DWORD mode = 0;
    if (HANDLE console = console_of(stream, mode)) {
      ::SetConsoleMode(console, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    } else if (::_fileno(stream) >= 0) {
      // Files and pipes get the same bytes as on any other OS.
      (void)::_setmode(::_fileno(stream), _O_BINARY);
    }
  }
  // main()'s own arguments are in the ANSI code page, which loses letters.
  int count = 0;
  wchar_t** const words = ::CommandLineToArgvW(::GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  arguments.reserve(count);
  for (int index = 0; index < count; ++index) arguments.push_back(os::win32::narrow(words[index]));
  ::LocalFree(static_cast<void*>(words));
  return arguments;
}

unsigned usable_cores() {
  unsigned cores = ::GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
  // A container's quota is in hundredths of a percent of the whole machine.
  JOBOBJECT_CPU_RATE_CONTROL_INFORMATION quota{};
  constexpr DWORD capped = JOB_OBJECT_CPU_RATE_CONTROL_ENABLE | JOB_OBJECT_CPU_RATE_CONTROL_HARD_CAP;
  if (::QueryInformationJobObject(nullptr, JobObjectCpuRateControlInformation, &quota, sizeof quota, nullptr) != 0 &&
      (quota.ControlFlags & capped) == capped) {
    cores = (cores * quota.CpuRate + 9999) / 10000;
  }
  DWORD_PTR allowed = 0, all = 0;
  if (::GetProcessAffinityMask(::GetCurrentProcess(), &allowed, &all) != 0 && allowed != all) {
    cores = std::min(cores, static_cast<unsigned>(std::popcount(allowed)));
  }
  return std::max(cores, 1U);
}

bool is_root() { return false; }

unsigned terminal_width(std::FILE* stream) {
  DWORD mode = 0;
  HANDLE console = console_of(stream, mode);
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (console == nullptr || (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0 ||
      ::GetConsoleScreenBufferInfo(console, &screen) == 0) {
    return 0;
  }
  return static_cast<unsigned>(screen.srWindow.Right - screen.srWindow.Left + 1);
}

void print(std::FILE* stream, std::string_view text) {
  DWORD mode = 0;
  HANDLE console = console_of(stream, mode);
  if (console == nullptr) std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
  if (console == nullptr) return;
  // UTF-16 shows rightly whatever the console's code page, which belongs to the shell and stays as it is.
  const std::wstring all = os::win32::wide(text);
  DWORD written = 0;
  for (std::wstring_view left = all; !left.empty(); left.remove_prefix(written)) {
    auto count = static_cast<DWORD>(std::min<std::size_t>(left.size(), 8192));
    if (count < left.size() && IS_HIGH_SURROGATE(left[count - 1])) --count;
    if (::WriteConsoleW(console, left.data(), count, &written, nullptr) == 0 || written == 0) break;
  }
}

}  // namespace gameship::tool::host
