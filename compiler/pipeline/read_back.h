// Reads the text of automata that have just been printed.
#pragma once

#include <string>

#include "vigil/automata/module.h"
#include "vigil/run/plan.h"

namespace vigil::pipeline {

/// `original` is the specification of what was printed. It gives what no text holds: the code of
/// the functions, and whether the caller needs a clock. Throws InternalError if the text is
/// refused.
automata::Module read_back(const std::string& text, const logic::Spec& original);

/// Makes the plan of `twin` name the places where `original` has its intervals.
void keep_places(run::Plan& plan, const logic::Spec& twin, const logic::Spec& original);

}  // namespace vigil::pipeline
