#include "vigil/jit/machine_code.h"

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/ExecutionEngine/Orc/ObjectTransformLayer.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar.h>
#include <llvm/Transforms/Utils.h>

#include <mutex>
#include <utility>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/step/walk.h"

namespace vigil::jit {
namespace {

void must(llvm::Error error) {
  if (error) throw InternalError("LLVM: " + llvm::toString(std::move(error)));
}

template <class T>
T must(llvm::Expected<T> result) {
  must(result.takeError());
  return std::move(*result);
}

std::unique_ptr<llvm::orc::LLJIT> make_jit(bool optimise) {
  auto jit = must(llvm::orc::LLJITBuilder()
                      .setJITTargetMachineBuilder(host_machine(optimise))
                      .setPlatformSetUp(llvm::orc::setUpInactivePlatform)
                      .create());

  llvm::orc::SymbolMap symbols;
  for (const host::Symbol& symbol : host::symbols()) {
    symbols[jit->mangleAndIntern(symbol.name)] = {llvm::orc::ExecutorAddr::fromPtr(symbol.address),
                                                  llvm::JITSymbolFlags::Callable};
  }
  must(jit->getMainJITDylib().define(llvm::orc::absoluteSymbols(std::move(symbols))));
  return jit;
}

/// The IR is nearly in SSA form, with its invariants hoisted, so it needs only tidying. The new
/// pass manager would link every pass there is, and add their options to the start-up time.
void tidy(llvm::Module& module) {
  llvm::legacy::FunctionPassManager passes(&module);
  passes.add(llvm::createPromoteMemoryToRegisterPass());
  passes.add(llvm::createCFGSimplificationPass());
  passes.add(llvm::createEarlyCSEPass());
  passes.add(llvm::createInstructionCombiningPass());
  passes.doInitialization();
  for (llvm::Function& function : module) passes.run(function);
  passes.doFinalization();
}

std::size_t code_bytes_in(const llvm::MemoryBuffer& object) {
  const auto file = must(llvm::object::ObjectFile::createObjectFile(object.getMemBufferRef()));
  std::size_t bytes = 0;
  for (const llvm::object::SectionRef& section : file->sections()) {
    const bool unwinds = must(section.getName()).contains("eh_frame");
    if (section.isText() || (section.isData() && !unwinds)) bytes += section.getSize();
  }
  return bytes;
}

}  // namespace

llvm::orc::JITTargetMachineBuilder host_machine(bool optimise) {
  static std::once_flag initialised;
  std::call_once(initialised, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
  });
  auto machine = must(llvm::orc::JITTargetMachineBuilder::detectHost());
  machine.setCodeGenOptLevel(optimise ? llvm::CodeGenOptLevel::Less : llvm::CodeGenOptLevel::None);
  // A fused multiply-add would round differently from the other engines.
  machine.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
  return machine;
}

MachineCode::MachineCode(bool optimise) : optimise_(optimise), jit_(make_jit(optimise)) {
  jit_->getObjTransformLayer().setTransform([this](std::unique_ptr<llvm::MemoryBuffer> object) {
    bytes_ += code_bytes_in(*object);
    return object;
  });
}

MachineCode::MachineCode(const step::Program& program, bool optimise,
                         const std::function<void(const llvm::Module&)>& inspect)
    : MachineCode(optimise) {
  const std::vector<const step::Unit*> units = step::all_units(program);
  const std::vector<Layout> layouts = layouts_of(program);
  const auto fill = [&](llvm::Module& module) {
    for (std::size_t i = 0; i < units.size(); ++i) {
      translate(program, {*units[i], layouts[i], i}, false, module);
    }
  };
  add(fill, inspect);
}

void MachineCode::add_hot_entries(const step::Program& program, const PlacedUnit& unit) {
  add([&](llvm::Module& module) { translate(program, unit, true, module); }, nullptr);
}

void MachineCode::add(const std::function<void(llvm::Module&)>& fill,
                      const std::function<void(const llvm::Module&)>& inspect) {
  auto context = std::make_unique<llvm::LLVMContext>();
  auto module = std::make_unique<llvm::Module>("monitor", *context);
  module->setDataLayout(jit_->getDataLayout());
  fill(*module);

  std::string faults;
  llvm::raw_string_ostream stream(faults);
  if (llvm::verifyModule(*module, &stream)) throw InternalError("ill-formed LLVM IR: " + faults);
  if (optimise_) tidy(*module);
  if (inspect) inspect(*module);
  must(jit_->addIRModule({std::move(module), std::move(context)}));
}

MachineCode::~MachineCode() = default;

Entry* MachineCode::entry(const std::string& name) const {
  return must(jit_->lookup(name)).toPtr<Entry*>();
}

}  // namespace vigil::jit
