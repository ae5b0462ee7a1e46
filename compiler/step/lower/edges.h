// Lowers an automaton's terms, actions and edges.
#pragma once

#include <optional>
#include <vector>

#include "vigil/automata/module.h"
#include "vigil/step/lower/memos.h"
#include "vigil/step/program.h"

namespace vigil::step {

/// An automaton, and the variable that holds its location if it has more than one.
struct Machine {
  const automata::Automaton* automaton = nullptr;
  std::optional<Expr> location;
};

/// A network's registers and queues keep their ids as the unit's variables and queues.
class Edges {
 public:
  /// Declares the network's registers and queues in the unit.
  Edges(const automata::Network& network, Unit& unit);

  Machine declare(const automata::Automaton& automaton);

  [[nodiscard]] Expr lower(const automata::Term& term, const Machine& machine = {}) const;
  /// `guard` holds before the first of them.
  void lower(const automata::Actions& actions, Block& block,
             const automata::Term& guard = automata::flag(true)) const;
  void lower(const Machine& machine, automata::Phase phase, Block& block) const;

  /// Makes a local of `function` hold the wire.
  void drive(automata::WireId wire, Expr value, Function& function, Block& block);
  /// The same for a local that is there already.
  void drive(automata::WireId wire, Expr local) {
    wires_[automata::index(wire)] = std::move(local);
  }
  void set_now(Expr now) { now_ = std::move(now); }
  /// Values for the violations that a row of the trace itself decides.
  void set_readings(std::vector<Expr> readings) { readings_ = std::move(readings); }
  void set_memos(const Memos& memos) { memos_ = &memos; }

 private:
  void lower(const automata::Violate& action, Block& block) const;
  void lower(const automata::Push& action, Block& block) const;
  void lower(const automata::Pop& action, Block& block) const;

  const automata::Network& network_;
  Unit& unit_;
  std::vector<Expr> wires_;
  std::vector<Expr> readings_;
  const Memos* memos_ = nullptr;
  Expr now_{Expr::Op::Now, Type::Time};
};

}  // namespace vigil::step
