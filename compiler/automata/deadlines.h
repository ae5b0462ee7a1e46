// When an automaton will move with no row, so that one timer can stand for all of a key's clocks.
#pragma once

#include <vector>

#include "vigil/automata/module.h"

namespace vigil::automata {

/// While `armed` holds, an Idle edge is enabled once the age of `since` reaches `age`, or with
/// `passed`, once it is greater.
struct Deadline {
  Term armed;
  Term since;
  Term age;
  bool passed = false;
};

/// Whether an Idle guard depends on time in that way alone, if at all.
bool has_plain_deadline(const Term& guard);

/// Throws InternalError if an Idle guard depends on time in any other way.
std::vector<Deadline> deadlines_of(const Automaton& automaton);

}  // namespace vigil::automata
