// Turns `--watch` on for a check that has run without it.
//
// Note [Taking over]. Such a checkpoint has one monitor for all the properties, whose state cannot
// be divided. So each requirement gets a copy, and heeds only what it
// says of its own property. The copy goes when the requirement is replaced or removed.
#pragma once

#include "check_command.h"
#include "vigil/live/checkpoint_file.h"
#include "vigil/live/roster/revising.h"
#include "vigil/live/roster/roll.h"

namespace vigil::cli {

/// Makes `found` as `--watch` would have written it, with `roll`, which has only its texts and
/// flags so far. Throws live::Refusal.
void take_over(const live::CheckpointFile& file, const logic::Spec& spec, const CheckFlags& flags,
               live::Checkpoint& found, live::Roll& roll);

/// The requirement that is one of the properties of `all`. The log may lack the others' fields.
live::Requirement copy_for(live::Requirement all, std::size_t property);

}  // namespace vigil::cli
