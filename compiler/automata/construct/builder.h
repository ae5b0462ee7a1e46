// Adds the parts of a network, and makes the terms that refer to them.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "vigil/automata/module.h"

namespace vigil::automata {

class Builder {
 public:
  Builder(Network& network, const logic::Graph& graph) : network_(network), graph_(graph) {}

  [[nodiscard]] const logic::Graph& graph() const { return graph_; }
  [[nodiscard]] const Network& network() const { return network_; }

  WireId add_wire(std::string name) {
    network_.wires.push_back({std::move(name)});
    return static_cast<WireId>(network_.wires.size() - 1);
  }

  static Term read(WireId wire) {
    return {Term::Op::Wire, Sort::Flag, static_cast<std::int64_t>(wire)};
  }

  /// Puts a term on a wire, unless it is as cheap to repeat.
  Term named(std::string name, Term term) {
    if (term.size() <= 2) return term;
    const WireId wire = add_wire(std::move(name));
    add(Drive{wire, std::move(term)});
    return read(wire);
  }

  Term add_register(std::string name, Sort sort, Role role = Role::State) {
    network_.registers.push_back({std::move(name), sort, sort == Sort::Row ? kNoRow : 0, role});
    return {Term::Op::Register, sort, static_cast<std::int64_t>(network_.registers.size() - 1)};
  }

  [[nodiscard]] Assign reset(const Term& reg) const {
    return {reg, constant(reg.sort, network_.registers[reg.value].initial)};
  }

  /// The queues that are added next hold a row until these formulas are decided for it.
  void await(std::vector<logic::NodeId> formulas) { awaited_ = std::move(formulas); }

  QueueId add_queue(Queue queue) {
    return add_queue(std::move(queue), {Extent::Kind::Lag, logic::kUntimed, awaited_});
  }
  QueueId add_queue(Queue queue, Extent extent) {
    queue.extent = std::move(extent);
    network_.queues.push_back(std::move(queue));
    return static_cast<QueueId>(network_.queues.size() - 1);
  }

  [[nodiscard]] Term cell(QueueId queue, Term position, std::size_t column) const {
    return {Term::Op::Cell,
            network_.queues[index(queue)].columns[column].sort,
            static_cast<std::int64_t>(queue),
            static_cast<std::uint32_t>(column),
            {std::move(position)}};
  }
  [[nodiscard]] Term oldest(QueueId queue, std::size_t column) const {
    return cell(queue, count(0), column);
  }
  [[nodiscard]] Term newest(QueueId queue, std::size_t column) const {
    return cell(queue, size(queue) - count(1), column);
  }

  std::size_t add(Stage stage) {
    network_.stages.push_back(std::move(stage));
    return network_.stages.size() - 1;
  }
  Stage& stage(std::size_t position) { return network_.stages[position]; }

 private:
  Network& network_;
  const logic::Graph& graph_;
  std::vector<logic::NodeId> awaited_;
};

/// The location of an automaton that has only one.
inline constexpr LocationId kOnly{0};

/// Adds an edge, unless its guard is false.
inline void add_edge(Automaton& automaton, Edge edge) {
  if (!edge.guard.is(false)) automaton.edges.push_back(std::move(edge));
}

inline void add_loop(Automaton& automaton, Phase phase, Term guard, Actions actions) {
  add_edge(automaton, {phase, kOnly, std::move(guard), std::move(actions), kOnly});
}

inline Automaton stateless(std::string name) { return {std::move(name), {"running"}}; }

/// An automaton that does `actions` on each row where `guard` holds.
inline Automaton on_each_row(std::string name, Term guard, Actions actions) {
  Automaton automaton = stateless(std::move(name));
  add_loop(automaton, Phase::Take, std::move(guard), std::move(actions));
  return automaton;
}

inline Actions operator+(Actions first, const Actions& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace vigil::automata
