#include "vigil/jit/translate.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include <vector>

#include "vigil/jit/expressions.h"

namespace vigil::jit {
namespace {

llvm::Function* declare(llvm::Module& module, const std::string& name, bool is_entry) {
  llvm::LLVMContext& context = module.getContext();
  llvm::Type* pointer = llvm::PointerType::getUnqual(context);
  llvm::Type* word = llvm::Type::getInt64Ty(context);
  auto* type = llvm::FunctionType::get(llvm::Type::getVoidTy(context),
                                       {pointer, pointer, word, word, word}, false);
  auto* function = llvm::Function::Create(
      type, is_entry ? llvm::Function::ExternalLinkage : llvm::Function::InternalLinkage, name,
      module);
  function->addParamAttr(0, llvm::Attribute::NoAlias);
  return function;
}

/// Generates one function.
class Statements {
 public:
  Statements(const UnitContext& unit, const step::Function& source, llvm::Function* function)
      : unit_(unit),
        source_(source),
        function_(function),
        b_(function->getContext(),
           llvm::InstSimplifyFolder(function->getParent()->getDataLayout())),
        e_(b_, unit, source, function) {
    llvm::BasicBlock* entry = new_block("entry");
    llvm::BasicBlock* start = new_block("start");
    b_.SetInsertPoint(entry);
    b_.CreateBr(start);
    b_.SetInsertPoint(start);
  }

  void run_once() {
    emit(source_.body);
    b_.CreateRetVoid();
  }

  /// A batch is never empty.
  void run_for_each_row() {
    llvm::BasicBlock* before = b_.GetInsertBlock();
    llvm::BasicBlock* loop = new_block("row");
    b_.CreateBr(loop);
    b_.SetInsertPoint(loop);
    llvm::BasicBlock* latch = new_block("latch");
    llvm::BasicBlock* done = new_block("done");
    // Complete before anything uses it, since the builder simplifies by what it knows of a phi.
    llvm::PHINode* position = b_.CreatePHI(b_.getInt64Ty(), 2, "position");
    llvm::Value* next = b_.Insert(llvm::BinaryOperator::CreateNSWAdd(position, b_.getInt64(1)));
    position->addIncoming(b_.getInt64(0), before);
    position->addIncoming(next, latch);
    e_.enter_row(position);
    emit(source_.body);
    b_.CreateBr(latch);
    b_.SetInsertPoint(latch);
    b_.CreateCondBr(b_.CreateICmpSLT(next, e_.extra()), loop, done);
    b_.SetInsertPoint(done);
    b_.CreateRetVoid();
  }

 private:
  llvm::BasicBlock* new_block(const char* name) {
    return llvm::BasicBlock::Create(b_.getContext(), name, function_);
  }

  void emit(const step::Block& block) {
    for (const step::Statement& statement : block) {
      std::visit([&](const auto& what) { emit(what); }, statement.what);
    }
  }

  void emit(const step::Let& let) { e_.define(let); }
  void emit(const step::LetList& let) { e_.define(let); }
  void emit(const step::Assign& assign) { e_.assign(assign); }

  void emit(const step::Choose& choose) {
    llvm::BasicBlock* again = choose.repeat ? new_block("again") : nullptr;
    llvm::BasicBlock* after = new_block("after");
    if (again != nullptr) {
      b_.CreateBr(again);
      b_.SetInsertPoint(again);
    }
    for (const step::Branch& branch : choose.branches) {
      llvm::Value* condition = e_.scalar(branch.condition);
      llvm::BasicBlock* taken = new_block("taken");
      llvm::BasicBlock* otherwise = new_block("otherwise");
      b_.CreateCondBr(condition, taken, otherwise);
      b_.SetInsertPoint(taken);
      emit(branch.body);
      b_.CreateBr(again != nullptr ? again : after);
      b_.SetInsertPoint(otherwise);
    }
    b_.CreateBr(after);
    b_.SetInsertPoint(after);
  }

