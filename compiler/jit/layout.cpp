// Decides where each part of a unit's state lies. See Layout in abi.h.
#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "vigil/jit/abi.h"
#include "vigil/monitor/exact_sum.h"
#include "vigil/step/walk.h"
#include "vigil/step/widths.h"

namespace vigil::jit {
namespace {

std::size_t slots_of(step::Type type) {
  if (type == step::Type::Kept) return sizeof(KeptSlot) / sizeof(Slot);
  if (type == step::Type::Sum) return sizeof(ExactSum) / sizeof(Slot);
  return type == step::Type::Value ? sizeof(Value) / sizeof(Slot) : 1;
}

std::size_t rounded_up(std::size_t n, std::size_t step) { return (n + step - 1) / step * step; }

/// The widths of the narrow variables, which have no offset yet.
std::vector<Narrow> narrow_variables(const step::Program& program, const step::Unit& unit) {
  std::vector<Narrow> narrow(unit.variables.size());
  for (std::size_t i = 0; unit.packed && unit.rest && i < narrow.size(); ++i) {
    const auto bytes = static_cast<unsigned>(width_of(unit.variables[i], program));
    if (bytes < sizeof(Slot) && !unit.shares(i))
      narrow[i] = {0, bytes, is_signed(unit.variables[i])};
  }
  return narrow;
}

/// Widest first, so that there is no padding between them. Returns where they end.
std::size_t place(std::vector<Narrow>& narrow, std::size_t offset) {
  for (const std::size_t bytes : {4, 2, 1}) {
    for (Narrow& variable : narrow) {
      if (variable.bytes != bytes) continue;
      variable.offset = rounded_up(offset, bytes);
      offset = variable.offset + bytes;
    }
  }
  return offset;
}

void add_whole_slots(const step::Unit& unit, Layout& layout) {
  std::vector<Slot>& slots = layout.initial;
  for (std::size_t i = 0; i < unit.variables.size(); ++i) {
    const step::Variable& variable = unit.variables[i];
    layout.variables.push_back(unit.shares(i) ? layout.shared++ : slots.size());
    if (unit.shares(i) || layout.narrow[i].bytes > 0) continue;
    if (variable.type == step::Type::Kept) layout.kept.push_back(slots.size());
    slots.push_back(variable.initial);
    slots.resize(slots.size() + slots_of(variable.type) - 1);
  }
  for (const step::Queue& queue : unit.queues) {
    const std::size_t width = column_offset(queue, queue.columns.size());
    const Ring empty{.width = static_cast<std::uint32_t>(width)};
    layout.queues.push_back(slots.size());
    slots.resize(slots.size() + offsetof(Ring, cells) / sizeof(Slot) + width);
    std::memcpy(&slots[layout.queues.back()], &empty, sizeof empty);
  }
}

/// The unit before it has `taken` bytes of its last slot. The narrow variables go in the rest of
/// that slot if they fit, and else last, where the next unit's may join them.
Layout layout_of(const step::Program& program, const step::Unit& unit, std::size_t taken) {
  Layout layout{.narrow = narrow_variables(program, unit)};
  std::size_t narrow_end = place(layout.narrow, taken);
  if (taken > 0 && narrow_end <= sizeof(Slot)) {
    layout.first_byte = taken;
    layout.initial.resize(1);
  }
  add_whole_slots(unit, layout);
  const std::size_t whole_end = layout.initial.size() * sizeof(Slot);
  if (layout.first_byte == 0) narrow_end = place(layout.narrow, whole_end);
  layout.end_byte = layout.first_byte > 0 && layout.initial.size() > 1 ? whole_end : narrow_end;
  layout.initial.resize(rounded_up(layout.end_byte, sizeof(Slot)) / sizeof(Slot));

  for (std::size_t i = 0; i < layout.narrow.size(); ++i) {
    const auto [offset, bytes, is_signed] = layout.narrow[i];
    const std::size_t low = std::endian::native == std::endian::little ? 0 : sizeof(Slot) - bytes;
    std::copy_n(reinterpret_cast<const char*>(&unit.variables[i].initial) + low, bytes,
                reinterpret_cast<char*>(layout.initial.data()) + offset);
  }
  return layout;
}

}  // namespace

std::size_t column_offset(const step::Queue& queue, std::size_t column) {
  std::size_t slot = 0;
  for (std::size_t i = 0; i < column; ++i) slot += slots_of(queue.columns[i].type);
  return slot;
}

std::vector<Layout> layouts_of(const step::Program& program) {
  std::vector<Layout> layouts;
  for (const step::Unit* unit : step::all_units(program)) {
    layouts.push_back(unit->rest ? Layout() : layout_of(program, *unit, 0));
  }
  for (const step::Group& group : program.groups) {
    std::size_t taken = 0;
    for (const std::size_t unit : group.units) {
      layouts[unit] = layout_of(program, program.units[unit], taken);
      taken = layouts[unit].end_byte % sizeof(Slot);
    }
  }
  return layouts;
}

}  // namespace vigil::jit
