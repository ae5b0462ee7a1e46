// The batches that a program reads: a tape's fields, and the columns that stand for the const.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "vigil/jit/sieves.h"
#include "vigil/refine/search/program.h"
#include "vigil/refine/search/tape.h"

namespace vigil::refine::seek {

class Feed {
 public:
  /// `value` is that of the const, if the program has columns for it.
  Feed(const Program& program, const Tape& tape, std::optional<Value> value);

  /// As Tape::Player::play.
  const trace::Batch& play(RowNumber first, RowNumber end, RowNumber number);

 private:
  Tape::Player player_;
  std::size_t length_;
  std::vector<jit::Rack> racks_;  ///< One for each of the program's comparisons.
  std::vector<std::uint64_t> masks_;
  std::vector<Tag> tags_;  ///< The const's, and then those of each comparison.
  std::vector<std::uint64_t> payloads_;
  std::vector<trace::Column> columns_;
  trace::Batch batch_;
};

}  // namespace vigil::refine::seek
