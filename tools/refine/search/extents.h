// Bounds on the numbers that an expression can give on a corpus.
#pragma once

#include <cstddef>
#include <map>
#include <span>

#include "vigil/logic/spec.h"
#include "vigil/refine/corpus.h"
#include "vigil/refine/search/tape.h"

namespace vigil::refine::seek {

struct Extent {
  double least;
  double most;
};

/// Calls `see` on each number of a field, for as long as that returns true.
template <class See>
void for_each_number(const Corpus& corpus, std::size_t column, See see) {
  for (std::size_t trace = 0; trace < corpus.size(); ++trace) {
    const Tape& tape = corpus[trace];
    Tape::Player player(tape, {&column, 1});
    for (std::size_t block = 0; block < tape.blocks(); ++block) {
      const trace::Batch& batch = player.play(tape.start(block), tape.rows(), 0);
      for (std::size_t i = 0; i < batch.size; ++i) {
        const Value value = batch.columns[0][i];
        if (value.is_number() && !see(value)) return;
      }
    }
  }
}

class Extents {
 public:
  /// `columns` says where the corpus keeps each field.
  Extents(const logic::Spec& spec, const Corpus& corpus, std::span<const std::size_t> columns)
      : spec_(spec), corpus_(corpus), columns_(columns) {}

  Extent operator()(logic::NodeId id);
  [[nodiscard]] Extent of_field(logic::FieldId field) const;

 private:
  Extent work_out(const logic::Node& node);

  const logic::Spec& spec_;
  const Corpus& corpus_;
  std::span<const std::size_t> columns_;
  std::map<logic::NodeId, Extent> known_;
};

}  // namespace vigil::refine::seek
