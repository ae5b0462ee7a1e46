#include "vigil/automata/export/slice.h"

#include <algorithm>

#include "vigil/automata/walk.h"

namespace vigil::automata {
namespace {

void note_origin(Slice& slice, const Term& from, const Term& taken) {
  const bool is_stored = taken.op == Term::Op::Register || taken.op == Term::Op::Cell;
  if (from.op == Term::Op::Register && from.sort == Sort::Count && is_stored) {
    slice.origins.insert(static_cast<RegisterId>(from.value));
  }
}

void add(Slice& slice, const Term& whole) {
  for_each_part(whole, [&](const Term& term) {
    const auto queue = static_cast<QueueId>(term.value);
    switch (term.op) {
      case Term::Op::Wire: slice.wires.insert(static_cast<WireId>(term.value)); break;
      case Term::Op::Register: slice.registers.insert(static_cast<RegisterId>(term.value)); break;
      case Term::Op::Cell: slice.columns.emplace(queue, term.column); [[fallthrough]];
      case Term::Op::Size: slice.queues.insert(queue); break;
      case Term::Op::Constant:
        if (term.sort == Sort::Count)
          slice.largest_count = std::max(slice.largest_count, term.value);
        break;
      case Term::Op::Subtract: note_origin(slice, term.operands[0], term.operands[1]); break;
      default: break;
    }
  });
}

void add(Slice& slice, const Actions& actions) {
  for (const Action& action : actions) {
    if (!slice.has(action)) continue;
    if (const auto* assign = std::get_if<Assign>(&action)) {
      add(slice, assign->place);
      add(slice, assign->value);
    } else if (const auto* push = std::get_if<Push>(&action)) {
      add(slice, push->copies);
      for (std::uint32_t i = 0; i < push->cells.size(); ++i) {
        if (slice.columns.contains({push->queue, i})) add(slice, push->cells[i]);
      }
    } else if (const auto* violate = std::get_if<Violate>(&action)) {
      add(slice, violate->copies);
    }
  }
}

void add(Slice& slice, const Automaton& automaton) {
  for (const Output& output : automaton.outputs) {
    if (!slice.wires.contains(output.wire)) continue;
    slice.automata.insert(&automaton);
    add(slice, output.value);
  }
  const auto matters = [&](const Edge& edge) {
    return std::ranges::any_of(edge.actions, [&](const Action& each) { return slice.has(each); });
  };
  if (std::ranges::any_of(automaton.edges, matters)) slice.automata.insert(&automaton);
  if (!slice.automata.contains(&automaton)) return;
  for (const Edge& edge : automaton.edges) {
    add(slice, edge.guard);
    add(slice, edge.actions);
  }
}

void add_stage(Slice& slice, const Stage& stage) {
  if (const auto* drive = std::get_if<Drive>(&stage)) {
    const auto* term = std::get_if<Term>(&drive->source);
    if (term != nullptr && slice.wires.contains(drive->wire)) add(slice, *term);
  } else if (const auto* automaton = std::get_if<Automaton>(&stage)) {
    add(slice, *automaton);
  } else if (const auto* replay = std::get_if<Replay>(&stage)) {
    for (const Automaton& each : replay->automata) add(slice, each);
    if (!slice.has(*replay)) return;
    add(slice, replay->ready);
    add(slice, replay->consume);
  }
}

std::size_t size_of(const Slice& slice) {
  return slice.wires.size() + slice.registers.size() + slice.queues.size() + slice.columns.size() +
         slice.automata.size();
}

}  // namespace

bool Slice::has(const Action& action) const {
  if (const auto* assign = std::get_if<Assign>(&action)) {
    const Term& place = assign->place;
    return place.op == Term::Op::Register
               ? registers.contains(static_cast<RegisterId>(place.value))
               : columns.contains({static_cast<QueueId>(place.value), place.column});
  }
  if (const auto* push = std::get_if<Push>(&action)) return queues.contains(push->queue);
  if (const auto* pop = std::get_if<Pop>(&action)) return queues.contains(pop->queue);
  if (const auto* clear = std::get_if<Clear>(&action)) return queues.contains(clear->queue);
  return true;
}

bool Slice::has(const Replay& replay) const {
  return std::ranges::any_of(replay.automata,
                             [&](const Automaton& each) { return automata.contains(&each); }) ||
         std::ranges::any_of(replay.consume, [&](const Action& each) { return has(each); });
}

Slice slice_of(const Network& network, std::set<WireId> wires) {
  Slice slice{std::move(wires)};
  for (std::size_t before = SIZE_MAX; before != size_of(slice);) {
    before = size_of(slice);
    // Most of what a stage reads comes from those before it.
    std::for_each(network.stages.rbegin(), network.stages.rend(),
                  [&](const Stage& stage) { add_stage(slice, stage); });
  }
  return slice;
}

}  // namespace vigil::automata
