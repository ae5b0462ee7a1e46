#include "vigil/passes/formulas/merge_intervals.h"

namespace vigil::passes {

void merge_intervals(automata::Obligations&, Context&) {}

}  // namespace vigil::passes
