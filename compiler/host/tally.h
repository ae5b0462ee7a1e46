// Counts a compiled monitor's failures, and turns the counts into results.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vigil/host/host.h"
#include "vigil/monitor/share.h"
#include "vigil/run/monitor.h"

namespace vigil::host {

struct Tally : run::Listener {
  explicit Tally(std::size_t properties, RowNumber first = 0)
      : violations(properties), faults(properties), first_row(first) {}

  void failed(const run::Failure& failure) override {
    violations[failure.property] += failure.copies;
  }
  void gave_up(std::size_t property, RowNumber row, std::string_view why) override;

  std::vector<std::int64_t> violations;
  std::vector<std::string> faults;
  RowNumber first_row;  ///< The host's number for the monitor's row 0.
};

inline Ending failing_ending(End end) { return end == End::Open ? Ending::Best : Ending::Closed; }

/// By property, if the trace ended here. `heard` has what failed so far; `failed`, which must be
/// empty, is told what the end makes fail.
std::vector<Result> results_of(const run::Monitor& monitor, End end,
                               std::span<const std::optional<ShareBound>> probabilities,
                               const Tally& heard, Tally& failed);

}  // namespace vigil::host
