#include <algorithm>
#include <cwchar>
#include <mutex>
#include <sstream>
#include <thread>

#include "common/base/files.hpp"
#include "common/base/os/win32.hpp"
#include "tool/base/host/process.hpp"
#include "tool/base/host/process_output.hpp"
#include "tool/base/interrupt.hpp"

namespace gameship::tool {
namespace {

namespace win32 = os::win32;

/// A program's C runtime splits the line again. Backslashes are special to it only before a quote.
std::wstring command_line_of(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && word.find_first_of(" \t\n\v\"*?") == std::string::npos) {
      line += word;
      continue;
    }
    line += '"';
    std::size_t backslashes = 0;
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\') += '"';
  }
  return win32::wide(line);
}

/// Windows wants the variables sorted, and tells their names apart without regard to case.
std::wstring environment_block_of(const Command& command) {
  auto before = [](const std::wstring& a, const std::wstring& b) {
    return ::CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_LESS_THAN;
  };
  std::map<std::wstring, std::wstring, decltype(before)> variables(before);
  wchar_t* const ours = ::GetEnvironmentStringsW();
  for (const wchar_t* at = ours; at != nullptr && *at != 0; at += std::wcslen(at) + 1) {
    // A name may start with `=`, as those of the drives' working folders do.
    if (const wchar_t* equals = std::wcschr(at + 1, L'=')) variables[std::wstring(at, equals)] = equals + 1;
  }
  ::FreeEnvironmentStringsW(ours);
  for (const auto& [name, value] : command.environment) {
    variables.erase(win32::wide(name));
    if (value) variables[win32::wide(name)] = win32::wide(*value);
  }
  std::wstring block;
  for (const auto& [name, value] : variables) block += name + L'=' + value + L'\0';
  return block + L'\0';
}

/// Many programs cannot take the long form of a path, so it is kept for those that need it.
std::wstring form_for_programs(const fs::path& path) {
  const std::wstring full = win32::long_path(path.native());
  const std::wstring usual = win32::usual_path(full);
  return usual.size() < MAX_PATH ? usual : full;
}

bool open_pipe(os::Handle& reading, os::Handle& writing) {
  HANDLE ends[2];
  if (::CreatePipe(&ends[0], &ends[1], nullptr, 1 << 16) == 0) return false;
  reading = win32::own(ends[0]);
  writing = win32::own(ends[1]);
  return true;
}

/// Whatever is in the job ends with it, even when we are killed.
os::Handle make_job() {
  os::Handle job = win32::own(::CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  ::SetInformationJobObject(win32::raw(job), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

/// Starts the program suspended. It inherits its streams, `inherited` and no other handle. Gives an error number.
DWORD create_process(const fs::path& program, const Command& command, const os::Handle (&streams)[3],
                     PROCESS_INFORMATION& created) {
  std::vector<HANDLE> inherited = {win32::raw(streams[0]), win32::raw(streams[1]), win32::raw(streams[2])};
  for (const std::intptr_t end : command.inherited) inherited.push_back(reinterpret_cast<HANDLE>(end));
  for (HANDLE handle : inherited) ::SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  SIZE_T size = 0;
  ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> storage(size);
  STARTUPINFOEXW startup{};
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdInput = inherited[0];
  startup.StartupInfo.hStdOutput = inherited[1];
  startup.StartupInfo.hStdError = inherited[2];
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
  if (::InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size) == 0) return ::GetLastError();

  const std::wstring file = form_for_programs(program), folder = form_for_programs(command.working_folder);
  std::vector<std::string> words = command.words;
  words[0] = win32::narrow(file);
  std::wstring line = command_line_of(words), variables = environment_block_of(command);
  // In a group of its own, Ctrl-C reaches us alone.
  constexpr DWORD flags =
      CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
  const bool started = ::UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                                   static_cast<void*>(inherited.data()),
                                                   inherited.size() * sizeof(HANDLE), nullptr, nullptr) != 0 &&
                       ::CreateProcessW(file.c_str(), line.data(), nullptr, nullptr, TRUE, flags, variables.data(),
                                        folder.empty() ? nullptr : folder.c_str(), &startup.StartupInfo, &created) != 0;
  const DWORD number = started ? 0 : ::GetLastError();
  ::DeleteProcThreadAttributeList(startup.lpAttributeList);
  return number;
}

}  // namespace

// An anonymous pipe cannot be waited on, so each has a thread.
struct Process::State {
  explicit State(std::size_t limit) : outputs{ProcessOutput(limit), ProcessOutput(limit)} {}
  ~State() { end(); }

  /// Closes the pipe when done, which ends the input.
  static void feed(const std::string& input, os::Handle pipe) {
    DWORD count = 0;
    for (std::string_view left = input; !left.empty(); left.remove_prefix(count)) {
      const auto size = static_cast<DWORD>(std::min<std::size_t>(left.size(), 1 << 16));
      if (::WriteFile(win32::raw(pipe), left.data(), size, &count, nullptr) == 0) break;
    }
  }

