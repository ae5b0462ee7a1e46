// Holds failures until their turn comes.
#pragma once

#include <cstdint>
#include <forward_list>
#include <vector>

#include "vigil/run/derivation.h"
#include "vigil/run/held_failures.h"

namespace vigil::run {

class Backlog {
 public:
  void add(const Failure& failure) { held_.add(failure); }
  void add(Failure failure, Derivation derivation);

  /// Hands over the failures that were decided at `last` or before, and forgets them all. They come
  /// in the order in which they were decided, which a monitor's do not.
  template <class Take>
  void drain(RowNumber last, Take take) {
    if (held_.empty()) return;
    sort();
    for (const std::uint32_t i : order_) {
      if (held_.decided_at(i) <= last) take(held_[i]);
    }
    held_.clear();
    derivations_.clear();
  }

 private:
  void sort();

  HeldFailures held_;
  std::vector<std::uint32_t> order_;
  std::forward_list<Derivation> derivations_;
};

}  // namespace vigil::run
