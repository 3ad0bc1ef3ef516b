// gameship try on a browser game.
#include <fmt/format.h>

#include <csignal>

#include "cli/try/puppet_game.hpp"
#include "tool/launch/web/loopback_server.hpp"
#include "web/emscripten.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STB_IMAGE_STATIC
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

namespace gameship::test {
namespace {

constexpr std::string_view loading_page = R"(<canvas id="canvas"></canvas><script src="gameship.js"></script>)";

class WebTrial : public Sandbox {
 public:
  /// `files` are put into the puppet's zip.
  explicit WebTrial(const Tree& files = {}) {
    write("game.zip", read_file(web_puppet()).value());
    create_folders(temp).value();
    for (const auto& [name, content] : files) {
      write(name, content);
      must_run(*this, {"zip", "-qm", "game.zip", name});
    }
  }

  [[nodiscard]] Report attempt(Words words, Variables variables = {}) const {
    words.insert(words.begin(), {to_text(gameship_executable()), "try", "--json", "game.zip"});
    variables.emplace("TMPDIR", to_text(temp));
    const Finished finished = run(words, variables);
    INFO(finished.errors);
    check_nothing_is_left();
    return {finished.status, nlohmann::json::parse(finished.output)};
  }

  void check_nothing_is_left() const {
    CHECK(list_folder(temp)->empty());
    CHECK(processes_with(to_text(temp)).empty());
  }

  /// Too long for the path of a socket.
  const fs::path temp = *this / std::string(100, 't');
};

Words messages_of(const Report& report) {
  UNSCOPED_INFO(report.json.dump(1));
  Words messages;
  for (const nlohmann::json& diagnostic : report.json.at("diagnostics")) {
    messages.push_back(fmt::format("{}: {}", diagnostic.value("code", ""), diagnostic.value("message", "")));
  }
  return messages;
}

}  // namespace

TEST_CASE("a browser game that keeps running passes, and the screenshot shows its canvas") {
  SKIP_WITHOUT_EMSCRIPTEN();
  const WebTrial trial;
  const Report report = trial.attempt({"--timeout", "1.5", "--screenshot", "shot.png", "--", "read", "/options.cfg",
                                       "script", "void new Audio('data:audio/wav,').play()"},
                                      {{"GAMESHIP_TRACE", to_text(trial / "played.trace")}});
  CHECK(messages_of(report).empty());
  CHECK(report.status == 0);
  CHECK(mentions(summary_of(report),
                 "Launch test passed: Puppet 1.0 was still running after 1.5 s\n"
                 "  Its file calls were watched: it read 1 file of the release's data\n"));
  // Sound that the browser refuses before a click is no fault.
  CHECK(report.json.value("output", "")
            .starts_with("/ProjectAssets/level.txt: one\n/options.cfg: missing\nNotAllowedError"));
  CHECK(report.json["missed"] == Words{"options.cfg"});
  CHECK(mentions(trial.read("played.trace"), "level.txt\n"));

  int width = 0, height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> rgb(
      stbi_load((trial / "shot.png").c_str(), &width, &height, nullptr, 3), stbi_image_free);
  REQUIRE((width == 1280 && height == 720));
  const stbi_uc* const middle = rgb.get() + (std::ptrdiff_t{3} * ((360 * 1280) + 640));
  CHECK(std::vector<int>(middle, middle + 3) == std::vector{0, 255, 0});
}

TEST_CASE("each way for a browser game to die fails it at once, with the cause") {
  SKIP_WITHOUT_EMSCRIPTEN();
  const auto [verb, object, message, note] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"exit", "3", "exited with status 3", "level.txt: one"},
      {"abort", "-", "aborted", "Aborted("},
      {"trap", "-", "had an uncaught exception", "RuntimeError: unreachable"},
      {"script", "onerror = () => true; setTimeout(() => { throw Error('hidden'); })", "had an uncaught exception",
       "Error: hidden"},
      {"script", "Promise.reject(Error('refused'))", "had an uncaught exception", "Error: refused"},
      {"script", "new Worker(URL.createObjectURL(new Blob(['Promise.reject(Error(`far`))'])))",
       "had an uncaught exception", "Error: far"},
  }));
  const Report report = WebTrial().attempt({"--timeout", "600", "--", verb, object});
  CHECK(report.status == 1);
  REQUIRE(messages_of(report) == Words{"launch-failed: 'Puppet.wasm' " + message});
  CHECK(mentions(report.json["diagnostics"][0]["note"], note));
}

TEST_CASE("a browser game that never hands back to the browser fails") {
  SKIP_WITHOUT_EMSCRIPTEN();
  CHECK(messages_of(WebTrial().attempt({"--timeout", "0.1", "--", "script", "for (;;);"})) ==
        Words{"launch-failed: 'Puppet.wasm' froze the page for more than 20 s"});
}

TEST_CASE("what a browser game misses, writes or shows is judged though it runs on") {
  SKIP_WITHOUT_EMSCRIPTEN();
  const std::string requests =
      "for (const url of ['Index.html', '/gameship.js', 'a b.ogg']) {"
      "  const request = new XMLHttpRequest(); request.open('GET', url, false); request.send(); }";
  const Report report =
      WebTrial().attempt({"--timeout", "600", "--", "read", "ProjectAssets/Ship.png", "write", "/scores.txt", "write",
                          "/home/web_user/save", "script", "alert('no level')", "script", requests, "exit", "0"});
  CHECK(report.status == 1);
  const std::string wrong_case =
      "load-failed: the game could not load 'ProjectAssets/Ship.png': the release spells it 'ProjectAssets/ship.png'";
  CHECK(messages_of(report) ==
        Words{"launch-dialog: the game showed a message box", wrong_case,
              "request-failed: the page asked for '/gameship.js', which lies above the game's folder",
              "request-failed: the page asked for 'Index.html', but the release spells it 'index.html'",
              "request-failed: the page asked for 'a b.ogg', which is not in the release",
              "write-in-release: the game tried to write 'scores.txt' in its own folder"});
}

