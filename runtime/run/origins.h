// Where in its file each row stood, for as long as a violation may name it.
#pragma once

#include <cstdint>
#include <deque>

#include "vigil/trace/batch.h"

namespace vigil::run {

struct Origin {
  RowNumber row;
  std::int64_t line;
};

/// Rows that follow each other at a steady number of lines take one entry between them.
class Origins {
 public:
  void add(const trace::Batch& batch);
  /// Requires a row that was added and not forgotten.
  Origin operator[](RowNumber position) const;
  void forget_before(RowNumber position);

 private:
  struct Run {
    RowNumber position;
    Origin first;
    std::int64_t stride;

    [[nodiscard]] Origin at(RowNumber other) const {
      return {first.row + (other - position), first.line + (other - position) * stride};
    }
  };

  void add(RowNumber position, Origin origin);

  std::deque<Run> runs_;
};

}  // namespace vigil::run
