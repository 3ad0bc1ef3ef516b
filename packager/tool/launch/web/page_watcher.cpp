#include "tool/launch/web/page_watcher.hpp"

#include <fmt/format.h>

#include <charconv>

#include "tool/base/embedded.hpp"
#include "tool/base/wording.hpp"
#include "tool/launch/web/loopback_server.hpp"

namespace gameship::tool {
namespace {

constexpr const char* help_for_stack =
    R"(for the names of C++ functions in the stack, link with --profiling-funcs and set "symbols": false)";

/// The protocol's RemoteObject, as the console would show it.
std::string shown_object(const nlohmann::json& object) {
  if (!object.contains("value")) return object.value("description", object.value("type", ""));
  return object["value"].is_string() ? object["value"].get<std::string>() : object["value"].dump();
}

}  // namespace

PageWatcher::PageWatcher(Chromium& browser, std::string origin, const std::vector<std::string>& arguments)
    : browser_(browser),
      origin_(std::move(origin)),
      script_(fmt::format("{}\ngameshipWatchPage({}, (json) => gameshipReport(json));",
                          embedded_file("packager/tool/launch/web/watch_page.js"),
                          nlohmann::json(arguments).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace))) {}

void PageWatcher::attach(const std::string& session) {
  // A worker has only some of these, and refuses the rest.
  for (const char* method : {"Inspector.enable", "Log.enable", "Page.enable", "Runtime.enable"}) {
    browser_.send(session, method);
  }
  // With room for them, Chromium keeps a copy of each download.
  browser_.send(session, "Network.enable", {{"maxTotalBufferSize", 0}, {"maxResourceBufferSize", 0}});
  browser_.send(session, "Runtime.addBinding", {{"name", "gameshipReport"}});
  browser_.send(session, "Page.addScriptToEvaluateOnNewDocument", {{"source", script_}});
  browser_.send(session, "Target.setAutoAttach",
                {{"autoAttach", true}, {"waitForDebuggerOnStart", true}, {"flatten", true}});
  browser_.send(session, "Runtime.runIfWaitingForDebugger");
}

void PageWatcher::watch(double seconds) { watch_until_answer(-1, seconds); }

std::optional<nlohmann::json> PageWatcher::call(const std::string& session, const char* method,
                                                nlohmann::json parameters, double seconds) {
  return watch_until_answer(browser_.send(session, method, std::move(parameters)), seconds);
}

std::optional<nlohmann::json> PageWatcher::watch_until_answer(int id, double seconds) {
  for (const Stopwatch stopwatch; const auto message = browser_.next_message(seconds - stopwatch.seconds());) {
    if (message->value("id", 0) == id) return message->value("result", nlohmann::json::object());
    if (message->contains("params"))
      take_event(message->value("sessionId", ""), message->at("method"), message->at("params"));
  }
  return std::nullopt;
}

void PageWatcher::take_event(const std::string& session, const std::string& method, const nlohmann::json& event) {
  if (method.starts_with("Network.")) {
    take_network_event(method, event);
  } else if (method == "Runtime.bindingCalled") {
    const nlohmann::json report = nlohmann::json::parse(event.value("payload", ""));
    take_report(report.at("kind"), report.at("value"));
  } else if (method == "Runtime.consoleAPICalled") {
    std::string line;
    for (const nlohmann::json& part : event.at("args")) line += (line.empty() ? "" : " ") + shown_object(part);
    take_console_line(line);
  } else if (method == "Log.entryAdded") {
    const nlohmann::json& entry = event.at("entry");
    if (entry.at("level") == "error" && entry.at("source") != "network") take_console_line(entry.at("text"));
  } else if (method == "Runtime.exceptionThrown" && worker_sessions_.contains(session)) {
    const nlohmann::json& details = event.at("exceptionDetails");
    const std::string error =
        details.contains("exception") ? shown_object(details["exception"]) : details.value("text", "");
    if (error != "unwind") take_report("uncaught", error);
  } else if (method == "Page.javascriptDialogOpening") {
    if (!record_.box) record_.box = ShownBox{event.at("message"), event.at("type") != "alert"};
    browser_.send(session, "Page.handleJavaScriptDialog", {{"accept", true}});
  } else if (method == "Inspector.targetCrashed" && !worker_sessions_.contains(session)) {
    take_fault({.words = "crashed the browser's tab", .help = "most often it has run out of memory"});
  } else if (method == "Target.attachedToTarget" && !session.empty()) {
    const std::string child = event.at("sessionId");
    if (event.at("targetInfo").at("type") != "iframe") worker_sessions_.insert(child);
    attach(child);
  }
}

