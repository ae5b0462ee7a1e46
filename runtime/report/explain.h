// All that a report says of one violation, for any format to lay out.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "vigil/report/evidence.h"
#include "vigil/run/plan.h"
#include "vigil/run/result.h"

namespace vigil::report {

/// Ends the sentence on a violation that the wall clock decided.
inline constexpr std::string_view kInSilence = " (no row came)";

/// For a violation that only the end decided. A followed log has a closed end only if asked to.
inline std::string_view help_with_end(const run::TraceResult& trace) {
  return trace.rotations ? "" : "if more rows may come, pass --end open";
}

struct Citation {
  std::string_view role;
  const run::Witness* row;
  bool has_values = true;  ///< Whether those that are quoted of its row go with it.
};

/// It points into the plan, the finding and the Explainer.
struct Explanation {
  std::vector<Words> sentence;  ///< In lines.
  Words scope;                  ///< Empty if there is nothing to add of it.
  Words help;
  std::vector<Citation> rows;
  std::span<const Quoted> quoted;
  std::optional<Ticks> deadline;
  std::span<const Gap> missing;  ///< The values whose absence is a cause.
};

/// For one property on one trace, of which it needs only the files, the clock and the ranges.
class Explainer {
 public:
  Explainer(const run::Plan& plan, const run::TraceResult& trace, std::size_t property)
      : plan_(&plan), trace_(&trace), property_(&plan.properties[property]) {}

  /// What it returns lasts until the next call, as do all Words.
  const Explanation& explain(const run::Finding& finding);
  /// The last explanation on one line.
  Words sentence();
  Words time(Ticks time) { return desk_.time(trace_->clock, time); }
  /// Forgets all Words.
  void clear() { desk_.clear(); }

 private:
  const run::Plan* plan_;
  const run::TraceResult* trace_;
  const run::Property* property_;
  Desk desk_;
  Explanation explanation_;
};

}  // namespace vigil::report