  void collect(const os::Handle& pipe, ProcessOutput& output) {
    char buffer[1 << 16];
    for (DWORD count = 0; ::ReadFile(win32::raw(pipe), buffer, sizeof buffer, &count, nullptr) != 0;) {
      const std::lock_guard lock(guard);
      output.add({buffer, count});
    }
  }

  void end() {
    if (threads.empty()) return;
    ::TerminateJobObject(win32::raw(job), 1);
    // Their files stay locked until they are gone, which takes a moment.
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION account{};
    for (win32::Patience patience; ::QueryInformationJobObject(win32::raw(job), JobObjectBasicAccountingInformation,
                                                               &account, sizeof account, nullptr) != 0 &&
                                   account.ActiveProcesses != 0 && patience.wait();) {
    }
    ::WaitForSingleObject(win32::raw(process), INFINITE);
    for (std::thread& thread : threads) thread.join();
    threads.clear();
  }

  os::Handle job, process;
  std::mutex guard;
  ProcessOutput outputs[2];
  std::vector<std::thread> threads;
};

Process::Process(std::unique_ptr<State> state) : state_(std::move(state)) {}
Process::Process(Process&& other) noexcept = default;
Process::~Process() = default;

Result<Process> Process::start(const Command& command) {
  const auto failure = [&](DWORD number) { return win32::error(number, "start", command.words[0]); };
  const std::optional<fs::path> program = find_program(command.words[0]);
  if (!program) return failure(ERROR_FILE_NOT_FOUND);
  auto state = std::make_unique<State>(command.output_limit);
  os::Handle theirs[3], ours[3];
  if (!open_pipe(theirs[0], ours[0]) || !open_pipe(ours[1], theirs[1]) || !open_pipe(ours[2], theirs[2])) {
    return failure(::GetLastError());
  }
  // Children inherit this. A missing DLL or a crash then ends them, where a dialog would keep them running.
  ::SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
  PROCESS_INFORMATION created{};
  if (const DWORD number = create_process(*program, command, theirs, created); number != 0) return failure(number);
  state->process = win32::own(created.hProcess);
  const os::Handle first_thread = win32::own(created.hThread);
  state->job = make_job();
  if (::AssignProcessToJobObject(win32::raw(state->job), created.hProcess) == 0) {
    const DWORD number = ::GetLastError();
    ::TerminateProcess(created.hProcess, 1);
    return failure(number);
  }
  ::ResumeThread(created.hThread);

  State* const shared = state.get();
  state->threads.emplace_back(
      [input = command.input, pipe = std::move(ours[0])]() mutable { State::feed(input, std::move(pipe)); });
  for (int stream = 0; stream < 2; ++stream) {
    state->threads.emplace_back(
        [shared, stream, pipe = std::move(ours[stream + 1])] { shared->collect(pipe, shared->outputs[stream]); });
  }
  return Process(std::move(state));
}

bool Process::wait(std::chrono::milliseconds limit) {
  using Clock = std::chrono::steady_clock;
  for (const Clock::time_point deadline = Clock::now() + limit;;) {
    stop_if_interrupted();
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    const auto slice = static_cast<DWORD>(std::clamp<std::int64_t>(left, 0, 20));
    if (::WaitForSingleObject(win32::raw(state_->process), slice) != WAIT_TIMEOUT) return true;
    if (left <= 0) return false;
  }
}

std::string Process::output_so_far() const {
  const std::lock_guard lock(state_->guard);
  return state_->outputs[0].text();
}

Finished Process::finish() {
  Finished finished;
  finished.timed_out = ::WaitForSingleObject(win32::raw(state_->process), 0) == WAIT_TIMEOUT;
  state_->end();
  DWORD status = 1;
  ::GetExitCodeProcess(win32::raw(state_->process), &status);
  finished.status = static_cast<int>(status);
  finished.output = state_->outputs[0].text();
  finished.errors = state_->outputs[1].text();
  return finished;
}

std::optional<fs::path> find_program(std::string_view name) {
  const auto program_at = [](const fs::path& path) -> std::optional<fs::path> {
    // Windows would hand these to its shell, which reads their arguments as commands.
    const std::string extension = ascii_lower(to_text(path.extension()));
    if (extension == ".bat" || extension == ".cmd") return std::nullopt;
    for (const std::wstring& file : {path.native() + L".exe", path.native()}) {
      if (is_file(file) && fs::path(file).has_extension()) return win32::usual_path(win32::long_path(file));
    }
    return std::nullopt;
  };
  if (name.find_first_of("/\\:") != std::string_view::npos) return program_at(to_path(name));
  std::istringstream folders(os::environment("PATH"));
  for (std::string folder; std::getline(folders, folder, ';');) {
    std::erase(folder, '"');
    if (folder.empty()) continue;
    if (std::optional<fs::path> program = program_at(to_path(folder) / to_path(name))) return program;
  }
  return std::nullopt;
}

}  // namespace gameship::tool
