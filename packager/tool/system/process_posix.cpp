#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <memory>
#include <sstream>

#include "common/files.hpp"
#include "tool/system/interrupt.hpp"
#include "tool/system/process.hpp"

extern char** environ;

namespace gameship {
namespace {

using Capture = std::unique_ptr<std::FILE, void (*)(std::FILE*)>;

Capture make_capture() {
  return {std::tmpfile(), [](std::FILE* file) { std::fclose(file); }};
}

std::string content_of(const Capture& capture) {
  std::string text(static_cast<std::size_t>(::lseek(::fileno(capture.get()), 0, SEEK_END)), '\0');
  text.resize(std::max<ssize_t>(0, ::pread(::fileno(capture.get()), text.data(), text.size(), 0)));
  return text;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

std::optional<fs::path> find_program(std::string_view name) {
  const auto runs = [](const fs::path& path) { return is_file(path) && ::access(path.c_str(), X_OK) == 0; };
  if (name.find('/') != std::string_view::npos) return runs(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  std::istringstream folders(os::environment("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (runs(fs::path(folder) / name)) return fs::absolute(fs::path(folder) / name);
  }
  return std::nullopt;
}

Result<Finished> run_command(const Command& command) {
  const auto failure = [&](int number) {
    const std::error_code code(number, std::generic_category());
    return Error{"cannot start '" + command.words[0] + "': " + code.message(), code};
  };
  const std::optional<fs::path> program = find_program(command.words[0]);
  if (!program) return failure(ENOENT);
  const Capture streams[] = {make_capture(), make_capture(), make_capture()};
  if (!streams[0] || !streams[1] || !streams[2]) return failure(errno);
  std::fwrite(command.input.data(), 1, command.input.size(), streams[0].get());
  std::rewind(streams[0].get());

  std::vector<std::string> words = command.words, variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string text = *variable;
    if (!command.environment.contains(text.substr(0, text.find('=')))) variables.push_back(text);
  }
  for (const auto& [name, value] : command.environment) {
    if (value) variables.push_back(name + "=" + *value);
  }

  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawnattr_init(&attributes);
  for (int stream = 0; stream < 3; ++stream) {
    ::posix_spawn_file_actions_adddup2(&actions, ::fileno(streams[stream].get()), stream);
  }
  if (!command.working_folder.empty()) ::posix_spawn_file_actions_addchdir_np(&actions, command.working_folder.c_str());
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int error = ::posix_spawn(&child, program->c_str(), &actions, &attributes, pointers_to(words).data(),
                                  pointers_to(variables).data());
  ::posix_spawn_file_actions_destroy(&actions);
  ::posix_spawnattr_destroy(&attributes);
  if (error != 0) return failure(error);

  Finished finished;
  const auto started = std::chrono::steady_clock::now();
  for (siginfo_t info{}; ::waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == 0;) {
    finished.timed_out = command.time_limit && std::chrono::steady_clock::now() - started >= *command.time_limit;
    if (finished.timed_out || is_interrupted()) break;
    ::poll(nullptr, 0, 1);
  }
  ::kill(-child, SIGKILL);
  int status = 0;
  ::waitpid(child, &status, 0);
  stop_if_interrupted();
  finished.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  finished.output = content_of(streams[1]);
  finished.errors = content_of(streams[2]);
  return finished;
}

}  // namespace gameship
