#include "tool/launch/watch/strace_log.hpp"

#include <algorithm>
#include <charconv>
#include <memory>
#include <optional>

#include "common/assets/roots.hpp"
#include "common/base/text.hpp"

namespace gameship::tool {
namespace {

enum class Action { open, run, probe, write, link, change_folder, spawn };

const std::map<std::string_view, Action>& actions() {
  using enum Action;
  static const std::map<std::string_view, Action> all = {
      {"open", open},           {"openat", open},         {"openat2", open},     {"execve", run},
      {"access", probe},        {"faccessat", probe},     {"faccessat2", probe}, {"stat", probe},
      {"lstat", probe},         {"stat64", probe},        {"lstat64", probe},    {"newfstatat", probe},
      {"fstatat64", probe},     {"statx", probe},         {"creat", write},      {"truncate", write},
      {"mkdir", write},         {"mkdirat", write},       {"rmdir", write},      {"unlink", write},
      {"unlinkat", write},      {"rename", write},        {"renameat", write},   {"renameat2", write},
      {"link", link},           {"linkat", link},         {"symlink", link},     {"symlinkat", link},
      {"clone", spawn},         {"clone3", spawn},        {"fork", spawn},       {"vfork", spawn},
      {"chdir", change_folder}, {"fchdir", change_folder}};
  return all;
}

int number_at_start(std::string_view text, int base = 10) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number, base);
  return number;
}

/// Takes text with C's escapes from the front, up to and with `end`.
std::string take_escaped(std::string_view& text, char end) {
  constexpr std::string_view letters = "tnvfr", controls = "\t\n\v\f\r";
  std::string plain;
  std::size_t at = 0;
  for (; at < text.size() && text[at] != end; ++at) {
    if (text[at] != '\\' || at + 1 == text.size()) {
      plain += text[at];
    } else if (std::string_view digits = text.substr(++at, 3); digits[0] >= '0' && digits[0] <= '7') {
      digits = digits.substr(0, digits.find_first_not_of("01234567"));
      plain += static_cast<char>(number_at_start(digits, 8));
      at += digits.size() - 1;
    } else {
      const std::size_t letter = letters.find(text[at]);
      plain += letter == std::string_view::npos ? text[at] : controls[letter];
    }
  }
  text.remove_prefix(std::min(at + 1, text.size()));
  return plain;
}

/// One line, such as: 12 openat(AT_FDCWD</folder>, "name", O_RDONLY) = 3</folder/name>
struct Call {
  struct Path {
    /// That of the descriptor before it, if any.
    std::string folder, name;
  };

  int process = 0;
  Action action = Action::probe;
  std::vector<Path> paths;
  /// That of a descriptor which no name follows.
  std::string descriptor;
  /// The arguments that are neither.
  std::string flags;
  std::string_view result;

  [[nodiscard]] bool has_flag(std::string_view flag) const { return flags.find(flag) != std::string::npos; }
  [[nodiscard]] bool succeeded() const { return !result.starts_with('-') && !result.starts_with('?'); }
  [[nodiscard]] bool missed() const { return result.starts_with("-1 ENOENT") || result.starts_with("-1 ENOTDIR"); }
  /// Inside bubblewrap a process has another id, and strace adds its own: 2 /* 345 in strace's PID NS */
  [[nodiscard]] int child() const {
    const std::size_t comment = result.find("/* ");
    return number_at_start(comment == std::string_view::npos ? result : result.substr(comment + 3));
  }
};

std::optional<Call> read_call(std::string_view line) {
  const std::size_t open = line.find('('), space = line.rfind(' ', open);
  if (open == std::string_view::npos || space == std::string_view::npos) return std::nullopt;
  const auto action = actions().find(line.substr(space + 1, open - space - 1));
  if (action == actions().end()) return std::nullopt;
  Call call{.process = number_at_start(line), .action = action->second};
  for (line.remove_prefix(open + 1); !line.starts_with(" = ");) {
    if (line.empty()) return std::nullopt;
    const char letter = line[0];
    line.remove_prefix(1);
    if (letter == '"') {
      call.paths.push_back({std::move(call.descriptor), take_escaped(line, '"')});
      call.descriptor.clear();
    } else if (letter == '<' && line.starts_with('/')) {
      call.descriptor = take_escaped(line, '>');
    } else {
      call.flags += letter;
    }
  }
  call.result = line.substr(3);
  return call;
}

template <typename Take>
void for_each_whole_line(std::string_view text, const Take& take) {
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
    take(text.substr(0, end));
  }
}

