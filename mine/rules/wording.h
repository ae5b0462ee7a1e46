// Findings as rules, which name fields and values by their text.
#pragma once

#include "vigil/mine_rules/judge.h"
#include "vigil/mine_rules/rules.h"

namespace vigil::mine::rules {

Literal literal_at(double number);
Literal literal_at(const Column& column, double level);

/// Whether a specification can spell each of its values.
bool can_word(const Space& space, const Finding& finding);
Candidate candidate_of(const Space& space, const Finding& finding);

}  // namespace vigil::mine::rules
