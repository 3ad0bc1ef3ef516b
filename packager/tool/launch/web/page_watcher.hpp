// What Chromium's events, the loader's console lines and the reports of watch_page.js tell of a game.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tool/base/host/process_output.hpp"
#include "tool/base/stopwatch.hpp"
#include "tool/launch/verdict.hpp"
#include "tool/launch/web/chromium.hpp"

namespace gameship::tool {

struct PageRecord {
  /// Since main() began, and since the last bytes arrived.
  std::optional<Stopwatch> since_start;
  Stopwatch since_download;
  std::optional<int> exit_status;
  /// The first one.
  std::optional<PageFault> fault;
  /// What the loader told the player, which it also does for each fault and for an exit status other than 0.
  std::optional<std::string> shown_failure;
  std::optional<ShownBox> box;
  ProcessOutput console{std::size_t{64} << 10};
  /// The addresses past the server that it asked for, and the causes of other requests that failed in the browser.
  std::set<std::string> outside;
  std::map<std::string, std::string> broken_requests;

  /// The game's file system when main() began, if that could be watched. These paths and those of `uses` are absolute.
  std::optional<std::vector<std::string>> files;
  PathUses uses;
  std::string trace;
};

class PageWatcher {
 public:
  /// `origin` is the server's, with a final slash. `arguments` go to the game.
  PageWatcher(Chromium& browser, std::string origin, const std::vector<std::string>& arguments);

  /// Makes a page, frame or worker report to us.
  void attach(const std::string& session);
  /// Takes in the events of this much time.
  void watch(double seconds);
  /// Takes in events until the answer comes, and gives its result. That is empty if the browser refused.
  std::optional<nlohmann::json> call(const std::string& session, const char* method, nlohmann::json parameters,
                                     double seconds);
  [[nodiscard]] const PageRecord& record() const { return record_; }

 private:
  std::optional<nlohmann::json> watch_until_answer(int id, double seconds);
  void take_event(const std::string& session, const std::string& method, const nlohmann::json& event);
  void take_network_event(const std::string& method, const nlohmann::json& event);
  void take_report(const std::string& kind, const nlohmann::json& value);
  void take_console_line(const std::string& line);
  void take_fault(PageFault fault);
  [[nodiscard]] bool is_outside(const std::string& url) const;

  Chromium& browser_;
  std::string origin_, script_;
  std::set<std::string> worker_sessions_;
  std::map<std::string, std::string> urls_by_request_;
  PageRecord record_;
};

}  // namespace gameship::tool
