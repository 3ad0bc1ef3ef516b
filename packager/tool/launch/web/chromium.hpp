// Headless Chromium, driven by the DevTools protocol through a pipe. It ends when that closes, even if we are killed.
#pragma once

#include <deque>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "tool/base/host/pipe.hpp"
#include "tool/base/host/process.hpp"

namespace gameship::tool {

/// It did not start, or it ended by itself. The text is what it printed.
struct BrowserGone : Failure {
  using Failure::Failure;
};

class Chromium {
 public:
  /// The program that GAMESHIP_BROWSER names, or else Chromium, Chrome or Edge.
  [[nodiscard]] static std::optional<fs::path> find();

  /// It keeps all its files in `folder`, and can reach no address but `only_address`, such as "127.0.0.1:80".
  Chromium(const fs::path& program, const fs::path& folder, const std::string& only_address);

  /// Gives the id that the answer will have. A `session` is a page or a worker, and "" is the browser.
  int send(const std::string& session, const char* method, nlohmann::json parameters = nlohmann::json::object());
  /// The next answer or event, or nothing if none comes in time. Throws BrowserGone and Interrupted.
  std::optional<nlohmann::json> next_message(double seconds);

 private:
  Pipe to_browser_, from_browser_;
  std::optional<Process> process_;
  int last_id_ = 0;
  std::deque<std::string> messages_;
  std::string unfinished_message_;
};

}  // namespace gameship::tool
