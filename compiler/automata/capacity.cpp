#include "vigil/automata/capacity.h"

#include <algorithm>
#include <map>

namespace vigil::automata {
namespace {

using Basis = Capacity::Basis;

// Sums of these cannot overflow, and no queue of this size would be accepted.
constexpr std::int64_t kHuge = std::int64_t{1} << 48;

Capacity sum(Capacity a, Capacity b) {
  return {std::max(a.basis, b.basis), std::min(a.entries + b.entries, kHuge)};
}

Capacity larger(Capacity a, Capacity b) {
  return {std::max(a.basis, b.basis), std::max(a.entries, b.entries)};
}

class Measure {
 public:
  Measure(const logic::Graph& graph, std::span<const TickRange> ranges, std::optional<Ticks> period)
      : graph_(graph), ranges_(ranges), period_(period) {}

  Capacity of(const Extent& extent) {
    const TickRange range = ranges_[index(extent.interval)];
    switch (extent.kind) {
      case Extent::Kind::Unlimited: return {Basis::Unlimited};
      case Extent::Kind::Window: return rows_within(range.upper);
      case Extent::Kind::Ripening: return rows_within(range.lower);
      case Extent::Kind::Runs: return runs_within(range);
      case Extent::Kind::Fixed: return {Basis::Formula, std::min(extent.entries, kHuge)};
      case Extent::Kind::Lag: break;
    }
    Capacity longest{Basis::Formula};
    for (const logic::NodeId formula : extent.formulas) longest = larger(longest, lag(formula));
    return sum(longest, {Basis::Formula, 1});
  }

 private:
  /// The most rows from one row to another that is `age` later, both included.
  [[nodiscard]] Capacity rows_within(Ticks age) const {
    if (!period_) return {Basis::NeedsPeriod};
    return {Basis::Period, std::min(std::max<Ticks>(age, 0) / *period_, kHuge) + 1};
  }

  [[nodiscard]] Capacity runs_within(TickRange range) const {
    const Ticks upper = std::max<Ticks>(range.upper, 0);
    const Ticks apart = std::clamp<Ticks>(upper - range.lower, -1, INT64_MAX - 2) + 2;
    const Capacity spaced{Basis::Formula, std::min(upper / apart, kHuge) + 1};
    const Capacity rows = rows_within(upper);
    return period_ && rows.entries < spaced.entries ? rows : spaced;
  }

  /// The most rows after a row that must be read before the formula is decided for it.
  Capacity lag(logic::NodeId id) {
    if (!graph_.looks_ahead(id)) return {Basis::Formula};
    if (const auto known = lags_.find(id); known != lags_.end()) return known->second;
    Capacity operands{Basis::Formula};
    for (const logic::NodeId operand : graph_[id].operands)
      operands = larger(operands, lag(operand));
    return lags_[id] = sum(own_lag(graph_[id]), operands);
  }

  [[nodiscard]] Capacity own_lag(const logic::Node& node) const {
    if (node.op != logic::Op::Until && node.op != logic::Op::TimeLeft) return {Basis::Formula};
    const logic::IntervalId interval = std::get<logic::Timing>(node.detail).interval;
    if (node.op == logic::Op::TimeLeft) return rows_within(ranges_[index(interval)].lower);
    const auto* left = std::get_if<logic::Literal>(&graph_[node.operands[0]].detail);
    if (left != nullptr && *left == logic::Literal(false)) return {Basis::Formula, 1};
    if (!graph_[interval].upper) return {Basis::Unlimited};
    return rows_within(ranges_[index(interval)].upper);
  }

  const logic::Graph& graph_;
  std::span<const TickRange> ranges_;
  std::optional<Ticks> period_;
  std::map<logic::NodeId, Capacity> lags_;
};

}  // namespace

Capacity capacity_of(const Extent& extent, const logic::Graph& graph,
                     std::span<const TickRange> ranges, std::optional<Ticks> period) {
  return Measure(graph, ranges, period).of(extent);
}

}  // namespace vigil::automata
