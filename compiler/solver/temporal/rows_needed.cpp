#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <variant>

#include "vigil/solver/unrolling.h"

namespace vigil::solver {
namespace {

/// Counts the rows that a formula or a claim may have to see besides the one it stands on.
class RowEstimate {
 public:
  explicit RowEstimate(const logic::Spec& spec) : spec_(spec) {}

  std::size_t of(logic::NodeId id) {
    if (const auto known = known_.find(id); known != known_.end()) return known->second;
    const logic::Node& node = spec_.graph[id];
    std::size_t rows = 0;
    for (const logic::NodeId operand : node.operands) rows = std::max(rows, of(operand));
    return known_[id] = std::min(rows + own(node), kPlenty);
  }

  std::size_t of(logic::ClaimId id) {
    const logic::Claim& claim = spec_[id];
    std::size_t rows = 0;
    for (const logic::Event& event : claim.events) rows += event.members.size();
    if (claim.kind == logic::Claim::Kind::Occurrence) rows *= capped(claim.least);
    for (const logic::ClaimId part : claim.parts) rows += of(part);
    return std::min(rows + of(claim.within), kPlenty);
  }

  /// On any clock but that of rows, one step can pass any bound.
  [[nodiscard]] std::size_t of(logic::IntervalId id) const {
    const logic::Interval& interval = spec_.graph[id];
    if (interval.is_untimed()) return 0;
    if (spec_.clock.source != trace::ClockRequest::Source::Rows) return 1;
    const trace::Decimal bound = interval.upper.value_or(interval.lower).length.amount;
    return capped(bound.billionths / trace::Decimal::kOne) + 1;
  }

 private:
  /// Far more than can be unrolled. It keeps the sums from overflowing.
  static constexpr std::size_t kPlenty = 1'000'000;

  template <class Number>
  static std::size_t capped(Number number) {
    return static_cast<std::size_t>(std::clamp<Number>(number, 0, kPlenty));
  }

  std::size_t own(const logic::Node& node) const {
    if (node.op == logic::Op::Prev) return 1;
    if (node.op >= logic::Op::Equal && node.op <= logic::Op::GreaterEqual) {
      return std::max(counted(node.operands[0], node.operands[1]),
                      counted(node.operands[1], node.operands[0]));
    }
    const auto* timing = std::get_if<logic::Timing>(&node.detail);
    if (timing == nullptr) return 0;
    const std::size_t rows = std::max<std::size_t>(of(timing->interval), 1);
    if (node.op != logic::Op::Excess) return rows;
    const bool counts_runs = node.operands[0] != node.operands[1];
    return rows + (counts_runs ? 2 : 1) * size_of(node.operands[4]);
  }

  /// For `count[I](c) > n` and its like, n.
  [[nodiscard]] std::size_t counted(logic::NodeId window, logic::NodeId limit) const {
    return spec_.graph[window].op == logic::Op::Count ? size_of(limit) : 0;
  }

  /// The value of a literal or a constant; 0 for anything else.
  [[nodiscard]] std::size_t size_of(logic::NodeId id) const {
    const logic::Node& node = spec_.graph[id];
    const auto* literal = std::get_if<logic::Literal>(&node.detail);
    if (const auto* constant = std::get_if<logic::ConstantId>(&node.detail)) {
      literal = std::get_if<logic::Literal>(&spec_.constants[index(*constant)].value);
    }
    if (const auto* integer = std::get_if<std::int64_t>(literal)) return capped(*integer);
    if (const auto* real = std::get_if<double>(literal)) return capped(*real);
    return 0;
  }

  const logic::Spec& spec_;
  std::map<logic::NodeId, std::size_t> known_;
};

}  // namespace

std::size_t rows_needed(const logic::Spec& spec, const logic::Property& property) {
  RowEstimate estimate(spec);
  if (property.claim) return std::max<std::size_t>(estimate.of(*property.claim), 1);
  std::size_t rows = 1 + estimate.of(property.window) + estimate.of(property.demand.node);
  if (property.trigger) rows += estimate.of(property.trigger->node);
  if (property.scope.opens) rows += 1 + estimate.of(property.scope.opens->node);
  if (property.scope.closes) rows += 1 + estimate.of(property.scope.closes->node);
  return rows;
}

}  // namespace vigil::solver
