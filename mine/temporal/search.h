// The search of one view, and what it finds.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "vigil/mine_rule/options.h"
#include "vigil/mine_temporal/bounds.h"
#include "vigil/mine_temporal/chance.h"
#include "vigil/mine_temporal/view.h"

namespace vigil::mine::temporal {

/// A Rule, in terms of a view's signals. A form with one signal has it as `when` and as `then`.
struct Finding {
  Form form = Form::Response;
  SignalId when = 0;
  SignalId then = 0;
  std::optional<SignalId> until = std::nullopt;
  std::optional<Ticks> seen = std::nullopt;
  std::optional<Ticks> bound = std::nullopt;  ///< With the margin.
  std::optional<Ticks> least = std::nullopt;
  Excuse excuse = Excuse::None;
  std::uint64_t triggers = 0;
  std::uint64_t violations = 0;
  Evidence evidence = {};
  bool is_implied = false;
  bool shares_rows = false;  ///< Some triggers answer themselves.
};

class Search {
 public:
  /// `risk` is this view's part of the accepted risk. `tick` is called with the share that is done.
  Search(const Table& source, const View& rows, const Options& asked, const Scale& clock,
         double risk, std::function<void(double)> on_progress);

  const Table& table;
  const View& view;
  const Options& options;
  const Scale& scale;
  const Places probes;
  const std::function<void(double)> tick;
  std::vector<Finding> findings;

  [[nodiscard]] const Signal& signal(SignalId id) const { return view.signals[id]; }
  /// Whether a rule may demand anything of the signal.
  [[nodiscard]] bool is_target(SignalId id) const;
  /// How many of so many triggers may fail.
  [[nodiscard]] std::size_t allowed(std::size_t triggers) const;
  /// What a poll of `probes` shows.
  [[nodiscard]] double chance(const Poll& poll) const {
    return poll.chance(probes.size() < view.size());
  }
  /// Whether the evidence is significant, given how many rules like this one are looked at.
  [[nodiscard]] bool convinces(const Finding& finding, const Evidence& evidence) const;
  [[nodiscard]] Measures measures(const Finding& finding) const;
  /// Keeps the finding if its evidence convinces and the options admit it.
  bool offer(const Finding& finding);

 private:
  double primary_level_ = 0;  ///< The logarithm of the greatest p-value that is accepted.
  double other_level_ = 0;
};

/// Response, precedence, and absence for a time.
void find_delays(Search& search);
/// Alternation, at most once, and absence without a bound. Requires `find_delays` to have run.
void find_orders(Search& search);
/// Durations and recurrence.
void find_rhythms(Search& search);
/// Marks the findings that others imply.
void mark_implied(Search& search);

}  // namespace vigil::mine::temporal
