#include "vigil/jit/values.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

#include "vigil/jit/abi.h"

namespace vigil::jit {
namespace {

using step::Builtin;

static_assert(sizeof(Value) == 16 && offsetof(Value, size) == 4 && offsetof(Value, integer) == 8 &&
                  std::endian::native == std::endian::little,
              "a Value is loaded and stored as two words");

constexpr TagSet kNumbers = tag_set({Tag::Int, Tag::Float});

std::optional<llvm::CmpInst::Predicate> float_predicate(Builtin builtin) {
  switch (builtin) {
    case Builtin::Equal: return llvm::CmpInst::FCMP_OEQ;
    case Builtin::NotEqual: return llvm::CmpInst::FCMP_ONE;
    case Builtin::Less: return llvm::CmpInst::FCMP_OLT;
    case Builtin::LessEqual: return llvm::CmpInst::FCMP_OLE;
    case Builtin::Greater: return llvm::CmpInst::FCMP_OGT;
    case Builtin::GreaterEqual: return llvm::CmpInst::FCMP_OGE;
    default: return std::nullopt;
  }
}

}  // namespace

void call_host(Builder& builder, llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments) {
  std::vector<llvm::Type*> types;
  for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
  llvm::Module* module = builder.GetInsertBlock()->getModule();
  builder.CreateCall(
      module->getOrInsertFunction(name, llvm::FunctionType::get(builder.getVoidTy(), types, false)),
      arguments);
}

llvm::Value* stack_slots(Builder& builder, std::size_t count) {
  llvm::BasicBlock& entry = builder.GetInsertBlock()->getParent()->getEntryBlock();
  llvm::IRBuilder<> at_entry(&entry, entry.begin());
  return at_entry.CreateAlloca(llvm::ArrayType::get(builder.getInt64Ty(), count));
}

llvm::Value* stack_word(Builder& builder) {
  llvm::BasicBlock& entry = builder.GetInsertBlock()->getParent()->getEntryBlock();
  return llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(builder.getInt64Ty());
}

llvm::Value* offset(Builder& builder, llvm::Value* pointer, std::size_t bytes) {
  return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), pointer, bytes);
}

llvm::Value* look_up(Builder& builder, llvm::ArrayRef<std::uint32_t> items, llvm::Value* position) {
  const unsigned bits = std::bit_ceil<unsigned>(std::bit_width(std::ranges::max(items) | 1));
  if (bits * items.size() <= 64) {
    // A shift takes less time than a load.
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < items.size(); ++i) word |= std::uint64_t{items[i]} << (bits * i);
    llvm::Value* shift = builder.CreateMul(position, builder.getInt64(bits));
    return builder.CreateAnd(builder.CreateLShr(builder.getInt64(word), shift),
                             (std::uint64_t{1} << bits) - 1);
  }
  llvm::IntegerType* type = builder.getIntNTy(std::max(bits, 8U));
  std::vector<llvm::Constant*> constants;
  for (const std::uint32_t item : items) constants.push_back(llvm::ConstantInt::get(type, item));
  llvm::ArrayType* array = llvm::ArrayType::get(type, items.size());
  auto* table = new llvm::GlobalVariable(*builder.GetInsertBlock()->getModule(), array, true,
                                         llvm::GlobalValue::PrivateLinkage,
                                         llvm::ConstantArray::get(array, constants), "table");
  return builder.CreateZExt(
      builder.CreateLoad(type, builder.CreateInBoundsGEP(type, table, position)),
      builder.getInt64Ty());
}

llvm::Value* Values::tag(Tag which) { return b_.getInt8(static_cast<std::uint8_t>(which)); }

llvm::Value* Values::is(const Boxed& value, Tag which) {
  if ((value.tags & tag_set({which})) == 0) return b_.getFalse();
  return b_.CreateICmpEQ(value.tag, tag(which));
}

Boxed Values::literal(const logic::Literal& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return box(b_.getInt1(*truth));
  if (const auto* text = std::get_if<std::string>(&value)) {
    return {tag(Tag::Text), b_.getInt32(static_cast<std::uint32_t>(text->size())),
            b_.CreatePtrToInt(b_.CreateGlobalString(*text), b_.getInt64Ty()), tag_set({Tag::Text})};
  }
  const Value number = std::holds_alternative<double>(value) ? Value(std::get<double>(value))
                                                             : Value(std::get<std::int64_t>(value));
  const std::int64_t bits =
      number.tag == Tag::Int ? number.integer : std::bit_cast<std::int64_t>(number.real);
  return {tag(number.tag), b_.getInt32(0), b_.getInt64(bits), tag_set({number.tag})};
}

