// What a compiled specification holds, and its monitors share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vigil/host/host.h"
#include "vigil/host/row.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/trace/time_base.h"

namespace vigil::host {

struct Spec::Code {
  pipeline::Checker checker;
  trace::TimeBase clock;
  std::vector<TickRange> ranges;  ///< The plan's intervals on that clock.
  std::vector<std::string> properties;
  std::vector<std::string> fields;
  std::vector<Row::Source> sources;                      ///< For each field of the plan.
  std::vector<std::optional<ShareBound>> probabilities;  ///< By property.
};

}  // namespace vigil::host
