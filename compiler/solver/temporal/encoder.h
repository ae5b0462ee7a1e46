// Formulas and values on the rows of a symbolic trace.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/solver/temporal/division.h"
#include "vigil/solver/temporal/tally.h"
#include "vigil/solver/values/symbolic_trace.h"

namespace vigil::solver {

/// Each row is seen in the trace of its own key; what is said of a row with none means nothing.
/// Without keys, the terms of an untimed operator are linear in the rows. All others are
/// quadratic. One that counts up to n takes n times as many.
class Encoder {
 public:
  /// The graph is the spec's or an extension of it. It may grow, but not during a call.
  Encoder(const logic::Graph& graph, SymbolicTrace& trace);
  /// `whole` has no keys, and works out those of `per`.
  Encoder(Encoder& whole, const logic::Keying& per);
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() = default;

  Term truth(logic::NodeId id, std::size_t row);
  const Symbolic& value(logic::NodeId id, std::size_t row);
  /// Whether the time between the two rows, in either order, lies in the interval.
  Term apart_by(logic::IntervalId interval, std::size_t a, std::size_t b);

  Division& division() { return division_; }

 private:
  /// Some of the stretches of an Op::Excess, as far as they have been followed.
  struct Count {
    std::size_t begin;
    Term waiting;  ///< It has opened, and has had no row in the interval yet.
    Tally tally;   ///< Of the stretch that has counted most.
  };

  Division::Keys keys_of(Encoder& whole, const logic::Keying& per);
  Term admits(logic::IntervalId interval, Term age);

  Term encode_truth(logic::NodeId id, std::size_t row);
  Term search(logic::NodeId id, std::size_t row);
  Term untimed_search(logic::NodeId id, std::size_t row);
  Term excess(logic::NodeId id, std::size_t row);
  Term follow(const logic::Node& excess, Count& count, std::size_t row);

  Symbolic encode_value(logic::NodeId id, std::size_t row);
  Symbolic before(logic::NodeId id, std::size_t row);
  Symbolic window(const logic::Node& node, std::size_t row);
  std::vector<Term> counted(const logic::Node& count, std::size_t row);
  std::optional<Term> compare_count(const logic::Node& node, std::size_t row);

  const logic::Graph& graph_;
  SymbolicTrace& trace_;
  Terms& terms_;
  Division division_;
  std::map<logic::IntervalId, TickRange> ranges_;
  /// By row, and null until asked for.
  std::unordered_map<logic::NodeId, std::vector<Term>> truths_;
  // These are filled in order, so that recursion is as deep as the formula and not the trace.
  std::unordered_map<logic::NodeId, std::deque<Symbolic>> values_;
  std::unordered_map<logic::NodeId, std::vector<Term>> searches_;  ///< For Until, from the end.
  std::unordered_map<logic::NodeId, std::vector<Term>> excesses_;
  std::unordered_map<logic::NodeId, std::vector<Count>> counts_;
};

}  // namespace vigil::solver
