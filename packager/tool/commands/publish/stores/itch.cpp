// itch.io, through butler.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <regex>

#include "tool/base/wording.hpp"
#include "tool/commands/publish/stores/stores.hpp"

namespace gameship::tool {
namespace {

constexpr std::string_view itch_manifest_name = ".itch.toml";

/// itch.io takes the platform from the channel's name, and knows nothing of processors.
std::string channel_of(const Upload& upload, const ItchSettings& settings) {
  if (const std::string* given = upload.entry_in(settings.channels)) return *given;
  const std::string platform = upload.platform();
  const bool is_usual = platform == "windows-x64" || platform == "linux-x64" || platform == "macos-arm64" ||
                        platform == "macos-universal";
  return is_usual ? upload.manifest().os : platform;
}

/// The itch app starts the action "play", and first installs the prerequisites.
std::string itch_manifest_of(const Upload& upload) {
  const Manifest& manifest = upload.manifest();
  // A JSON string is a TOML string too.
  std::string text =
      fmt::format("[[actions]]\nname = \"play\"\npath = {}\nplatform = \"{}\"\n",
                  nlohmann::json(upload.guide().start).dump(), manifest.os == "macos" ? "osx" : manifest.os);
  const auto is_left_to_player = [](const LibraryNode& library) {
    return library.supplier != Supplier::release && ascii_lower(library.name) == "vcruntime140.dll";
  };
  if (manifest.architecture != "arm64" && std::ranges::any_of(upload.release.binaries.tree, is_left_to_player))
    text += fmt::format("\n[[prereqs]]\nname = \"vcredist-v14-{}\"\n", manifest.architecture);
  return text;
}

void check_itch_limits(const Upload& upload, Publication& publication) {
  constexpr const char* help = "'gameship report' shows what the archive holds";
  // A project may have turned these off, for another host.
  Diagnostics limits;
  platform_of(upload.release.plan).check_store_limits(upload.manifest().files, limits);
  for (const Diagnostic& limit : limits.sorted()) {
    publication.refuse(&upload, limit.file.empty() ? limit.message : fmt::format("'{}': {}", limit.file, limit.message),
                       help);
  }
  std::uint64_t total = 0;
  for (const ManifestFile& file : upload.manifest().files) total += file.size;
  if (total > std::uint64_t{30} << 30) {
    publication.refuse(&upload, fmt::format("it unpacks to {}, and itch.io takes at most 30 GB", shown_size(total)),
                       help);
  }
}

void add_itch_steps(Publication& publication) {
  const ItchSettings& settings = *publication.project.publish.itch;
  if (!std::regex_match(settings.project, std::regex(R"(\w[\w-]*/[\w-]+|\d+)"))) {
    return publication.refuse(nullptr, "itch.io needs the game as user/game, from user.itch.io/game",
                              "set \"publish.itch.project\", or give --to itch=user/game");
  }
  const StoreProgram butler{
      .name = settings.program,
      .install_help = "get it from https://itch.io/docs/butler/, and put it on PATH or in \"publish.itch.program\"",
      .failure_help = "run 'butler login' once, or set BUTLER_API_KEY; the game's page must exist on itch.io",
      .secret_variables = {"BUTLER_API_KEY"}};
  publication.require(butler);
  for (const Upload& upload : publication.uploads) {
    const std::string channel = channel_of(upload, settings), target = settings.project + ':' + channel;
    publication.claim("itch.io's channel " + channel, upload,
                      fmt::format(R"(give "{}" its own in "publish.itch.channels")", upload.platform()));
    check_itch_limits(upload, publication);
    // The app reads its manifest only at the top, so the archive's own top folder has to go.
    const fs::path folder = publication.add_unpacking(upload, publication.work_folder / "itch" / upload.platform());
    if (!upload.is_web() && upload.manifest().find(itch_manifest_name) == nullptr)
      publication.add_writing(folder / itch_manifest_name, itch_manifest_of(upload));
    std::vector<std::string> arguments = {"push", to_text(folder), target};
    if (!publication.version().empty()) arguments.insert(arguments.end(), {"--userversion", publication.version()});
    publication.add_step(butler.shown(arguments), [&publication, &upload, butler, arguments, target] {
      butler.run(arguments);
      publication.results.push_back(fmt::format(
          "itch.io: {}{}", target, upload.is_web() ? " (the first time, mark it as playable on the game's page)" : ""));
    });
  }
}

}  // namespace

const Store itch_store{.name = "itch",
                       .is_named_in = [](const PublishSettings& settings) { return settings.itch.has_value(); },
                       .choose =
                           [](PublishSettings& settings, const std::string& project) {
                             if (!settings.itch) settings.itch.emplace();
                             if (!project.empty()) settings.itch->project = project;
                           },
                       .add_steps = add_itch_steps};

}  // namespace gameship::tool
