#include "vigil/jit/listing.h"

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <memory>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/jit/machine_code.h"

namespace vigil::jit {
namespace {

/// ORC chooses the code model to suit its linker, so the machine is taken from its builder.
std::unique_ptr<llvm::TargetMachine> machine_of_jit(bool optimise) {
  llvm::orc::LLJITBuilder builder;
  builder.setJITTargetMachineBuilder(host_machine(optimise));
  if (llvm::Error error = builder.prepareForConstruction()) {
    throw InternalError("LLVM: " + llvm::toString(std::move(error)));
  }
  auto machine = builder.JTMB->createTargetMachine();
  if (!machine) throw InternalError("LLVM: " + llvm::toString(machine.takeError()));
  return std::move(*machine);
}

}  // namespace

std::string llvm_text(const step::Program& program, bool optimise) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  const MachineCode code(program, optimise, std::nullopt,
                         [&](const llvm::Module& module) { stream << module; });
  return text;
}

std::string assembly_text(const step::Program& program, bool optimise) {
  llvm::SmallString<0> text;
  const MachineCode code(program, optimise, std::nullopt, [&](const llvm::Module& module) {
    llvm::raw_svector_ostream stream(text);
    const std::unique_ptr<llvm::TargetMachine> machine = machine_of_jit(optimise);
    const std::unique_ptr<llvm::Module> copy = llvm::CloneModule(module);
    llvm::legacy::PassManager passes;
    if (machine->addPassesToEmitFile(passes, stream, nullptr,
                                     llvm::CodeGenFileType::AssemblyFile)) {
      throw InternalError("LLVM cannot write assembly for this processor");
    }
    passes.run(*copy);
  });
  return std::string(text);
}

}  // namespace vigil::jit
