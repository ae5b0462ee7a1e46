#include "vigil/jit/translate.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <vector>

#include "vigil/jit/expressions.h"
#include "vigil/jit/sieves.h"
#include "vigil/monitor/key_table.h"
#include "vigil/step/walk.h"

namespace vigil::jit {
namespace {

using Op = step::Expr::Op;

llvm::Function* declare_function(llvm::Module& module, const std::string& name, bool is_entry) {
  llvm::LLVMContext& context = module.getContext();
  llvm::Type* pointer = llvm::PointerType::getUnqual(context);
  llvm::Type* word = llvm::Type::getInt64Ty(context);
  auto* type = llvm::FunctionType::get(word, {pointer, pointer, word, word, word}, false);
  auto* function = llvm::Function::Create(
      type, is_entry ? llvm::Function::ExternalLinkage : llvm::Function::InternalLinkage, name,
      module);
  function->addParamAttr(0, llvm::Attribute::NoAlias);
  return function;
}

step::Expr number(auto value) {
  return {step::Expr::Op::Integer, step::Type::Count, static_cast<std::int64_t>(value)};
}

/// Whether its values point only into the batch, and not into tools, its state or the stack.
bool values_outlast_rows(const step::Unit& unit) {
  const auto keeps = [](const step::Variable& each) { return each.type == step::Type::Kept; };
  bool makes_lists = false;
  step::for_each_statement(unit.step.body, [&](const step::Statement& statement) {
    makes_lists = makes_lists || std::holds_alternative<step::LetList>(statement.what);
  });
  return unit.tools.empty() && std::ranges::none_of(unit.variables, keeps) && !makes_lists;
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
    b_.CreateRet(b_.getInt64(0));
  }

  void run_for(const step::Expr& result) {
    emit(source_.body);
    b_.CreateRet(e_.scalar(result));
  }

  void run_for_key() {
    e_.enter_key(e_.extra());
    emit(source_.body);
    const step::Rest& rest = *unit_.unit.rest;
    llvm::Value* is_fresh = e_.scalar(rest.is_fresh);
    b_.CreateRet(b_.CreateSelect(is_fresh, b_.getInt64(kFresh), e_.scalar(rest.wake)));
  }

  /// A batch is never empty.
  void run_on_batch(bool by_words) {
    llvm::BasicBlock* before = b_.GetInsertBlock();
    llvm::BasicBlock* loop = new_block("row");
    b_.CreateBr(loop);
    b_.SetInsertPoint(loop);
    llvm::BasicBlock* latch = new_block("latch");
    llvm::BasicBlock* done = new_block("done");
    // Complete before anything uses it, since the builder simplifies by what it knows of a phi.
    llvm::PHINode* position = b_.CreatePHI(b_.getInt64Ty(), 2, "position");
    llvm::Value* stride = b_.getInt64(by_words ? kWordRows : 1);
    llvm::Value* next = b_.Insert(llvm::BinaryOperator::CreateNSWAdd(position, stride));
    position->addIncoming(b_.getInt64(0), before);
    position->addIncoming(next, latch);
    by_words ? e_.enter_word(position) : e_.enter_row(position);
    emit(source_.body);
    b_.CreateBr(latch);
    b_.SetInsertPoint(latch);
    b_.CreateCondBr(b_.CreateICmpSLT(next, e_.extra()), loop, done);
    b_.SetInsertPoint(done);
    b_.CreateRet(b_.getInt64(0));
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
  void emit(const step::Use& use) { e_.define(use); }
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
    llvm::Value* size = e_.load_ring(push.queue, offsetof(Ring, size));
    llvm::BasicBlock* full = new_block("full");
    llvm::BasicBlock* room = new_block("room");
    b_.CreateCondBr(b_.CreateICmpSGT(size, e_.load_ring(push.queue, offsetof(Ring, mask))), full,
                    room, llvm::MDBuilder(b_.getContext()).createBranchWeights(1, 1000));
    b_.SetInsertPoint(full);
    call_host(b_, host::kGrow, {e_.ring(push.queue, 0)});
    b_.CreateBr(room);

    b_.SetInsertPoint(room);
    llvm::Value* entry = e_.cell(push.queue, size, 0);
    for (std::size_t i = 0; i < push.cells.size(); ++i) {
      const std::size_t slot = column_offset(unit_.unit.queues[push.queue], i);
      e_.store(push.cells[i], offset(b_, entry, slot * sizeof(Slot)));
    }
    e_.store_ring(push.queue, offsetof(Ring, size), b_.CreateAdd(size, b_.getInt64(1)));
  }

  void emit(const step::Pop& pop) {
    const auto load = [&](std::size_t member) { return e_.load_ring(pop.queue, member); };
    if (!pop.newest) {
      llvm::Value* next = b_.CreateAdd(load(offsetof(Ring, head)), b_.getInt64(1));
      e_.store_ring(pop.queue, offsetof(Ring, head),
                    b_.CreateAnd(next, load(offsetof(Ring, mask))));
    }
    e_.store_ring(pop.queue, offsetof(Ring, size),
                  b_.CreateSub(load(offsetof(Ring, size)), b_.getInt64(1)));
  }

