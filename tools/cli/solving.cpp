#include "solving.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "functions.h"
#include "vigil/program/terminal.h"

namespace vigil::cli {

solver::Budget budget_from(const std::optional<trace::Duration>& timeout,
                           std::chrono::seconds otherwise) {
  if (!timeout) return solver::Budget::of(otherwise);
  if (timeout->amount.billionths <= 0) {
    throw program::UsageError("--timeout: give a time above 0, such as 30s");
  }
  const auto unit = nanoseconds_in(timeout->unit.value_or(trace::TimeUnit::Second));
  const double nanoseconds = static_cast<double>(timeout->amount.billionths) /
                             trace::Decimal::kOne * static_cast<double>(unit);
  constexpr double kAsGoodAsNone = 1e18;
  return solver::Budget::of(
      std::chrono::nanoseconds(static_cast<std::int64_t>(std::min(nanoseconds, kAsGoodAsNone))));
}

std::optional<logic::Spec> load_for_solver(const SpecFlags& flags,
                                           const std::vector<std::string>& libraries,
                                           bool needs_code) {
  SpecFlags reading = flags;
  reading.allow_python = flags.allow_python || !needs_code;
  std::optional<logic::Spec> spec = load_spec(reading);
  if (!spec) return std::nullopt;
  const bool is_whole = needs_code || !libraries.empty() ? supply_functions(*spec, flags, libraries)
                                                         : supply_python(*spec, flags);
  return is_whole ? spec : std::nullopt;
}

example::CallWatch exit_if_stuck(logic::Spec& spec, const solver::Budget& budget) {
  return {spec, budget.deadline, [](const std::string& words) {
            program::say("error: " + words + "\n");
            std::_Exit(static_cast<int>(report::Status::Failed));
          }};
}

}  // namespace vigil::cli
