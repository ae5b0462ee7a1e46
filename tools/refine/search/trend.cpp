#include "vigil/refine/search/trend.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "vigil/refine/search/extents.h"
#include "vigil/refine/search/parts.h"
#include "vigil/refine/search/peak.h"
#include "vigil/refine/search/tally.h"

namespace vigil::refine::seek {
namespace {

using logic::NodeId;
using logic::Op;

Trend muddled(Trend a) { return a == Trend::Flat ? a : Trend::Mixed; }
/// Of something that follows `cause` in the way that `effect` says.
Trend chained(Trend cause, Trend effect) {
  if (cause == Trend::Flat || effect == Trend::Up) return cause;
  return effect == Trend::Down ? -cause : Trend::Mixed;
}

class Trends {
 public:
  Trends(const Subject& subject, const Use& use, Extents& extents)
      : subject_(subject), graph_(subject.spec.graph), use_(use), extents_(extents) {}

  /// Of each obligation that is triggered.
  Trend of_demand(const logic::Property& property) {
    if (!property.claim) return of(property.demand.node);
    return of(*property.claim);
  }

  /// Of the verdict, through which obligations there are.
  Trend of_triggers(const logic::Property& property) {
    // As a condition widens, a run of it may start on another row, but it only grows.
    using Pattern = logic::Wording::Pattern;
    const bool limits_runs = property.wording.pattern == Pattern::LastsLessThan ||
                             property.wording.pattern == Pattern::LastsAtMost;
    Trend trend = -of(limits_runs ? property.sought : property.trigger) | -width(property.window) |
                  of_scope(property);
    if (property.per) {
      for (const logic::Condition& part : property.per->parts)
        trend = trend | muddled(of(part.node));
      trend = trend | muddled(of(property.per->until));
      if (property.per->idle) trend = trend | muddled(width(*property.per->idle));
    }
    return trend;
  }

  /// Whether the claim has one obligation for each match of an event that ignores the const.
  bool has_fixed_triggers(logic::ClaimId id) {
    using Kind = logic::Claim::Kind;
    const logic::Claim& claim = subject_.spec[id];
    return (claim.kind == Kind::After || claim.kind == Kind::Before) &&
           claim.which == logic::Claim::Which::Each && of(claim.events[0].where) == Trend::Flat &&
           subject_.spec[claim.parts[0]].kind == Kind::Occurrence;
  }

  /// Whether the formula is peaked.
  bool is_peaked(NodeId id) {
    return seek::is_peaked(
        graph_, id, [this](NodeId part) { return of(part); },
        [this](logic::IntervalId ages) { return width(ages); });
  }

 private:
  /// Of the set of ages in the interval.
  [[nodiscard]] Trend width(logic::IntervalId id) const {
    const logic::Interval& interval = graph_[id];
    return (interval.lower.constant == subject_.id ? Trend::Down : Trend::Flat) |
           (interval.upper && interval.upper->constant == subject_.id ? Trend::Up : Trend::Flat);
  }

  Trend of(const std::optional<logic::Condition>& condition) {
    return condition ? of(condition->node) : Trend::Flat;
  }

  Trend of(NodeId id) {
    if (const auto known = known_.find(id); known != known_.end()) return known->second;
    const Trend trend = work_out(id);
    return known_[id] = trend;
  }

