// What the tests of a property are to show.
//
// Note [Tests from mutants]. A *mutant* is the property with one mistake: a condition that is
// always true, a bound that is a step off. A trace *catches* it if their verdicts differ. Only an
// age of exactly 5 tells `[0, 5]` from `[0, 5)`, so the trace that catches that mutant is the one
// on which the bound is just met, and decides. Mutants are ordinary properties, so the solver and
// the monitor need to know nothing of tests, and nothing here restates what an operator means.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"

namespace vigil::example {

/// Asks for a trace that catches a mutant.
struct Probe {
  std::size_t mutant;  ///< An index of a property, as is the next.
  /// One that the trace had better not catch, which keeps it a whole step from the bound.
  std::optional<std::size_t> spared;
  std::string label;    ///< For the file's name.
  std::string purpose;  ///< A clause.
  /// It gets no test of its own if another catches its mutant, and no mention if none can.
  bool is_spare = false;
};

/// Its tests are made alike.
struct Goal {
  std::string kind;  ///< `condition`, `threshold`, `time`, `count`, `probability` or `key`.
  std::string subject;
  std::vector<Probe> probes;
  /// Its first test gets a twin with the other verdict, which should differ only in this formula.
  std::optional<logic::NodeId> condition = std::nullopt;
};

/// Appends the mutants to the properties of `spec`.
std::vector<Goal> goals_of(logic::Spec& spec, std::size_t property);

}  // namespace vigil::example
