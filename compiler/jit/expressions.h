// LLVM IR for the expressions of one function, and for the places that they name.
#pragma once

#include <span>
#include <vector>

#include "vigil/jit/abi.h"
#include "vigil/jit/values.h"
#include "vigil/step/program.h"

namespace vigil::jit {

struct UnitContext {
  const step::Program& program;
  const step::Unit& unit;
  Layout layout;
  std::vector<llvm::Function*> helpers;
};

class Expressions {
 public:
  /// `function` has the type Entry. What never changes is loaded at the end of its first block.
  Expressions(Builder& builder, const UnitContext& unit, const step::Function& source,
              llvm::Function* function);

  /// From here on, fields, time and row number are those of this position in the batch.
  void enter_row(llvm::Value* position);
  /// The same where the caller gives the time and the row's number.
  void enter_key(llvm::Value* position) { position_ = position; }

  /// From here on, word code is about the rows from this position in the batch.
  void enter_word(llvm::Value* first);

  llvm::Value* state() { return function_->getArg(0); }
  llvm::Value* frame() { return function_->getArg(1); }
  llvm::Value* runner();
  llvm::Value* now() { return now_; }
  llvm::Value* row() { return row_; }
  llvm::Value* extra() { return function_->getArg(4); }

  /// Loads what does not change while the function runs.
  llvm::Value* invariant(llvm::Type* type, llvm::Value* base, std::size_t bytes);

  /// An i1 for a Bool, else an i64.
  llvm::Value* scalar(const step::Expr& expr);
  /// Any scalar as an i64.
  llvm::Value* word(const step::Expr& expr);

  /// Writes a scalar as a Slot, or a Value as two.
  void store(const step::Expr& expr, llvm::Value* address);
  /// Room on the stack that holds these, end to end.
  llvm::Value* pack(std::span<const step::Expr> exprs);

  void define(const step::Let& let);
  void define(std::size_t local, llvm::Value* scalar) { scalars_[local] = scalar; }
  void define(const step::LetList& let);
  void define(const step::Use& use);
  void assign(const step::Assign& assign);

  llvm::Value* variable(std::size_t id);
  /// The address of a member of a queue's Ring.
  llvm::Value* ring(std::size_t queue, std::size_t member);
  /// One of its 32-bit members, as an i64.
  llvm::Value* load_ring(std::size_t queue, std::size_t member);
  void store_ring(std::size_t queue, std::size_t member, llvm::Value* value);
  /// The address of a cell of a queue's entry.
  llvm::Value* cell(std::size_t queue, llvm::Value* position, std::size_t column);

 private:
  Boxed boxed(const step::Expr& expr);
  std::vector<Boxed> all_boxed(const std::vector<step::Expr>& exprs);
  Boxed field(std::size_t id);
  llvm::Value* typed_field(const step::Expr& expr);
  Boxed box(const step::Expr& expr);
  llvm::Value* address(const step::Expr& place);
  /// Null unless the place is a variable that takes less than a slot.
  [[nodiscard]] const Narrow* narrow(const step::Expr& place) const;
  llvm::Value* in_entry(const step::Expr& part);
  llvm::Value* in_common(const step::Expr& shared);
  llvm::Value* on_word(const step::Expr& expr);
  llvm::Value* time_in_word(llvm::Value* position);
  /// Gives a Shared flag its truth on each of the word's rows.
  void assign_rows(const step::Expr& shared, const step::Expr& mask);
  llvm::Value* binary(const step::Expr& expr);

  Builder& b_;
  Values values_;
  const UnitContext& unit_;
  const step::Function& source_;
  llvm::Function* function_;
  llvm::Value* now_;
  llvm::Value* row_;
  llvm::Value* position_ = nullptr;
  llvm::Value* word_start_ = nullptr;
  llvm::Value* word_rows_ = nullptr;
  std::vector<bool> is_assigned_;
  /// By local. One that is assigned again is given by its address.
  std::vector<llvm::Value*> scalars_;
  std::vector<Boxed> boxes_;
};

}  // namespace vigil::jit
