// The matches of a claim's events, on a symbolic trace.
#pragma once

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/solver/temporal/encoder.h"

namespace vigil::solver {

/// By VariableId, a row, or an item that Matcher::keep has numbered. Rows are bound concretely:
/// it is whether they match that is solved for.
using Bindings = std::vector<std::size_t>;

/// By row, whether it lies in the segment. Those that do are adjacent.
using Segment = std::vector<Term>;

struct Match {
  std::size_t last;
  std::size_t first;
  std::vector<std::size_t> rows;  ///< By member.
  Term holds;
};

class Matcher {
 public:
  /// `whole` has no keys.
  Matcher(SymbolicTrace& trace, Encoder& whole)
      : spec_(trace.spec()), trace_(trace), whole_(whole) {}

  /// Each assignment of rows that might match, in the order of logic::Event.
  std::vector<Match> matches(const logic::Event& event, const Segment& segment, Bindings bindings);
  /// A node whose variables are all bound.
  const Symbolic& value(logic::NodeId id, const Bindings& bindings);
  /// An item of what `value` has given.
  std::size_t keep(const Symbolic& item);

 private:
  const std::vector<logic::VariableId>& variables_in(logic::NodeId id);

  const logic::Spec& spec_;
  SymbolicTrace& trace_;
  Encoder& whole_;
  std::vector<const Symbolic*> items_;
  std::map<const Symbolic*, std::size_t> numbers_;
  std::map<logic::NodeId, std::vector<logic::VariableId>> variables_;
  /// By what the node's own variables are bound to.
  std::map<std::pair<logic::NodeId, std::vector<std::size_t>>, Symbolic> values_;
};

}  // namespace vigil::solver
