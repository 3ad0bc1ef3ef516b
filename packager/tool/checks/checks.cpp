#include "tool/checks/checks.hpp"

#include "tool/checks/findings.hpp"

namespace gameship {

void run_checks(const Plan& plan, const CheckSettings& settings, Diagnostics& diagnostics) {
  const AssetIndex index(plan, settings);
  check_metas(index, diagnostics);
  check_contents(index, diagnostics);
  check_names(index, diagnostics);
  if (plan.is_finished_release) check_guid_databases(index, diagnostics);
}

}  // namespace gameship
