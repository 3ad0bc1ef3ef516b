// What a browser gets before the parts: the page, the loader and the icon. Their sources are in page/.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/base/files.hpp"
#include "tool/base/embedded.hpp"
#include "tool/base/wording.hpp"
#include "tool/platforms/icon.hpp"
#include "tool/platforms/web/web_platform.hpp"

namespace gameship::tool {
namespace {

/// Where Emscripten puts the game's script into a page of --shell-file.
constexpr std::string_view shell_placeholder = "{{{ SCRIPT }}}";

std::string_view web_page_source(std::string_view name) {
  return embedded_file(join_path("packager/tool/platforms/web/page", name));
}

/// The scripts share one scope, which is closed to those of the page and of the game.
std::string web_loader(const Project& project, const Plan& plan) {
  const IdentitySettings& identity = project.identity;
  const std::string id = identity.web_id.empty() ? join_path(identity.publisher, plan.name) : identity.web_id;
  const nlohmann::json game = {{"name", plan.name}, {"id", id}};
  // In ASCII, as a project's own page may have any encoding.
  std::string script = fmt::format("(() => {{\n\"use strict\";\nconst game = {};\n",
                                   game.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
  for (const char* name : {"status.js", "download.js", "files.js", "saves.js", "controls.js", "start.js"})
    script += web_page_source(name);
  return script + "})();\n";
}

std::string web_page(const Plan& plan, bool has_icon) {
  return fmt::format(fmt::runtime(web_page_source("index.html")), fmt::arg("game", as_html(plan.name)),
                     fmt::arg("icon_url", has_icon ? web_icon_name : "data:,"),
                     fmt::arg("icon", has_icon ? fmt::format(R"(<img src="{}" alt="">)", web_icon_name) : ""),
                     fmt::arg("style", web_page_source("page.css")), fmt::arg("loader", web_loader_name));
}

}  // namespace

std::vector<PlanFile> make_page_files(const Project& project, const Plan& plan, Diagnostics& diagnostics) {
  std::vector<PlanFile> files;
  const auto add = [&](std::string_view name, std::string content) {
    files.push_back({std::string(name), Source::in_memory(std::move(content), std::string(name)), Reason::generated});
    const PlanFile* other = plan.find(name);
    if (other == nullptr || other->is_served) return;
    diagnostics.add({.code = "path-conflict",
                     .file = other->source.shown(),
                     .message = fmt::format("it would ship as '{}', which is the place of a file of the page", name),
                     .help = name == web_page_name
                                 ? R"(rename it, ignore it, or make it the page with "web": {"page": ...})"
                                 : "rename it"});
  };
  const std::optional<Icon> icon = load_icon(project.identity.icon, diagnostics);
  if (icon) add(web_icon_name, icon->png(std::min(icon->side(), 128)));
  add(web_loader_name, web_loader(project, plan));
  add(web_page_name, web_page(plan, icon.has_value()));
  return files;
}

void connect_own_page(const Project& project, Plan& plan, Diagnostics& diagnostics) {
  PlanFile* const page = file_at(plan, web_page_name);
  const auto report = [&](std::string file, std::string message, std::string help) {
    diagnostics.add(
        {.code = "project-invalid", .file = std::move(file), .message = std::move(message), .help = std::move(help)});
  };
  if (page == nullptr || !page->is_served) {
    if (is_folder(project.identity.web_page))
      report(shown_path(project.identity.web_page), "the page's folder holds no index.html", "");
    return;
  }
  const std::string tag = fmt::format(R"(<script src="{}"></script>)", web_loader_name);
  if (const std::string html = page->source.read(); html.find(shell_placeholder) != std::string::npos)
    page->source = Source::in_memory(replaced(html, shell_placeholder, tag), page->source.shown());
  const auto names_loader = [](const PlanFile& file) {
    return file.is_served && is_among(ascii_lower(extension_of(file.path)), {".html", ".js", ".mjs"}) &&
           file.source.map().text().find(web_loader_name) != std::string_view::npos;
  };
  if (std::ranges::none_of(plan.files, names_loader))
    report(page->source.shown(), "the page would not start the game", "put " + tag + " at the end of its body");
}

}  // namespace gameship::tool