/// The working folder of each process. A child's first calls may stand before the call that made it.
class WorkingFolders {
 public:
  WorkingFolders(std::string_view log, std::string first) : first_(std::move(first)) {
    for_each_whole_line(log, [&](std::string_view line) {
      if (line.find(" clone") == std::string_view::npos && line.find("fork(") == std::string_view::npos) return;
      const std::optional<Call> call = read_call(line);
      if (!call || call->action != Action::spawn || !call->succeeded()) return;
      parents_.emplace(call->child(), Parent{call->process, call->has_flag("CLONE_FS")});
    });
  }

  const std::shared_ptr<std::string>& of(int process) {
    const auto [own, is_new] = folders_.try_emplace(process);
    if (!is_new) return own->second;
    own->second = std::make_shared<std::string>(first_);
    if (const auto parent = parents_.find(process); parent != parents_.end()) {
      const std::shared_ptr<std::string>& theirs = of(parent->second.process);
      own->second = parent->second.shares_folder ? theirs : std::make_shared<std::string>(*theirs);
    }
    return own->second;
  }

 private:
  struct Parent {
    int process = 0;
    bool shares_folder = false;
  };

  std::string first_;
  std::map<int, Parent> parents_;
  std::map<int, std::shared_ptr<std::string>> folders_;
};

std::string whole_path(const Call::Path& given, const std::string& working_folder, const StraceLogContext& context) {
  std::string path = given.name;
  if (!path.starts_with('/')) path = (given.folder.empty() ? working_folder : given.folder) + "/" + path;
  if (const auto rest = path_below(path, "/proc/self/cwd")) path = working_folder + "/" + std::string(*rest);
  for (const auto& [link, target] : context.links) {
    if (const auto rest = path_below(path, link)) path = target + "/" + std::string(*rest);
  }
  path = to_text(to_path(path).lexically_normal());
  if (path.size() > 1 && path.ends_with('/')) path.pop_back();
  return path;
}

void note_use(const Call& call, std::size_t order, PathUse& use) {
  const bool is_open = call.action == Action::open;
  const bool writes = call.action == Action::write || call.action == Action::link ||
                      (is_open && (call.has_flag("O_WRONLY") || call.has_flag("O_CREAT") ||
                                   (call.has_flag("O_RDWR") && !call.missed())));
  const bool reads = call.action == Action::run || (is_open && !call.has_flag("O_WRONLY") &&
                                                    !call.has_flag("O_DIRECTORY") && !call.has_flag("O_PATH"));
  use.was_found = use.was_found || call.succeeded();
  use.was_read = use.was_read || (reads && call.succeeded());
  // Making a folder that is there already changes nothing, wherever the game lies.
  use.was_written = use.was_written || (writes && !call.result.starts_with("-1 EEXIST"));
  if (writes || !call.missed()) return;
  use.was_missed = true;
  use.was_wanted = use.was_wanted || reads;
  use.last_miss = order;
}

}  // namespace

std::vector<std::string> strace_log_options() {
  // A `?` allows a call that this processor lacks.
  std::string calls;
  for (const auto& [name, action] : actions()) calls.append(calls.empty() ? "?" : ",?").append(name);
  // With a status to select by, each call is written whole when it ends, and never in two parts.
  return {"--trace=" + calls,           "--status=successful,failed", "--signal=none",      "--quiet=all",
          "--verbose=?clone3,?openat2", "--decode-fds=path",          "--pidns-translation"};
}

PathUses read_strace_log(std::string_view text, const StraceLogContext& context) {
  PathUses uses;
  WorkingFolders folders(text, context.first_folder);
  std::size_t order = 0;
  for_each_whole_line(text, [&](std::string_view line) {
    std::optional<Call> call = read_call(line);
    if (!call) return;
    std::string& folder = *folders.of(call->process);
    if (call->action == Action::spawn && call->succeeded()) folders.of(call->child());
    if (call->action == Action::change_folder && call->paths.empty()) call->paths.push_back({call->descriptor, "."});
    // A link's first path is only what it leads to.
    if (call->action == Action::link && !call->paths.empty()) call->paths.erase(call->paths.begin());
    for (const Call::Path& given : call->paths) {
      if (given.name.empty()) continue;
      const std::string path = whole_path(given, folder, context);
      if (call->action == Action::change_folder && call->succeeded()) folder = path;
      if (order > 0 || path == context.first_path) note_use(*call, ++order, uses[path]);
    }
  });
  return uses;
}

}  // namespace gameship::tool
