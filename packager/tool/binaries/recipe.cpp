#include "tool/binaries/recipe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "common/files.hpp"

namespace gameship {
namespace {

using ToolArguments = std::vector<std::string>;

/// Each is one run of the editor. patchelf can spoil a file when it changes two things at once.
std::vector<ToolArguments> patchelf_runs(const LoadEdits& edits) {
  std::vector<ToolArguments> runs;
  runs.reserve(edits.renamed_needs.size() + 1);
  for (const auto& [from, to] : edits.renamed_needs) runs.push_back({"--replace-needed", from, to});
  if (edits.search_paths) {
    runs.push_back({"--force-rpath", "--set-rpath", fmt::format("{}", fmt::join(*edits.search_paths, ":"))});
  }
  return runs;
}

std::vector<ToolArguments> install_name_tool_runs(const Binary& binary) {
  ToolArguments words;
  for (const auto& [from, to] : binary.edits.renamed_needs) words.insert(words.end(), {"-change", from, to});
  if (!binary.edits.own_name.empty()) words.insert(words.end(), {"-id", binary.edits.own_name});
  if (const auto& after = binary.edits.search_paths) {
    const std::vector<std::string_view>& before = binary.image.search_paths;
    for (const std::string_view path : before) {
      if (std::count(after->begin(), after->end(), path) == 0)
        words.insert(words.end(), {"-delete_rpath", std::string(path)});
    }
    for (const std::string& path : *after) {
      if (std::count(before.begin(), before.end(), path) == 0) words.insert(words.end(), {"-add_rpath", path});
    }
  }
  return {words};
}

std::vector<ToolArguments> editor_runs(const Binary& binary) {
  return binary.image.os == TargetOs::macos ? install_name_tool_runs(binary) : patchelf_runs(binary.edits);
}

/// `-p` keeps binutils from writing the time of day into a PE header. LLVM's tools, which go by binutils' names too,
/// never write it, and refuse the option for PE.
Result<> run_keeping_dates(const Tool& tool, const ToolArguments& arguments, const fs::path& folder) {
  ToolArguments with_option = {"-p"};
  with_option.insert(with_option.end(), arguments.begin(), arguments.end());
  const Result<> done = tool.run(std::move(with_option), folder);
  return done || done.error().message.find("not supported") == std::string::npos ? done : tool.run(arguments, folder);
}

Result<> split_symbols(const Recipe& recipe, const std::string& file, const fs::path& folder) {
  const std::string symbols = file + ".debug";
  Result<> done = run_keeping_dates(*recipe.objcopy, {"--only-keep-debug", file, symbols}, folder);
  if (done && recipe.strip != nullptr) done = run_keeping_dates(*recipe.strip, {"--strip-all", file}, folder);
  if (!done) return done;
  return run_keeping_dates(*recipe.objcopy, {"--strip-all", "--add-gnu-debuglink=" + symbols, file}, folder);
}

Result<> compare_with_plan(const Binary& binary, std::string_view copy) {
  const Result<Image> image = read_image(copy);
  if (!image) return Error{"the copy " + image.error().message};
  const LoadEdits& edits = binary.edits;
  std::vector<std::string> planned, written;
  for (const LibraryNeed& need : binary.image.needs) {
    const auto renamed = std::find_if(edits.renamed_needs.begin(), edits.renamed_needs.end(),
                                      [&](const auto& names) { return names.first == need.name; });
    planned.emplace_back(renamed != edits.renamed_needs.end() ? renamed->second : need.name);
  }
  for (const LibraryNeed& need : image->needs) written.emplace_back(need.name);
  if (edits.search_paths) {
    planned.insert(planned.end(), edits.search_paths->begin(), edits.search_paths->end());
    written.insert(written.end(), image->search_paths.begin(), image->search_paths.end());
    if (image->has_runpath) written.emplace_back("a RUNPATH");
  }
  if (std::set(planned.begin(), planned.end()) == std::set(written.begin(), written.end())) return {};
  return Error{fmt::format("the copy has {}, and should have {}", fmt::join(written, ", "), fmt::join(planned, ", "))};
}

Result<> edit_and_sign(const Recipe& recipe, const std::string& file, const fs::path& folder) {
  const Binary& binary = *recipe.binary;
  for (ToolArguments arguments : recipe.editor != nullptr ? editor_runs(binary) : std::vector<ToolArguments>()) {
    arguments.push_back(file);
    if (Result<> done = recipe.editor->run(std::move(arguments), folder); !done) return done;
  }
  if (recipe.codesign != nullptr) {
    if (Result<> done = recipe.codesign->run({"--force", "--sign", "-", file}, folder); !done) return done;
  }
  const fs::path copy = folder / to_path(binary.name);
  if (!binary.image.trailer.empty()) {
    write_file(copy, read_file(copy).value().append(binary.image.trailer), Durability::cached, os::Mode::program)
        .value();
  }
  return compare_with_plan(binary, map_file(copy).value().text());
}

}  // namespace

std::string Recipe::description() const {
  std::string text = binary->path;
  for (const Tool* tool : {objcopy, strip, editor, codesign}) text += '\n' + (tool != nullptr ? tool->identity() : "");
  for (const ToolArguments& run : editor_runs(*binary)) text += fmt::format("\n{}", fmt::join(run, "\t"));
  return text;
}

Diagnostic symbols_kept(const Binary& binary, const std::string& cause, std::string help) {
  Diagnostic problem =
      binary.problem("symbols-kept", fmt::format("'{}' ships with its symbols", binary.name), std::move(help));
  problem.severity = Severity::warning;
  problem.note = cause;
  return problem;
}

MadeCopy follow_recipe(const Recipe& recipe, const fs::path& folder) {
  const Binary& binary = *recipe.binary;
  // With "./", no name reads as an option.
  const std::string file = "./" + binary.name;
  // Appended data is found from the file's end, so it stays behind what patchelf adds.
  const std::string_view linked = binary.bytes.text().substr(0, binary.bytes.size() - binary.image.trailer.size());
  const auto write_copy = [&] {
    write_file(folder / to_path(binary.name), linked, Durability::cached, os::Mode::program).value();
  };
  write_copy();
  MadeCopy made{.names = {binary.name}};
  // Stripping comes first: binutils can spoil a file that patchelf has grown.
  if (recipe.objcopy != nullptr) {
    if (const Result<> split = split_symbols(recipe, file, folder)) {
      made.names.push_back(binary.name + ".debug");
    } else {
      made.problems.push_back(
          symbols_kept(binary, split.error().message, "set 'tools.objcopy' to the one of the game's toolchain"));
      write_copy();
    }
  }
  if (const Result<> edited = edit_and_sign(recipe, file, folder); !edited) {
    Diagnostic problem =
        binary.problem("tool-failed", fmt::format("cannot make the copy of '{}' that ships", binary.name),
                       binary.image.os == TargetOs::macos
                           ? "if its header has no room, link it with -headerpad_max_install_names"
                           : "try a newer patchelf, or link it with -Wl,--disable-new-dtags,-rpath,'$ORIGIN' alone");
    problem.severity = Severity::error;
    problem.note = edited.error().message;
    return {.problems = {std::move(problem)}};
  }
  return made;
}

}  // namespace gameship
