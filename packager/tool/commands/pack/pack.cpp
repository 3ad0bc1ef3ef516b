#include "tool/commands/pack/pack.hpp"

#include "common/base/files.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/wording.hpp"
#include "tool/commands/pack/cached_checks.hpp"
#include "tool/commands/pack/file_sets.hpp"
#include "tool/commands/pack/parts.hpp"
#include "tool/commands/pack/signing.hpp"
#include "tool/launch/launch.hpp"
#include "tool/plan/searched_files.hpp"
#include "tool/platforms/platform.hpp"

namespace gameship::tool {
namespace {

constexpr std::string_view release_cache_name = "release.cache";

/// Plans the release, names its archive, and makes sure that writing both harms no source.
InPlaceFiles plan_pack(Project project, const SearchedFiles* searched, PackResult& result, Diagnostics& diagnostics) {
  Outputs& outputs = result.outputs;
  Cache cache;
  std::optional<WrittenFiles> written;
  const auto is_our_copy = [&](std::string_view path) {
    if (!written) {
      cache = Cache::load(outputs.cache / release_cache_name);
      written.emplace(outputs.folder, cache);
    }
    return written->is_unaltered_copy(path);
  };
  const bool has_archive = !outputs.archive_folder.empty();
  result.planned = plan_project(std::move(project), {outputs.folder, has_archive, is_our_copy}, diagnostics, searched);
  const Plan& plan = result.planned.plan;
  if (has_archive && outputs.archive.empty())
    outputs.archive = outputs.archive_folder / to_path(default_archive_name(plan));
  if (has_archive) {
    require_no_source_at(outputs.archive, plan);
    require_no_source_at(symbols_archive_of(outputs.archive), plan);
  }
  return require_sources_safe(outputs.folder, plan, result.planned.project);
}

/// On a desktop, a development build reads all of its source folders and nothing checks them. A browser needs a copy.
void relax_for_preview(Project& project, Diagnostics& diagnostics) {
  if (project.executable.extension() != ".wasm")
    fail("--preview is for the web, and '{}' is no .wasm file", shown_path(project.executable));
  project.shipping.ignore.clear();
  project.prune.enabled = false;
  project.binaries.split_symbols = false;
  std::vector<SeverityRule> rules;
  for (const std::string_view code : adjustable_codes()) {
    if (code != "binary-invalid" && code != "web-flags") rules.push_back({std::string(code), {}, Severity::off});
  }
  diagnostics.set_rules(std::move(rules));
}

void rehearse_pack(Project project, PackResult& result, Diagnostics& diagnostics) {
  plan_pack(std::move(project), nullptr, result, diagnostics);
  const fs::path& archive = result.outputs.archive;
  if (!archive.empty()) require_replaceable(archive, ArchiveKind::release, archive_format_of(archive));
  check_plan(result.planned, diagnostics);
}

/// Where each set of files goes.
struct OutputPlaces {
  const PackOptions& options;
  const Outputs& outputs;
  const CacheFolder& cache;
  const Plan& plan;
  KeptFiles& kept;

  [[nodiscard]] WriteTo folder_only(ReleaseFolder* folder, std::string_view cache_name) const {
    return {.folder = folder,
            .options = {.level = options.level, .top_folder = plan.name},
            .cache = &cache,
            .cache_file = cache.path() / cache_name,
            .progress = options.progress,
            .kept = &kept};
  }

  [[nodiscard]] WriteTo release(ReleaseFolder* folder, std::string_view cache_name) const {
    WriteTo to = folder_only(folder, cache_name);
    if (!platform_of(plan).layout(plan.name).has_top_folder) to.options.top_folder.clear();
    if (outputs.archive.empty()) return to;
    to.archive = outputs.archive;
    to.options.format = archive_format_of(outputs.archive);
    to.older_archive = older_archive_in(outputs.archive_folder, plan);
    return to;
  }

  [[nodiscard]] WriteTo symbols() const {
    WriteTo to = folder_only(nullptr, "symbols.cache");
    to.archive = symbols_archive_of(outputs.archive);
    to.kind = ArchiveKind::symbols;
    return to;
  }

