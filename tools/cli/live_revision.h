// `vigil check --follow --watch`
#pragma once

#include "check_command.h"

namespace vigil::cli {

/// The flags have been vetted. Throws UsageError and live::Refusal.
report::Status check_and_revise(CheckFlags& flags);

}  // namespace vigil::cli
