// Machine code for this processor, made by LLVM ORC.
#pragma once

#include <cstddef>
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
  /// Those of the instructions and constants, once an entry has been asked for.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  std::size_t bytes_ = 0;
  std::unique_ptr<llvm::orc::LLJIT> jit_;
};

}  // namespace vigil::jit
