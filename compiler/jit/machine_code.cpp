#include "vigil/jit/machine_code.h"

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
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
#include "vigil/jit/cache/key.h"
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

MachineCode::MachineCode(bool optimise, std::optional<Cache> cache)
    : optimise_(optimise), cache_(std::move(cache)), jit_(make_jit(optimise)) {}

MachineCode::MachineCode(const step::Program& program, bool optimise, std::optional<Cache> cache,
                         const Inspect& inspect)
    : MachineCode(optimise, std::move(cache)) {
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

void MachineCode::add_deadlines(const step::Program& program,
                                std::span<const step::Annex> annexes) {
  const std::vector<const step::Unit*> units = step::all_units(program);
  const std::vector<Layout> layouts = layouts_of(program);
  const auto fill = [&](llvm::Module& module) {
    for (std::size_t i = 0; i < units.size(); ++i) {
      const std::optional<step::Deadline>& deadline = annexes[i].deadline;
      if (deadline) translate(program, {*units[i], layouts[i], i}, *deadline, module);
    }
  };
  add(fill, nullptr);
}

void MachineCode::add(const std::function<void(llvm::Module&)>& fill, const Inspect& inspect) {
  llvm::LLVMContext context;
  context.setDiscardValueNames(!inspect);
  llvm::Module module("monitor", context);
  module.setDataLayout(jit_->getDataLayout());
  fill(module);
  std::unique_ptr<llvm::MemoryBuffer> object = find_or_generate(module, inspect);
  bytes_ += code_bytes_in(*object);
  must(jit_->addObjectFile(std::move(object)));
}

std::unique_ptr<llvm::MemoryBuffer> MachineCode::generate(llvm::Module& module,
                                                          const Inspect& inspect) {
  std::string faults;
  llvm::raw_string_ostream stream(faults);
  if (llvm::verifyModule(module, &stream)) throw InternalError("ill-formed LLVM IR: " + faults);
  if (optimise_) tidy(module);
  if (inspect) inspect(module);
  return must(jit_->getIRCompileLayer().getCompiler()(module));
}

std::unique_ptr<llvm::MemoryBuffer> MachineCode::find_or_generate(llvm::Module& module,
                                                                  const Inspect& inspect) {
  std::optional<CacheKey> key;
  if (cache_) key = key_of(module, optimise_, cache_->subject);
  if (!key) return generate(module, inspect);
  const std::string digest = key->digest();
  if (const std::optional<std::string> object = find_object(*cache_, digest)) {
    return llvm::MemoryBuffer::getMemBufferCopy(*object);
  }
  std::unique_ptr<llvm::MemoryBuffer> object = generate(module, inspect);
  store_object(*cache_, digest, object->getBuffer());
  return object;
}

MachineCode::~MachineCode() = default;

Entry* MachineCode::entry(const std::string& name) const {
  return must(jit_->lookup(name)).toPtr<Entry*>();
}

}  // namespace vigil::jit
