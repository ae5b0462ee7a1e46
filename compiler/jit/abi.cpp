#include "vigil/jit/abi.h"

#include <algorithm>
#include <type_traits>

#include "vigil/jit/runner.h"
#include "vigil/jit/state.h"
#include "vigil/jit/time/witnesses.h"
#include "vigil/monitor/arithmetic.h"
#include "vigil/monitor/compare.h"
#include "vigil/monitor/exact_sum.h"
#include "vigil/monitor/number_in.h"
#include "vigil/monitor/sequences.h"

namespace vigil::jit {
namespace {

void keep(KeptSlot* slot, const Value* value) {
  if (slot->owner == nullptr) slot->owner = new Kept;
  slot->owner->keep(*value);
  slot->value = slot->owner->value();
}

void add_to_sum(ExactSum* sum, const Value* value) { sum->add(*value); }
void take_from_sum(ExactSum* sum, const Value* value) { sum->remove(*value); }
void total(const ExactSum* sum, Value* result) { *result = sum->sum(); }
void average(const ExactSum* sum, Value* result) { *result = sum->average(); }

void next(EventTable::Cursor* cursor, Slot* position) {
  *position = cursor->next() ? cursor->position() : -1;
}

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

template <auto kMethod, class... Arguments>
host::Symbol method(const char* name, void (Runner::* /*type*/)(Arguments...)) {
  return symbol(
      name, +[](Runner* runner, Arguments... arguments) { (runner->*kMethod)(arguments...); });
}
template <auto kMethod>
host::Symbol method(const char* name) {
  return method<kMethod>(name, kMethod);
}

}  // namespace

bool has_code(const step::Unit& unit, const step::Function& entry) {
  return !entry.body.empty() || (unit.rest && (&entry == &unit.step || &entry == &unit.advance));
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
  return {symbol(kGrow, &grow),
          symbol(kKeep, &keep),
          symbol(kAddToSum, &add_to_sum),
          symbol(kTakeFromSum, &take_from_sum),
          symbol(kTotal, &total),
          symbol(kAverage, &average),
          method<&Runner::violate>(kViolate),
          method<&Runner::refer>(kRefer),
          method<&Runner::use>(kUse),
          method<&Runner::end_key>(kEndKey),
          method<&Runner::visit>(kVisit),
          method<&Runner::append>(kAppend),
          method<&Runner::scan>(kScan),
          method<&Runner::drop>(kDrop),
          method<&Runner::mark>(kMark),
          method<&Runner::unmark>(kUnmark),
          method<&Runner::tell>(kTell),
          symbol(kNext, &next),
          symbol(kReach, &reach_in_word),
          symbol(kSince, &since_in_word),
          VIGIL_BUILTINS(VIGIL_SYMBOL)};
#undef VIGIL_SYMBOL
}

}  // namespace vigil::jit
