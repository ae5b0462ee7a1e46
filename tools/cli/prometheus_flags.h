// The flags with which `vigil check` reads its trace from a Prometheus server.
#pragma once

#include "command_line.h"
#include "vigil/prometheus/source.h"

namespace vigil::cli {

/// The URL stays empty unless --prometheus is given.
void add_flags(Command command, prometheus::Request& request);

/// Throws UsageError.
void vet(const prometheus::Request& request, bool follows);

}  // namespace vigil::cli
