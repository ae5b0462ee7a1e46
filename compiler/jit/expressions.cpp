#include "vigil/jit/expressions.h"

#include <array>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/step/walk.h"

namespace vigil::jit {
namespace {

using Op = step::Expr::Op;
using step::Type;

TagSet tags_of(trace::FieldType type) {
  using trace::FieldType;
  switch (type) {
    case FieldType::Bool: return tag_set({Tag::Missing, Tag::False, Tag::True});
    case FieldType::Number: return tag_set({Tag::Missing, Tag::Int, Tag::Float});
    case FieldType::Int: return tag_set({Tag::Missing, Tag::Int});
    case FieldType::Float: return tag_set({Tag::Missing, Tag::Float});
    case FieldType::Text: return tag_set({Tag::Missing, Tag::Text});
    default: return kAnyTag;
  }
}

}  // namespace

Expressions::Expressions(Builder& builder, const UnitContext& unit, const step::Function& source,
                         llvm::Function* function)
    : b_(builder),
      values_(builder),
      unit_(unit),
      source_(source),
      function_(function),
      now_(function->getArg(2)),
      row_(function->getArg(3)),
      is_assigned_(step::assigned_locals(source)),
      scalars_(source.locals.size()),
      boxes_(source.locals.size()) {}

llvm::Value* Expressions::invariant(llvm::Type* type, llvm::Value* base, std::size_t bytes) {
  const llvm::IRBuilderBase::InsertPointGuard back(b_);
  b_.SetInsertPoint(function_->getEntryBlock().getTerminator());
  return b_.CreateLoad(type, offset(b_, base, bytes));
}

void Expressions::enter_row(llvm::Value* position) {
  position_ = position;
  llvm::Value* times = invariant(b_.getPtrTy(), frame(), offsetof(Frame, times));
  now_ =
      b_.CreateLoad(b_.getInt64Ty(), b_.CreateInBoundsGEP(b_.getInt64Ty(), times, position), "now");
  row_ = b_.CreateAdd(function_->getArg(3), position, "row");
}

Boxed Expressions::field(std::size_t id) {
  llvm::Value* columns = invariant(b_.getPtrTy(), frame(), offsetof(Frame, columns));
  const auto part = [&](llvm::Type* type, std::size_t member) {
    llvm::Value* array = invariant(b_.getPtrTy(), columns, id * sizeof(trace::Column) + member);
    return b_.CreateLoad(type, b_.CreateInBoundsGEP(type, array, position_));
  };
  return {part(b_.getInt8Ty(), offsetof(trace::Column, tags)),
          part(b_.getInt32Ty(), offsetof(trace::Column, sizes)),
          part(b_.getInt64Ty(), offsetof(trace::Column, payloads)),
          tags_of(unit_.program.fields[id].type)};
}

llvm::Value* Expressions::typed_field(const step::Expr& expr) {
  const Boxed value = field(expr.id);
  if (expr.op == Op::Present) return values_.test(step::Builtin::Has, {&value, 1});
  if (expr.type == Type::Bool) return values_.test(step::Builtin::Truth, {&value, 1});
  if (expr.type == Type::Int) return values_.unbox(value);
  const std::vector<std::string>& choices = unit_.program.fields[expr.id].choices;
  llvm::Value* position = b_.getInt64(0);
  for (std::size_t i = 1; i < choices.size(); ++i) {
    const std::array sides{value, values_.literal(choices[i])};
    position =
        b_.CreateSelect(values_.test(step::Builtin::SameText, sides), b_.getInt64(i), position);
  }
  return position;
}

Boxed Expressions::box(const step::Expr& expr) {
  llvm::Value* value = scalar(expr.operands[0]);
  if (expr.operands[0].type == Type::Bool) return values_.box(value);
  if (expr.operands[0].type == Type::Int) return values_.integer(value);
  const std::vector<std::string>& choices = unit_.program.fields[expr.column].choices;
  Boxed text = values_.literal(choices[0]);
  for (std::size_t i = 1; i < choices.size(); ++i) {
    text =
        values_.select(b_.CreateICmpEQ(value, b_.getInt64(i)), values_.literal(choices[i]), text);
  }
  return text;
}

llvm::Value* Expressions::ring(std::size_t queue, std::size_t member) {
  return offset(b_, state(), unit_.layout.queues[queue] * sizeof(Slot) + member);
}

llvm::Value* Expressions::load_ring(std::size_t queue, std::size_t member) {
  return b_.CreateZExt(b_.CreateLoad(b_.getInt32Ty(), ring(queue, member)), b_.getInt64Ty());
}

void Expressions::store_ring(std::size_t queue, std::size_t member, llvm::Value* value) {
  b_.CreateStore(b_.CreateTrunc(value, b_.getInt32Ty()), ring(queue, member));
}

llvm::Value* Expressions::cell(std::size_t queue, llvm::Value* position, std::size_t column) {
  llvm::Value* in_place = ring(queue, offsetof(Ring, cells));
  llvm::Value* cells = b_.CreateLoad(b_.getPtrTy(), in_place);
  if (unit_.unit.rest) {
    cells =
        b_.CreateSelect(b_.CreateIsNull(load_ring(queue, offsetof(Ring, mask))), in_place, cells);
  }
  llvm::Value* slot = load_ring(queue, offsetof(Ring, head));
  if (position != b_.getInt64(0)) {
    slot = b_.CreateAnd(b_.CreateAdd(slot, position), load_ring(queue, offsetof(Ring, mask)));
  }
  const step::Queue& source = unit_.unit.queues[queue];
  llvm::Type* type =
      llvm::ArrayType::get(b_.getInt64Ty(), column_offset(source, source.columns.size()));
  return offset(b_, b_.CreateInBoundsGEP(type, cells, slot),
                column_offset(source, column) * sizeof(Slot));
}

llvm::Value* Expressions::runner() {
  return b_.CreateLoad(b_.getPtrTy(), offset(b_, frame(), offsetof(Frame, runner)));
}

llvm::Value* Expressions::variable(std::size_t id) {
  llvm::Value* slots =
      unit_.unit.shares(id) ? invariant(b_.getPtrTy(), frame(), offsetof(Frame, shared)) : state();
  return offset(b_, slots, unit_.layout.variables[id] * sizeof(Slot));
}

llvm::Value* Expressions::address(const step::Expr& place) {
  if (place.op == Op::Local) return scalars_[place.id];
  if (place.op == Op::Variable) return variable(place.id);
  if (place.op == Op::Shared) return in_common(place);
  if (place.op != Op::Cell) return in_entry(place);
  return cell(place.id, scalar(place.operands[0]), place.column);
}

llvm::Value* Expressions::in_common(const step::Expr& shared) {
  llvm::Value* columns = invariant(b_.getPtrTy(), frame(), offsetof(Frame, common));
  return b_.CreateInBoundsGEP(llvm::ArrayType::get(b_.getInt8Ty(), shared_bytes(shared.type)),
                              invariant(b_.getPtrTy(), columns, shared.id * sizeof(void*)),
                              position_);
}

const Narrow* Expressions::narrow(const step::Expr& place) const {
  if (place.op != Op::Variable || unit_.layout.narrow[place.id].bytes == 0) return nullptr;
  return &unit_.layout.narrow[place.id];
}

llvm::Value* Expressions::in_entry(const step::Expr& part) {
  using Stamp = EventTable::Stamp;
  const bool is_cell = part.op == Op::EntryCell;
  llvm::Value* tables = invariant(b_.getPtrTy(), frame(), offsetof(Frame, tables));
  const std::size_t array = is_cell ? offsetof(Entries, cells) : offsetof(Entries, stamps);
  llvm::Value* first =
      b_.CreateLoad(b_.getPtrTy(), offset(b_, tables, part.id * sizeof(Entries) + array));
  const std::size_t bytes =
      is_cell ? unit_.unit.tables[part.id].width * sizeof(Value) : sizeof(Stamp);
  llvm::Value* entry = b_.CreateInBoundsGEP(llvm::ArrayType::get(b_.getInt8Ty(), bytes), first,
                                            scalar(part.operands[0]));
  return offset(b_, entry,
                part.op == Op::EntryTime ? offsetof(Stamp, time) : part.column * sizeof(Value));
}

void Expressions::store(const step::Expr& expr, llvm::Value* address) {
  if (expr.type == Type::Value) {
    values_.store(boxed(expr), address);
  } else {
    b_.CreateStore(word(expr), address);
  }
}

llvm::Value* Expressions::pack(std::span<const step::Expr> exprs) {
  llvm::Value* room = stack_slots(b_, 2 * exprs.size());
  std::size_t bytes = 0;
  for (const step::Expr& expr : exprs) {
    store(expr, offset(b_, room, bytes));
    bytes += expr.type == Type::Value ? sizeof(Value) : sizeof(Slot);
  }
  return room;
}

void Expressions::define(const step::Let& let) {
  if (let.value.type == Type::Value) {
    boxes_[let.local] = boxed(let.value);
  } else if (is_assigned_[let.local]) {
    scalars_[let.local] = stack_word(b_);
    b_.CreateStore(word(let.value), scalars_[let.local]);
  } else {
    llvm::Value* value = scalars_[let.local] = scalar(let.value);
    if (llvm::isa<llvm::Instruction>(value)) value->setName(source_.locals[let.local].name);
  }
}

void Expressions::define(const step::LetList& let) {
  boxes_[let.local] = values_.list(all_boxed(let.items));
}

void Expressions::define(const step::Use& use) {
  llvm::Value* room = stack_slots(b_, sizeof(Value) / sizeof(Slot));
  const auto call = [&] {
    call_host(b_, host::kUse,
              {runner(), b_.getInt64(use.tool), pack(use.operands), room, scalar(use.row)});
  };
  if (use.guard == step::Use().guard) {
    call();
  } else {
    values_.store(values_.missing(), room);
    llvm::Value* guard = scalar(use.guard);
    auto* guarded = llvm::BasicBlock::Create(b_.getContext(), "guarded", function_);
    auto* after = llvm::BasicBlock::Create(b_.getContext(), "after", function_);
    b_.CreateCondBr(guard, guarded, after);
    b_.SetInsertPoint(guarded);
    call();
    b_.CreateBr(after);
    b_.SetInsertPoint(after);
  }
  const Boxed result = values_.load(room);
  if (source_.locals[use.local].type == Type::Bool) {
    scalars_[use.local] = values_.test(step::Builtin::Truth, {&result, 1});
  } else {
    boxes_[use.local] = result;
  }
}

void Expressions::assign(const step::Assign& assign) {
  const step::Expr& place = assign.place;
  if (place.op == Op::Position) return enter_row(b_.CreateAdd(word_start_, scalar(assign.value)));
  if (place.op == Op::Shared && assign.value.type == Type::Mask) {
    return assign_rows(place, assign.value);
  }
  if (place.op == Op::Variable && unit_.unit.variables[place.id].type == Type::Kept) {
    call_host(b_, host::kKeep, {address(place), pack({&assign.value, 1})});
  } else if (place.op == Op::Shared && place.type == Type::Bool) {
    b_.CreateStore(b_.CreateZExt(scalar(assign.value), b_.getInt8Ty()), address(place));
  } else if (const Narrow* part = narrow(place)) {
    b_.CreateStore(b_.CreateTrunc(word(assign.value), b_.getIntNTy(8 * part->bytes)),
                   offset(b_, state(), part->offset));
  } else {
    store(assign.value, address(place));
  }
}

llvm::Value* Expressions::word(const step::Expr& expr) {
  return b_.CreateZExt(scalar(expr), b_.getInt64Ty());
}

llvm::Value* Expressions::scalar(const step::Expr& expr) {
  llvm::Type* type = expr.type == Type::Bool ? b_.getInt1Ty() : b_.getInt64Ty();
  if (const Narrow* part = narrow(expr)) {
    llvm::Value* stored =
        b_.CreateLoad(b_.getIntNTy(8 * part->bytes), offset(b_, state(), part->offset));
    return b_.CreateIntCast(stored, type, part->is_signed);
  }
  switch (expr.op) {
    case Op::Integer: return llvm::ConstantInt::get(type, expr.id);
    case Op::Local:
      if (!is_assigned_[expr.id]) return scalars_[expr.id];
      [[fallthrough]];
    case Op::Variable:
    case Op::EntryRow:
    case Op::EntryTime:
    case Op::Cell: return b_.CreateTrunc(b_.CreateLoad(b_.getInt64Ty(), address(expr)), type);
    case Op::Shared:
      if (expr.type != Type::Bool) return b_.CreateLoad(type, address(expr));
      return b_.CreateIsNotNull(b_.CreateLoad(b_.getInt8Ty(), address(expr)));
    case Op::Field:
    case Op::Present: return typed_field(expr);
    case Op::Unbox: return values_.unbox(boxed(expr.operands[0]));
    case Op::Lookup: return look_up(b_, unit_.unit.arrays[expr.id].items, scalar(expr.operands[0]));
    case Op::Now: return now_;
    case Op::Row: return row_;
    case Op::Lower:
    case Op::Upper:
      return invariant(
          type, invariant(b_.getPtrTy(), frame(), offsetof(Frame, ranges)),
          expr.id * sizeof(TickRange) + (expr.op == Op::Lower ? 0 : offsetof(TickRange, upper)));
    case Op::Ends: return b_.CreateICmpEQ(extra(), b_.getInt64(expr.id));
    case Op::Size: return load_ring(expr.id, offsetof(Ring, size));
    case Op::Not:
      if (expr.type != Type::Truth) return b_.CreateNot(scalar(expr.operands[0]));
      return b_.CreateSub(b_.getInt64(static_cast<std::uint64_t>(Truth::True)),
                          scalar(expr.operands[0]));
    case Op::Select: {
      llvm::Value* condition = scalar(expr.operands[0]);
      llvm::Value* if_true = scalar(expr.operands[1]);
      llvm::Value* chosen = b_.CreateSelect(condition, if_true, scalar(expr.operands[2]));
      // To keep a variable's value is written so in order to spare a branch. Without this mark, the
      // code generator would make one all the same.
      auto* choice = llvm::dyn_cast<llvm::SelectInst>(chosen);
      if (choice != nullptr && expr.operands[2].op == Op::Variable) {
        choice->setMetadata(llvm::LLVMContext::MD_unpredictable,
                            llvm::MDNode::get(b_.getContext(), {}));
      }
      return chosen;
    }
    case Op::Call:
      return values_.test(static_cast<step::Builtin>(expr.id), all_boxed(expr.operands));
    default: return expr.op >= Op::Rows ? on_word(expr) : binary(expr);
  }
}

llvm::Value* Expressions::binary(const step::Expr& expr) {
  llvm::Value* left = scalar(expr.operands.at(0));
  llvm::Value* right = scalar(expr.operands.at(1));
  if (expr.type == Type::Truth) {
    const auto extreme = expr.op == Op::And ? llvm::Intrinsic::smin : llvm::Intrinsic::smax;
    return b_.CreateBinaryIntrinsic(extreme, left, right);
  }
  switch (expr.op) {
    case Op::And: return b_.CreateAnd(left, right);
    case Op::Or: return b_.CreateOr(left, right);
    case Op::Xor: return b_.CreateXor(left, right);
    case Op::Add: return b_.CreateAdd(left, right);
    case Op::Subtract: return b_.CreateSub(left, right);
    case Op::Multiply: return b_.CreateMul(left, right);
    case Op::Remainder: return b_.CreateSRem(left, right);
    // Untuned code is made quickly only of the plainest instructions.
    case Op::Equal:
      if (expr.operands[0].type == Type::Bool) return b_.CreateNot(b_.CreateXor(left, right));
      return b_.CreateICmpEQ(left, right);
    case Op::Less: return b_.CreateICmpSLT(left, right);
    case Op::LessEqual: return b_.CreateICmpSLE(left, right);
    case Op::Earlier: return b_.CreateSelect(b_.CreateICmpSLT(left, right), left, right);
    case Op::After: return b_.CreateBinaryIntrinsic(llvm::Intrinsic::sadd_sat, left, right);
    default: throw InternalError("a value where a scalar was expected");
  }
}

Boxed Expressions::boxed(const step::Expr& expr) {
  switch (expr.op) {
    case Op::Literal: return values_.literal(unit_.program.literals[expr.id]);
    case Op::Local: return boxes_[expr.id];
    case Op::Variable:
    case Op::Shared:
    case Op::EntryCell:
    case Op::Cell: return values_.load(address(expr));
    case Op::Total:
    case Op::Average: {
      llvm::Value* room = stack_slots(b_, 2);
      call_host(b_, expr.op == Op::Total ? host::kTotal : host::kAverage,
                {variable(expr.id), room});
      return values_.load(room);
    }
    case Op::Field: return field(expr.id);
    case Op::Box: return box(expr);
    case Op::Missing: return values_.missing();
    case Op::Select: {
      llvm::Value* condition = scalar(expr.operands[0]);
      const Boxed if_true = boxed(expr.operands[1]);
      return values_.select(condition, if_true, boxed(expr.operands[2]));
    }
    case Op::Call:
      return values_.compute(static_cast<step::Builtin>(expr.id), all_boxed(expr.operands));
    default: throw InternalError("a scalar where a value was expected");
  }
}

std::vector<Boxed> Expressions::all_boxed(const std::vector<step::Expr>& exprs) {
  std::vector<Boxed> result;
  result.reserve(exprs.size());
  for (const step::Expr& expr : exprs) result.push_back(boxed(expr));
  return result;
}

}  // namespace vigil::jit