  Trend work_out(NodeId id) {
    const logic::Node& node = graph_[id];
    const auto part = [&](std::size_t i) { return of(node.operands[i]); };
    Trend all = Trend::Flat;
    for (const NodeId operand : node.operands) all = all | of(operand);
    const auto* timing = std::get_if<logic::Timing>(&node.detail);
    const Trend ages = timing != nullptr ? width(timing->interval) : Trend::Flat;
    if (node.detail == decltype(node.detail)(subject_.id)) return Trend::Up;
    if (all == Trend::Flat && ages == Trend::Flat && !use_.counts.contains(id)) return all;
    switch (node.op) {
      case Op::Not:
      case Op::Negate: return -all;
      case Op::And:
      case Op::Or:
      case Op::Whole:
      case Op::Until:
      case Op::Since:
      case Op::TimeLeft:
      case Op::Count:
      case Op::Prev:
      case Op::Min:
      case Op::Max:
      case Op::Floor:
      case Op::Ceil: return all | ages;
      case Op::Less:
      case Op::LessEqual: return -part(0) | part(1);
      case Op::Greater:
      case Op::GreaterEqual: return part(0) | -part(1);
      case Op::Add: return if_exact(node, all);
      case Op::Subtract: return if_exact(node, part(0) | -part(1));
      case Op::Multiply:
        if (part(0) == Trend::Flat) return if_exact(node, chained(all, sign(node.operands[0])));
        [[fallthrough]];
      case Op::Divide:
        if (part(1) != Trend::Flat) return Trend::Mixed;
        return if_exact(node, chained(all, sign(node.operands[1])));
      case Op::Sum:
        if (all != Trend::Flat) return Trend::Mixed;
        return is_modest(id) ? chained(ages, sign(node.operands[0])) : Trend::Mixed;
      case Op::Least:
      case Op::Greatest: return all | muddled(ages);
      case Op::Excess: {
        // Where a window starts decides which row of a run is its first.
        const bool moves_start = graph_[timing->interval].lower.constant == subject_.id;
        if (moves_start && node.operands[0] != node.operands[1]) return Trend::Mixed;
        return all | ages | (use_.counts.contains(id) ? Trend::Down : Trend::Flat);
      }
      default: return Trend::Mixed;
    }
  }

  Trend sign(NodeId id) {
    const Extent extent = extents_(id);
    return extent.least >= 0 ? Trend::Up : extent.most <= 0 ? Trend::Down : Trend::Mixed;
  }

  bool is_modest(NodeId id) {
    const Extent extent = extents_(id);
    return std::max(std::abs(extent.least), std::abs(extent.most)) < 0x1p52;
  }

  /// An integer past 2^53 keeps its low digits beside a whole const, and loses them beside another.
  Trend if_exact(const logic::Node& node, Trend trend) {
    const auto is_fit = [&](NodeId id) { return of(id) != Trend::Flat || is_modest(id); };
    return trend == Trend::Mixed || std::ranges::all_of(node.operands, is_fit) ? trend
                                                                               : Trend::Mixed;
  }

  /// Whether the formula depends on where its stretch starts or, if `or_ends`, ends.
  bool sees_stretch(NodeId id, bool or_ends) {
    const logic::Node& node = graph_[id];
    if (node.op == Op::Whole || !graph_.is_temporal(id)) return false;
    if (node.op == Op::Since || node.op == Op::Excess) return true;
    if (or_ends && (node.op == Op::Until || node.op == Op::TimeLeft)) return true;
    return std::ranges::any_of(node.operands, [&](NodeId x) { return sees_stretch(x, or_ends); });
  }

  Trend of_scope(const logic::Property& property) {
    using Kind = logic::Scope::Kind;
    const logic::Scope& scope = property.scope;
    const auto is_rowwise = [&](bool or_ends) {
      return property.at == logic::Property::At::EveryRow && property.window == logic::kUntimed &&
             !sees_stretch(property.demand.node, or_ends) &&
             !(property.trigger && sees_stretch(property.trigger->node, or_ends));
    };
    // More openings add stretches, but for the first one, which moves.
    Trend opens = -of(scope.opens);
    if (scope.kind == Kind::After && !scope.every_opening && opens != Trend::Flat &&
        !is_rowwise(false)) {
      opens = Trend::Mixed;
    }
    const Trend closes = of(scope.closes);
    if (closes == Trend::Flat) return opens;
    return opens | (scope.kind == Kind::AfterUntil && is_rowwise(true) ? closes : Trend::Mixed);
  }

