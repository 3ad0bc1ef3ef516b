#include <fmt/format.h>

#include <map>

#include "tool/checks/checks.hpp"
#include "tool/checks/findings.hpp"
#include "tool/system/hash.hpp"

namespace gameship {
namespace {

constexpr std::uint64_t max_guid_database_size = std::uint64_t{256} << 20;

/// Calls `visit(id, asset)` for each id of a root's assets, in the plan's order. Of two equal ids the first counts.
template <typename Visit>
void for_each_guid(const Plan& plan, Root root, const CheckSettings& settings, const Visit& visit) {
  HashIndex seen(plan.files.size() / 2);
  for (FileId meta = 0; meta < plan.files.size(); ++meta) {
    if (content_of(plan.files[meta]) != ContentKind::meta) continue;
    const MetaFacts facts = MetaFacts::of(plan.files[meta]);
    const FileId asset = facts.root == root ? target_of_meta(plan, meta, facts, settings.meta) : no_file;
    if (asset == no_file || plan.files[asset].left_out_of_guids || plan.files[meta].left_out_of_guids) continue;
    facts.for_each_id([&](std::string_view id, int) {
      if (seen.insert(hash_of(id))) visit(id, plan.files[asset].asset());
    });
  }
}

/// The first way in which a database disagrees with the metas.
std::optional<JsonProblem> find_stale_entry(const AssetIndex& index, const PlanFile& database) {
  if (database.source.size() > max_guid_database_size) return JsonProblem{0, "it is too large to be one"};
  const std::string text = database.source.read();
  if (text == make_guid_database(index.plan, database.root, index.settings)) return std::nullopt;

  std::map<std::string_view, std::string_view> expected;
  for_each_guid(index.plan, database.root, index.settings,
                [&](std::string_view id, std::string_view asset) { expected.emplace(id, asset); });
  std::optional<JsonProblem> stale;
  const auto problem = walk_json(text, [&](const JsonValue& value) {
    if (stale || (value.keys.empty() && value.type == JsonValue::Type::object)) return;
    if (value.keys.size() != 1 || value.type != JsonValue::Type::string) {
      stale = JsonProblem{value.line, "it must be one object of ids and paths"};
    } else if (const auto found = expected.find(value.keys[0]); found == expected.end()) {
      stale = JsonProblem{value.line, fmt::format("no asset has the id '{}'", value.keys[0])};
    } else if (found->second != value.text) {
      stale = JsonProblem{
          value.line, fmt::format("the id '{}' belongs to '{}', not to '{}'", found->first, found->second, value.text)};
    } else {
      expected.erase(found);
    }
  });
  if (problem || stale || expected.empty()) return problem ? problem : stale;
  return JsonProblem{0, fmt::format("it lacks the id of '{}'", expected.begin()->second)};
}

}  // namespace

std::string make_guid_database(const Plan& plan, Root root, const CheckSettings& settings) {
  std::string json = "{";
  for_each_guid(plan, root, settings, [&](std::string_view id, std::string_view asset) {
    append_json_string(json += json.size() > 1 ? ",\n" : "\n", id);
    append_json_string(json += ": ", asset);
  });
  return json += json.size() > 1 ? "\n}\n" : "}\n";
}

void check_guid_databases(const AssetIndex& index, Diagnostics& diagnostics) {
  for (const Root root : index.roots()) {
    const Match database = index.find_path(root, guid_database_name);
    const auto stale = database ? find_stale_entry(index, index[database.file]) : std::nullopt;
    if (!stale) continue;
    diagnostics.add(about(index[database.file], {.code = "guids-stale",
                                                 .line = stale->line,
                                                 .message = "it does not agree with the metas: " + stale->cause,
                                                 .help = "run 'gameship pack' again, which writes a fresh one"}));
  }
}

}  // namespace gameship
