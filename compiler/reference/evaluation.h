// Everything that is true of one trace as a whole.
#pragma once

#include <iterator>
#include <span>

#include "vigil/logic/spec.h"
#include "vigil/reference/expressions.h"
#include "vigil/reference/formulas.h"
#include "vigil/reference/trace.h"

namespace vigil::reference {

/// Formulas compare values, and windows count formulas, so each half refers to the other.
struct Evaluation {
  /// The trace has run until `now`, which is no earlier than its last row.
  Evaluation(const logic::Spec& spec, const Trace& trace, std::span<const TickRange> ranges,
             Ticks now, End ending)
      : end(ending),
        expressions(spec, trace, ranges,
                    [this](logic::NodeId id, RowNumber row) { return holds(id, row); }),
        context{spec.graph, trace.times, now, ranges, expressions},
        whole(context,
              {0, std::ssize(trace.times),
               end == End::Open ? Stretch::Ending::Open : Stretch::Ending::WithTrace},
              nullptr) {}
  Evaluation(const Evaluation&) = delete;
  Evaluation& operator=(const Evaluation&) = delete;

  bool holds(logic::NodeId formula, RowNumber row) { return whole.at(formula, row) == Truth::True; }

  End end;
  Expressions expressions;
  Context context;
  Formulas whole;
};

}  // namespace vigil::reference
