#include "tool/commands/init/proposal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string_view>

#include "common/formats/json_reader.hpp"
#include "tool/base/version.hpp"
#include "tool/base/wording.hpp"
#include "tool/checks/checks.hpp"
#include "tool/checks/form_guess.hpp"
#include "tool/checks/names/asset_index.hpp"
#include "tool/checks/references/classifier.hpp"
#include "tool/plan/scan.hpp"

namespace gameship::tool {
namespace {

/// The project's problems are for `gameship verify` to report.
Plan inspected_plan(const Project& project) {
  Plan plan;
  Diagnostics unreported;
  scan_roots(project, plan, unreported);
  inspect_all(plan, project.checks);
  return plan;
}

std::string json_literal(std::string_view text) {
  std::string literal;
  append_json_string(literal, text);
  return literal;
}

std::string json_list(std::vector<std::string> texts, std::string_view separator = ", ") {
  std::ranges::transform(texts, texts.begin(), json_literal);
  return fmt::format("{}", fmt::join(texts, separator));
}

/// An item of "roots" or "files".
std::string placed_item(const std::string& from, const std::string& to) {
  if (to == name_of(from)) return json_literal(from);
  return fmt::format(R"({{"from": {}, "to": {}}})", json_literal(from), json_literal(to));
}

void propose_roots(const fs::path& folder, const Layout& layout, std::vector<std::string>& members,
                   Proposal& proposal) {
  std::vector<std::string> listed;
  for (const RootFolder& root : layout.roots) {
    const std::string from = to_text(root.from.lexically_relative(folder));
    const bool keeps_name = root.to == name_of(from);
    proposal.lines.push_back(fmt::format("root: {}{}", from, keeps_name ? "" : ", as '" + root.to + "'"));
    if (layout.has_default_places && root.id <= Root::engine && root.to == Roots::of_default_release()[root.id].to) {
      members.push_back((root.id == Root::project ? R"("assets": )" : R"("engine_assets": )") + json_literal(from));
    } else {
      listed.push_back(placed_item(from, root.to));
    }
  }
  if (!listed.empty()) members.push_back(fmt::format(R"("roots": [{}])", fmt::join(listed, ", ")));
  if (!layout.has_default_places) members.push_back(R"("working_folder": )" + json_literal(layout.working_folder));
}

void propose_ignored(const Layout& layout, const Plan& plan, std::vector<std::string>& members) {
  std::vector<std::string> patterns;
  if (layout.is_own_root) patterns = {"/gameship.json", "/.github/"};
  // A scripting runtime and its compiled scripts come with debug symbols, which may not ship.
  const auto has_kind = [&](std::string_view extension) {
    return std::ranges::any_of(plan.files, [&](const PlanFile& file) { return file.path.ends_with(extension); });
  };
  if (has_kind(".pdb") && has_kind(".dll")) patterns.emplace_back("*.pdb");
  if (!patterns.empty()) members.push_back(fmt::format(R"("ignore": [{}])", json_list(patterns)));
}

void propose_checks(const Layout& layout, std::vector<std::string>& members, Proposal& proposal) {
  Project project;
  for (const RootFolder& root : layout.roots) project.roots.add(root.from, root.to);
  Plan plan = inspected_plan(project);
  propose_ignored(layout, plan, members);
  std::string form = "the default form";
  if (const std::optional<FormGuess> guess = guess_meta_form(AssetIndex(plan, project.checks))) {
    members.push_back(R"("meta": )" + guess->setting());
    form = "the form " + guess->setting();
    project.checks.meta = guess->form;
    if (!guess->is_usable) project.checks.meta.suffix.clear();
    plan = inspected_plan(project);
  }
  const AssetIndex index(plan, project.checks);
  const auto is_read = [&](FileId meta) { return content_of(index[meta]) == ContentKind::meta; };
  if (const auto metas = std::ranges::count_if(index.metas(), is_read); metas > 0)
    proposal.lines.push_back(counted(static_cast<std::uint64_t>(metas), "meta") + " in " + form);
  if (const std::vector<std::string> fields = reference_fields(index); !fields.empty()) {
    members.push_back(
        fmt::format("\"references\": {{\n    \"fields\": [\n      {}\n    ]\n  }}", json_list(fields, ",\n      ")));
    proposal.lines.push_back(counted(fields.size(), "reference field"));
  }
}

std::vector<std::string> cmake_instructions(const Build& build) {
  std::string call = (build.game.empty() ? "<your executable target>" : build.game) + " PROJECT_FILE gameship.json";
  if (!build.helpers.empty()) call += fmt::format(" FILES {}", fmt::join(build.helpers, " "));
  if (!build.data_macro.empty()) call += " DATA_MACRO " + build.data_macro;
  const std::string_view version = gameship_version();
  return {"Add to the end of CMakeLists.txt:",
          fmt::format("  find_package(Gameship {} REQUIRED)", version.substr(0, version.rfind('.'))),
          fmt::format("  gameship_add_game({})", call),
          "Then make the zip:",
          "  cmake -B build -DCMAKE_BUILD_TYPE=Release",
          "  cmake --build build --config Release --target package"};
}

std::vector<std::string> build_instructions(const Layout& layout, const Build& build) {
  if (build.system == Build::System::cmake) return cmake_instructions(build);
  if (build.system == Build::System::visual_studio) {
    return {"Add as the post-build event of the game's Release configuration:",
            fmt::format(R"x(  gameship pack --project "{}gameship.json" --exe "$(TargetPath)")x",
                        layout.visual_studio_folder)};
  }
  std::vector<std::string> lines{build.commands.empty() ? "After a release build, run in that folder:"
                                                        : "To make the zip, run in that folder:"};
  for (const std::string& command : build.commands) lines.push_back("  " + command);
  lines.emplace_back(build.game.empty() ? "  gameship pack --exe <your executable>" : "  gameship pack");
  if (layout.is_own_root) lines.back() += " --out ../dist/Release";
  return lines;
}

}  // namespace

Proposal propose_settings(const fs::path& folder, const Layout& layout, const Build& build) {
  Proposal proposal;
  std::vector<std::string> members, files;
  const auto add_text = [&](std::string_view key, const std::string& value) {
    if (value.empty()) return;
    members.push_back(fmt::format(R"("{}": {})", key, json_literal(value)));
    proposal.lines.push_back(fmt::format("{}: {}", key, value));
  };
  add_text("version", build.version);
  if (build.system != Build::System::cmake) {
    add_text("executable", build.game);
    files = build.helpers;
  }
  propose_roots(folder, layout, members, proposal);
  for (const fs::path& file : layout.licences) files.push_back(to_text(file.lexically_relative(folder)));
  std::vector<std::string> items(files.size());
  std::ranges::transform(files, items.begin(), json_literal);
  for (const fs::path& file : layout.files) {
    files.push_back(to_text(file.lexically_relative(folder)));
    items.push_back(placed_item(files.back(), join_path(layout.files_place, name_of(files.back()))));
  }
  if (!files.empty()) {
    members.push_back(fmt::format(R"("files": [{}])", fmt::join(items, ", ")));
    proposal.lines.push_back(fmt::format("files: {}", fmt::join(files, ", ")));
  }
  propose_checks(layout, members, proposal);
  proposal.text = fmt::format("{{\n  {}\n}}\n", fmt::join(members, ",\n  "));
  return proposal;
}

std::vector<std::string> instructions(const ProjectText& text, const Layout& layout, const Build& build) {
  std::vector<std::string> lines;
  if (layout.has_default_places && !text.calls_gameship) {
    lines = {"Nothing in the code names these roots, so let it ask <gameship/paths.hpp> for them:",
             R"(  gameship::project_assets_dir() / "<a file in the project root>")"};
    if (layout.roots.size() > 1)
      lines.emplace_back(R"(  gameship::engine_assets_dir() / "<a file in the engine root>")");
  }
  for (std::string& line : build_instructions(layout, build)) lines.push_back(std::move(line));
  return lines;
}

}  // namespace gameship::tool