Boxed Values::box(llvm::Value* truth) {
  return {b_.CreateSelect(truth, tag(Tag::True), tag(Tag::False)), b_.getInt32(0), b_.getInt64(0),
          tag_set({Tag::False, Tag::True})};
}

Boxed Values::missing() {
  return {tag(Tag::Missing), b_.getInt32(0), b_.getInt64(0), tag_set({Tag::Missing})};
}

Boxed Values::integer(llvm::Value* number) {
  return {tag(Tag::Int), b_.getInt32(0), number, tag_set({Tag::Int})};
}

llvm::Value* Values::unbox(const Boxed& value) {
  return b_.CreateSelect(is(value, Tag::Int), value.payload, b_.getInt64(0));
}

Boxed Values::select(llvm::Value* condition, const Boxed& if_true, const Boxed& if_false) {
  const auto part = [&](llvm::Value* Boxed::* which) {
    return b_.CreateSelect(condition, if_true.*which, if_false.*which);
  };
  return {part(&Boxed::tag), part(&Boxed::size), part(&Boxed::payload),
          static_cast<TagSet>(if_true.tags | if_false.tags)};
}

Boxed Values::list(std::span<const Boxed> items) {
  llvm::Value* first = stack_slots(b_, 2 * items.size());
  for (std::size_t i = 0; i < items.size(); ++i)
    store(items[i], offset(b_, first, i * sizeof(Value)));
  return {tag(Tag::List), b_.getInt32(static_cast<std::uint32_t>(items.size())),
          b_.CreatePtrToInt(first, b_.getInt64Ty()), tag_set({Tag::List})};
}

Boxed Values::load(llvm::Value* address) {
  return {b_.CreateLoad(b_.getInt8Ty(), address),
          b_.CreateLoad(b_.getInt32Ty(), offset(b_, address, offsetof(Value, size))),
          b_.CreateLoad(b_.getInt64Ty(), offset(b_, address, offsetof(Value, integer)))};
}

void Values::store(const Boxed& value, llvm::Value* address) {
  // As one word, which the runtime can then load without waiting for two stores to merge.
  llvm::Value* size = b_.CreateShl(b_.CreateZExt(value.size, b_.getInt64Ty()), 32);
  b_.CreateStore(b_.CreateOr(size, b_.CreateZExt(value.tag, b_.getInt64Ty())), address);
  b_.CreateStore(value.payload, offset(b_, address, offsetof(Value, integer)));
}

llvm::Value* Values::as_double(const Boxed& value) {
  return b_.CreateSelect(is(value, Tag::Int), b_.CreateSIToFP(value.payload, b_.getDoubleTy()),
                         b_.CreateBitCast(value.payload, b_.getDoubleTy()));
}

llvm::Value* Values::is_exact_double(const Boxed& value) {
  constexpr std::uint64_t kLargest = std::uint64_t{1} << 53;
  llvm::Value* small = b_.CreateICmpULE(b_.CreateAdd(value.payload, b_.getInt64(kLargest)),
                                        b_.getInt64(2 * kLargest));
  return b_.CreateOr(is(value, Tag::Float), b_.CreateAnd(is(value, Tag::Int), small));
}

llvm::Value* Values::same_text(const Boxed& left, const Boxed& right) {
  llvm::Value* may_be = b_.CreateAnd(
      {is(left, Tag::Text), is(right, Tag::Text), b_.CreateICmpEQ(left.size, right.size)});
  const Boxed same = unless_rare(b_.CreateNot(may_be), box(b_.getFalse()), [&] {
    // Given a constant size, LLVM compares a few words in place of the call.
    llvm::Value* size = llvm::isa<llvm::Constant>(left.size) ? left.size : right.size;
    const llvm::FunctionCallee memcmp = b_.GetInsertBlock()->getModule()->getOrInsertFunction(
        "memcmp", b_.getInt32Ty(), b_.getPtrTy(), b_.getPtrTy(), b_.getInt64Ty());
    return box(
        b_.CreateIsNull(b_.CreateCall(memcmp, {b_.CreateIntToPtr(left.payload, b_.getPtrTy()),
                                               b_.CreateIntToPtr(right.payload, b_.getPtrTy()),
                                               b_.CreateZExt(size, b_.getInt64Ty())})));
  });
  return is(same, Tag::True);
}

