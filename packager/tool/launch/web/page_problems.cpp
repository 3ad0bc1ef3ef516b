#include "tool/launch/web/page_problems.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/assets/letters.hpp"
#include "common/base/files.hpp"
#include "tool/base/wording.hpp"
#include "tool/launch/evidence.hpp"

namespace gameship::tool {
namespace {

Diagnostic refused_request(const std::string& asked, const LoopbackServer& server) {
  const std::string path = replaced(asked, LoopbackServer::subfolder, "");
  const auto problem = [&](std::string_view why, std::string help) {
    return Diagnostic{.code = "request-failed",
                      .message = fmt::format("the page asked for '{}', {}", path, why),
                      .help = std::move(help),
                      .subject = path};
  };
  if (!asked.starts_with('/')) return problem("which a host of static files refuses", "only GET and HEAD work there");
  if (!asked.starts_with(LoopbackServer::subfolder)) {
    return problem("which lies above the game's folder",
                   "a host may put the game in any subfolder, so start no address with '/' or '../'");
  }
  const auto other =
      std::ranges::find(server.files(), case_folded(path), [](const std::string& file) { return case_folded(file); });
  if (other != server.files().end()) {
    return problem(fmt::format("but the release spells it '{}'", *other),
                   "on a web host letter case counts; rename the file or fix the name");
  }
  return problem("which is not in the release",
                 "fix the name; a host gives only the files of the page's own folder, and no asset of a root");
}

/// The game's file system is gone with the page, so a tree of empty files stands for it.
Manifest copy_file_names(const std::vector<std::string>& files, const fs::path& folder, Manifest manifest) {
  manifest.files.clear();
  for (const std::string& file : files) {
    const std::optional<std::string> path = plain_relative_path(file.substr(1));
    if (!path) continue;
    manifest.files.push_back({.path = *path});
    // A name that this machine does not allow only loses its hint on spelling.
    if (create_folders(folder / to_path(folder_of(*path)))) (void)os::File::create(folder / to_path(*path));
  }
  std::ranges::sort(manifest.files, {}, &ManifestFile::path);
  return manifest;
}

}  // namespace

std::vector<Diagnostic> problems_of_page(const PageRecord& record, const LoopbackServer& server) {
  std::vector<Diagnostic> problems;
  for (const std::string& asked : server.refused()) {
    // The browser asks for this one by itself.
    if (asked != "/favicon.ico") problems.push_back(refused_request(asked, server));
  }
  for (const auto& [url, cause] : record.broken_requests) {
    const std::string path = replaced(url, fmt::format("http://{}{}", server.address(), LoopbackServer::subfolder), "");
    problems.push_back({.code = "request-failed",
                        .message = fmt::format("the page's request for '{}' failed: {}", path, cause),
                        .subject = path});
  }
  for (const std::string& url : record.outside) {
    problems.push_back({.code = "request-outside",
                        .message = fmt::format("the page asked for '{}', which is outside the release", url),
                        .note = "the request was not sent",
                        .help = "ship the file, and name it by a relative address; if the game is meant to go online,\n"
                                R"(set "severity": {"request-outside": "off"})",
                        .subject = url});
  }
  if (record.box) {
    problems.push_back({.severity = record.box->is_question ? Severity::warning : Severity::error,
                        .code = "launch-dialog",
                        .message = "the game showed a message box",
                        .note = record.box->text,
                        .help = "if it reports a fault, fix that; if players are meant to see it,\n"
                                R"(set "severity": {"launch-dialog": "off"})"});
  }
  return problems;
}

void gather_page_loads(const PageRecord& record, const LaunchFolder& launch_folder, const Manifest& manifest,
                       const LaunchSettings& settings, LaunchEvidence& seen) {
  if (record.files) {
    const std::string top = to_text(launch_folder.path() / "files");
    PathUses uses;
    for (const auto& [path, use] : record.uses) uses[top + path.substr(0, path.find_last_not_of('/') + 1)] = use;
    const LaunchPlaces places{.own = to_text(launch_folder.path()),
                              .release = top,
                              .roots = seen.roots,
                              .start_folders = settings.start_folders};
    seen.files = classify_file_use(uses, copy_file_names(*record.files, to_path(top), manifest), places);
  } else {
    seen.watching_obstacle =
        record.since_start ? "the game did not hand over its file system" : "the game did not start";
  }
  write_file(launch_folder.trace_file(), record.trace).value();
  gather_loads(launch_folder, {}, seen);
}

}  // namespace gameship::tool
