#include "tool/platforms/launcher.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "common/formats/launcher_names.hpp"
#include "tool/base/wording.hpp"
#include "tool/binaries/collecting/load_paths.hpp"
#include "tool/platforms/platform.hpp"

namespace gameship::tool {
namespace {

// The loader itself replaces $ORIGIN, so the folder's name may hold any letter, and other programs that the game
// starts do not get its libraries.
constexpr std::string_view before_paths = "\nexport LD_LIBRARY_PATH='";
constexpr std::string_view after_paths = "'\"${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\"\n";
constexpr std::string_view escaped_quote = R"('\'')";
constexpr std::size_t longest_launcher = 1 << 20;

// macOS before 12.3 has no "readlink -f".
constexpr std::string_view find_self = R"sh(case $0 in
  /*) self=$0 ;;
  *) self=$PWD/${0#./} ;;
esac
while [ -L "$self" ]; do
  link=$(command -p readlink "$self" || readlink "$self") || exit 127
  case $link in
    /*) self=$link ;;
    *) self=${self%/*}/$link ;;
  esac
done
)sh";

constexpr std::string_view start_under_own_name = R"sh(# Plain sh cannot give a program another argv[0].
[ ! -x /bin/bash ] || exec /bin/bash -p -c 'exec -a "$0" "$@"' "$self" "$self.bin" "$@"
)sh";
constexpr std::string_view start_program = "exec \"$self.bin\" \"$@\"\n";

/// Gameship 0.1.0's starts with its search paths.
bool is_launcher(std::string_view script) {
  return script.starts_with(launcher_start) || script.starts_with(fmt::format("#!/bin/sh{}", before_paths));
}

/// A folder of the release, as a word of the program's launcher.
std::string word_for_folder(const Binary& program, const std::string& folder) {
  return "\"${self%/*}\"/" + shell_word(way_from(program, folder));
}

/// Whether the program, or a library of the game's own that it may load, holds a text.
bool may_use(const Binary& program, std::string_view text, const BinarySet& set) {
  return std::ranges::any_of(set.all, [&](const Binary& one) {
    return (&one == &program || (one.ships() && !one.runs() && !set.is_of_distribution(one))) && one.image.holds(text);
  });
}

/// The path ends in the number of the file that is to be open.
std::string open_fixed_path(const Binary& program, const BinarySet& set, const Plan& plan) {
  const std::string_view path = platform_of(plan).fixed_release_path();
  if (path.empty() || !may_use(program, path, set)) return "";
  return fmt::format("exec {}<{}\n", name_of(path), word_for_folder(program, plan.roots_folder));
}

/// A game that was written to be installed starts its helpers by their bare names.
std::string put_helpers_on_path(const Binary& program, const BinarySet& set) {
  const bool names_a_helper = std::ranges::any_of(set.all, [&](const Binary& one) {
    return &one != &program && one.ships() && one.runs() && folder_of(one.path) == folder_of(program.path) &&
           may_use(program, one.name + '\0', set);
  });
  return names_a_helper ? R"sh(case ${self%/*} in *:*) ;; *) export PATH="${self%/*}:$PATH" ;; esac)sh"
                          "\n"
                        : "";
}

/// A helper that the game starts stays in the folder that the game gave it.
std::string enter_working_folder(const Binary& program, const std::string& folder) {
  const std::string enter = fmt::format("cd -P {} || exit 127\n", word_for_folder(program, folder));
  return (program.role == Binary::Role::executable ? "" : "[ -n \"${GAMESHIP_IN_GAME-}\" ] || ") + enter +
         "export GAMESHIP_IN_GAME=1\n";
}

void report_no_launcher(const Binary& program, Diagnostics& diagnostics) {
  Diagnostic problem =
      program.problem("path-conflict",
                      fmt::format("'{}' needs a launcher in its place, and cannot ship as '{}{}'", program.name,
                                  program.path, launched_suffix),
                      program.is_fixed ? "build it outside the release folder" : "rename one of the two files");
  problem.severity = Severity::error;
  problem.note = program.is_fixed ? "it lies in the output, so it stays as it is" : "another file ships there";
  diagnostics.add(std::move(problem));
}

}  // namespace

std::string shell_word(std::string_view text) { return '\'' + replaced(text, "'", escaped_quote) + '\''; }

bool can_have_launcher(const Binary& program, const Plan& plan) {
  return program.runs() && !program.is_fixed && plan.find(program.path) != nullptr &&
         plan.find(program.path + std::string(launched_suffix)) == nullptr;
}

void add_launcher(Binary& program, std::string_view steps, const BinarySet& set, const Project& project, Plan& plan,
                  Diagnostics& diagnostics) {
  std::string body;
  if (!program.launcher_paths.empty()) {
    const std::string paths = fmt::format("{}", fmt::join(program.launcher_paths, ":"));
    body += fmt::format("{}{}{}", before_paths, replaced(paths, "'", escaped_quote), after_paths);
  }
  if (project.working_folder && (program.role == Binary::Role::executable || can_have_launcher(program, plan)))
    body += enter_working_folder(program, join_path(plan.roots_folder, *project.working_folder));
  body += open_fixed_path(program, set, plan);
  if (program.role == Binary::Role::executable && can_have_launcher(program, plan))
    body += put_helpers_on_path(program, set);
  body += steps;
  if (body.empty()) return;
  if (!can_have_launcher(program, plan)) return report_no_launcher(program, diagnostics);

  // A program may open argv[0] for the data that is appended to it.
  const std::string script = fmt::format("{}{}{}{}{}", launcher_start, find_self, body,
                                         program.image.trailer.empty() ? start_under_own_name : "", start_program);
  // In a root the launcher is the asset, as a meta and other assets go by its name.
  PlanFile& launcher = *file_at(plan, program.path);
  program.path += launched_suffix;
  PlanFile launched{program.path, launcher.source, launcher.root == Root::none ? launcher.reason : Reason::listed};
  launcher.source = Source::in_memory(script, launcher.path);
  if (launcher.root == Root::none) launcher.reason = Reason::generated;
  plan.files.push_back(std::move(launched));
  plan.sort();
}

void read_launcher(Binary& program, Plan& plan) {
  if (!program.path.ends_with(launched_suffix)) return;
  PlanFile* file = file_at(plan, program.path.substr(0, program.path.size() - launched_suffix.size()));
  const std::string script = file != nullptr ? file->source.read(longest_launcher) : "";
  const std::size_t start = script.find(before_paths), end = script.find(after_paths, start);
  if (file == nullptr || !is_launcher(script)) return;
  if (file->root == Root::none) file->reason = Reason::generated;
  if (end == std::string::npos || end < start + before_paths.size()) return;
  const std::string paths = script.substr(start + before_paths.size(), end - start - before_paths.size());
  std::istringstream items(replaced(paths, escaped_quote, "'"));
  for (std::string path; std::getline(items, path, ':');) program.launcher_paths.push_back(path);
}

std::string path_to_start(const Plan& plan) {
  if (plan.executable() == nullptr) return "";
  const std::string& path = plan.executable()->path;
  const PlanFile* file =
      path.ends_with(launched_suffix) ? plan.find(path.substr(0, path.size() - launched_suffix.size())) : nullptr;
  return file != nullptr && is_launcher(file->source.read(longest_launcher)) ? file->path : path;
}

fs::path launcher_of(const fs::path& executable) {
  const fs::path launcher = fs::path(executable).replace_extension();
  const bool has_one = executable.extension() == launched_suffix && is_file(launcher) &&
                       is_launcher(Source::on_disk(launcher).read(longest_launcher));
  return has_one ? launcher : executable;
}

}  // namespace gameship::tool
