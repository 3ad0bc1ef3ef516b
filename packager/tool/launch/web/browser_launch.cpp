#include "tool/launch/web/browser_launch.hpp"

#include <sodium.h>

#include <algorithm>

#include "common/base/files.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/wording.hpp"
#include "tool/launch/web/page_problems.hpp"

namespace gameship::tool {
namespace {

constexpr int window_width = 1280, window_height = 720;
constexpr double seconds_for_browser = 120, seconds_for_page = 20;
/// With nothing more arriving, a game that has not started gets a click after the first, and fails after the second.
constexpr double seconds_before_click = 3, seconds_to_start = 30;

/// One tab, with a game in it.
class Visit {
 public:
  Visit(const fs::path& program, const fs::path& folder, const LoopbackServer& server, const LaunchSettings& settings)
      : server_(server),
        browser_(program, folder, server.address()),
        watcher_(browser_, "http://" + server.address() + "/", settings.arguments) {
    version_ = replaced(require("Browser.getVersion").value("product", "a browser"), "/", " ");
    const nlohmann::json page = require("Target.createTarget", {{"url", "about:blank"}});
    session_ = require("Target.attachToTarget", {{"targetId", page.at("targetId")}, {"flatten", true}}).at("sessionId");
    watcher_.attach(session_);
    require("Emulation.setDeviceMetricsOverride",
            {{"width", window_width}, {"height", window_height}, {"deviceScaleFactor", 1}, {"mobile", false}});
    require("Page.navigate", {{"url", "http://" + server.address() + std::string(LoopbackServer::subfolder)}});
  }

  [[nodiscard]] const std::string& browser_version() const { return version_; }
  [[nodiscard]] const PageRecord& record() const { return watcher_.record(); }

  /// Returns too when the game has failed, or seems not to come.
  void await_start() {
    const Stopwatch since_opened;
    for (bool has_clicked = false; !record().since_start && !has_ended(); watcher_.watch(0.02)) {
      const double quiet = std::min(since_opened.seconds(), record().since_download.seconds());
      // A page that keeps downloading gets no more than this.
      if (quiet > seconds_to_start || since_opened.seconds() > 20 * seconds_to_start) break;
      if (quiet > seconds_before_click && !std::exchange(has_clicked, true)) click();
      if (quiet > 3 * seconds_before_click && !problems_of_page(record(), server_).empty()) break;
    }
  }

  /// Gives the seconds until the game ended, or the time limit.
  double play(const Stopwatch& since_start, double limit) {
    while (since_start.seconds() < limit && !has_ended()) watcher_.watch(0.02);
    return std::min(since_start.seconds(), limit);
  }

  /// Takes in all that the page has reported so far. False if it is too busy to answer.
  bool catch_up() {
    return watcher_.call(session_, "Runtime.evaluate", {{"expression", "0"}}, seconds_for_page).has_value();
  }

  /// Gives a line for the summary.
  std::string save_screenshot(const fs::path& file) {
    const std::string text = ask("Page.captureScreenshot", {{"format", "png"}}).value("data", "");
    std::string png(text.size(), '\0');
    std::size_t size = 0;
    if (text.empty() || sodium_base642bin(reinterpret_cast<unsigned char*>(png.data()), png.size(), text.data(),
                                          text.size(), nullptr, &size, nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
      return "The browser gave no screenshot";
    }
    write_file(file, std::string_view(png).substr(0, size)).value();
    return fmt::format("The screenshot '{}' has {} x {} pixels", shown_path(file), window_width, window_height);
  }

 private:
  [[nodiscard]] bool has_ended() const { return record().fault || record().shown_failure || record().exit_status; }

  nlohmann::json require(const char* method, const nlohmann::json& parameters = nlohmann::json::object()) {
    std::optional<nlohmann::json> result = watcher_.call(session_, method, parameters, seconds_for_browser);
    if (!result) throw BrowserGone(fmt::format("it did not answer {} in {} s", method, seconds_for_browser));
    return std::move(*result);
  }

  /// Empty if the page does not answer.
  nlohmann::json ask(const char* method, const nlohmann::json& parameters) {
    return watcher_.call(session_, method, parameters, seconds_for_page).value_or(nlohmann::json::object());
  }

  void click() {
    nlohmann::json answer =
        ask("Runtime.evaluate", {{"expression", "gameshipTry.placeToClick()"}, {"returnByValue", true}});
    nlohmann::json& event = answer["result"]["value"];
    if (!event.is_object()) return;
    for (const char* type : {"mousePressed", "mouseReleased"}) {
      event.update({{"type", type}, {"button", "left"}, {"clickCount", 1}});
      browser_.send(session_, "Input.dispatchMouseEvent", event);
    }
  }

  const LoopbackServer& server_;
  Chromium browser_;
  PageWatcher watcher_;
  std::string version_, session_;
};

void watch_visit(Visit& visit, const LaunchSettings& settings, LaunchEvidence& seen) {
  const PageRecord& record = visit.record();
  visit.await_start();
  if (record.since_start) seen.seconds = visit.play(*record.since_start, settings.timeout_seconds);
  const bool answers = visit.catch_up();
  if (answers && !settings.screenshot.empty()) seen.screenshot = visit.save_screenshot(settings.screenshot);
  seen.browser = visit.browser_version();
  seen.finished = {
      .status = record.exit_status.value_or(0), .timed_out = !record.exit_status, .output = record.console.text()};
  seen.fault = record.fault;
  if (seen.fault || seen.finished.status != 0) return;
  if (record.shown_failure) {
    seen.fault = {.words = "failed", .detail = *record.shown_failure};
  } else if (!answers) {
    seen.fault = {.words = fmt::format("froze the page for more than {} s", seconds_for_page),
                  .help = "a browser draws only between frames, so give each to emscripten_set_main_loop()"};
  } else if (!record.since_start) {
    seen.fault = {.words = "did not start", .help = "the page must load \"gameship.js\", by itself or after one click"};
  }
}

}  // namespace

Verdict launch_in_browser(const LaunchFolder& launch_folder, const fs::path& release, const Manifest& manifest,
                          const Roots& roots, const LaunchSettings& settings, Diagnostics& diagnostics) {
  const std::optional<fs::path> program = Chromium::find();
  if (!program) {
    const std::string named = os::environment("GAMESHIP_BROWSER");
    return judge_not_run(
        manifest,
        {.message = named.empty() ? "it is for the web, and no Chromium, Chrome or Edge was found"
                                  : fmt::format("GAMESHIP_BROWSER is '{}', which is no program", named),
         .help = "install Chromium, Chrome or Edge, or set GAMESHIP_BROWSER to its path"},
        diagnostics);
  }
  using Isolation = LoopbackServer::Isolation;
  const LoopbackServer server(release, settings.is_isolated ? Isolation::cross_origin : Isolation::none);
  LaunchEvidence seen{.roots = roots};
  try {
    Visit visit(*program, launch_folder.path() / "browser", server, settings);
    watch_visit(visit, settings, seen);
    seen.page_problems = problems_of_page(visit.record(), server);
    gather_page_loads(visit.record(), launch_folder, manifest, settings, seen);
  } catch (const BrowserGone& gone) {
    const std::string_view printed = gone.what();
    return judge_not_run(manifest,
                         {.message = fmt::format("'{}' did not start, or ended early", shown_path(*program)),
                          .note = std::string(printed.substr(0, printed.find_last_not_of('\n') + 1)),
                          .help = "set GAMESHIP_BROWSER to the path of another Chromium, Chrome or Edge"},
                         diagnostics);
  }
  return judge_launch(manifest, seen, diagnostics);
}

}  // namespace gameship::tool
