#include "tool/launch/web/chromium.hpp"

#include <fmt/format.h>

#include <vector>

#include "common/base/files.hpp"
#include "tool/base/host/host.hpp"
#include "tool/base/host/host_os.hpp"
#include "tool/base/stopwatch.hpp"

namespace gameship::tool {
namespace {

std::vector<std::string> usual_browsers() {
  std::vector<std::string> programs = {"chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge"};
  if (host_os() == HostOs::macos) {
    for (const char* name : {"Google Chrome", "Chromium", "Microsoft Edge"}) {
      programs.push_back(fmt::format("/Applications/{0}.app/Contents/MacOS/{0}", name));
    }
  } else if (host_os() == HostOs::windows) {
    for (const char* program : {"Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"}) {
      for (const char* folder : {"ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"}) {
        if (!os::environment(folder).empty()) programs.push_back(os::environment(folder) + "/" + program);
      }
    }
  }
  return programs;
}

Command browser_command(const fs::path& program, const fs::path& folder, const std::string& only_address) {
  Command command{.working_folder = folder, .output_limit = std::size_t{4} << 10, .ends_daemons = true};
  command.words = {to_text(program), "--headless", "--remote-debugging-pipe", "--no-startup-window",
                   "--user-data-dir=" + to_text(folder / "profile"),
                   // The rules hold for numeric addresses and WebSockets too. A proxy, or UDP, would get around them.
                   fmt::format("--host-resolver-rules=MAP {0} {0}, MAP * ~NOTFOUND", only_address), "--no-proxy-server",
                   "--disable-quic", "--webrtc-ip-handling-policy=disable_non_proxied_udp",
                   "--disable-background-networking", "--disable-component-update", "--disable-sync",
                   "--disable-extensions", "--no-first-run", "--password-store=basic", "--use-mock-keychain",
                   // WebGL with no graphics card.
                   "--enable-unsafe-swiftshader", "--mute-audio",
                   // Otherwise Edge may start again as another process, which does not have the pipe.
                   "--edge-skip-compat-layer-relaunch"};
  // Chromium refuses to start as root with its sandbox.
  if (host::is_root()) command.words.emplace_back("--no-sandbox");
  for (const char* name : {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "TEMP", "TMP"}) {
    command.environment[name] = to_text(folder);
  }
  // It makes a socket there, whose path may have only about 100 bytes.
  command.environment["TMPDIR"] = ".";
  return command;
}

}  // namespace

std::optional<fs::path> Chromium::find() {
  if (const std::string named = os::environment("GAMESHIP_BROWSER"); !named.empty()) return find_program(named);
  for (const std::string& name : usual_browsers()) {
    if (std::optional<fs::path> program = find_program(name)) return program;
  }
  return std::nullopt;
}

Chromium::Chromium(const fs::path& program, const fs::path& folder, const std::string& only_address) {
  create_folders(folder).value();
  Command command = browser_command(program, folder, only_address);
  command.inherited = {to_browser_.reading_end(), from_browser_.writing_end()};
  if (host_os() == HostOs::windows) {
    command.words.push_back(
        fmt::format("--remote-debugging-io-pipes={},{}", command.inherited[0], command.inherited[1]));
  }
  Result<Process> process = Process::start(command);
  if (!process) throw BrowserGone(process.error().message);
  process_.emplace(std::move(*process));
}

int Chromium::send(const std::string& session, const char* method, nlohmann::json parameters) {
  nlohmann::json message = {{"id", ++last_id_}, {"method", method}, {"params", std::move(parameters)}};
  if (!session.empty()) message["sessionId"] = session;
  to_browser_.write(message.dump() + '\0');
  return last_id_;
}

std::optional<nlohmann::json> Chromium::next_message(double seconds) {
  for (const Stopwatch stopwatch; stopwatch.seconds() < seconds;) {
    if (!messages_.empty()) {
      // A page's text may hold half of a surrogate pair, which is no JSON. Such a message is passed over.
      nlohmann::json message = nlohmann::json::parse(messages_.front(), nullptr, false);
      messages_.pop_front();
      if (message.is_object()) return message;
      continue;
    }
    if (process_->wait(std::chrono::milliseconds(0))) throw BrowserGone(process_->finish().errors);
    for (const char byte : from_browser_.read(std::chrono::milliseconds(10))) {
      if (byte == '\0') messages_.push_back(std::exchange(unfinished_message_, ""));
      if (byte != '\0') unfinished_message_ += byte;
    }
  }
  return std::nullopt;
}

}  // namespace gameship::tool
