// The guards and values of an automaton's edges. A term is total and has no effect.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "vigil/logic/graph.h"
#include "vigil/monitor/violation.h"

namespace vigil::automata {

using logic::index;

enum class WireId : std::uint32_t {};
enum class RegisterId : std::uint32_t {};
enum class QueueId : std::uint32_t {};
enum class LocationId : std::uint32_t {};

enum class Sort : std::uint8_t { Flag, Count, Time, Row };

struct Term {
  enum class Op : std::uint8_t {
    Constant,  ///< `value`
    Wire,      ///< `value` is the id, as for the next two.
    Register,
    At,       ///< Whether the automaton is at this location.
    Now,      ///< The time of the row being read; between rows, the latest known time.
    Row,      ///< The number of the row being read.
    Reading,  ///< For a report: the trace's row at hand, in any phase.
    Lower,    ///< The least age that the interval `value` admits.
    Upper,
    Ends,  ///< Whether the trace is ending in the way `value`.
    Size,  ///< Entries in the queue `value`.
    Cell,  ///< `column` of the queue's entry at the operand's position. Arbitrary if there is none.
    Not,
    And,
    Or,
    Select,
    Add,
    Subtract,
    Equal,
    Less,
    LessEqual,
  };

  Op op = Op::Constant;
  Sort sort = Sort::Flag;
  std::int64_t value = 0;
  std::uint32_t column = 0;
  std::vector<Term> operands;

  bool operator==(const Term&) const = default;

  [[nodiscard]] bool is(bool truth) const {
    return op == Op::Constant && sort == Sort::Flag && (value != 0) == truth;
  }
  [[nodiscard]] std::size_t size() const;
};

// These fold constants, so that a construction can be written once for its most general case.

Term constant(Sort sort, std::int64_t value);
Term flag(bool truth);
Term count(std::int64_t n);
Term now();
Term this_row();
Term row_at_hand();
Term lower(logic::IntervalId interval);
Term upper(logic::IntervalId interval);
Term at(LocationId location);
Term ends(Ending ending);
Term size(QueueId queue);
Term has_entries(QueueId queue);

Term operator!(Term a);
Term operator&(Term a, Term b);
Term operator|(Term a, Term b);
Term operator+(Term a, Term b);
Term operator-(Term a, Term b);
Term equal(Term a, Term b);
Term less(Term a, Term b);
Term at_most(Term a, Term b);
Term select(Term condition, Term if_true, Term if_false);
/// `a` if `truth`, else its negation.
Term is(Term a, bool truth);

}  // namespace vigil::automata
