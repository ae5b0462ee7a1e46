// LLVM IR for vigil::Value: the common cases inline, and a call into the runtime for the rest.
#pragma once

#include <llvm/Analysis/InstSimplifyFolder.h>
#include <llvm/IR/IRBuilder.h>

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>

#include "vigil/monitor/value.h"
#include "vigil/step/program.h"

namespace vigil::jit {

using Builder = llvm::IRBuilder<llvm::InstSimplifyFolder>;

/// The tags that a value may have.
using TagSet = std::uint8_t;

constexpr TagSet tag_set(std::initializer_list<Tag> tags) {
  unsigned set = 0;
  for (const Tag tag : tags) set |= 1U << static_cast<unsigned>(tag);
  return static_cast<TagSet>(set);
}
inline constexpr TagSet kAnyTag = 0xFF;

/// A Value in registers.
struct Boxed {
  llvm::Value* tag = nullptr;      ///< i8
  llvm::Value* size = nullptr;     ///< i32
  llvm::Value* payload = nullptr;  ///< i64
  TagSet tags = kAnyTag;
};

/// Calls a function of the host, which returns nothing.
void call_host(Builder& builder, llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments);

/// Room for `count` slots of 64 bits, for as long as the current function runs.
llvm::Value* stack_slots(Builder& builder, std::size_t count);

/// The same for one word that is only loaded and stored, which LLVM can then keep in a register.
llvm::Value* stack_word(Builder& builder);

llvm::Value* offset(Builder& builder, llvm::Value* pointer, std::size_t bytes);

/// The item at a position, both as an i64.
llvm::Value* look_up(Builder& builder, llvm::ArrayRef<std::uint32_t> items, llvm::Value* position);

class Values {
 public:
  explicit Values(Builder& builder) : b_(builder) {}

  Boxed literal(const logic::Literal& value);
  Boxed box(llvm::Value* truth);
  Boxed missing();
  Boxed integer(llvm::Value* number);
  /// 0 for anything but an Int.
  llvm::Value* unbox(const Boxed& value);
  Boxed select(llvm::Value* condition, const Boxed& if_true, const Boxed& if_false);
  Boxed list(std::span<const Boxed> items);
  Boxed load(llvm::Value* address);
  void store(const Boxed& value, llvm::Value* address);

  /// A builtin that gives a bool.
  llvm::Value* test(step::Builtin builtin, std::span<const Boxed> operands);
  /// A builtin that gives a Value.
  Boxed compute(step::Builtin builtin, std::span<const Boxed> operands);

 private:
  llvm::Value* tag(Tag which);
  llvm::Value* is(const Boxed& value, Tag which);
  llvm::Value* as_double(const Boxed& value);
  llvm::Value* is_exact_double(const Boxed& value);
  llvm::Value* same_text(const Boxed& left, const Boxed& right);
  Boxed arithmetic(step::Builtin builtin, std::span<const Boxed> operands);
  Boxed call(step::Builtin builtin, std::span<const Boxed> operands);
  /// `usual` where `condition` holds, else what `otherwise` generates.
  Boxed unless_rare(llvm::Value* condition, const Boxed& usual,
                    const std::function<Boxed()>& otherwise);

  Builder& b_;
};

}  // namespace vigil::jit