  [[nodiscard]] WriteTo package(Root root) const {
    const std::string number = std::to_string(static_cast<int>(root));
    WriteTo to = folder_only(nullptr, "packages/" + number + ".cache");
    to.archive = cache.work_folder("packages") / (number + ".gpak");
    to.kind = ArchiveKind::package;
    to.options = {.format = ArchiveFormat::gpak, .level = options.level};
    return to;
  }
};

/// Gives what ships beside the plan's files: the parts or each root's package, and the signature, if any.
std::vector<PlanFile> pack_roots_and_sign(PlannedRelease& planned, const OutputPlaces& places,
                                          Diagnostics& diagnostics) {
  const Project& project = planned.project;
  std::vector<PlanFile> made;
  if (platform_of(planned.plan).layout(planned.plan.name).has_parts)
    made = make_parts(planned, places.folder_only(nullptr, "parts.cache"), places.cache.work_folder("parts"));
  if (project.packed_roots) {
    for (const RootFolder& root : project.roots) {
      const WriteTo to = places.package(root.id);
      ReleaseWriter(files_of_packed_root(planned, root.id), to).commit();
      made.push_back({planned.plan.package_of(root.id), Source::on_disk(to.archive), Reason::generated});
    }
  } else {
    remove_tree(places.cache.work_folder("packages")).value();
  }
  const std::vector<PlanFile> signature =
      sign_release(project, made, places.cache.work_folder("bundle"), planned.plan, diagnostics);
  made.insert(made.end(), signature.begin(), signature.end());
  return made;
}

void check_store_limits(const Plan& plan, const ReleaseWriter& release, Diagnostics& diagnostics) {
  const Platform& platform = platform_of(plan);
  if (!platform.layout(plan.name).has_parts) return;
  std::vector<ManifestFile> files;
  for (const OutputFile& output : release.files()) {
    if (!output.is_manifest()) files.push_back({std::string(output.name), output.content.size});
  }
  platform.check_store_limits(files, diagnostics);
}

void check_size_budget(const Project& project, std::uint64_t size, Diagnostics& diagnostics) {
  if (project.size_budget == 0 || size <= project.size_budget) return;
  diagnostics.add(
      {.code = "size-budget",
       .file = shown_path(project.project_files.back()),
       .message = fmt::format("the archive would be {}, which is {} over the budget of {}", shown_size(size),
                              shown_size(size - project.size_budget), shown_size(project.size_budget)),
       .help = "'gameship report --html report.html' shows what takes the room"});
}

/// `folder` is set when the folder is not written with the archive.
void commit(ReleaseWriter& release, std::optional<ReleaseWriter>& folder, std::optional<ReleaseWriter>& symbols,
            PackResult& result) {
  const fs::path& archive = result.outputs.archive;
  if (folder) folder->commit();
  release.commit();
  result.is_committed = true;
  if (symbols) {
    symbols->commit();
    result.symbols = symbols_archive_of(archive);
  } else if (!archive.empty()) {
    remove_outdated_symbols(archive);
  }
  for (const OutputFile& output : release.files()) {
    if (!output.ships()) continue;
    ++result.files;
    result.size += output.content.size;
    result.reused += output.is_reusable ? 1 : 0;
  }
  for (const OutputFile& output : (folder ? *folder : release).files()) result.staged += output.is_staged ? 1 : 0;
  result.archive_size = release.archive_size();
  result.was_up_to_date = release.is_up_to_date() && result.staged == 0;
}

}  // namespace

void pack(Project settings, const PackOptions& options, PackResult& result, Diagnostics& diagnostics) {
  if (settings.executable.empty())
    fail("pack needs the game's executable: give --exe FILE, or \"executable\" in the project file");
  if (options.is_preview) relax_for_preview(settings, diagnostics);
  const Outputs& outputs = result.outputs = place_outputs(options.outputs, settings);
  if (options.is_dry_run) return rehearse_pack(std::move(settings), result, diagnostics);

  // Every run takes its locks in one order: the cache, the folder, the archive.
  const CacheFolder cache(outputs.cache,
                          options.outputs.cache.empty() ? CacheFolder::Place::optional : CacheFolder::Place::required);
  const SearchedFiles searched(cache.path() / "searched.cache", cache.start());
  InPlaceFiles in_place = plan_pack(std::move(settings), &searched, result, diagnostics);
  PlannedRelease& planned = result.planned;
  const Project& project = planned.project;
  std::vector<std::uint64_t> sources = identities_of_sources(planned.plan, project);
  if (diagnostics.has_errors()) return check_plan(planned, diagnostics);

  std::vector<PlanFile> symbol_files =
      prepare_binaries(project, planned.binaries, cache.work_folder("binaries"), planned.plan, diagnostics);
  if (diagnostics.has_errors()) return check_plan(planned, diagnostics);
  const OutputPlaces to{options, outputs, cache, planned.plan, result.kept};
  std::vector<PlanFile> made = pack_roots_and_sign(planned, to, diagnostics);

  // Writing reads each file once, and so gives the checks their facts. Nothing shows until it is committed.
  const auto folder = outputs.folder.empty()
                          ? nullptr
                          : std::make_unique<ReleaseFolder>(outputs.folder, std::move(sources), result.kept);
  const bool is_folder_apart = has_prepared_copies(in_place, planned.plan);
  ReleaseWriter release(
      files_of_release(planned, made, in_place, InPlace::prepared),
      is_folder_apart ? to.release(nullptr, "archive.cache") : to.release(folder.get(), release_cache_name));
  run_cached_checks(planned.plan, project, release.cached(), diagnostics);
  check_store_limits(planned.plan, release, diagnostics);
  check_size_budget(project, release.archive_size(), diagnostics);
  if (options.tries && !diagnostics.has_errors())
    result.launch_verdict = launch_archive(release.finished_archive(), launch_settings_of(project), diagnostics).lines;
  if (diagnostics.has_errors()) return;

  std::optional<ReleaseWriter> folder_apart, symbols;
  if (is_folder_apart) {
    folder_apart.emplace(files_of_release(planned, made, in_place, InPlace::as_it_lies),
                         to.folder_only(folder.get(), release_cache_name));
  }
  if (!symbol_files.empty() && !outputs.archive.empty()) symbols.emplace(files_as_they_are(symbol_files), to.symbols());
  commit(release, folder_apart, symbols, result);
  cache.serve(outputs.folder.empty() ? outputs.archive : outputs.folder);
}

}  // namespace gameship::tool
