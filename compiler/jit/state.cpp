#include "vigil/jit/state.h"

#include <algorithm>
#include <cstring>

namespace vigil::jit {
namespace {

constexpr Slot kFirstCapacity = 8;

}  // namespace

template <class T>
T State::get(std::size_t slot) const {
  T part;
  std::memcpy(static_cast<void*>(&part), &slots_[slot], sizeof part);
  return part;
}

template <class T>
void State::put(std::size_t slot, const T& part) {
  std::memcpy(&slots_[slot], &part, sizeof part);
}

void State::own(std::size_t variable, Value value) {
  Kept& owner = *owners_.emplace_back(std::make_unique<Kept>(value));
  put(layout_.variables[variable], KeptSlot{owner.value(), &owner});
}

State::State(const step::Unit& unit, const Layout& layout)
    : unit_(unit), layout_(layout), slots_(layout.size) {
  for (std::size_t i = 0; i < unit.variables.size(); ++i) {
    slots_[layout.variables[i]] = unit.variables[i].initial;
    if (unit.variables[i].type == step::Type::Kept) own(i, {});
  }
  for (std::size_t i = 0; i < unit.queues.size(); ++i) {
    auto* cells = new Slot[kFirstCapacity * unit.queues[i].columns.size()]();
    put(layout.queues[i], Ring{cells, 0, 0, kFirstCapacity - 1});
  }
}

State::State(const State& other)
    : unit_(other.unit_), layout_(other.layout_), slots_(other.slots_) {
  for (std::size_t i = 0; i < unit_.variables.size(); ++i) {
    if (unit_.variables[i].type != step::Type::Kept) continue;
    own(i, get<KeptSlot>(layout_.variables[i]).value);
  }
  for (std::size_t i = 0; i < unit_.queues.size(); ++i) {
    const auto ring = get<Ring>(layout_.queues[i]);
    const auto columns = static_cast<Slot>(unit_.queues[i].columns.size());
    auto* cells = new Slot[(ring.mask + 1) * columns];
    // Only the entries are copied, so that the pages of a ring that has emptied stay untouched.
    for (Slot n = 0; n < ring.size; ++n) {
      std::copy_n(ring.cells + ((ring.head + n) & ring.mask) * columns, columns,
                  cells + n * columns);
    }
    put(layout_.queues[i], Ring{cells, 0, ring.size, ring.mask});
  }
}

State::~State() {
  if (slots_.empty()) return;
  for (const std::size_t slot : layout_.queues) delete[] get<Ring>(slot).cells;
}

}  // namespace vigil::jit
