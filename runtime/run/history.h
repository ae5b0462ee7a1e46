// The few rows of a streamed trace that a report may come to speak of.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "vigil/run/origins.h"
#include "vigil/run/result.h"
#include "vigil/trace/batch.h"

namespace vigil::run {

class History {
 public:
  explicit History(std::size_t properties) : kept_(properties) {}

  /// The batch must stay valid until `retire`.
  void begin(const trace::Batch& batch);
  /// Copies some of the property's `undecided` rows out of the batch, and drops the copies of rows
  /// that are older than all of them. `undecided` is ascending.
  void keep(std::size_t property, std::span<const RowNumber> undecided);
  void retire();

  /// Whether enough has piled up since the last `prune` to pay for another.
  [[nodiscard]] bool is_overgrown() const { return origins_.entries() > prune_above_; }
  /// Of the rows so far, only these will be asked for again. They are ascending.
  void prune(std::span<const RowNumber> undecided);

  [[nodiscard]] RowNumber file_row(RowNumber position) const { return origins_[position].row; }
  /// An undecided row. Its values are left out if it was not kept.
  [[nodiscard]] Witness recall(std::size_t property, RowNumber position, Ticks time) const;
  /// A row of the batch, or the one before it.
  [[nodiscard]] std::optional<Witness> recent(RowNumber position) const;

 private:
  [[nodiscard]] Witness copy(RowNumber position) const;

  const trace::Batch* batch_ = nullptr;
  Origins origins_;
  std::size_t prune_above_ = 1;
  RowNumber last_position_ = kNoRow;
  Witness last_;
  std::vector<std::map<RowNumber, Witness>> kept_;
};

}  // namespace vigil::run
