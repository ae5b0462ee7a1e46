// The members of one version, as the thread that prepares changes knows them.
#pragma once

#include <memory>
#include <vector>

#include "vigil/change/difference.h"
#include "vigil/host/live/member.h"

namespace vigil::host {

struct Roster {
  std::vector<change::Identity> identities;  ///< By property, as is the next.
  std::vector<std::shared_ptr<Member>> members;
  std::uint64_t next_id = 0;
};

/// Keeps the members of `before` that `spec` still has, and compiles its other properties. It
/// leaves the state of the members alone, so they may be reading rows meanwhile. Requires that the
/// specification suits the clock, and that its functions have code.
Roster recruit(const Roster& before, const logic::Spec& spec, const trace::TimeBase& clock,
               Changed& changed);

}  // namespace vigil::host
