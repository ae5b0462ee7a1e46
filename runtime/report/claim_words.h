// Words for the variables and the segments of a derivation.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vigil/run/plan.h"
#include "vigil/run/result.h"

namespace vigil::report {

/// What narrows a segment besides the rows that cut it.
struct Limits {
  struct Within {
    std::string words;  ///< `within 2s after line 3`
    run::Segment side;  ///< All the rows on that side of the match.
  };
  std::vector<Within> withins = {};
  /// Whether a row that had not been read may close it.
  bool may_close = false;
};

struct ClaimWords {
  /// `line 7`; or `row 5`, where rows share a line.
  [[nodiscard]] std::string place(run::Origin origin) const;
  /// `t = Temp (v1 = 41.44) on line 16`, or `v = 3`
  [[nodiscard]] std::string bound(const run::Binding& binding) const;
  /// The same for several, with `and` between them.
  [[nodiscard]] std::string bound(const std::vector<run::Binding>& bindings) const;
  /// The variables of a case, and for a stretch what they do to it.
  [[nodiscard]] std::string bound(const run::Claim& claim, const run::Derivation::Case& one) const;
  /// `on lines 6-21`, `from line 6 on`, `within 2s after line 5`
  [[nodiscard]] std::string range(const run::Segment& segment, const Limits& limits) const;
  /// Those of a case's parts.
  [[nodiscard]] Limits narrowed(Limits limits, const run::Claim& claim,
                                const run::Derivation::Case& one) const;
  [[nodiscard]] bool is_empty(const run::Segment& segment) const;
  /// Nothing for a segment that is known to be empty, or whose end is not known.
  [[nodiscard]] std::optional<run::Origin> last_of(const run::Segment& segment,
                                                   const Limits& limits) const;
  /// The last time that a case's part sees, if the case is that of a `within … after`.
  [[nodiscard]] std::optional<Ticks> deadline(const run::Claim& claim,
                                              const run::Derivation::Case& one) const;

  const run::Plan& plan;
  const run::TraceResult& trace;
  const run::Root& root;
  Cause cause = Cause::End;  ///< Of the violation, if the derivation is that of one.

 private:
  [[nodiscard]] bool shares_lines(run::Origin origin) const;
  [[nodiscard]] std::string rows(const run::Segment& segment, const Limits& limits) const;
};

/// Those of a case's bindings that are members of the event.
std::vector<run::Binding> bindings_of(const run::Event& event, const run::Derivation::Case& one);

}  // namespace vigil::report
