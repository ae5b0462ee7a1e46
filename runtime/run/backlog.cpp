#include "vigil/run/backlog.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace vigil::run {

void Backlog::add(Failure failure, Derivation derivation) {
  failure.derivation = &derivations_.emplace_front(std::move(derivation));
  held_.add(failure);
}

void Backlog::sort() {
  order_.resize(held_.size());
  std::iota(order_.begin(), order_.end(), 0);
  const auto turn = [&](std::uint32_t i) {
    return std::tuple(held_.decided_at(i), held_.row(i), held_.property(i), i);
  };
  if (!std::ranges::is_sorted(order_, {}, turn)) std::ranges::sort(order_, {}, turn);
}

}  // namespace vigil::run
