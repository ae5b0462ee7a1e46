// Gives a specification's functions their code, for `vigil check`.
#pragma once

#include <string>
#include <vector>

#include "spec_input.h"
#include "vigil/logic/spec.h"

namespace vigil::cli {

/// `libraries` are those of `--extern`. Prints the errors, and returns whether there were none.
bool supply_functions(logic::Spec& spec, const SpecFlags& flags,
                      const std::vector<std::string>& libraries);

/// The same for its Python alone, which gets no code without `--allow-python`.
bool supply_python(logic::Spec& spec, const SpecFlags& flags);

}  // namespace vigil::cli
