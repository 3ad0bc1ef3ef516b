#include "tool/launch/display.hpp"

#include <random>

#include "common/files.hpp"
#include "tool/project/target.hpp"
#include "tool/system/stopwatch.hpp"

namespace gameship {
namespace {

/// An Xauthority file of one random key, for any address and display. Each field starts with its 16-bit length.
std::string new_authority() {
  using namespace std::string_literals;
  std::string record = "\xFF\xFF\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10"s;
  std::random_device random;
  for (int count = 0; count < 16; ++count) record += static_cast<char>(random());
  return record;
}

}  // namespace

Display::Display(const Playground& playground, const Enclosure& enclosure) {
  if (host_os() != TargetOs::gnu_linux) return;
  if (!os::environment("DISPLAY").empty() || !os::environment("WAYLAND_DISPLAY").empty()) {
    // The game's own home has no key to the user's display.
    key_file_ = to_path(os::environment("XAUTHORITY"));
    if (key_file_.empty()) key_file_ = to_path(os::environment("HOME")) / ".Xauthority";
    const Result<std::string> key = read_file(key_file_);
    key_file_ = playground.path() / "Xauthority";
    write_file(key_file_, key.value_or("")).value();
    return;
  }
  const std::optional<fs::path> program = find_program("Xvfb");
  if (!program) {
    obstacle_ = "there is none, and Xvfb is not installed";
    return;
  }
  key_file_ = playground.path() / "Xauthority";
  write_file(key_file_, new_authority()).value();
  // It picks a free display and prints its number. With only its abstract socket, it leaves no file in /tmp.
  Command command = playground.command();
  command.words = {to_text(*program), "-displayfd", "1",           "-auth", to_text(key_file_),
                   "-nolisten",       "tcp",        "-nolisten",   "unix",  "-noreset",
                   "-screen",         "0",          "1920x1080x24"};
  enclosure.tether(command);
  Result<Process> server = Process::start(command);
  if (server) {
    server_.emplace(std::move(*server));
  } else {
    obstacle_ = server.error().message;
  }
}

void Display::attach(Command& command) {
  if (!key_file_.empty()) command.environment["XAUTHORITY"] = to_text(key_file_);
  if (!server_) return;
  for (const Stopwatch stopwatch; !server_->output_so_far().ends_with('\n');) {
    if (server_->wait(std::chrono::milliseconds(2)) || stopwatch.seconds() > 60) {
      const std::string errors = server_->finish().errors;
      obstacle_ = "there is none, and Xvfb did not start\n" + errors;
      return server_.reset();
    }
  }
  const std::string number = server_->output_so_far();
  command.environment["DISPLAY"] = ":" + number.substr(0, number.size() - 1);
  // A machine with no screen has no sound card either, which a player's has.
  if (os::environment("SDL_AUDIODRIVER").empty()) command.environment["SDL_AUDIODRIVER"] = "dummy";
  if (os::environment("ALSOFT_DRIVERS").empty()) command.environment["ALSOFT_DRIVERS"] = "null";
}

}  // namespace gameship
