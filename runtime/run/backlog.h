// Holds failures until their turn comes.
#pragma once

#include <cstddef>
#include <forward_list>
#include <string>
#include <vector>

#include "vigil/monitor/kept.h"
#include "vigil/run/derivation.h"
#include "vigil/run/monitor.h"

namespace vigil::run {

class Backlog {
 public:
  void add(const Failure& failure);
  /// For the failure that was added last.
  void attach(Derivation derivation);

  /// Puts them in the order in which they were decided, which a monitor does not.
  void sort();

  /// Hands over the failures that were decided at `last` or before, and forgets them all.
  template <class Take>
  void drain(RowNumber last, Take take) {
    if (entries_.empty()) return;
    for (const Turn& turn : turns_) {
      if (turn.decided_at <= last) take(restored(turn.entry));
    }
    clear();
  }

 private:
  struct Entry {
    Failure failure;     ///< Of its views, only the sizes are of use.
    std::size_t key;     ///< Where it starts in `keys_`.
    std::size_t values;  ///< Where its readings of both kinds start in `values_`.
  };
  struct Turn {
    RowNumber decided_at;
    RowNumber row;
    std::size_t property;
    std::size_t entry;

    auto operator<=>(const Turn&) const = default;
  };

  const Failure& restored(std::size_t entry);
  void clear();

  std::vector<Entry> entries_;
  std::vector<Turn> turns_;
  std::string keys_;
  std::vector<Value> values_;
  std::vector<Kept> kept_;  ///< What the values point to, which stays in place as this grows.
  std::forward_list<Derivation> derivations_;
};

}  // namespace vigil::run