bool PageWatcher::is_outside(const std::string& url) const {
  return !url.starts_with(origin_) && !url.starts_with("data:") && !url.starts_with("blob:") &&
         !url.starts_with("about:");
}

void PageWatcher::take_network_event(const std::string& method, const nlohmann::json& event) {
  if (method == "Network.requestWillBeSent") {
    const std::string url = event.at("request").at("url");
    if (is_outside(url)) record_.outside.insert(url);
    if (url.starts_with(origin_)) urls_by_request_[event.at("requestId")] = url;
  } else if (method == "Network.webSocketCreated" || method == "Network.webTransportCreated") {
    record_.outside.insert(event.value("url", ""));
  } else if (method == "Network.dataReceived") {
    record_.since_download = {};
  } else if (method == "Network.loadingFailed" || method == "Network.loadingFinished") {
    const auto request = urls_by_request_.extract(event.value("requestId", ""));
    if (request && event.contains("errorText") && !event.value("canceled", false)) {
      record_.broken_requests.emplace(request.mapped(), event.value("blockedReason", event.value("errorText", "")));
    }
  }
}

void PageWatcher::take_report(const std::string& kind, const nlohmann::json& value) {
  if (kind == "uncaught") {
    take_fault({.words = "had an uncaught exception", .detail = value, .help = help_for_stack});
  } else if (kind == "trace") {
    record_.trace += value.get<std::string>();
  } else if (kind == "files") {
    record_.files = value.get<std::vector<std::string>>();
  } else {
    PathUse& use = record_.uses[to_text(to_path(value.get<std::string>()).lexically_normal())];
    use.was_read |= kind == "read";
    use.was_found |= kind == "read" || kind == "found";
    use.was_written |= kind == "written";
    use.was_wanted |= kind == "wanted";
    if (kind == "wanted" || kind == "missed") {
      use.was_missed = true;
      use.last_miss = record_.uses.size();
    }
  }
}

void PageWatcher::take_console_line(const std::string& line) {
  constexpr std::string_view failed = "gameship: failed: ", exited = "gameship: exit ";
  if (line == "gameship: started") {
    if (!record_.since_start) record_.since_start.emplace();
  } else if (line.starts_with(exited)) {
    std::from_chars(line.data() + exited.size(), line.data() + line.size(), record_.exit_status.emplace());
  } else if (line.starts_with(failed)) {
    if (!record_.shown_failure) record_.shown_failure = line.substr(failed.size());
    if (!record_.since_start) take_fault({.words = "could not be loaded", .detail = *record_.shown_failure});
  } else if (line != "gameship: first frame") {
    record_.console.add(line + '\n');
  }
  // Emscripten's own words.
  if (line.starts_with("Aborted("))
    take_fault({.words = "aborted", .help = "for more of the cause, link with -sASSERTIONS"});
}

void PageWatcher::take_fault(PageFault fault) {
  // The port differs from run to run.
  fault.detail = replaced(fault.detail, origin_ + std::string(LoopbackServer::subfolder.substr(1)), "");
  if (!record_.fault) record_.fault = std::move(fault);
}

}  // namespace gameship::tool
