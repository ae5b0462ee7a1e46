// `vigil check --format html`
#pragma once

#include "check_command.h"

namespace vigil::cli {

/// Throws UsageError for a flag that cannot go with the format, or that needs it.
void vet_html_flags(const CheckFlags& flags);

/// Requires `flags.compile` to be settled.
report::Status write_html_report(const logic::Spec& spec, const CheckFlags& flags);

}  // namespace vigil::cli
