// What the commands that ask the solver have in common.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "spec_input.h"
#include "vigil/example/call_watch.h"
#include "vigil/solver/budget.h"
#include "vigil/trace/duration.h"

namespace vigil::cli {

/// A bare number after `--timeout` is in seconds. Throws UsageError.
solver::Budget budget_from(const std::optional<trace::Duration>& timeout,
                           std::chrono::seconds otherwise);

/// As load_spec. Unless `needs_code`, a function that the flags do not let run is left without any.
std::optional<logic::Spec> load_for_solver(const SpecFlags& flags,
                                           const std::vector<std::string>& libraries,
                                           bool needs_code = false);

/// While the result lives, a function that outlasts the budget ends the process with an error.
[[nodiscard]] example::CallWatch exit_if_stuck(logic::Spec& spec, const solver::Budget& budget);

}  // namespace vigil::cli
