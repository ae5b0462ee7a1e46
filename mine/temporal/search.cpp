#include "vigil/mine_temporal/search.h"

#include <cmath>
#include <utility>

namespace vigil::mine::temporal {
namespace {

/// For an ordered pair of signals: response with two wordings, precedence with three, three kinds
/// of absence, and alternation. A signal paired with itself stands for the forms that have one.
constexpr double kRulesOfPair = 9;

double level_for(double risk, std::ptrdiff_t signals) {
  const auto count = static_cast<double>(std::max<std::ptrdiff_t>(signals, 1));
  return std::log(risk / (kRulesOfPair * count * count));
}

}  // namespace

Search::Search(const Table& source, const View& rows, const Options& asked, const Scale& clock,
               double risk, std::function<void(double)> on_progress)
    : table(source),
      view(rows),
      options(asked),
      scale(clock),
      probes(probes_of(rows, asked.seed)),
      tick(std::move(on_progress)),
      // Half of the risk goes to the events, so that a log's other fields cannot drown them.
      primary_level_(level_for(risk / 2, std::ranges::count_if(rows.signals, &Signal::is_primary))),
      other_level_(level_for(risk / 2, std::ssize(rows.signals))) {}

bool Search::is_target(SignalId id) const {
  return options.wants_target(table.columns[signal(id).column].name);
}

std::size_t Search::allowed(std::size_t triggers) const {
  if (options.min_confidence >= 1 || triggers == 0) return 0;
  const double failures = (1 - options.min_confidence) * static_cast<double>(triggers);
  return std::min(static_cast<std::size_t>(failures + 1e-9), triggers - 1);
}

bool Search::convinces(const Finding& finding, const Evidence& evidence) const {
  const bool is_primary = signal(finding.when).is_primary && signal(finding.then).is_primary;
  return evidence.log_p() <= (is_primary ? primary_level_ : other_level_);
}

Measures Search::measures(const Finding& finding) const {
  Measures found;
  found.triggers = finding.triggers;
  found.support = finding.triggers - finding.violations;
  found.lift = finding.evidence.lift();
  found.leverage =
      static_cast<double>(found.support) * (1 - 1 / found.lift) / static_cast<double>(table.rows());
  found.log_p = finding.evidence.log_p();
  return found;
}

bool Search::offer(const Finding& finding) {
  if (finding.violations >= finding.triggers || !options.wants(finding.form)) return false;
  if (!convinces(finding, finding.evidence) || !options.admits(measures(finding))) return false;
  findings.push_back(finding);
  return true;
}

}  // namespace vigil::mine::temporal
