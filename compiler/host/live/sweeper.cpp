#include "vigil/host/live/sweeper.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace vigil::host {

void Sweeper::take(std::unique_ptr<Lineup> old, std::vector<const Member*> gone) {
  errands_.add([this, owner = std::shared_ptr<Lineup>(std::move(old)), members = std::move(gone)] {
    for (const Member* member : members) retire(*member);
  });
}

void Sweeper::retire(const Member& member) {
  Tidings last;
  Standing standing = member.judge(End::Open, tells_ ? &last : nullptr);
  ++retired_.requirements;
  retired_.violated += standing.verdict == Verdict::Violated ? 1 : 0;
  retired_.gave_up += standing.gave_up ? 1 : 0;
  retired_.violations += standing.violations;
  retired_.latest.push_back(std::move(standing));
  if (retired_.latest.size() > remembered_) retired_.latest.erase(retired_.latest.begin());
  if (last.empty()) return;

  const std::lock_guard lock(mutex_);
  tidings_.push_back(std::move(last));
  has_tidings_ = true;
}

void Sweeper::collect(Tidings& tidings) {
  const std::lock_guard lock(mutex_);
  for (Tidings& some : tidings_) std::ranges::move(some, std::back_inserter(tidings));
  tidings_.clear();
  has_tidings_ = false;
}

}  // namespace vigil::host