TEST_CASE("a request to another host is reported, and never arrives") {
  SKIP_WITHOUT_EMSCRIPTEN();
  const Sandbox empty;
  const LoopbackServer outside(empty.path());
  const std::string page =
      fmt::format(R"html(<img src="http://{0}/image"><iframe src="http://{0}/frame"></iframe><script>
    new WebSocket("ws://{0}/socket");
    new Worker(URL.createObjectURL(new Blob(["fetch('http://{0}/worker').catch(() => 0)"])));</script>{1})html",
                  outside.address(), loading_page);
  Words expected;
  for (const char* url : {"http://{}/frame", "http://{}/image", "http://{}/worker", "ws://{}/socket"}) {
    expected.push_back(fmt::format("request-outside: the page asked for '{}', which is outside the release",
                                   fmt::format(fmt::runtime(url), outside.address())));
  }
  const std::string proxy = "http://" + outside.address();
  CHECK(messages_of(WebTrial({{"index.html", page}}).attempt({"--timeout", "3"}, {{"http_proxy", proxy}})) == expected);
  CHECK(outside.refused().empty());

  // One that does arrive shows.
  (void)empty.run({"busybox", "wget", "-Y", "off", "-q", proxy + "/by-hand"});
  CHECK(outside.refused() == std::set<std::string>{"/by-hand"});
}

TEST_CASE("a project's own page may wait for a click, and hold the game in a frame") {
  SKIP_WITHOUT_EMSCRIPTEN();
  const WebTrial trial(
      {{"index.html", R"js(<button onclick="frames[0].location = 'game.html'">Play</button><iframe>)js"},
       {"game.html", std::string(loading_page)}});
  const Report report = trial.attempt({"--timeout", "600", "--", "exit", "0"});
  CHECK(messages_of(report).empty());
  CHECK(mentions(summary_of(report), "Launch test passed: Puppet 1.0 exited with status 0"));
}

TEST_CASE("a browser game has shared memory only where its project says that its host allows that") {
  SKIP_WITHOUT_EMSCRIPTEN();
  const WebTrial trial;
  const Words words = {"--", "script", "new SharedArrayBuffer(8)", "exit", "0"};
  CHECK(trial.attempt(words).codes() == Words{"launch-failed"});
  trial.write("gameship.json", R"({"try": {"isolated": true}})");
  CHECK(messages_of(trial.attempt(words)).empty());
}

TEST_CASE("a page that does not get its game started fails") {
  SKIP_WITHOUT_EMSCRIPTEN();
  CHECK(messages_of(WebTrial(Tree{{"index.html", R"(<script src="game.js"></script>)"}}).attempt({})) ==
        Words{"launch-failed: 'Puppet.wasm' did not start",
              "request-failed: the page asked for 'game.js', which is not in the release"});

  const std::string part = must_run(WebTrial(), {"unzip", "-Z1", "game.zip", "gameship-data/*.bin"});
  const Report damaged = WebTrial({{part.substr(0, part.find('\n')), "damaged"}}).attempt({});
  REQUIRE(messages_of(damaged) == Words{"launch-failed: 'Puppet.wasm' could not be loaded"});
  CHECK(mentions(damaged.json["diagnostics"][0]["note"], "arrived damaged or incomplete"));
}

TEST_CASE("with no browser that works, a browser game counts as not run") {
  SKIP_WITHOUT_EMSCRIPTEN();
  const WebTrial trial;
  CHECK(messages_of(trial.attempt({}, {{"PATH", to_text(trial.path())}})) ==
        Words{"launch-not-run: the game was not run: it is for the web, and no Chromium, Chrome or Edge was found"});
  const Report report = trial.attempt({}, {{"GAMESHIP_BROWSER", "cat"}});
  REQUIRE(report.codes() == Words{"launch-not-run"});
  CHECK(mentions(report.json["diagnostics"][0]["note"], "--headless"));
}

TEST_CASE("Ctrl-C leaves no browser or folder") {
  SKIP_WITHOUT_EMSCRIPTEN();
  const WebTrial trial;
  Process attempt = Process::start({.words = {"/bin/sh", "-c", "echo $$; exec \"$@\"", "sh",
                                              to_text(gameship_executable()), "try", "game.zip", "--timeout", "600"},
                                    .working_folder = trial.path(),
                                    .environment = {{"TMPDIR", to_text(trial.temp)}}})
                        .value();
  const auto has_saves = [&] {
    const auto made = list_folder(trial.temp).value();
    return !made.empty() && is_folder(trial.temp / made[0].name / "tmp/browser/profile/Default/IndexedDB");
  };
  do {
    REQUIRE_FALSE(attempt.wait(std::chrono::milliseconds(50)));
  } while (!has_saves());
  ::kill(std::stoi(attempt.output_so_far()), SIGINT);
  REQUIRE(attempt.wait(std::chrono::minutes(1)));
  trial.check_nothing_is_left();
  CHECK(attempt.finish().status == 130);
}

}  // namespace gameship::test
