// The flags with which `vigil check` reads its trace from a Prometheus server.
#pragma once

#include "command_line.h"
#include "vigil/prometheus/source.h"
#include "vigil/run/plan.h"

namespace vigil::cli {

/// The URL stays empty unless --prometheus is given.
void add_flags(Command command, prometheus::Request& request);

/// Throws UsageError.
void vet(const prometheus::Request& request, bool follows);

/// Adds what the source needs to know of the properties.
prometheus::Request for_plan(prometheus::Request request, const run::Plan& plan);

}  // namespace vigil::cli
