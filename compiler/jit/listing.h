// The code that the JIT would run, as text.
#pragma once

#include <string>

#include "vigil/step/program.h"

namespace vigil::jit {

/// As it is given to the code generator. The arguments are those of jit::compile.
std::string llvm_text(const step::Program& program, bool optimise);

/// For this processor.
std::string assembly_text(const step::Program& program, bool optimise);

}  // namespace vigil::jit
