// Formulas as a finite automaton can read them: untimed operators over atoms.
#pragma once

#include <cstdint>
#include <map>

#include "vigil/automata/construct/folder.h"
#include "vigil/logic/spec.h"

namespace vigil::solver::proof {

/// Whether an acceptor takes the node as a predicate. That is so of a condition on values, of an
/// operator with a time bound or a large count, and of Op::Whole, which Skeleton puts around a
/// formula whose truth is to be guessed.
bool is_atom(const logic::Graph& graph, logic::NodeId node);
/// The atoms that are not conditions on values.
bool is_guessed(const logic::Graph& graph, logic::NodeId node);

/// Rewrites formulas, keeping their meaning, so that no operator on the past has an operand that
/// looks ahead, but for an atom.
class Skeleton {
 public:
  /// With `counts_rows`, each row is one unit of time, and short bounds are written out.
  Skeleton(logic::Graph& graph, bool counts_rows)
      : graph_(graph), f_(graph), counts_rows_(counts_rows) {}

  logic::NodeId operator()(logic::NodeId formula);

 private:
  logic::NodeId rewrite(logic::NodeId formula);
  std::optional<logic::NodeId> written_out(const logic::Node& node);

  logic::Graph& graph_;
  automata::Folder f_;
  bool counts_rows_;
  std::map<logic::NodeId, logic::NodeId> done_;
};

}  // namespace vigil::solver::proof