llvm::Value* Values::test(Builtin builtin, std::span<const Boxed> operands) {
  const Boxed& left = operands.front();
  const Boxed& right = operands.back();
  if (builtin == Builtin::Has) return b_.CreateNot(is(left, Tag::Missing));
  if (builtin == Builtin::IsNumber) return b_.CreateOr(is(left, Tag::Int), is(left, Tag::Float));
  if (builtin == Builtin::Truth) {
    llvm::Value* number = b_.CreateOr(is(left, Tag::Int), is(left, Tag::Float));
    llvm::Value* zero = llvm::ConstantFP::get(b_.getDoubleTy(), 0);
    return b_.CreateOr(is(left, Tag::True),
                       b_.CreateAnd(number, b_.CreateFCmpONE(as_double(left), zero)));
  }
  if (builtin == Builtin::SameText) return same_text(left, right);
  if (builtin == Builtin::OtherText) {
    llvm::Value* differ = b_.CreateNot(same_text(left, right));
    return b_.CreateAnd({is(left, Tag::Text), is(right, Tag::Text), differ});
  }
  const auto in_runtime = [&] { return call(builtin, operands); };
  const auto predicate = float_predicate(builtin);
  if (!predicate) return is(in_runtime(), Tag::True);
  // A column may mix 120 and 120.5 at random, so the two must not take different branches.
  const Boxed usual = box(b_.CreateFCmp(*predicate, as_double(left), as_double(right)));
  llvm::Value* exact = b_.CreateAnd(is_exact_double(left), is_exact_double(right));
  return is(unless_rare(exact, usual, in_runtime), Tag::True);
}

Boxed Values::compute(Builtin builtin, std::span<const Boxed> operands) {
  const bool is_inline =
      builtin == Builtin::Add || builtin == Builtin::Subtract || builtin == Builtin::Multiply;
  return is_inline ? arithmetic(builtin, operands) : call(builtin, operands);
}

Boxed Values::arithmetic(Builtin builtin, std::span<const Boxed> operands) {
  auto checked = llvm::Intrinsic::sadd_with_overflow;
  auto floating = llvm::Instruction::FAdd;
  if (builtin == Builtin::Subtract) {
    checked = llvm::Intrinsic::ssub_with_overflow;
    floating = llvm::Instruction::FSub;
  } else if (builtin == Builtin::Multiply) {
    checked = llvm::Intrinsic::smul_with_overflow;
    floating = llvm::Instruction::FMul;
  }
  const Boxed& left = operands[0];
  const Boxed& right = operands[1];
  llvm::Value* whole = b_.CreateBinaryIntrinsic(checked, left.payload, right.payload);
  llvm::Value* real = b_.CreateBinOp(floating, as_double(left), as_double(right));
  llvm::Value* is_int = b_.CreateAnd(
      {is(left, Tag::Int), is(right, Tag::Int), b_.CreateNot(b_.CreateExtractValue(whole, 1))});
  llvm::Value* is_number = b_.CreateAnd({b_.CreateOr(is(left, Tag::Int), is(left, Tag::Float)),
                                         b_.CreateOr(is(right, Tag::Int), is(right, Tag::Float)),
                                         b_.CreateFCmpORD(real, real)});
  return {b_.CreateSelect(is_number, b_.CreateSelect(is_int, tag(Tag::Int), tag(Tag::Float)),
                          tag(Tag::Missing)),
          b_.getInt32(0),
          b_.CreateSelect(is_int, b_.CreateExtractValue(whole, 0),
                          b_.CreateBitCast(real, b_.getInt64Ty())),
          static_cast<TagSet>(kNumbers | tag_set({Tag::Missing}))};
}

Boxed Values::call(Builtin builtin, std::span<const Boxed> operands) {
  llvm::Value* room = stack_slots(b_, 4);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    store(operands[i], offset(b_, room, i * sizeof(Value)));
  }
  call_host(b_, host::builtin_name(builtin), {room});
  return load(room);
}

Boxed Values::unless_rare(llvm::Value* condition, const Boxed& usual,
                          const std::function<Boxed()>& otherwise) {
  if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(condition)) {
    return known->isOne() ? usual : otherwise();
  }
  llvm::BasicBlock* before = b_.GetInsertBlock();
  auto* rare = llvm::BasicBlock::Create(b_.getContext(), "rare", before->getParent());
  auto* after = llvm::BasicBlock::Create(b_.getContext(), "merge", before->getParent());
  b_.CreateCondBr(condition, after, rare,
                  llvm::MDBuilder(b_.getContext()).createBranchWeights(8, 1));
  b_.SetInsertPoint(rare);
  const Boxed other = otherwise();
  rare = b_.GetInsertBlock();
  b_.CreateBr(after);
  b_.SetInsertPoint(after);
  const auto merge = [&](llvm::Value* Boxed::* part) {
    llvm::PHINode* phi = b_.CreatePHI((usual.*part)->getType(), 2);
    phi->addIncoming(usual.*part, before);
    phi->addIncoming(other.*part, rare);
    return phi;
  };
  return {merge(&Boxed::tag), merge(&Boxed::size), merge(&Boxed::payload),
          static_cast<TagSet>(usual.tags | other.tags)};
}

}  // namespace vigil::jit
