// Where in its file each row stood, for as long as a violation may name it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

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
  /// Nothing for a row that was forgotten, or never added.
  [[nodiscard]] std::optional<Origin> find(RowNumber position) const;
  /// May forget any row that is not among `positions`, which are ascending.
  void keep_only(std::span<const RowNumber> positions);
  [[nodiscard]] std::size_t entries() const { return runs_.size(); }

 private:
  struct Run {
    RowNumber position;
    RowNumber end;
    Origin first;
    std::int64_t stride;

    [[nodiscard]] Origin at(RowNumber other) const {
      return {first.row + (other - position), first.line + (other - position) * stride};
    }
  };

  void add(RowNumber position, Origin origin);

  std::vector<Run> runs_;
};

}  // namespace vigil::run
