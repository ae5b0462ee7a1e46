// The rows in a shuffled order, with each value cut down to a bin, so that the first rows of any
// set are a fair sample of it.
#pragma once

#include <cstdint>
#include <vector>

#include "vigil/mine_rules/variables.h"

namespace vigil::mine::rules {

/// A term that spans whole bins.
struct Item {
  Term term;
  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

struct Sample {
  Sample(const Space& space, const Options& options);

  [[nodiscard]] const std::uint8_t* row(std::size_t at) const { return &cells[at * bins.size()]; }
  [[nodiscard]] bool meets(std::size_t at, const Item& item) const {
    return row(at)[item.term.variable] - item.first <= item.last - item.first;
  }
  [[nodiscard]] Item item(std::uint32_t variable, std::uint32_t first, std::uint32_t last) const {
    return {{variable, bins[variable][first].low, bins[variable][last].high}, first, last};
  }

  std::size_t rows = 0;
  /// For each variable. Bin 0 is for a missing value, and for the rarest of many categories.
  std::vector<std::vector<Term>> bins;
  std::vector<std::uint8_t> cells;  ///< Row by row, the bin of each variable.
  /// What contexts are made of: each category, and a number's tails at a few quantiles.
  std::vector<Item> items;
  std::vector<Bits> rows_of_item;
  /// Each category of a target, and for a number what is left without such a tail.
  std::vector<Item> conclusions;
};

}  // namespace vigil::mine::rules
