// Measures how well some fields part a table's rows into cases.
//
// Note: Keys. A key is good if events are easier to predict from the last one in their case. So the
// events are costed in bits, as an adaptive code would pack them, which charges for all that it has
// to learn. The key must beat each other explanation: the events' frequencies, the row before, and
// that row together with the key's value, as a mode would. It must also beat itself with each case
// shuffled, or else it only sorts events by kind. Chance saves n bits once in 2^n times.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "vigil/mine_table/progress.h"
#include "vigil/mine_table/table.h"

namespace vigil::mine {

/// Sorts a few items, the greatest merit first. Ties keep their order.
template <class Item, class Merit>
void rank_by(std::vector<Item>& items, Merit merit) {
  for (auto item = items.begin(); item != items.end(); ++item) {
    const auto place = std::ranges::upper_bound(items.begin(), item, std::invoke(merit, *item),
                                                std::greater(), merit);
    std::rotate(place, item, item + 1);
  }
}

/// The likely keys among the candidates for the events in a coded column, the best first.
std::vector<Key> rank_keys(const Table& table, std::size_t event,
                           std::span<const std::size_t> candidates, bool tries_pairs,
                           const Progress& progress);

/// Whether a field's values each recur for a while and then die, as those of sessions do. That
/// makes a key of an identifier, though few events may depend on it.
bool has_short_lives(const Table& table, const Column& column);

}  // namespace vigil::mine
