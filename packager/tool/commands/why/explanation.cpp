#include "tool/commands/why/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "tool/checks/findings.hpp"
#include "tool/checks/names/look_up.hpp"
#include "tool/checks/usage/reach.hpp"

namespace gameship::tool {
namespace {

using Ground = std::pair<std::string_view, std::string>;

Ground ground_of_place(const PlanFile& file) {
  switch (file.reason) {
    case Reason::executable: return {"executable", "is the game's executable"};
    case Reason::library: return {"library", "is a library that the project asks for, or that is carried"};
    case Reason::listed: return {"listed", "is listed in 'files', or installed by the build"};
    case Reason::generated: return {"generated", "is written by Gameship"};
    case Reason::asset: break;
  }
  return {file.root == Root::project  ? "project-root"
          : file.root == Root::engine ? "engine-root"
                                      : "root",
          fmt::format("lies in {}", root_phrase(file.root))};
}

Ground ground_of(const PlanFile& file, const Cause& cause) {
  switch (cause.kind) {
    case Cause::Kind::unreached: return {"pruned", "is pruned, as nothing that ships names it"};
    case Cause::Kind::entry_point: return {"entry", "is an entry point"};
    case Cause::Kind::keep: return {"keep", fmt::format("matches the keep pattern '{}'", cause.setting)};
    case Cause::Kind::trace: return {"trace", fmt::format("was loaded in the trace '{}'", cause.setting)};
    case Cause::Kind::licence: return {"licence", "looks like a licence text, which is never pruned"};
    default: return ground_of_place(file);
  }
}

/// `ground` is that of the file at the start of the chain when `is_by_chain`, and else the file's own.
void give_ground(Explanation& explanation, const Ground& ground, bool is_by_chain) {
  explanation.reason = ground.first;
  explanation.clause = is_by_chain ? fmt::format("it is reached{} from '{}', which {}",
                                                 has_guess(explanation.chain) ? " by a guess" : "",
                                                 explanation.chain[0].path, ground.second)
                                   : "it " + ground.second;
}

/// Without pruning everything ships, and a chain shows what the file is for: it starts at one that nothing names.
Reach reach_from_unnamed(const Links& links) {
  Reach reach(links);
  const std::vector<const Link*> naming = links.first_naming_each();
  for (const bool in_circles : {false, true}) {
    for (FileId file = 0; file < links.index.size(); ++file) {
      const bool is_top = naming[file] == nullptr && links.index.asset_of(file) == no_file;
      if (is_top || in_circles) reach.start_at(file, {Cause::Kind::always});
      if (in_circles) reach.spread();
    }
    reach.spread();
  }
  return reach;
}

Explanation explain_file(const Links& links, const Reach& reach, FileId file, bool prunes) {
  const AssetIndex& index = links.index;
  const auto need_of = [&](const Link& link) {
    const PlanFile& from = index[link.from];
    return Dependent{from.path,
                     from.source.shown(),
                     link.line,
                     word_for(link.kind),
                     link.spelling,
                     reach.has(link.from),
                     link.field == nullptr ? "" : ProjectField{link.field->parent, link.field->key}.name(),
                     link.is_sure(),
                     link.to.size()};
  };
  Explanation explanation{index[file].path, index[file].source.shown(), reach.has(file)};
  FileId first = file;
  for (const Link* link = nullptr; (link = reach.cause_of(first).link) != nullptr; first = link->from) {
    explanation.chain.push_back(need_of(*link));
  }
  std::reverse(explanation.chain.begin(), explanation.chain.end());
  if (!prunes) first = file;
  give_ground(explanation, ground_of(index[first], reach.cause_of(first)), first != file);
  for (const Link* link : links.naming(file)) explanation.named_by.push_back(need_of(*link));
  return explanation;
}

Explanation explain_library(const PlannedRelease& planned, std::size_t library) {
  const std::vector<LibraryNode>& tree = planned.binaries.tree;
  const auto shown = [&](const LibraryNode& node) {
    const PlanFile* file = planned.plan.find(node.path);
    return file != nullptr ? file->source.shown() : "";
  };
  const auto need_of = [&](std::size_t from, std::size_t to) {
    return Dependent{tree[from].path, shown(tree[from]), 0, "import", tree[to].name};
  };
  const LibraryNode& node = tree[library];
  Explanation explanation{node.path.empty() ? node.name : node.path, shown(node), !node.path.empty()};
  for (std::size_t from = 0; from < tree.size(); ++from) {
    const std::vector<std::size_t>& needs = tree[from].needs;
    if (std::find(needs.begin(), needs.end(), library) != needs.end())
      explanation.named_by.push_back(need_of(from, library));
  }
  std::size_t first = library;
  for (; explanation.ships && tree[first].needed_by; first = *tree[first].needed_by) {
    explanation.chain.insert(explanation.chain.begin(), need_of(*tree[first].needed_by, first));
  }
  const PlanFile* start = planned.plan.find(tree[first].path);
  const Ground ground = start != nullptr                    ? ground_of_place(*start)
                        : node.supplier == Supplier::system ? Ground{"system", "is left to the player's system"}
                                                            : Ground{"missing", "is a library that was not found"};
  give_ground(explanation, ground, first != library);
  return explanation;
}

Explanation explain_left_out(const Plan& plan, const LeftOut& left_out) {
  constexpr std::string_view reasons[] = {"ignored", "litter", "unusable", "pruned", "editor-source"};
  return {.path = plan.path_of(left_out.root, left_out.asset) + (left_out.is_folder ? "/" : ""),
          .ships = false,
          .reason = reasons[static_cast<int>(left_out.why)],
          .clause = left_out_phrase(left_out)};
}

}  // namespace

bool has_guess(const std::vector<Dependent>& chain) { return !std::ranges::all_of(chain, &Dependent::is_sure); }

Explanations explain(const PlannedRelease& planned, std::string_view word, Diagnostics& diagnostics) {
  const AssetIndex index(planned.plan, planned.project.checks);
  std::vector<FileId> files = look_up(index, word);
  std::vector<Explanation> explanations;
  const std::vector<LibraryNode>& tree = planned.binaries.tree;
  for (std::size_t at = 0; at < tree.size(); ++at) {
    const auto is_it = [&](FileId file) { return index[file].path == tree[at].path && index[file].root == Root::none; };
    const bool is_left_to_others = tree[at].path.empty() && ascii_lower(tree[at].name) == ascii_lower(word);
    if (std::erase_if(files, is_it) > 0 || is_left_to_others) explanations.push_back(explain_library(planned, at));
  }
  if (!files.empty()) {
    const Links links(index);
    const bool prunes = planned.project.prune.enabled;
    const Reach reach = prunes ? reach_for_pruning(planned.project, links, diagnostics) : reach_from_unnamed(links);
    for (const FileId file : files) explanations.push_back(explain_file(links, reach, file, prunes));
  }
  const LeftOut* left_out = explanations.empty() ? look_up_left_out(planned.project, index, word) : nullptr;
  if (left_out != nullptr) explanations.push_back(explain_left_out(planned.plan, *left_out));
  std::vector<FieldExplanation> fields = explain_fields(index, word);
  if (explanations.empty() && fields.empty()) {
    diagnostics.add({.code = "asset-unknown",
                     .message = fmt::format("no file has the path, name or id '{}'", word),
                     .help = help_for_unknown(index, word)});
  }
  return {std::move(explanations), std::move(fields)};
}

}  // namespace gameship::tool
