// Finds the rows on which a network with no keys can move, so that its code can skip the others.
//
// Note [Stills]. While no state changes, most of a guard's atoms keep their truth, so each guard is
// a function of the wires alone, and can be worked out for many rows at once. A *still* is such a
// run of rows. It ends at the first row on which an edge may change the state, or when a clock
// reaches an age that some guard tests. An atom that could change within a still is taken at its
// worst, so the analysis may stop too early, but never too late.
//
// Counting rows and noting the latest one would end most stills, so a still takes those in bulk.
#pragma once

#include <span>
#include <vector>

#include "vigil/automata/deadlines.h"
#include "vigil/automata/module.h"

namespace vigil::automata {

/// What a still does to a register, on those of its rows where `when` holds.
struct Bulk {
  Term place;
  Term when;
  /// `this_row()` or `now()`, which the register is set to; or a constant, which is added to it.
  Term value;
};

/// Its terms are read in the state in which a still begins, and at the time of its first row.
struct Motion {
  Term wakes = flag(false);           ///< The rows on which the stage may change the state.
  std::vector<Deadline> alarms = {};  ///< The still ends when one of these is reached.
  std::vector<Bulk> bulks = {};       ///< No register is set by two of a network's.
};

struct Stills {
  std::vector<Motion> motions;  ///< By stage.
  /// By wire, whether the term that drives it, read as a Motion's are, gives it throughout a still.
  /// No Motion reads any other.
  std::vector<bool> is_steady;
};

/// `stages` are those of the network that do not run ahead, in order. Each is an automaton or
/// a Replay of one, or drives a wire by a term.
Stills stills_of(const Network& network, std::span<const Stage* const> stages);

}  // namespace vigil::automata
