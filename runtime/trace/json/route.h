// One order of leads that the lines of a trace keep to, though each may leave some out: as they do
// where keys come and go, or where each type of event has its own.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "vigil/trace/json/leads.h"

namespace vigil::trace {

using Route = std::vector<Lead*>;

/// Adds what the route lacks for a line with these members. False if there is nothing that it can
/// add, or if it would be so long that looking each lead up is faster than trying them all.
inline bool extend(Route& route, std::span<const Member> members) {
  const std::size_t before = route.size();
  auto next = route.begin();
  for (const Member& member : members) {
    if (member.lead->confirmed_at == nullptr) return false;
    const auto found = std::find(next, route.end(), member.lead);
    next = (found != route.end() ? found : route.insert(next, member.lead)) + 1;
  }
  return route.size() != before && route.size() <= 3 * members.size() + 4;
}

}  // namespace vigil::trace
