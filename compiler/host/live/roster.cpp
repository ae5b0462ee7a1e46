#include "vigil/host/live/roster.h"

#include "vigil/change/only.h"

namespace vigil::host {

Roster recruit(const Roster& before, const logic::Spec& spec, const trace::TimeBase& clock,
               Changed& changed) {
  Roster next{change::identities_of(spec), {}, before.next_id};
  const change::Difference difference = change::difference(before.identities, next.identities);
  next.members.resize(next.identities.size());
  for (const change::Difference::Pair kept : difference.kept) {
    next.members[kept.after] = before.members[kept.before];
  }
  for (const std::size_t i : difference.fresh()) {
    next.members[i] = std::make_shared<Member>(next.next_id++, change::only(spec, i), clock);
  }

  for (const std::size_t i : difference.added) changed.added.push_back(next.identities[i].name);
  for (const change::Difference::Pair pair : difference.replaced) {
    changed.replaced.push_back(next.identities[pair.after].name);
  }
  for (const std::size_t i : difference.removed) {
    changed.removed.push_back(before.identities[i].name);
  }
  return next;
}

}  // namespace vigil::host
