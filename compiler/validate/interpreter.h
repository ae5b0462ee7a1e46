// Runs a property's automata, slowly and as docs/automata.md defines them. With numbers that are
// all constants it is a monitor, and a test holds it to the JIT as one.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <vector>

#include "vigil/validate/cone.h"
#include "vigil/validate/number.h"

namespace vigil::validate {

/// Ends a run or a proof that cannot go on. It says why in a few words.
struct Undecided : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Answers what a network cannot tell from its own state.
class World {
 public:
  virtual ~World() = default;
  /// On the row at hand. It is no connective and no literal.
  virtual bool holds(logic::NodeId predicate) = 0;
  virtual void feed(logic::NodeId formula, bool truth) = 0;
  virtual bool is_positive(const Number& number, automata::Sort sort) = 0;
  virtual Number bound(logic::IntervalId interval, bool upper) = 0;
  /// For a cell of an entry that is not there.
  virtual Number anything(automata::Sort sort) = 0;
};

struct State {
  struct Entry {
    std::vector<Number> cells;
    Number copies;
    auto operator<=>(const Entry&) const = default;
  };
  struct Part {
    std::vector<automata::LocationId> locations;  ///< In the order of automata_of.
    std::vector<Number> registers;
    std::vector<std::vector<Entry>> queues;
    auto operator<=>(const Part&) const = default;
  };

  explicit State(const Cone& cone);
  auto operator<=>(const State&) const = default;

  Part common;
  Part own;
};

struct Event {
  enum class Kind : std::uint8_t { Row, TimePasses, End };
  Kind kind;
  Number now;
  Number row;  ///< The one at hand.
  Ending ending = Ending::Closed;
};

struct Violation {
  Number row;
  Number time;
  Number copies;
  auto operator<=>(const Violation&) const = default;
};

/// It takes no heed of keys. Throws Undecided if a phase does not come to an end, or an empty queue
/// is changed.
std::vector<Violation> interpret(const logic::Graph& graph, const Cone& cone, const Event& event,
                                 State& state, World& world);

/// So far.
Number triggers_of(const Cone& cone, const State& state);

}  // namespace vigil::validate
