#include "tool/commands/pack/cached_checks.hpp"

#include "common/base/record.hpp"
#include "tool/base/hash.hpp"
#include "tool/checks/checks.hpp"
#include "tool/readers/facts_record.hpp"

namespace gameship::tool {
namespace {

/// A hash of all that run_checks() reads.
std::uint64_t checks_key_of(const Plan& plan, const Project& project) {
  Hasher hasher;
  std::string record;
  for (const std::string& text : {project.shipped_settings, plan.name, plan.roots_folder}) put_text(record, text);
  put_text(record, plan.target.os);
  for (const auto& [root, database] : plan.own_guid_databases) hasher.add(database.map().text());
  const SourceHome* home = nullptr;
  for (const PlanFile& file : plan.files) {
    put_text(record, std::exchange(home, file.source.home.get()) == file.source.home.get() ? "" : "/" + home->shown);
    put_text(record, file.source.entry != nullptr ? file.source.entry->name : file.source.name);
    put_text(record, file.path);
    put_text(record, facts_record(file));
    record +=
        {static_cast<char>(file.reason), static_cast<char>(file.in_package), static_cast<char>(file.left_out_of_guids)};
    hasher.take_if_long(record);
  }
  for (const PlanFolder& folder : plan.folders) put_text(record += static_cast<char>(folder.root), folder.asset);
  for (const LeftOut& one : plan.left_out) {
    put_text(record += {static_cast<char>(one.root), static_cast<char>(one.why), static_cast<char>(one.is_folder)},
             one.asset);
  }
  hasher.add(record + own_guid_databases_key(plan));
  return hasher.value();
}

}  // namespace

void run_cached_checks(const Plan& plan, const Project& project, CacheHead& cached, Diagnostics& diagnostics) {
  if (const std::uint64_t key = checks_key_of(plan, project); std::exchange(cached.checks_key, key) != key) {
    Diagnostics found;
    run_checks(plan, project.checks, found);
    cached.diagnostics = found.sorted();
  }
  for (const Diagnostic& diagnostic : cached.diagnostics) diagnostics.add(diagnostic);
}

}  // namespace gameship::tool
