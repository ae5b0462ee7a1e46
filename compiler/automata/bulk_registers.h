// The registers that a still can change in bulk. See Note [Stills].
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vigil/automata/motion.h"

namespace vigil::automata {

/// The cases of an assignment, each with its condition, leaving out those that keep the value. A
/// Bulk's `value` is here whatever is assigned.
std::vector<Bulk> cases_of(const Assign& assign);

/// The case as a still would take it, if it has such a form.
std::optional<Bulk> in_bulk(const Bulk& assigned);

/// An atom that compares a time's age with a bound, as the moment at which its truth changes.
std::optional<Deadline> age_test(const Term& atom);

/// By register, whether to change it in bulk. Each such is only added to in bulk, or is set by one
/// automaton, in one way; and if it is a clock, it is never later than `now`, so to set it makes no
/// age greater.
std::vector<bool> bulk_registers(const Network& network, std::span<const Stage* const> stages);

}  // namespace vigil::automata
