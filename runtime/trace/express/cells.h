// The half of a lane that all formats share: from cells to columns and times.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "vigil/trace/clock/lane_clock.h"
#include "vigil/trace/express/lane.h"
#include "vigil/trace/fields/quick_field.h"
#include "vigil/trace/fields/sources.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {

/// It takes every cell that the general path would take in silence. A copy is for another thread.
class LaneCells {
 public:
  /// Stands for the cells of a slot whose one field the caller has written itself.
  static constexpr CellRun kWritten{nullptr};

  /// Of the input, it refers only to the schema afterwards.
  LaneCells(const Input& input, const LaneTerms& terms);

  /// Adds to `out` up to `count` rows, for which it must have room, and gives how many came before
  /// the first that it declines. `slots` has an entry for each slot of the bindings; those that are
  /// the source of a slot hold the rows' cells, or are left as `Cells()` if no row has any.
  /// It goes a column at a time, so it is best given what fits in the first-level cache.
  std::size_t convert(std::span<const Cells> slots, std::size_t count, LaneRows& out);

 private:
  struct Field {
    std::size_t index;
    std::size_t source;
    LaneTerms::Suspects suspects;
    QuickField quick;
  };

  /// Made when a list first needs it, and never shared with a copy.
  struct OwnParser {
    OwnParser() = default;
    OwnParser(const OwnParser& /*other*/) {}
    OwnParser& operator=(const OwnParser&) = delete;

    JsonParser& get() { return parser ? *parser : parser.emplace(); }

    std::optional<JsonParser> parser;
  };

  template <class Source>
  std::size_t convert_field(Field& field, Source cells, std::size_t count, LaneRows& out);

  std::optional<std::size_t> event_field_;
  std::vector<Field> fields_;  ///< The event field first, as the others depend on it.
  std::optional<LaneClock> clock_;
  OwnParser json_;
};

}  // namespace vigil::trace
