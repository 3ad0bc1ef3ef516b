#include "tool/settings/project.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "common/assets/walk/walker.hpp"
#include "common/base/files.hpp"
#include "common/formats/windows_names.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/wording.hpp"
#include "tool/settings/git_version.hpp"
#include "tool/settings/shipped_settings.hpp"

namespace gameship::tool {
namespace {

std::string help_for(const SettingProblem& problem) {
  if (problem.known_keys.empty()) return problem.help;
  const std::string_view nearest = nearest_word(problem.unknown_key, problem.known_keys);
  if (nearest.empty()) return fmt::format("the keys here are {}", fmt::join(problem.known_keys, ", "));
  const bool only_case = ascii_lower(problem.unknown_key) == nearest;
  return fmt::format("{}did you mean '{}'?", only_case ? "keys are in lower case: " : "", nearest);
}

SettingProblems reported_to(Diagnostics& diagnostics) {
  return [&diagnostics](const SettingProblem& problem) {
    diagnostics.add({.code = "project-invalid",
                     .file = shown_path(problem.file),
                     .line = problem.line,
                     .message = problem.message,
                     .help = help_for(problem)});
  };
}

void read_severity(const std::string& code, const Setting& level, const Filter& paths, Project& project) {
  for (const Severity severity : {Severity::off, Severity::note, Severity::warning, Severity::error}) {
    if (level.is_text() && level.text() == word_for(severity))
      return project.severity.push_back({code, paths, severity});
  }
  level.reject(R"(must be "error", "warning", "note" or "off")");
}

void read_severities(const Setting& top, Project& project) {
  const auto severities = top.find("severity");
  if (!severities) return;
  for (const auto& [code, setting] : severities->members()) {
    const auto& codes = adjustable_codes();
    if (std::find(codes.begin(), codes.end(), code) == codes.end()) {
      const std::string_view nearest = nearest_word(code, codes);
      setting.reject("is not the code of a check", nearest.empty() ? "" : fmt::format("did you mean '{}'?", nearest));
    } else if (setting.is_object()) {
      for (const auto& [pattern, level] : setting.members()) read_severity(code, level, Filter({pattern}), project);
    } else {
      read_severity(code, setting, {}, project);
    }
  }
}

void read_listed_file(const Setting& item, Project& project) {
  const std::optional<Setting> from = item.is_object() ? item.find("from") : item;
  if (item.is_object()) item.allow_keys({"from", "to"});
  if (!from || (from->is_text() && from->text().empty())) return item.reject("names no file");
  ListedFile listed{from->path()};
  listed.to = to_text(listed.from.filename());
  if (const auto to = item.find("to")) {
    const std::string written = to->text();
    const std::optional<std::string> plain = plain_relative_path(written);
    if (!plain) return to->reject("must be a path inside the release");
    const bool into_folder =
        written.ends_with('/') || written.ends_with('\\') || (plain->empty() && is_file(listed.from));
    listed.to = into_folder ? join_path(*plain, listed.to) : *plain;
  }
  project.files.push_back(std::move(listed));
}

std::uint64_t read_size(const Setting& setting) {
  const std::string written = ascii_lower(setting.is_text() ? setting.text() : setting.json().dump());
  const std::size_t unit_start = std::min(written.find_first_not_of("0123456789."), written.size());
  const nlohmann::json number = nlohmann::json::parse(written.substr(0, unit_start), nullptr, false);
  const std::string unit = written.substr(std::min(written.find_first_not_of(' ', unit_start), written.size()));
  constexpr std::pair<std::string_view, double> units[] = {
      {"", 1}, {"b", 1}, {"kb", 1e3}, {"mb", 1e6}, {"gb", 1e9}, {"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}};
  for (const auto& [name, bytes] : units) {
    const double size = unit == name && number.is_number() ? number.get<double>() * bytes : 0;
    if (size >= 1 && size < 1e18) return static_cast<std::uint64_t>(size);
  }
  setting.reject(R"(must be a size, such as "200 MB" or "1.5 GiB")");
  return 0;
}

/// The settings that a manifest keeps too.
void read_checked_settings(const Setting& top, Project& project) {
  read_severities(top, project);
  read_check_settings(top, project.checks);
  read_binary_settings(top, project.binaries);
  if (const auto folder = top.find("working_folder")) {
    project.working_folder = plain_relative_path(folder->text());
    if (!project.working_folder) folder->reject(R"(must be a folder inside the release, such as "." or "data")");
  }
}

void read_project_file(const Setting& top, const std::vector<std::string_view>& known_targets, Project& project) {
  top.allow_keys({"$schema",  "extends",    "name",           "version", "executable", "assets", "engine_assets",
                  "roots",    "target_os",  "files",          "ignore",  "packed",     "stored", "size_budget",
                  "severity", "libraries",  "tools",          "symbols", "notices",    "bundle", "meta",
                  "types",    "references", "builtins",       "try",     "prune",      "icon",   "publisher",
                  "sign",     "publish",    "working_folder", "web"});
  project.project_files.push_back(top.file());
  top.read("name", project.name);
  top.read("version", project.version);
  top.read("executable", project.executable);
  if (const auto os = top.find("target_os")) {
    project.target_os = os->text();
    if (std::ranges::count(known_targets, project.target_os) == 0) {
      os->reject(fmt::format(R"(must be one of "{}")", fmt::join(known_targets, R"(", ")")));
    }
  }
  top.read("stored", project.stored);
  if (const auto budget = top.find("size_budget")) project.size_budget = read_size(*budget);
  for (const Setting& item : top.items_of("files")) read_listed_file(item, project);
  read_checked_settings(top, project);
  read_launch_settings(top, project.launch);
  read_prune_settings(top, project.prune);
  read_identity_settings(top, project.identity);
  read_publish_settings(top, project.publish);
}

void take_asset_settings(const AssetSettings& settings, Project& project) {
  project.roots = settings.roots();
  project.shipping = settings.shipping;
  project.packed_roots = settings.packed;
  project.checks.meta = settings.meta;
  project.checks.builtins = settings.builtins;
}

/// A folder whose own name holds `=` is still itself.
RootFolder root_from_flag(const std::string& flag) {
  const std::size_t equals = is_folder(to_path(flag)) ? std::string::npos : flag.rfind('=');
  const fs::path folder = tidy_path(to_path(flag.substr(0, equals)));
  if (equals == std::string::npos) return {.from = folder, .to = to_text(folder.filename())};
  const std::optional<std::string> place = plain_relative_path(flag.substr(equals + 1));
  if (!place || equals == 0)
    fail("--root takes DIR or DIR=TO, where TO is a path inside the release, and not '{}'", flag);
  return {.from = folder, .to = *place};
}

void apply_root_flags(const ProjectFlags& flags, AssetSettings& settings) {
  if (!flags.assets.empty()) settings.assets = tidy_path(flags.assets);
  if (!flags.engine_assets.empty()) settings.engine_assets = tidy_path(flags.engine_assets);
  if (!flags.roots.empty()) settings.listed_roots.clear();
  for (const std::string& flag : flags.roots) settings.listed_roots.push_back(root_from_flag(flag));
}

/// Places are compared as Windows and macOS do.
void check_places(const Roots& roots, const std::string& shown_file, Diagnostics& diagnostics) {
  if (roots.size() > max_roots) fail("there are more roots than the limit of {}", max_roots);
  std::map<std::string, const RootFolder*> by_package;
  for (const RootFolder& root : roots) {
    if (root.to.size() > max_asset_path) fail("a root's place is longer than the limit of {} bytes", max_asset_path);
    const RootFolder& first = *by_package.emplace(ascii_lower(root.package()), &root).first->second;
    if (&first == &root) continue;
    diagnostics.add({.code = "project-invalid",
                     .file = shown_file,
                     .message = fmt::format("the roots '{}' and '{}' would both ship as '{}'", shown_path(first.from),
                                            shown_path(root.from), first.to == root.to ? root.to : root.package()),
                     .help = R"(give one of them another place, with {"from": ..., "to": ...} or --root DIR=TO)"});
  }
}

/// One project file serves every target: "build/Asteroids" also finds Asteroids.exe and Asteroids.wasm. Emscripten's
/// output is named for its script or its page.
fs::path executable_named_by(const fs::path& given) {
  if (given.extension() == ".js" || given.extension() == ".html") return fs::path(given).replace_extension(".wasm");
  for (const char* suffix : {"", ".exe", ".wasm"}) {
    if (fs::path file = fs::path(given) += suffix; is_file(file)) return file;
  }
  return given;
}

void apply_flags(const ProjectFlags& flags, Project& project) {
  if (!flags.executable.empty()) project.executable = tidy_path(flags.executable);
  if (!flags.icon.empty()) project.identity.icon = tidy_path(flags.icon);
  if (!flags.name.empty()) project.name = flags.name;
  if (!flags.version.empty()) project.version = flags.version;
  if (!flags.target_os.empty()) project.target_os = flags.target_os;
  if (flags.no_carry) project.binaries.carry = false;
  if (!flags.working_folder.empty()) {
    project.working_folder = plain_relative_path(flags.working_folder);
    if (!project.working_folder)
      fail("--working-folder takes a folder inside the release, such as '.', and not '{}'", flags.working_folder);
  }
  if (project.executable.empty()) return;
  project.executable = executable_named_by(project.executable);
  const std::string extension = ascii_lower(to_text(project.executable.extension()));
  const bool is_suffix = extension == ".exe" || extension == ".wasm";
  if (project.name.empty())
    project.name = to_text(is_suffix ? project.executable.stem() : project.executable.filename());
}

/// The project file that CMake writes may lie outside the repository.
void take_version_from_git(Project& project) {
  if (!project.project_files.empty()) project.version = version_from_git(project.project_files.front().parent_path());
  if (project.version.empty() && !project.roots.empty())
    project.version = version_from_git(project.roots.begin()->from.parent_path());
}

/// The name and version become part of file names on the player's machine.
void check_file_name_part(std::string_view key, const std::string& text, const Project& project,
                          Diagnostics& diagnostics) {
  if (text.empty() || (is_utf8(text) && text.find('/') == std::string::npos && why_windows_refuses(text).empty()))
    return;
  diagnostics.add({.code = "project-invalid",
                   .file = project.project_files.empty() ? "" : shown_path(project.project_files.back()),
                   .message = fmt::format("the {} '{}' cannot be part of a file name", key, text),
                   .help = R"(leave out < > : " / \ | ? *, a final dot or space, and device names such as AUX)"});
}

}  // namespace

std::optional<Project> load_project(const ProjectFlags& flags, Diagnostics& diagnostics) {
  const fs::path file = tidy_path(flags.project_file.empty() ? "gameship.json" : flags.project_file);
  std::vector<Setting> project_files;
  if (!flags.project_file.empty() || is_file(file))
    project_files = read_project_files(file, reported_to(diagnostics)).value();
  Project project;
  AssetSettings asset_settings;
  for (const Setting& top : project_files) {
    read_project_file(top, flags.known_targets, project);
    asset_settings.read(top);
  }
  apply_flags(flags, project);
  apply_root_flags(flags, asset_settings);
  take_asset_settings(asset_settings, project);
  if (!diagnostics.has_errors())
    check_places(project.roots, project_files.empty() ? "" : shown_path(file), diagnostics);
  if (project.version.empty()) take_version_from_git(project);
  check_file_name_part("name", project.name, project, diagnostics);
  check_file_name_part("version", project.version, project, diagnostics);
  if (diagnostics.has_errors()) return std::nullopt;
  if (flags.needs_roots && project.roots.empty() && project.project_files.empty()) {
    fail("there is no gameship.json here; give --project FILE or --assets DIR, or run 'gameship init .'");
  }
  if (flags.needs_roots && project.roots.empty())
    fail("'{}' has no \"assets\" or \"roots\"; add one, or give --assets DIR", shown_path(file));
  project.shipped_settings = write_shipped_settings(project_files, project);
  diagnostics.set_rules(project.severity);
  return project;
}

std::optional<Project> project_from_shipped_settings(const std::string& settings, const std::string& shown_file,
                                                     Diagnostics& diagnostics) {
  Project project;
  project.shipped_settings = settings;
  AssetSettings asset_settings;
  for (const Setting& layer :
       read_shipped_settings(settings, tidy_path(to_path(shown_file)), reported_to(diagnostics))) {
    read_checked_settings(layer, project);
    asset_settings.read(layer);
  }
  take_asset_settings(asset_settings, project);
  if (project.roots.empty()) project.roots = Roots::of_default_release();
  check_places(project.roots, shown_file, diagnostics);
  if (diagnostics.has_errors()) return std::nullopt;
  diagnostics.set_rules(project.severity);
  return project;
}

}  // namespace gameship::tool