  /// Of the claim, as its segment grows.
  Trend in_segment(logic::ClaimId id) {
    using Kind = logic::Claim::Kind;
    const logic::Claim& claim = subject_.spec[id];
    const auto part = [&](std::size_t i) { return in_segment(claim.parts[i]); };
    switch (claim.kind) {
      case Kind::Absence: return Trend::Down;
      case Kind::Occurrence: return Trend::Up;
      case Kind::Not: return -part(0);
      case Kind::ForAll:
      case Kind::Exists: return part(0);
      case Kind::And:
      case Kind::Or: return part(0) | part(1);
      case Kind::Implies: return -part(0) | part(1);
      default: return Trend::Mixed;
    }
  }

  Trend of(logic::ClaimId id) {
    using Kind = logic::Claim::Kind;
    const logic::Claim& claim = subject_.spec[id];
    const auto part = [&](std::size_t i) { return of(claim.parts[i]); };
    const auto event = [&](std::size_t i) { return of(claim.events[i].where); };
    switch (claim.kind) {
      case Kind::Absence: return -event(0);
      case Kind::Occurrence:
        return event(0) | (use_.occurrences.contains(id) ? Trend::Down : Trend::Flat);
      case Kind::After:
      case Kind::Before:
      case Kind::Given:
        return (claim.which == logic::Claim::Which::Each ? -event(0) : muddled(event(0))) |
               part(0) | chained(width(claim.within), in_segment(claim.parts[0]));
      case Kind::Between:
      case Kind::Since: return -event(0) | muddled(event(1)) | part(0);
      case Kind::ForAll:
      case Kind::Exists: return muddled(of(claim.list)) | part(0);
      case Kind::Not: return -part(0);
      case Kind::And:
      case Kind::Or: return part(0) | part(1);
      case Kind::Implies: return -part(0) | part(1);
      case Kind::Equiv: return muddled(part(0) | part(1));
    }
    return Trend::Mixed;
  }

  const Subject& subject_;
  const logic::Graph& graph_;
  const Use& use_;
  Extents& extents_;
  std::map<NodeId, Trend> known_;
};

/// Of a verdict on a share, given the trend of obligations that stay the same ones.
Trend of_share(Trend demand, const ShareBound& bound, const Use& use, End end) {
  using Relation = ShareBound::Relation;
  // A bound that no share meets is still met while all is pending.
  const bool is_strict = bound.relation == Relation::Above || bound.relation == Relation::Below;
  const bool is_extreme =
      bound.billionths == (bound.relation == Relation::Below ? 0 : ShareBound::kOne);
  if (end == End::Open && is_strict && (is_extreme || use.is_probability)) demand = muddled(demand);
  const Trend trend = demand | (use.is_probability ? Trend::Down : Trend::Flat);
  return bound.relation == Relation::AtLeast || bound.relation == Relation::Above ? trend : -trend;
}

}  // namespace

Leaning leaning_of(const Subject& subject, const Goal& goal, const Corpus& corpus,
                   std::span<const std::size_t> columns) {
  Extents extents(subject.spec, corpus, columns);
  Leaning leaning{.is_peaked = true};
  Trend trend = Trend::Flat;
  for (const Use& use : subject.uses) {
    const logic::Property& property = subject.spec.properties[use.property];
    Trends trends(subject, use, extents);
    const Trend demand = trends.of_demand(property);
    const Trend triggers = trends.of_triggers(property);
    const bool moves =
        property.claim ? !trends.has_fixed_triggers(*property.claim) : triggers != Trend::Flat;
    leaning.moves_triggers = leaning.moves_triggers || moves;
    if (const std::optional<ShareBound> bound = bound_for(goal, property.probability)) {
      trend = trend | (moves ? Trend::Mixed : of_share(demand, *bound, use, goal.end));
      leaning.is_peaked = false;
    } else {
      trend = trend | demand | triggers;
      leaning.is_peaked =
          leaning.is_peaked && !moves &&
          (property.claim ? demand != Trend::Mixed : trends.is_peaked(property.demand.node));
    }
  }
  if (trend == Trend::Up) leaning.direction = Direction::Rising;
  if (trend == Trend::Down) leaning.direction = Direction::Falling;
  return leaning;
}

}  // namespace vigil::refine::seek
