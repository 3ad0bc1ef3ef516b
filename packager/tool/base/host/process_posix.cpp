#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <set>
#include <sstream>
#include <thread>

#include "common/base/files.hpp"
#include "tool/base/host/process.hpp"
#include "tool/base/host/process_output.hpp"
#include "tool/base/interrupt.hpp"

#ifdef __linux__
#include <sys/prctl.h>
#endif

extern char** environ;

namespace gameship::tool {
namespace {

int descriptor_of(const os::Handle& handle) { return static_cast<int>(handle.get()); }

/// A copy that children do not inherit, and that is no standard stream even when one of ours is closed.
os::Handle private_copy(int descriptor) { return os::Handle(::fcntl(descriptor, F_DUPFD_CLOEXEC, 3)); }

/// A file, not a pipe, so that a program which never reads it can neither block us nor raise SIGPIPE.
os::Handle input_of(const std::string& text) {
  std::FILE* const file = text.empty() ? std::fopen("/dev/null", "r") : std::tmpfile();
  if (file == nullptr) return {};
  const bool is_whole = text.empty() || (std::fwrite(text.data(), 1, text.size(), file) == text.size() &&
                                         std::fflush(file) == 0 && std::fseek(file, 0, SEEK_SET) == 0);
  os::Handle handle = is_whole ? private_copy(::fileno(file)) : os::Handle();
  std::fclose(file);
  return handle;
}

/// Gives the child's end.
os::Handle open_pipe(os::Handle& our_end) {
  int ends[2];
  if (::pipe(ends) != 0) return {};
  const os::Handle reading(ends[0]), writing(ends[1]);
  our_end = private_copy(ends[0]);
  return ::fcntl(descriptor_of(our_end), F_SETFL, O_NONBLOCK) == 0 ? private_copy(ends[1]) : os::Handle();
}

std::vector<std::string> variables_of(const Command& command) {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string text = *variable;
    if (!command.environment.contains(text.substr(0, text.find('=')))) variables.push_back(text);
  }
  for (const auto& [name, value] : command.environment) {
    if (value) variables.push_back(name + "=" + *value);
  }
  return variables;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Starts the program in a process group of its own, with the signals that a shell would give it. Gives an errno.
int spawn(const fs::path& program, const Command& command, const os::Handle (&streams)[3], pid_t& child) {
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    ::posix_spawn_file_actions_adddup2(&actions, descriptor_of(streams[stream]), stream);
  }
  for (int next = 3; const std::intptr_t end : command.inherited) {
    ::posix_spawn_file_actions_adddup2(&actions, static_cast<int>(end), next++);
  }
  // macOS 26 deprecates this name for one that older systems lack.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  if (!command.working_folder.empty()) ::posix_spawn_file_actions_addchdir_np(&actions, command.working_folder.c_str());
#pragma GCC diagnostic pop
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  for (const int signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGPIPE}) sigaddset(&signals, signal);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  std::vector<std::string> words = command.words, variables = variables_of(command);
  const int error = ::posix_spawn(&child, program.c_str(), &actions, &attributes, pointers_to(words).data(),
                                  pointers_to(variables).data());
  ::posix_spawn_file_actions_destroy(&actions);
  ::posix_spawnattr_destroy(&attributes);
  return error;
}

