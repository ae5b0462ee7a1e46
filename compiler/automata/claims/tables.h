// The construction that serves any claim: tables of the events that it uses, indexed by its
// equalities.
#pragma once

#include "vigil/automata/inquiry.h"
#include "vigil/logic/spec.h"

namespace vigil::automata {

/// Of Waiting, Prompt and Tables, the first that suits the claim.
logic::Strategy::Kind strategy_for(const logic::Spec& spec, logic::ClaimId root);

/// The strategy must be Tables, or the one that suits.
Inquiry inquiry_of(logic::Spec& spec, logic::ClaimId root, logic::Strategy::Kind strategy,
                   bool takes_notes);

}  // namespace vigil::automata
