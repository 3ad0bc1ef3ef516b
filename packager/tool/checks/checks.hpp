// The checks of assets come in two halves, so that a pack reads each file once and a repack need not read it at all.
// inspect() turns one file's content into facts. run_checks() judges the plan by its paths and facts alone.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "tool/diagnostics/diagnostics.hpp"
#include "tool/plan/plan.hpp"
#include "tool/readers/inspect.hpp"
#include "tool/settings/check_settings.hpp"

namespace gameship::tool {

/// Reads no file's content, except for a guids.db and a file that is named like
/// a registry. Of sizes, it asks only whether a meta is empty.
/// A repack reuses the result when nothing else in the plan has changed.
void run_checks(const Plan& plan, const CheckSettings& settings, Diagnostics& diagnostics);

/// The assets that may name others, and that no reader could search. The plan must have its facts.
struct Unsearched {
  explicit Unsearched(const Plan& plan);

  /// For a summary, when there are any.
  [[nodiscard]] std::string line() const;

  std::size_t count = 0;
  /// In lower case.
  std::map<std::string, std::size_t> by_extension;
};

/// The content of a root's guids.db, from the facts and the engine's own guids.db, which is kept as it is in a root
/// without metas.
[[nodiscard]] std::string make_guid_database(const Plan& plan, Root root, const CheckSettings& settings);
/// Changes when the content of Plan::own_guid_databases does.
[[nodiscard]] std::string own_guid_databases_key(const Plan& plan);

}  // namespace gameship::tool