  void emit(const step::Clear& clear) {
    e_.store_ring(clear.queue, offsetof(Ring, size), b_.getInt64(0));
  }

  void emit(const step::Violate& violate) {
    const step::Unit& unit = unit_.unit;
    const bool is_cold = &source_ == &unit.finish || (&source_ == &unit.advance && !unit.rest);
    if (is_cold) return report(violate);
    llvm::BasicBlock* after = new_block("after");
    llvm::BasicBlock* counted = new_block("counted");
    llvm::BasicBlock* reported = new_block("reported");
    const auto place = [&](std::size_t member) {
      return offset(b_, e_.frame(), offsetof(Frame, bulk) + member);
    };
    const auto load = [&](std::size_t member) {
      return b_.CreateLoad(b_.getInt64Ty(), place(member));
    };
    llvm::Value* distance = b_.CreateSub(e_.word(violate.row), load(offsetof(Bulk, from)));
    llvm::Value* is_counted = b_.CreateICmpULT(distance, load(offsetof(Bulk, rows)));
    if (!violate.clues.empty()) {
      // The listener must hear of a cause that is none.
      llvm::Value* cause = e_.word(violate.clues[offsetof(Clues, failed_by) / sizeof(Slot)]);
      is_counted = b_.CreateAnd(is_counted, b_.CreateICmpULE(cause, e_.word(number(Cause::End))));
    }
    b_.CreateCondBr(is_counted, counted, reported);
    b_.SetInsertPoint(counted);
    b_.CreateStore(b_.CreateAdd(load(offsetof(Bulk, count)), e_.word(violate.copies)),
                   place(offsetof(Bulk, count)));
    b_.CreateBr(after);
    b_.SetInsertPoint(reported);
    report(violate);
    b_.CreateBr(after);
    b_.SetInsertPoint(after);
  }

  void report(const step::Violate& violate) {
    std::vector<step::Expr> words{violate.row,
                                  violate.time,
                                  violate.copies,
                                  number(violate.cause),
                                  {step::Expr::Op::Row, step::Type::Row},
                                  number(violate.clues.size()),
                                  number(violate.readings.size()),
                                  number(violate.own_readings.size())};
    words.insert(words.end(), violate.clues.begin(), violate.clues.end());
    words.insert(words.end(), violate.readings.begin(), violate.readings.end());
    words.insert(words.end(), violate.own_readings.begin(), violate.own_readings.end());
    llvm::Value* room = e_.pack(words);
    call_host(b_, host::kViolate, {e_.runner(), room});
  }

  void emit(const step::Refer& refer) {
    call_host(b_, host::kRefer, {e_.runner(), e_.word(refer.row)});
  }

  void emit(const step::Accumulate& change) {
    call_host(b_, change.takes_back ? host::kTakeFromSum : host::kAddToSum,
              {e_.variable(change.variable), e_.pack({&change.value, 1})});
  }

  void emit(const step::EndKey& end) {
    call_host(b_, host::kEndKey,
              {e_.runner(), e_.state(), e_.word(end.time),
               b_.getInt64(static_cast<std::uint64_t>(end.cause)), e_.row()});
  }

  void emit(const step::Visit& visit) {
    std::vector<step::Expr> values;
    values.reserve(visit.parts.size());
    for (const step::Visit::Part& part : visit.parts) values.push_back(part.value);
    if (values_outlast_rows(unit_.unit)) return note(visit.has_key, values);
    llvm::BasicBlock* after = new_block("after");
    go_on_if(e_.scalar(visit.has_key), after);
    call_host(b_, host::kVisit, {e_.runner(), e_.pack(values), e_.row()});
    b_.CreateBr(after);
    b_.SetInsertPoint(after);
  }

  /// Every row is written, which spares a branch; the next overwrites one that has no key.
  void note(const step::Expr& has_key, const std::vector<step::Expr>& parts) {
    llvm::Value* cursor = e_.invariant(b_.getPtrTy(), e_.frame(), offsetof(Frame, noted));
    llvm::Value* place = b_.CreateLoad(b_.getPtrTy(), cursor);
    llvm::Value* is_kept = e_.scalar(has_key);
    b_.CreateStore(e_.row(), place);
    std::size_t bytes = sizeof(Slot);
    for (const step::Expr& part : parts) {
      e_.store(part, offset(b_, place, bytes));
      bytes += sizeof(Value);
    }
    b_.CreateStore(b_.CreateSelect(is_kept, offset(b_, place, bytes), place), cursor);
  }

  llvm::Value* pack(std::vector<step::Expr> words, const std::vector<step::Expr>& values) {
    words.insert(words.end(), values.begin(), values.end());
    return e_.pack(words);
  }

