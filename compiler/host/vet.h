// What the library asks of a specification, beyond what `vigil check` does.
#pragma once

#include <vector>

#include "vigil/check/check.h"
#include "vigil/host/host.h"
#include "vigil/trace/time_base.h"

namespace vigil::host {

void report(const Diagnostic& diagnostic, const Source& source, Compilation& compilation);

check::Options options_for(const std::vector<Setting>& settings);

/// Settles the clock, and gives each `extern` its code. What is amiss goes to `compilation`.
trace::TimeBase vet(logic::Spec& spec, const Functions& functions, Compilation& compilation);

}  // namespace vigil::host
