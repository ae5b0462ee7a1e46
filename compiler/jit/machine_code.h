// Machine code for this processor, made by LLVM ORC.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "vigil/jit/abi.h"
#include "vigil/jit/translate.h"
#include "vigil/step/program.h"

namespace llvm {
class Module;
namespace orc {
class JITTargetMachineBuilder;
class LLJIT;
}  // namespace orc
}  // namespace llvm

namespace vigil::jit {

/// This processor, and how code is generated for it.
llvm::orc::JITTargetMachineBuilder host_machine(bool optimise);

class MachineCode {
 public:
  /// Throws InternalError if LLVM refuses. `inspect` sees the IR as the code generator will.
  MachineCode(const step::Program& program, bool optimise,
              const std::function<void(const llvm::Module&)>& inspect = nullptr);
  /// With no code yet.
  explicit MachineCode(bool optimise);
  ~MachineCode();
  MachineCode(const MachineCode&) = delete;
  MachineCode& operator=(const MachineCode&) = delete;

  void add_hot_entries(const step::Program& program, const PlacedUnit& unit);

  [[nodiscard]] Entry* entry(const std::string& name) const;
  /// Those of the instructions and constants, once an entry has been asked for.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  void add(const std::function<void(llvm::Module&)>& fill,
           const std::function<void(const llvm::Module&)>& inspect);

  bool optimise_;
  std::size_t bytes_ = 0;
  std::unique_ptr<llvm::orc::LLJIT> jit_;
};

}  // namespace vigil::jit
