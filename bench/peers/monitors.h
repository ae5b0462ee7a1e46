// How each other monitor is called, and how its verdicts are read. Each runs once, as they are
// slow.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "peers/trial.h"
#include "workloads/timescales.h"

namespace vigil::bench::peers {

/// The body of a past form, in the notations of others.
struct Notations {
  std::string reelay;  ///< LoomRV reads it too.
  std::string hydra;
};

Notations notations_of(const timescales::Property& property, timescales::Bounds bounds);

/// It prints no verdict, so none is checked.
Rate loomrv(const Trial& trial, const std::string& formula, const Workload& json);
Rate reelay(const Trial& trial, const std::string& formula, const Workload& json);
Rate reelay_in_memory(const Trial& trial, const std::string& formula,
                      std::span<const timescales::Row> rows, const Answer& answer);
Rate hydra(const Trial& trial, const std::string& formula, std::span<const timescales::Row> rows,
           const Answer& answer);

/// `formula` holds of each violation.
Rate monpoly(const Trial& trial, std::string_view signature, std::string_view formula,
             const std::function<Answer(Output&)>& generate);

}  // namespace vigil::bench::peers
