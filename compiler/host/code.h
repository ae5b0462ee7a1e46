// What a compiled specification holds, and its monitors share.
#pragma once

#include <string>
#include <vector>

#include "vigil/host/host.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/trace/time_base.h"

namespace vigil::host {

struct Spec::Code {
  pipeline::Checker checker;
  trace::TimeBase clock;
  std::vector<TickRange> ranges;  ///< The plan's intervals on that clock.
  std::vector<std::string> properties;
  std::vector<std::string> fields;
};

}  // namespace vigil::host
