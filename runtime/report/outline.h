// A derivation as an indented list, with a mark on each claim and each of its cases.
#pragma once

#include <string>
#include <vector>

#include "vigil/report/claim_words.h"

namespace vigil::report {

/// Appends a line for the claim, and then those that `add_cases` does.
void add_outline(const ClaimWords& words, const run::Derivation& derivation, const Limits& limits,
                 const std::string& margin, std::vector<std::string>& lines);

void add_cases(const ClaimWords& words, const run::Derivation& derivation, const Limits& limits,
               const std::string& margin, std::vector<std::string>& lines);

}  // namespace vigil::report
