// Game.js, which Emscripten writes beside Game.wasm. The loader runs it as a plain script, and uses its globals.
#include <fmt/format.h>

#include <algorithm>

#include "common/base/files.hpp"
#include "tool/platforms/web/web_platform.hpp"

namespace gameship::tool {
namespace {

bool declares(std::string_view script, std::string_view name) {
  return script.find(fmt::format("var {}={{", name)) != std::string_view::npos ||
         script.find(fmt::format("var {} = {{", name)) != std::string_view::npos;
}

void check_emscripten_script(const PlanFile& file, std::string_view script, Diagnostics& diagnostics) {
  const auto holds = [&](std::string_view text) { return script.find(text) != std::string_view::npos; };
  const auto report = [&](Severity severity, std::string message, std::string help) {
    diagnostics.add({.severity = severity,
                     .code = "web-flags",
                     .file = file.source.shown(),
                     .message = std::move(message),
                     .help = std::move(help),
                     .subject = file.path});
  };
  // An unoptimised script has "function(moduleArg)" in a comment.
  if (holds("(moduleArg = {})") || holds("(moduleArg={})")) {
    report(Severity::error, "it is a module, which the page cannot start",
           "link without -sMODULARIZE and -sEXPORT_ES6");
  } else if (!declares(script, "FS") || !declares(script, "MEMFS")) {
    report(Severity::error, "it has no file system that the page can put the assets into",
           "link with -sFORCE_FILESYSTEM -lidbfs.js, and without --closure, -sWASMFS and -sMINIMAL_RUNTIME");
  } else if (!declares(script, "IDBFS")) {
    report(Severity::warning, "what the game saves will be lost when its page is closed", "link with -lidbfs.js");
  }
  if (declares(script, "PThread")) {
    report(Severity::warning, "it has threads, so it starts only on a host that isolates its page",
           "link without -pthread, or have the host send Cross-Origin-Opener-Policy and Cross-Origin-Embedder-Policy;\n"
           "itch.io calls that \"SharedArrayBuffer support\"");
  }
  if (holds("REMOTE_PACKAGE_BASE") || holds("\"remote_package_size\"")) {
    report(Severity::error, "it would download a .data file, which does not ship",
           "link without --preload-file, and make those files a root");
  }
}

/// With each string ended as in a binary.
std::string script_as_constants(std::string script) {
  std::ranges::replace_if(script, [](char c) { return c == '"' || c == '\'' || c == '`' || c == '\n'; }, '\0');
  return script;
}

}  // namespace

void add_emscripten_script(BinarySet& set, Plan& plan, Diagnostics& diagnostics) {
  Binary& wasm = set.all.front();
  const std::string path = to_text(to_path(wasm.path).replace_extension(".js"));
  const fs::path on_disk = wasm.source.path().replace_extension(".js");
  if (!set.is_finished_release && plan.find(path) == nullptr && is_file(on_disk)) {
    plan.files.push_back({.path = path, .source = Source::on_disk(on_disk)});
    plan.sort();
  }
  PlanFile* const file = file_at(plan, path);
  if (file == nullptr) {
    diagnostics.add(wasm.problem("binary-invalid", fmt::format("'{}' is not beside it", path),
                                 fmt::format("link with Emscripten, and -o {}", path)));
    return;
  }
  if (file->root == Root::none) file->reason = Reason::library;
  std::string script = file->source.read();
  check_emscripten_script(*file, script, diagnostics);
  wasm.image.constants.push_back(set.names.emplace_back(script_as_constants(std::move(script))));
}

}  // namespace gameship::tool
