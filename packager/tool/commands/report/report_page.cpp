// Puts the report's data, style and scripts into its page. page/data.js declares the shape of the data.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "common/base/files.hpp"
#include "common/formats/json_reader.hpp"
#include "tool/base/embedded.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/version.hpp"
#include "tool/base/wording.hpp"
#include "tool/checks/findings.hpp"
#include "tool/commands/report/report.hpp"

namespace gameship::tool {
namespace {

std::string_view page_file(std::string_view name) {
  return embedded_file(join_path("packager/tool/commands/report/page", name));
}

/// Files and links are written directly, as a tree of them would cost more than the rest of the report.
std::string files_as_json(const ReportFacts& facts) {
  const Inventory& inventory = facts.inventory;
  std::string json = "[";
  for (std::size_t at = 0; at < inventory.items.size(); ++at) {
    const Item& item = inventory.items[at];
    const PlanFile& file = inventory.file_of(item);
    append_json_string(json += at == 0 ? "[" : ",\n[", file.path);
    fmt::format_to(std::back_inserter(json), R"(,{},{},"{}",)", item.size, item.packed_size,
                   is_meta(file, inventory.planned.project.checks) ? "meta" : word_for(file.reason));
    append_json_string(json, facts.types[at]);
    json += ']';
  }
  return json + ']';
}

std::string links_as_json(const std::vector<ReportLink>& links) {
  std::string json = "[";
  for (const ReportLink& link : links) {
    fmt::format_to(std::back_inserter(json), R"({}[{},{},"{}",{:d},{},)", &link == links.data() ? "" : ",\n", link.from,
                   link.group, link.kind, link.is_sure, link.line);
    append_json_string(json, link.spelling);
    if (!link.within.empty()) append_json_string(json += ',', link.within);
    json += ']';
  }
  return json + ']';
}

nlohmann::json libraries_as_json(const ReportFacts& facts) {
  constexpr std::string_view suppliers[] = {"release", "system", "nobody"};
  const PlannedRelease& planned = facts.inventory.planned;
  nlohmann::json libraries = nlohmann::json::array();
  for (const LibraryNode& node : planned.binaries.tree) {
    const PlanFile* file = planned.plan.find(node.path);
    libraries.push_back(
        {{"name", node.name},
         {"position",
          file != nullptr ? facts.positions[static_cast<std::size_t>(file - planned.plan.files.data())] : no_item},
         {"supplier", suppliers[static_cast<int>(node.supplier)]},
         {"needs", node.needs},
         {"neededBy", node.needed_by ? static_cast<std::int64_t>(*node.needed_by) : -1}});
  }
  return libraries;
}

nlohmann::json diagnostics_as_json(const ReportFacts& facts, const Diagnostics& diagnostics) {
  const std::vector<Diagnostic>& sorted = diagnostics.sorted();
  std::unordered_map<std::string, ItemPosition> position_by_place;
  for (const Diagnostic& one : sorted) position_by_place.emplace(one.file, no_item);
  const Inventory& inventory = facts.inventory;
  for (std::size_t at = 0; !sorted.empty() && at < inventory.items.size(); ++at) {
    const auto place = position_by_place.find(inventory.file_of(inventory.items[at]).source.shown());
    if (place != position_by_place.end()) place->second = static_cast<ItemPosition>(at);
  }
  nlohmann::json json = nlohmann::json::array();
  for (const Diagnostic& one : sorted) {
    json.push_back({{"severity", word_for(one.severity)},
                    {"code", one.code},
                    {"file", one.file},
                    {"position", position_by_place.at(one.file)},
                    {"line", one.line},
                    {"message", one.message},
                    {"note", one.note},
                    {"help", one.help}});
  }
  return json;
}

std::string data_as_json(const ReportFacts& facts, const Diagnostics& diagnostics) {
  const PlannedRelease& planned = facts.inventory.planned;
  const Plan& plan = planned.plan;
  nlohmann::json left_out = nlohmann::json::array();
  for (const LeftOut& one : plan.left_out)
    left_out.push_back({plan.path_of(one.root, one.asset) + (one.is_folder ? "/" : ""), left_out_phrase(one)});
  const nlohmann::json data = {{"name", plan.name},
                               {"version", plan.version},
                               {"target", fmt::format("{} {}", plan.target.os, plan.target.architecture)},
                               {"isRelease", plan.is_finished_release},
                               {"gameship", gameship_version()},
                               {"groups", facts.links.groups},
                               {"identical", facts.identical},
                               {"unnamed", facts.unnamed},
                               {"libraries", libraries_as_json(facts)},
                               {"libraryNotes", planned.binaries.summary},
                               {"diagnostics", diagnostics_as_json(facts, diagnostics)},
                               {"leftOut", std::move(left_out)}};
  std::string json = data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  json.pop_back();
  return fmt::format(R"({},"files":{},"links":{}}})", json, files_as_json(facts), links_as_json(facts.links.links));
}

/// Only "<" can end a script element, and JSON has it only inside strings.
std::string safe_in_script(std::string_view json) { return replaced(json, "<", "\\u003c"); }

}  // namespace

void require_replaceable_page(const fs::path& page) {
  if (is_folder(page)) fail("cannot write '{}': it is a folder; give --html a file name", shown_path(page));
  if (os::status(page)->kind == os::Kind::missing) return;
  const std::string start = Source::on_disk(page).read(1024);
  if (start.empty() || start.find("<title>Gameship report</title>") != std::string::npos) return;
  fail(
      "cannot write '{}': it is there already, and is not a report that Gameship wrote; move it away, or choose "
      "another name",
      shown_path(page));
}

std::string write_report_page(const ReportFacts& facts, const Diagnostics& diagnostics) {
  std::string scripts;
  for (const char* name :
       {"data.js", "links.js", "search.js", "tree.js", "view.js", "elements.js", "focus.js", "details.js", "table.js",
        "libraries.js", "panels.js", "layout.js", "tiles.js", "treemap.js", "header.js", "toolbar.js", "main.js"})
    scripts += page_file(name);
  std::string page(page_file("report.html"));
  const auto fill = [&](std::string_view mark, std::string_view content) {
    page.replace(page.find(mark), mark.size(), content);
  };
  fill("/* style */", page_file("report.css"));
  fill("/* scripts */", scripts);
  // Last, as a file's name may look like a mark.
  fill("/* data */", safe_in_script(data_as_json(facts, diagnostics)));
  return page;
}

}  // namespace gameship::tool
