// The matches of a claim's event.
#pragma once

#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/reference/expressions.h"

namespace vigil::reference {

struct Match {
  RowNumber last = 0;
  RowNumber first = 0;
  std::vector<RowNumber> rows;  ///< By member.
};

/// Those in the rows from `begin` to just before `end`, in order.
std::vector<Match> matches_of(const logic::Spec& spec, const logic::Event& event, RowNumber begin,
                              RowNumber end, const Bindings& outer, Expressions& expressions);

/// Adds the variables of the match.
Bindings bound(Bindings bindings, const logic::Event& event, const Match& match);

}  // namespace vigil::reference
