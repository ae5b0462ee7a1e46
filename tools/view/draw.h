// The second reading of a trace, which runs the probes and fills a sheet.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "vigil/view/excerpts.h"
#include "vigil/view/probes.h"
#include "vigil/view/sheet.h"
#include "vigil/view/view.h"

namespace vigil::view {

inline constexpr std::size_t kMostKeys = 50;

struct Drawing {
  Sheet sheet;
  QuotedRows quoted;
  trace::TimeBase clock = {};
  std::optional<TickRange> extent = std::nullopt;
  /// By probe: the position from which it tells nothing, as it gave up; else kNoRow.
  std::vector<RowNumber> silent_from = {};
  /// By probe: the first few keys that it failed for, if it lists them.
  std::vector<std::set<std::string, std::less<>>> keys = {};
  bool has_chosen_key = false;
  RowNumber rows = 0;
  bool is_whole = false;  ///< Whether it saw just the rows that the check saw.
};

/// What is the same for all traces.
struct Easel {
  const run::Plan& plan;  ///< Of the check.
  const Probes& probes;
  const pipeline::Checker& compiled;  ///< The probes.
  const Options& options;
};

/// `result` is that of the check. It throws only Cancelled.
Drawing draw(const Easel& easel, const Input& input, const run::TraceResult& result,
             const Excerpts& excerpts, std::size_t cells);

/// How many ticks make one of the page's units of time.
double ticks_per_unit(const trace::TimeBase& clock);

}  // namespace vigil::view
