// How a claim came by its value: a tree of judgements, as runtime/monitor/note.h nests them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "vigil/monitor/kept.h"
#include "vigil/monitor/truth.h"
#include "vigil/monitor/types.h"
#include "vigil/monitor/violation.h"
#include "vigil/run/origins.h"

namespace vigil::run {

struct Binding {
  std::size_t variable = 0;
  RowNumber position = kNoRow;  ///< kNoRow for an item of a list.
  Origin origin = {};
  std::optional<Ticks> time = std::nullopt;
  /// Those of Variable::fields, or none if they were not kept. An item is its only value.
  std::vector<Kept> values = {};
};

/// The positions from `from` to just before `end`. A `within` around it may narrow it further.
struct Segment {
  RowNumber from = 0;      ///< kNoRow if it is not known.
  RowNumber end = kNoRow;  ///< kNoRow if no row is known to cut it.
  std::optional<Origin> first = std::nullopt;
  std::optional<Origin> last = std::nullopt;  ///< Only if a row cuts it.
};

/// A number for each Truth.
struct TruthCounts {
  std::array<std::int64_t, 5> counts = {};

  std::int64_t& operator[](Truth truth) { return counts[static_cast<std::size_t>(truth)]; }
  std::int64_t operator[](Truth truth) const { return counts[static_cast<std::size_t>(truth)]; }
  [[nodiscard]] std::int64_t total() const {
    return counts[0] + counts[1] + counts[2] + counts[3] + counts[4];
  }
};

struct Derivation {
  struct Case {
    /// That of its last part. A pattern's match is True, and a stretch of Between that has not
    /// closed is Unknown or TrueSoFar.
    Truth truth = Truth::False;
    std::vector<Binding> bindings = {};
    std::vector<Derivation> parts = {};
  };

  std::size_t claim = 0;
  Truth truth = Truth::False;
  Segment segment = {};
  std::vector<Case> cases = {};  ///< A few of them.
  /// Of all the cases that were tried. Those that could not change the outcome may not have been.
  TruthCounts tried = {};
};

}  // namespace vigil::run