  void emit(const step::Push& push) {
    std::vector<llvm::Value*> cells;
    cells.reserve(push.cells.size());
    for (const step::Expr& cell : push.cells) cells.push_back(e_.word(cell));
    llvm::Value* size_slot = e_.ring(push.queue, offsetof(Ring, size));
    llvm::Value* size = load(size_slot);

    llvm::BasicBlock* full = new_block("full");
    llvm::BasicBlock* room = new_block("room");
    b_.CreateCondBr(b_.CreateICmpSGT(size, load(e_.ring(push.queue, offsetof(Ring, mask)))), full,
                    room, llvm::MDBuilder(b_.getContext()).createBranchWeights(1, 1000));
    b_.SetInsertPoint(full);
    call_host(b_, host::kGrow, {e_.ring(push.queue, 0), b_.getInt64(cells.size())});
    b_.CreateBr(room);

    b_.SetInsertPoint(room);
    llvm::Value* entry = e_.entry(push.queue, size);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      b_.CreateStore(cells[i], offset(b_, entry, i * sizeof(Slot)));
    }
    b_.CreateStore(b_.CreateAdd(size, b_.getInt64(1)), size_slot);
  }

  void emit(const step::Pop& pop) {
    llvm::Value* head = e_.ring(pop.queue, offsetof(Ring, head));
    llvm::Value* size = e_.ring(pop.queue, offsetof(Ring, size));
    llvm::Value* mask = load(e_.ring(pop.queue, offsetof(Ring, mask)));
    b_.CreateStore(b_.CreateAnd(b_.CreateAdd(load(head), b_.getInt64(1)), mask), head);
    b_.CreateStore(b_.CreateSub(load(size), b_.getInt64(1)), size);
  }

  void emit(const step::Clear& clear) {
    b_.CreateStore(b_.getInt64(0), e_.ring(clear.queue, offsetof(Ring, size)));
  }

  void emit(const step::Violate& violate) {
    call_host(b_, host::kViolate,
              {e_.frame(), b_.getInt64(unit_.unit.property), e_.word(violate.row),
               e_.word(violate.time), e_.word(violate.copies),
               b_.getInt64(static_cast<std::uint64_t>(violate.cause)), e_.row()});
  }

  void emit(const step::Refer& refer) {
    call_host(b_, host::kRefer, {e_.frame(), e_.word(refer.row)});
  }

  void emit(const step::Invoke& invoke) {
    b_.CreateCall(unit_.helpers[invoke.helper],
                  {e_.state(), e_.frame(), e_.now(), e_.row(), b_.getInt64(0)});
  }

  llvm::Value* load(llvm::Value* slot) { return b_.CreateLoad(b_.getInt64Ty(), slot); }

  const UnitContext& unit_;
  const step::Function& source_;
  llvm::Function* function_;
  Builder b_;
  Expressions e_;
};

}  // namespace

void translate(const step::Program& program, llvm::Module& module) {
  for (std::size_t i = 0; i < program.units.size(); ++i) {
    const step::Unit& unit = program.units[i];
    UnitContext context{program, unit, layout_of(unit)};
    for (const step::Function& helper : unit.helpers) {
      context.helpers.push_back(declare(module, entry_name(i, helper), false));
      Statements(context, helper, context.helpers.back()).run_once();
    }
    Statements(context, unit.step, declare(module, entry_name(i, unit.step), true))
        .run_for_each_row();
    for (const step::Function* rare : {&unit.advance, &unit.finish, &unit.refer}) {
      if (rare->body.empty()) continue;
      // These do not run for each row, and would take longer to optimise than to run.
      llvm::Function* function = declare(module, entry_name(i, *rare), true);
      function->addFnAttr(llvm::Attribute::NoInline);
      function->addFnAttr(llvm::Attribute::OptimizeNone);
      Statements(context, *rare, function).run_once();
    }
  }
}

}  // namespace vigil::jit
