// Machine code for this processor, made by LLVM ORC.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "vigil/jit/abi.h"
#include "vigil/jit/cache/cache.h"
#include "vigil/jit/translate.h"
#include "vigil/step/program.h"

namespace llvm {
class MemoryBuffer;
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
  using Inspect = std::function<void(const llvm::Module&)>;

  /// Throws InternalError if LLVM refuses. `inspect` sees the IR as the code generator will, if
  /// that runs.
  MachineCode(const step::Program& program, bool optimise, std::optional<Cache> cache,
              const Inspect& inspect = nullptr);
  /// With no code yet.
  MachineCode(bool optimise, std::optional<Cache> cache);
  ~MachineCode();
  MachineCode(const MachineCode&) = delete;
  MachineCode& operator=(const MachineCode&) = delete;

  void add_hot_entries(const step::Program& program, const PlacedUnit& unit);
  /// Those of the annexes, which are as step::all_units lists the units.
  void add_deadlines(const step::Program& program, std::span<const step::Annex> annexes);

  [[nodiscard]] Entry* entry(const std::string& name) const;
  /// Those of the instructions and constants.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  void add(const std::function<void(llvm::Module&)>& fill, const Inspect& inspect);
  std::unique_ptr<llvm::MemoryBuffer> generate(llvm::Module& module, const Inspect& inspect);
  std::unique_ptr<llvm::MemoryBuffer> find_or_generate(llvm::Module& module,
                                                       const Inspect& inspect);

  bool optimise_;
  std::optional<Cache> cache_;
  std::size_t bytes_ = 0;
  std::unique_ptr<llvm::orc::LLJIT> jit_;
};

}  // namespace vigil::jit
