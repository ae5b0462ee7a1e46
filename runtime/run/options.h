// What is wanted of a check, besides its verdicts and counts.
#pragma once

#include <cstddef>
#include <functional>

#include "vigil/run/monitor.h"
#include "vigil/run/result.h"

namespace vigil::run {

struct WarmUp;

struct Options {
  /// How many entries of PropertyResult::shown. With none, no row's values are kept.
  std::size_t show = 3;
  bool by_key = false;
  /// Stop with the first row that decides a violation of a property with no probability bound.
  bool fail_fast = false;
  /// Hears of every violation, in the order in which they are decided. The result has only its
  /// path, clock and ranges by then. It is never called from within a monitor, and so may throw.
  std::function<void(const TraceResult&, std::size_t property, const Finding&)> each = {};
  /// Called before more of the trace is waited for, and at its end.
  std::function<void()> flush = {};
  /// Whether to keep PropertyResult::derivation, with `show` cases of each truth for each claim.
  /// Requires a monitor that was compiled for it.
  bool explains_all = false;
  const WarmUp* warm_up = nullptr;  ///< That which the monitor was compiled for.
  Cores cores = {};
};

}  // namespace vigil::run
