// The checks of assets come in two halves, so that a pack reads each file once and a repack need not read it at all.
// inspect() turns one file's content into facts. run_checks() judges the plan by its paths and facts alone.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "tool/checks/settings.hpp"
#include "tool/project/diagnostics.hpp"
#include "tool/project/plan.hpp"

namespace gameship {

inline constexpr std::size_t inspected_head_size = 4096;

/// The value of PlanFile::facts, which is empty for most files. `start` is the whole content, or its first
/// `inspected_head_size` bytes or more; the rest is read from the source if needed. The result depends only on the
/// file's path, root, reason and content and on the settings. Safe to call from several threads.
[[nodiscard]] std::string inspect(const PlanFile& file, std::string_view start, const CheckSettings& settings);

/// Fills in the facts of every file, on all cores.
void inspect_all(Plan& plan, const CheckSettings& settings);

/// The same for the files that `is_wanted` picks.
void inspect_some(Plan& plan, const CheckSettings& settings, const std::function<bool(const PlanFile&)>& is_wanted);

/// Reads no file's content and no size, except the guids.db of a finished release. A repack reuses the result when
/// nothing else in the plan has changed.
void run_checks(const Plan& plan, const CheckSettings& settings, Diagnostics& diagnostics);

/// The content of a root's guids.db, from the facts. It runs in every repack.
[[nodiscard]] std::string make_guid_database(const Plan& plan, Root root, const CheckSettings& settings);

}  // namespace gameship
