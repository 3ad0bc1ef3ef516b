// Steam, through steamcmd. All archives go into one build, each as a depot.
#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>

#include "common/base/files.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/wording.hpp"
#include "tool/commands/publish/stores/stores.hpp"

namespace gameship::tool {
namespace {

/// A script has no escapes: a quote always ends the value.
std::string vdf_line(std::string_view key, std::string_view value) {
  return fmt::format("\t\"{}\" \"{}\"\n", key, replaced(value, "\"", "'"));
}

std::string depot_script(std::uint32_t depot) {
  return fmt::format(R"("DepotBuild"
{{
	"DepotID" "{0}"
	"FileMapping"
	{{
		"LocalPath" "{0}/*"
		"DepotPath" "."
		"recursive" "1"
	}}
}}
)",
                     depot);
}

std::string depot_script_name(std::uint32_t depot) { return fmt::format("depot_build_{}.vdf", depot); }

std::string app_script(const Publication& publication, const fs::path& content, const fs::path& output,
                       const std::set<std::uint32_t>& depots) {
  const SteamSettings& settings = *publication.project.publish.steam;
  std::string text = "\"AppBuild\"\n{\n" + vdf_line("AppID", std::to_string(settings.app)) +
                     vdf_line("Desc", publication.title()) + vdf_line("ContentRoot", to_text(content)) +
                     vdf_line("BuildOutput", to_text(output));
  if (!settings.branch.empty()) text += vdf_line("SetLive", settings.branch);
  text += "\t\"Depots\"\n\t{\n";
  for (const std::uint32_t depot : depots) text += '\t' + vdf_line(std::to_string(depot), depot_script_name(depot));
  return text + "\t}\n}\n";
}

bool is_app_id_file(const ManifestFile& file) { return ascii_lower(name_of(file.path)) == "steam_appid.txt"; }

/// With that file, a game does not ask Steam whether the player owns it.
void add_removal_of_app_id(const Upload& upload, const fs::path& folder, Publication& publication) {
  if (std::ranges::none_of(upload.manifest().files, is_app_id_file)) return;
  Manifest manifest = upload.manifest();
  for (const ManifestFile& file : manifest.files) {
    if (!is_app_id_file(file)) continue;
    if (file.path.starts_with(upload.guide().start + '/')) {
      publication.refuse(&upload,
                         fmt::format("'{}' must not go to Steam, and the bundle's signature covers it", file.path),
                         "leave it out of the release, and pack again");
    }
    publication.add_step("leave out " + file.path, [path = folder / to_path(file.path)] { os::remove(path).value(); });
  }
  std::erase_if(manifest.files, is_app_id_file);
  publication.add_step("take it off the manifest's list",
                       [folder, text = write_manifest(manifest)] { write_file(folder / manifest_name, text).value(); });
}

/// Steam cannot start a page, but a project may give one a depot beside a program that shows it.
bool stays_off_steam(const Upload& upload, const SteamSettings& settings) {
  return upload.is_web() && upload.entry_in(settings.depots) == nullptr;
}

/// Gives the ids of the depots.
std::set<std::uint32_t> add_depots(const fs::path& content, Publication& publication) {
  const SteamSettings& settings = *publication.project.publish.steam;
  std::set<std::uint32_t> depots;
  for (const Upload& upload : publication.uploads) {
    const std::uint32_t* depot = upload.entry_in(settings.depots);
    if (stays_off_steam(upload, settings)) continue;
    if (depot == nullptr) {
      publication.refuse(&upload, "Steam has no depot for " + upload.platform(),
                         fmt::format(R"(add "{}" and its depot's id to "publish.steam.depots")", upload.manifest().os));
    } else {
      depots.insert(*depot);
      publication.claim(fmt::format("Steam's depot {}", *depot), upload,
                        fmt::format(R"(give "{}" its own in "publish.steam.depots")", upload.platform()));
      add_removal_of_app_id(upload, publication.add_unpacking(upload, content / std::to_string(*depot)), publication);
      publication.add_writing(content.parent_path() / depot_script_name(*depot), depot_script(*depot));
    }
  }
  for (const auto& [platform, depot] : settings.depots) {
    if (depots.contains(depot)) continue;
    publication.diagnostics.add(
        {.severity = Severity::warning,
         .code = "publish-skipped",
         .message = fmt::format("no archive is for {}, so this Steam build does not fill depot {}", platform, depot),
         .help = "give the archives of all platforms to one 'gameship publish'"});
  }
  return depots;
}

/// steamcmd's status can be wrong both ways, so its words come first. Gives "build 123", or "a build".
std::string run_steam_build(const StoreProgram& steamcmd, const std::vector<std::string>& arguments) {
  const Finished finished = steamcmd.attempt(arguments);
  const std::string said = ascii_lower(finished.output + finished.errors);
  std::smatch build;
  if (std::regex_search(said, build, std::regex(R"(successfully finished appid \d+ build \(buildid (\d+)\))")))
    return "build " + build.str(1);
  if (!finished.ok() || std::regex_search(said, std::regex(R"(error!|(error|failed) \(|login failure)")))
    steamcmd.fail_with(finished);
  return "a build";
}

void add_steam_steps(Publication& publication) {
  const SteamSettings& settings = *publication.project.publish.steam;
  const auto web = std::ranges::find_if(publication.uploads,
                                        [&](const Upload& upload) { return stays_off_steam(upload, settings); });
  if (web != publication.uploads.end()) {
    publication.diagnostics.add({.severity = Severity::note,
                                 .code = "publish-skipped",
                                 .file = shown_path(web->archive),
                                 .message = "a browser game does not go to Steam"});
    if (publication.uploads.size() == 1) return;
  }
  if (settings.app == 0 || settings.user.empty()) {
    return publication.refuse(nullptr, R"(Steam needs "app", "depots" and "user" in "publish.steam")",
                              R"(write it like {"app": 480, "depots": {"windows": 481}, "user": "builder"})");
  }
  // steamcmd keeps its logs here, and what makes the next upload quick.
  const fs::path output = publication.uploads.front().archive.parent_path() / "steam-output";
  const StoreProgram steamcmd{
      .name = settings.program,
      .install_help =
          "it is in the Steamworks SDK's tools/ContentBuilder; put it on PATH or in \"publish.steam.program\"",
      .failure_help = fmt::format("log in once with 'steamcmd +login {} +quit'; the build's logs are in '{}'",
                                  settings.user, shown_path(output))};
  publication.require(steamcmd);
  const fs::path folder = publication.work_folder / "steam";
  const fs::path script = folder / fmt::format("app_build_{}.vdf", settings.app);
  const std::set<std::uint32_t> depots = add_depots(folder / "content", publication);
  publication.add_writing(script, app_script(publication, folder / "content", output, depots));
  const std::vector<std::string> arguments = {"+login", settings.user, "+run_app_build", to_text(script), "+quit"};
  publication.add_step(steamcmd.shown(arguments), [&publication, &settings, steamcmd, arguments, output] {
    create_folders(output).value();
    const std::string build = run_steam_build(steamcmd, arguments);
    publication.results.push_back(
        fmt::format("Steam: {} of app {}, {}", build, settings.app,
                    settings.branch.empty() ? "to be set live on the Steamworks site" : "live on " + settings.branch));
  });
}

}  // namespace

const Store steam_store{.name = "steam",
                        .is_named_in = [](const PublishSettings& settings) { return settings.steam.has_value(); },
                        .choose =
                            [](PublishSettings& settings, const std::string& branch) {
                              if (!branch.empty()) fail("--to steam takes its settings from the project file only");
                              if (!settings.steam) settings.steam.emplace();
                            },
                        .add_steps = add_steam_steps};

}  // namespace gameship::tool
