// The violations of one property that were told before the monitor reported them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "vigil/monitor/types.h"

namespace vigil::run {

/// It has no more rows than the monitor withholds, or did when it was last asked.
class Told {
 public:
  Told() = default;
  explicit Told(std::vector<RowNumber> rows) : rows_(std::move(rows)), taken_(rows_.size()) {
    std::ranges::sort(rows_);
  }

  /// Whether the row is among them. If so it is crossed out, once.
  bool take(RowNumber row) {
    auto i = static_cast<std::size_t>(std::ranges::lower_bound(rows_, row) - rows_.begin());
    while (i < rows_.size() && rows_[i] == row && taken_[i]) ++i;
    if (i == rows_.size() || rows_[i] != row) return false;
    taken_[i] = true;
    return true;
  }

  /// Those that are not crossed out, ascending.
  [[nodiscard]] std::vector<RowNumber> left() const {
    std::vector<RowNumber> rows;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (!taken_[i]) rows.push_back(rows_[i]);
    }
    return rows;
  }

 private:
  std::vector<RowNumber> rows_;
  std::vector<bool> taken_;
};

}  // namespace vigil::run
