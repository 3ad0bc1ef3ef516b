#include <fmt/format.h>

#include <optional>
#include <set>

#include "tool/checks/findings.hpp"
#include "tool/checks/references/asset_use.hpp"
#include "tool/checks/references/mentions.hpp"
#include "tool/readers/formats/formats.hpp"
#include "tool/readers/scanning.hpp"
#include "tool/readers/vocabulary.hpp"

namespace gameship::tool {
namespace {

using Kind = Problem::Kind;

/// The extensions, in lower case, of the JSON files, maps and models that could be read.
std::set<std::string> readable_extensions(const AssetIndex& index) {
  std::set<std::string> extensions;
  for (FileId file = 0; file < index.size(); ++file) {
    if (!index.is_asset(file) || problem_of(index[file]).kind != Kind::none) continue;
    const std::string extension = ascii_lower(extension_of(index[file].path));
    const bool is_json =
        content_of(index[file]) == ContentKind::data && facts_of(index[file]).notation == Notation::json;
    if (is_json || is_map_or_model_extension(extension)) extensions.insert(extension);
  }
  return extensions;
}

std::optional<Diagnostic> check_readable(const AssetIndex& index, FileId id, const std::set<std::string>& readable,
                                         const std::string& extension) {
  const PlanFile& file = index[id];
  const Problem& problem = problem_of(file);
  const bool is_loosely_read = facts_of(file).notation == Notation::text;
  if (is_loosely_read && problem.kind == Kind::invalid && !index.settings.ignored_references.covers(file.asset())) {
    return Diagnostic{.severity = Severity::warning,
                      .code = "data-invalid",
                      .line = problem.line,
                      .message = "it is not valid YAML, so it was searched as plain text: " + problem.cause,
                      .help = "correct it; if the game reads it as it is, add it to 'references.ignore'"};
  }
  const bool is_unread = content_of(file) == ContentKind::other || is_loosely_read,
             has_readable_kin = readable.contains(extension);
  if (content_of(file) != ContentKind::unreadable && !(is_unread && has_readable_kin)) return std::nullopt;
  const bool is_in_scene = is_scene(index, id);
  // Only its meta says that it is a scene, which the reader could not know.
  const bool is_passed_over = is_unread && is_in_scene && !is_scene_like(file.asset(), index.settings);
  if (problem.kind == Kind::none && !is_passed_over) return std::nullopt;
  if (index.settings.ignored_references.covers(file.asset())) return std::nullopt;

  if (problem.kind == Kind::too_large) {
    return Diagnostic{.code = "not-searched",
                      .message = "it is too large to check its references: the limit is " + problem.cause,
                      .help = "split it; to ship it unchecked, add it to 'references.ignore'"};
  }
  // A game may read other JSON with a more lenient parser, or not at all.
  const bool has_strict_loader = is_map_or_model_extension(extension) && !is_among_backups(file);
  const bool is_zeros = problem.cause == encoding_fault({"\0", 1});
  const bool breaks = problem.kind == Kind::conflict || (is_in_scene && problem.kind == Kind::invalid) ||
                      (has_readable_kin && (is_in_scene || has_strict_loader || is_zeros));
  return Diagnostic{.severity = breaks ? Severity::error : Severity::warning,
                    .code = "data-invalid",
                    .line = problem.line,
                    .message = "cannot read it to check its references: " +
                               (problem.cause.empty() ? "it is not JSON" : problem.cause),
                    .note = is_unread ? fmt::format("other '{}' files can be read", extension) : "",
                    .help = "correct it; if the game reads it as it is, add it to 'references.ignore'"};
}

std::optional<Diagnostic> check_intact(const Plan& plan, const PlanFile& file) {
  const Problem& problem = problem_of(file);
  if (problem.kind == Kind::lfs_pointer) {
    return Diagnostic{.code = "lfs-pointer",
                      .message = "this is a Git LFS pointer, not the file that it stands for",
                      .help = "run 'git lfs pull'; in GitHub Actions, set 'lfs: true' on actions/checkout"};
  }
  if (problem.kind == Kind::damaged) {
    return Diagnostic{
        .code = "asset-damaged",
        .message = problem.cause,
        .help = "restore it from its original; if git changed it, mark its extension 'binary' in .gitattributes"};
  }
  // Words that end in a file's name are no link, and a link does not lead to itself.
  const std::string& target = problem.cause;
  const bool is_path = !contains(target, " ") || target.starts_with("../") ||
                       plan.find(join_path(folder_of(file.path), target)) != nullptr;
  if (!is_path || ('/' + file.path).ends_with('/' + target)) return std::nullopt;
  return Diagnostic{.code = "asset-damaged",
                    .message = fmt::format("it is a link to '{}' that was checked out as text", target),
                    .help = "check it out again with 'git config core.symlinks true', or put a copy in its place"};
}

/// UNIGINE runs "a.cpp" as the script of "a.world".
bool is_script_of_world(const AssetIndex& index, const PlanFile& file) {
  return file.path.ends_with(".cpp") && index.find_path(file.root, std::string(stem_of(file.asset())) + ".world");
}

void check_content(const AssetIndex& index, FileId id, const std::set<std::string>& readable, Findings& findings) {
  const PlanFile& file = index[id];
  const Facts& facts = facts_of(file);
  if (facts.kind == ContentKind::meta) return;
  const std::string extension = ascii_lower(extension_of(file.path));
  const Kind kind = facts.problem.kind;
  std::optional<Diagnostic> fault;
  if (kind == Kind::lfs_pointer || kind == Kind::damaged || kind == Kind::link_as_text) {
    fault = check_intact(index.plan, file);
  } else if (index.is_asset(id) && file.asset() != index.settings.meta.registry) {
    fault = check_readable(index, id, readable, extension);
  }
  if (fault) findings.push_back(about(file, std::move(*fault)));

  if (facts.secret != Secret::none) {
    findings.push_back(about(
        file,
        {.code = "secret-file",
         .message = facts.secret == Secret::private_key ? "every player would get a private key"
                                                        : "every player would get a file that usually holds passwords",
         .note = facts.secret_entry.empty() ? "" : "it is '" + facts.secret_entry + "' in this zip",
         .help = "move it elsewhere, or add it to 'ignore'"}));
  }
  if (file.root != Root::none && is_one_of(extension, {".c", ".cc", ".cpp", ".cxx", ".c++", ".pdb"}) &&
      !is_script_of_world(index, file)) {
    findings.push_back(about(
        file, {.code = "source-file",
               .message = extension == ".pdb" ? "every player would get the debug symbols"
                                              : "every player would get this source code",
               .help = "move it out of the root or add it to 'ignore'; if the game loads it, turn 'source-file' off "
                       "for it in 'severity'"}));
  }
}

}  // namespace

void check_contents(const AssetIndex& index, Diagnostics& diagnostics) {
  const std::set<std::string> readable = readable_extensions(index);
  check_each(index.size(), diagnostics, [&](std::size_t file, Findings& findings) {
    check_content(index, static_cast<FileId>(file), readable, findings);
  });
}

}  // namespace gameship::tool
