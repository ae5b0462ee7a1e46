// The part of Expressions that only word code needs.
#include <llvm/IR/Module.h>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/jit/expressions.h"
#include "vigil/jit/sieves.h"

namespace vigil::jit {
namespace {

using Op = step::Expr::Op;

}  // namespace

void Expressions::enter_word(llvm::Value* first) {
  word_start_ = first;
  llvm::Value* left = b_.CreateSub(extra(), first);
  llvm::Value* most = b_.getInt64(kWordRows);
  word_rows_ = b_.CreateSelect(b_.CreateICmpSLT(left, most), left, most, "rows");
}

llvm::Value* Expressions::time_in_word(llvm::Value* position) {
  return b_.CreateInBoundsGEP(b_.getInt64Ty(),
                              invariant(b_.getPtrTy(), frame(), offsetof(Frame, times)),
                              b_.CreateAdd(word_start_, position));
}

void Expressions::assign_rows(const step::Expr& shared, const step::Expr& mask) {
  const auto each_row = [&](llvm::Type* type) {
    return llvm::FixedVectorType::get(type, kWordRows);
  };
  llvm::Value* bits = b_.CreateBitCast(scalar(mask), each_row(b_.getInt1Ty()));
  position_ = word_start_;
  b_.CreateAlignedStore(b_.CreateZExt(bits, each_row(b_.getInt8Ty())), address(shared),
                        llvm::Align(1));
}

llvm::Value* Expressions::on_word(const step::Expr& expr) {
  llvm::Type* word = b_.getInt64Ty();
  if (expr.op == Op::Rows) return word_rows_;
  if (expr.op == Op::Sifted) {
    llvm::Type* masks = llvm::ArrayType::get(word, unit_.program.sieves.size());
    return b_.CreateLoad(
        word, b_.CreateInBoundsGEP(
                  masks, invariant(b_.getPtrTy(), frame(), offsetof(Frame, sifted)),
                  {b_.CreateUDiv(word_start_, b_.getInt64(kWordRows)), b_.getInt64(expr.id)}));
  }
  llvm::Value* operand = scalar(expr.operands.at(0));
  llvm::Value* all = b_.getInt64(~std::uint64_t{0});
  const auto ask_host = [&](const char* name, std::vector<llvm::Value*> arguments) {
    arguments.insert(arguments.begin(), {time_in_word(b_.getInt64(0)), word_rows_,
                                         invariant(word, frame(), offsetof(Frame, spacing))});
    std::vector<llvm::Type*> types(arguments.size(), word);
    types[0] = b_.getPtrTy();
    auto* type = llvm::FunctionType::get(word, types, false);
    return b_.CreateCall(function_->getParent()->getOrInsertFunction(name, type), arguments);
  };
  switch (expr.op) {
    case Op::TimeAt: return b_.CreateLoad(word, time_in_word(operand));
    case Op::Reach: return ask_host(host::kReach, {operand});
    case Op::Since:
      return ask_host(host::kSince, {operand, scalar(expr.operands[1]), scalar(expr.operands[2]),
                                     scalar(expr.operands[3]), b_.getInt64(expr.id)});
    case Op::Spread: return b_.CreateSExt(operand, word);
    case Op::Bit:
      return b_.CreateIsNotNull(
          b_.CreateAnd(operand, b_.CreateShl(b_.getInt64(1), scalar(expr.operands[1]))));
    case Op::Below:
      return b_.CreateSelect(b_.CreateICmpULT(operand, b_.getInt64(kWordRows)),
                             b_.CreateNot(b_.CreateShl(all, operand)), all);
    case Op::FirstBit:
      return b_.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, operand, b_.getFalse());
    case Op::LastBit:
      return b_.CreateSub(b_.getInt64(kWordRows - 1),
                          b_.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, operand, b_.getTrue()));
    case Op::BitCount: return b_.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, operand);
    default: throw InternalError("an operation on words was expected");
  }
}

}  // namespace vigil::jit
