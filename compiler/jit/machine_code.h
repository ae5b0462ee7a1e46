// Machine code for this processor, made by LLVM ORC.
#pragma once

#include <memory>
#include <string>

#include "vigil/jit/abi.h"
#include "vigil/step/program.h"

namespace llvm::orc {
class LLJIT;
}

namespace vigil::jit {

class MachineCode {
 public:
  /// Throws InternalError if LLVM refuses.
  MachineCode(const step::Program& program, bool optimise);
  ~MachineCode();
  MachineCode(const MachineCode&) = delete;
  MachineCode& operator=(const MachineCode&) = delete;

  [[nodiscard]] Entry* entry(const std::string& name) const;

 private:
  std::unique_ptr<llvm::orc::LLJIT> jit_;
};

}  // namespace vigil::jit