  void emit(const step::Append& append) {
    llvm::Value* words =
        pack({{Op::Row, step::Type::Row}, {Op::Now, step::Type::Time}, append.needed_from},
             append.cells);
    call_host(b_, host::kAppend, {e_.runner(), b_.getInt64(append.table), words});
  }

  void emit(const step::Scan& scan) {
    const auto& [from, to, earliest, latest] = scan.segment;
    const auto order = scan.backwards ? EventTable::Order::Backwards : EventTable::Order::Forwards;
    llvm::Value* words = pack(
        {scan.index ? number(*scan.index) : number(-1), number(order), from, to, earliest, latest},
        scan.key);
    llvm::Value* cursor = stack_slots(b_, sizeof(EventTable::Cursor) / sizeof(Slot));
    llvm::Value* position = stack_slots(b_, 1);
    call_host(b_, host::kScan, {e_.runner(), b_.getInt64(scan.table), words, cursor});

    llvm::BasicBlock* again = new_block("again");
    llvm::BasicBlock* after = new_block("after");
    b_.CreateBr(again);
    b_.SetInsertPoint(again);
    go_on_if(e_.scalar(scan.goes_on), after);
    call_host(b_, host::kNext, {cursor, position});
    llvm::Value* entry = b_.CreateLoad(b_.getInt64Ty(), position);
    go_on_if(b_.CreateICmpSGE(entry, b_.getInt64(0)), after);
    e_.define(scan.entry, entry);
    emit(scan.body);
    b_.CreateBr(again);
    b_.SetInsertPoint(after);
  }

  void go_on_if(llvm::Value* condition, llvm::BasicBlock* otherwise) {
    llvm::BasicBlock* taken = new_block("taken");
    b_.CreateCondBr(condition, taken, otherwise);
    b_.SetInsertPoint(taken);
  }

  void emit(const step::Drop& drop) {
    call_host(b_, host::kDrop, {e_.runner(), b_.getInt64(drop.table), e_.word(drop.entry)});
  }

  void emit(const step::Mark& mark) {
    llvm::Value* word = e_.pack({&mark.row, 1});
    call_host(b_, host::kMark, {e_.runner(), b_.getInt64(mark.set), word});
    llvm::BasicBlock* after = new_block("after");
    go_on_if(b_.CreateIsNotNull(b_.CreateLoad(b_.getInt64Ty(), word)), after);
    emit(mark.body);
    b_.CreateBr(after);
    b_.SetInsertPoint(after);
  }

  void emit(const step::Unmark& unmark) {
    call_host(b_, host::kUnmark, {e_.runner(), b_.getInt64(unmark.set)});
  }

  void emit(const step::Tell& tell) {
    llvm::Value* words = pack({number(tell.kind), tell.truth, number(tell.is_root), number(tell.id),
                               tell.row, tell.end, tell.time, number(tell.values.size())},
                              tell.values);
    call_host(b_, host::kTell, {e_.runner(), words});
  }

  void emit(const step::Invoke& invoke) {
    b_.CreateCall(unit_.helpers[invoke.helper],
                  {e_.state(), e_.frame(), e_.now(), e_.row(), b_.getInt64(0)});
  }

  const UnitContext& unit_;
  const step::Function& source_;
  llvm::Function* function_;
  Builder b_;
  Expressions e_;
};

}  // namespace

void translate(const step::Program& program, const PlacedUnit& placed, bool only_hot,
               llvm::Module& module) {
  const step::Unit& unit = placed.unit;
  UnitContext context{program, unit, placed.layout};
  for (const step::Function& helper : unit.helpers) {
    context.helpers.push_back(declare_function(module, entry_name(placed.position, helper), false));
    Statements(context, helper, context.helpers.back()).run_once();
  }
  for (const step::Function* entry : {&unit.step, &unit.advance, &unit.finish, &unit.refer}) {
    const bool is_hot = entry == &unit.step || (unit.rest && entry == &unit.advance);
    if (!has_code(unit, *entry) || (only_hot && !is_hot)) continue;
    llvm::Function* function = declare_function(module, entry_name(placed.position, *entry), true);
    const bool by_words = entry == &unit.step && unit.words;
    Statements statements(context, by_words ? *unit.words : *entry, function);
    if (is_hot) {
      unit.rest ? statements.run_for_key() : statements.run_on_batch(by_words);
      continue;
    }
    // These would take longer to optimise than to run, unless they search tables.
    if (entry != &unit.finish || unit.row_sets.empty()) {
      function->addFnAttr(llvm::Attribute::NoInline);
      function->addFnAttr(llvm::Attribute::OptimizeNone);
    }
    statements.run_once();
  }
}

void translate(const step::Program& program, const PlacedUnit& placed,
               const step::Deadline& deadline, llvm::Module& module) {
  const UnitContext context{program, placed.unit, placed.layout};
  llvm::Function* function =
      declare_function(module, entry_name(placed.position, deadline.function), true);
  Statements(context, deadline.function, function).run_for(deadline.time);
}

}  // namespace vigil::jit
