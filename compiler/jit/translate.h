// From step IR to LLVM IR.
#pragma once

#include "vigil/step/program.h"

namespace llvm {
class Module;
}

namespace vigil::jit {

/// Defines each unit's entries in `module`, whose data layout must be set. See abi.h.
void translate(const step::Program& program, llvm::Module& module);

}  // namespace vigil::jit
