#include "vigil/jit/abi.h"

#include <algorithm>
#include <type_traits>

#include "vigil/monitor/arithmetic.h"
#include "vigil/monitor/compare.h"
#include "vigil/monitor/sequences.h"

namespace vigil::jit {
namespace {

std::size_t bytes_of(step::Type type) {
  if (type == step::Type::Kept) return sizeof(KeptSlot);
  return type == step::Type::Value ? sizeof(Value) : sizeof(Slot);
}

void grow(Ring* ring, std::int64_t columns) {
  const Slot capacity = ring->mask + 1;
  auto* cells = new Slot[2 * capacity * columns];
  std::rotate_copy(ring->cells, ring->cells + ring->head * columns,
                   ring->cells + capacity * columns, cells);
  delete[] ring->cells;
  *ring = {cells, 0, ring->size, 2 * capacity - 1};
}

void keep(KeptSlot* slot, const Value* value) {
  slot->owner->keep(*value);
  slot->value = slot->owner->value();
}

void violate(const Frame* frame, std::int64_t property, RowNumber row, Ticks time,
             std::int64_t copies, std::int64_t cause, RowNumber decided_at) {
  frame->listener->failed({static_cast<std::size_t>(property), row, time, copies,
                           static_cast<Cause>(cause), decided_at});
}

void refer(const Frame* frame, RowNumber row) { frame->referred->push_back(row); }

template <auto kFunction>
void call_builtin(Value* operands) {
  if constexpr (std::is_invocable_v<decltype(kFunction), Value>) {
    operands[0] = kFunction(operands[0]);
  } else {
    operands[0] = kFunction(operands[0], operands[1]);
  }
}

template <class Function>
host::Symbol symbol(std::string name, Function* function) {
  return {std::move(name), reinterpret_cast<void*>(function)};
}

}  // namespace

Layout layout_of(const step::Unit& unit) {
  Layout layout;
  for (const step::Variable& variable : unit.variables) {
    layout.variables.push_back(layout.size);
    layout.size += bytes_of(variable.type) / sizeof(Slot);
  }
  for (std::size_t i = 0; i < unit.queues.size(); ++i) {
    layout.queues.push_back(layout.size);
    layout.size += sizeof(Ring) / sizeof(Slot);
  }
  return layout;
}

std::string entry_name(std::size_t unit, const step::Function& function) {
  return "unit" + std::to_string(unit) + "_" + function.name;
}

std::string host::builtin_name(step::Builtin builtin) {
  return "vigil_" + std::string(step::function_name(builtin));
}

std::vector<host::Symbol> host::symbols() {
#define VIGIL_SYMBOL(name, function) \
  symbol(builtin_name(step::Builtin::name), &call_builtin<&vigil::function>),
  return {symbol(kGrow, &grow), symbol(kKeep, &keep), symbol(kViolate, &violate),
          symbol(kRefer, &refer), VIGIL_BUILTINS(VIGIL_SYMBOL)};
#undef VIGIL_SYMBOL
}

}  // namespace vigil::jit
