// From step IR to LLVM IR.
#pragma once

#include "vigil/jit/abi.h"
#include "vigil/step/annex.h"
#include "vigil/step/program.h"

namespace llvm {
class Module;
}

namespace vigil::jit {

/// A unit, with its position among step::all_units.
struct PlacedUnit {
  const step::Unit& unit;
  const Layout& layout;
  std::size_t position;
};

/// Defines the unit's entries in `module`, whose data layout must be set. See abi.h. The hot ones
/// are its step, and a key's advance.
void translate(const step::Program& program, const PlacedUnit& placed, bool only_hot,
               llvm::Module& module);
/// Defines an Entry that returns the deadline's time.
void translate(const step::Program& program, const PlacedUnit& placed,
               const step::Deadline& deadline, llvm::Module& module);

}  // namespace vigil::jit