int reap(pid_t child) {
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

/// While it lives, a descendant that loses its parent becomes our child. It ends those children when it goes.
class OrphanReaper {
#ifdef __linux__
 public:
  OrphanReaper() : earlier_(children()) {
    ::prctl(PR_GET_CHILD_SUBREAPER, &adopted_before_);
    ::prctl(PR_SET_CHILD_SUBREAPER, 1UL);
  }
  OrphanReaper(const OrphanReaper&) = delete;
  OrphanReaper& operator=(const OrphanReaper&) = delete;

  ~OrphanReaper() {
    // Each one that ends hands us its own children.
    for (bool found = true; std::exchange(found, false);) {
      for (const pid_t child : children()) {
        if (earlier_.contains(child) || ::kill(child, SIGKILL) != 0) continue;
        reap(child);
        found = true;
      }
    }
    ::prctl(PR_SET_CHILD_SUBREAPER, static_cast<unsigned long>(adopted_before_));
  }

 private:
  static std::set<pid_t> children() {
    std::set<pid_t> found;
    std::error_code code;
    for (fs::directory_iterator entry("/proc", code), end; entry != end; entry.increment(code)) {
      pid_t id = 0;
      siginfo_t info{};
      // Only a child of ours can be waited for.
      if (std::istringstream(entry->path().filename().native()) >> id &&
          ::waitid(P_PID, id, &info, WEXITED | WNOHANG | WNOWAIT) == 0) {
        found.insert(id);
      }
    }
    return found;
  }

  std::set<pid_t> earlier_;
  int adopted_before_ = 0;
#endif
};

struct Process::State {
  explicit State(std::size_t limit) : outputs{ProcessOutput(limit), ProcessOutput(limit)} {}
  ~State() { end(); }

  /// Leaves the child unreaped, so that its id cannot pass to another process group.
  [[nodiscard]] bool has_exited() const {
    siginfo_t info{};
    return ::waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

  /// Reads once from each pipe that has something within the time. False when neither had.
  bool collect(int milliseconds) {
    pollfd watched[] = {{descriptor_of(pipes[0]), POLLIN, 0}, {descriptor_of(pipes[1]), POLLIN, 0}};
    if (::poll(watched, 2, milliseconds) <= 0) return false;
    for (int stream = 0; stream < 2; ++stream) {
      if (watched[stream].revents == 0) continue;
      char buffer[1 << 16];
      const ssize_t count = ::read(watched[stream].fd, buffer, sizeof buffer);
      if (count > 0) outputs[stream].add({buffer, static_cast<std::size_t>(count)});
      if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) pipes[stream] = os::Handle();
    }
    return true;
  }

  int end() {
    if (child == 0) return 0;
    ::kill(-child, SIGKILL);
    // It may have moved to another group.
    ::kill(child, SIGKILL);
    const int status = reap(std::exchange(child, 0));
    orphan_reaper.reset();
    return status;
  }

  pid_t child = 0;
  os::Handle pipes[2];
  ProcessOutput outputs[2];
  std::optional<OrphanReaper> orphan_reaper;
};

Process::Process(std::unique_ptr<State> state) : state_(std::move(state)) {}
Process::Process(Process&& other) noexcept = default;
Process::~Process() = default;

Result<Process> Process::start(const Command& command) {
  const auto failure = [&](int number) {
    const std::error_code code(number, std::generic_category());
    return Error{"cannot start '" + command.words[0] + "': " + code.message(), code};
  };
  const std::optional<fs::path> program = find_program(command.words[0]);
  if (!program)
    return failure(command.words[0].find('/') != std::string::npos && is_file(command.words[0]) ? EACCES : ENOENT);

  // macOS cannot make a pipe that is closed on exec from the first, so no other child may start meanwhile.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  // Where our parent ignores it, the OS throws exit statuses away.
  std::signal(SIGCHLD, SIG_DFL);
  auto state = std::make_unique<State>(command.output_limit);
  const os::Handle streams[] = {input_of(command.input), open_pipe(state->pipes[0]), open_pipe(state->pipes[1])};
  for (const os::Handle& stream : streams) {
    if (stream.get() < 0) return failure(errno);
  }
  if (command.ends_daemons) state->orphan_reaper.emplace();
  pid_t child = 0;
  if (const int error = spawn(*program, command, streams, child); error != 0) return failure(error);
  state->child = child;
  return Process(std::move(state));
}

bool Process::wait(std::chrono::milliseconds limit) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + limit;
  for (std::chrono::microseconds pause(50);;) {
    stop_if_interrupted();
    if (state_->has_exited()) return true;
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    if (left <= 0) {
      // So that a caller who only polls still keeps the pipes from filling.
      state_->collect(0);
      return false;
    }
    if (state_->pipes[0].get() >= 0 || state_->pipes[1].get() >= 0) {
      state_->collect(static_cast<int>(std::min<std::int64_t>(left, 10)));
    } else {
      // The pipes close a moment before the exit shows.
      std::this_thread::sleep_for(pause);
      pause = std::min<std::chrono::microseconds>(pause * 2, std::chrono::milliseconds(10));
    }
  }
}

std::string Process::output_so_far() const { return state_->outputs[0].text(); }

Finished Process::finish() {
  Finished finished;
  finished.timed_out = !state_->has_exited();
  finished.status = state_->end();
  // A pipe holds a megabyte at most. More than that comes from a daemon, which may never stop.
  for (int round = 0; round < 32 && state_->collect(0); ++round) {
  }
  finished.output = state_->outputs[0].text();
  finished.errors = state_->outputs[1].text();
  return finished;
}

std::optional<fs::path> find_program(std::string_view name) {
  const auto runs = [](const fs::path& path) { return is_file(path) && ::access(path.c_str(), X_OK) == 0; };
  if (name.find('/') != std::string_view::npos) return runs(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  std::istringstream folders(os::environment("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (runs(fs::path(folder) / name)) return fs::absolute(fs::path(folder) / name);
  }
  return std::nullopt;
}

}  // namespace gameship::tool
