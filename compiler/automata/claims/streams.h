// Rewrites the usual shapes of claim as formulas, which then need no table.
//
//   Req r followed_by Ack a where a.id == r.id within 2s
//
// becomes, for each value of `id`,
//
//   always ("Req" -> strictly eventually[0, 2s] ("Ack" and has(id)))
#pragma once

#include <optional>
#include <vector>

#include "vigil/automata/construct/obligation.h"
#include "vigil/logic/spec.h"

namespace vigil::automata {

struct Stream {
  /// Only `met`, `triggered` and `confirmation` are set, and the last is only for `met`. Passes
  /// rewrite the copy in Duty::obligation, from which the automata are built.
  Obligation obligation;
  /// Whether what has failed, and is not confirmed, is pending at an open end.
  bool pends = true;
  std::optional<logic::Keying> per = std::nullopt;
  /// The clues of these names are the latest rows, before the one at hand, on which these hold.
  logic::NodeId opening = {};
  logic::NodeId subject = {};
  std::vector<logic::Strategy::Row> rows = {};
  bool needs_rows = false;  ///< Whether a trace with none fails.
};

/// Nothing unless the claim is a chain of scopes over one pattern, of a shape that this knows.
std::optional<Stream> stream_of(logic::Spec& spec, logic::ClaimId root);

}  // namespace vigil::automata
