#include "vigil/automata/construct/obligation.h"

#include <map>
#include <utility>
#include <vector>

#include "vigil/automata/construct/folder.h"

namespace vigil::automata {
namespace {

using logic::NodeId;
using ScopeKind = logic::Scope::Kind;

/// Where a formula is cut.
struct Borders {
  NodeId start;  ///< The past ends here.
  NodeId closes;
  /// In a scope, the first row of each stretch. A count runs from all of them at once.
  std::optional<NodeId> openings = std::nullopt;
  /// The rows on which the formula matters. If given, its operators rest on all others, so that a
  /// key outside its scope has nothing to remember.
  std::optional<NodeId> inside = std::nullopt;
};

/// Rewrites a formula about a stretch as one about the trace, right on the stretch's rows.
class Cut {
 public:
  /// `whole` rewrites the conditions that see the whole trace; null if this is that Cut.
  Cut(logic::Graph& graph, const Borders& borders, Cut* whole)
      : graph_(graph),
        f_(graph),
        opens_(borders.start),
        closes_(borders.closes),
        openings_(borders.openings),
        inside_(borders.inside),
        whole_(whole) {}

  NodeId operator()(NodeId id) {
    if (const auto known = done_.find(id); known != done_.end()) return known->second;
    const NodeId result = rewrite(id);
    done_.emplace(id, result);
    return result;
  }

  [[nodiscard]] bool has_condition_that_looks_ahead() const { return condition_looks_ahead_; }

 private:
  NodeId rewrite(NodeId id) {
    const logic::Node node = graph_[id];
    if (node.op == logic::Op::Whole) {
      condition_looks_ahead_ = condition_looks_ahead_ || graph_.looks_ahead(id);
      return (whole_ != nullptr ? *whole_ : *this)(node.operands[0]);
    }
    if (node.op == logic::Op::TimeLeft) return time_left(id);
    if (node.op == logic::Op::Excess) return excess(id);
    if (node.op == logic::Op::Not) return f_.negation((*this)(node.operands[0]));
    if (node.op != logic::Op::And && node.op != logic::Op::Or && node.op != logic::Op::Iff &&
        node.op != logic::Op::Until && node.op != logic::Op::Since) {
      return id;
    }
    const NodeId a = (*this)(node.operands[0]);
    const NodeId b = (*this)(node.operands[1]);
    if (node.op == logic::Op::And) return f_.both(a, b);
    if (node.op == logic::Op::Or) return f_.either(a, b);
    if (node.op == logic::Op::Iff) return f_.iff(a, b);

    const auto timing = std::get<logic::Timing>(node.detail);
    if (node.op == logic::Op::Until) {
      const NodeId goes_on = f_.but_not(asked_inside(a), closes_);
      return f_.temporal().until(goes_on, f_.but_not(asked_inside(b), closes_), timing);
    }
    const NodeId since =
        f_.temporal().since(only_inside(f_.but_not(a, opens_)), only_inside(b), timing);
    return timing.strict ? f_.but_not(since, opens_) : since;
  }

  NodeId only_inside(NodeId id) { return inside_ ? f_.both(*inside_, id) : id; }
  /// An operand that looks ahead would otherwise be asked on every row.
  NodeId asked_inside(NodeId id) { return graph_.looks_ahead(id) ? only_inside(id) : id; }

  /// A stretch that closes ends at the time of the row that closes it.
  NodeId time_left(NodeId id) {
    if (closes_ == f_.constant(false)) return id;
    const logic::Interval enough = graph_[std::get<logic::Timing>(graph_[id].detail).interval];
    logic::Interval too_soon{{}, enough.lower, enough.span};
    too_soon.upper->open = !enough.lower.open;
    return f_.but_not(id, f_.temporal().eventually(closes_, {graph_.add(too_soon)}));
  }

  NodeId excess(NodeId id) {
    logic::Node node = graph_[id];
    condition_looks_ahead_ = condition_looks_ahead_ || graph_.looks_ahead(id);
    // What makes a later row count is never asked of a stretch's first, so it needs no cutting.
    for (NodeId& operand : node.operands) operand = (whole_ != nullptr ? *whole_ : *this)(operand);
    if (openings_) {
      node.operands[2] = f_.but_not(*openings_, closes_);
      node.operands[3] = f_.negation(closes_);
    }
    if (inside_ && node.operands[1] != node.operands[0]) {
      // A row that is too old to share a stretch's interval with this one need not be remembered.
      logic::Interval recent = graph_[std::get<logic::Timing>(node.detail).interval];
      recent.lower = {};
      const NodeId before =
          f_.temporal().previous(only_inside(node.operands[0]), graph_.add(recent));
      node.operands[1] = f_.but_not(node.operands[0], before);
    }
    return graph_.add(std::move(node));
  }

  logic::Graph& graph_;
  Folder f_;
  NodeId opens_;
  NodeId closes_;
  std::optional<NodeId> openings_;
  std::optional<NodeId> inside_;
  Cut* whole_;
  bool condition_looks_ahead_ = false;
  std::map<NodeId, NodeId> done_;
};

/// A scope as formulas.
struct Stretches {
  NodeId closes;
  NodeId opens;   ///< True on the first row of each stretch.
  NodeId inside;  ///< True on the rows of each stretch.
  /// Where to cut the past, for the earliest and for the latest stretch that a row lies in.
  std::vector<NodeId> starts;
};

Stretches stretches_of(const logic::Scope& scope, Folder& f, Cut& whole) {
  const NodeId never = f.constant(false);
  const NodeId closes = scope.closes ? whole(scope.closes->node) : never;
  if (!scope.opens) {
    const NodeId inside = scope.closes ? f.negation(f.temporal().once(closes)) : f.constant(true);
    return {closes, f.temporal().first_row(), inside, {never}};
  }
  const NodeId opens = f.but_not(whole(scope.opens->node), closes);
  const NodeId inside = f.temporal().since(f.negation(closes), opens);
  const NodeId earliest = f.but_not(opens, f.temporal().previous(inside));
  if (scope.kind == ScopeKind::After && !scope.every_opening) {
    return {closes, earliest, inside, {earliest}};
  }
  return {closes, opens, inside, {earliest, opens}};
}

NodeId rows_with_obligation(const logic::Property& property, const Stretches& stretches,
                            Folder& f) {
  if (property.at == logic::Property::At::FirstRow) return stretches.opens;
  if (property.window == logic::kUntimed) return stretches.inside;
  const NodeId opens = f.but_not(stretches.opens, stretches.closes);
  return f.temporal().since(f.negation(stretches.closes), opens, {property.window});
}

/// Nothing where to know them would itself keep a key alive for good, or would have to wait.
std::optional<NodeId> rows_that_matter(const logic::Graph& graph, const logic::Property& property,
                                       const Stretches& stretches, NodeId rows_with_obligation) {
  if (!property.scope.opens || graph.looks_ahead(stretches.inside)) return std::nullopt;
  if (property.at == logic::Property::At::EveryRow) return rows_with_obligation;
  return property.scope.closes ? std::optional(stretches.inside) : std::nullopt;
}

}  // namespace

Obligation obligation_of(logic::Graph& graph, const logic::Property& property, bool may_confirm) {
  Folder f(graph);
  const NodeId never = f.constant(false);
  Cut whole(graph, {never, never}, nullptr);
  Stretches stretches = stretches_of(property.scope, f, whole);
  const NodeId rows = rows_with_obligation(property, stretches, f);
  const bool at_first_row = property.at == logic::Property::At::FirstRow;
  if (at_first_row) stretches.starts = {stretches.starts.back()};

  Obligation result{f.constant(true), never, never, stretches.closes};
  if (property.scope.opens) result.opens = stretches.opens;
  if (property.per && property.per->until) result.completes = whole(property.per->until->node);
  bool decided_at_close = !graph.looks_ahead(rows) && !graph.looks_ahead(stretches.closes);
  std::optional<NodeId> last_demand;
  for (const NodeId start : stretches.starts) {
    Borders borders{start, stretches.closes};
    if (property.scope.kind != ScopeKind::Globally) borders.openings = stretches.opens;
    if (property.per) borders.inside = rows_that_matter(graph, property, stretches, rows);
    Cut cut(graph, borders, &whole);
    const NodeId triggered = property.trigger ? f.both(rows, cut(property.trigger->node)) : rows;
    NodeId demand = cut(property.demand.node);
    // `Before R` with R on the first row has an empty stretch, which fails there.
    if (at_first_row && !property.scope.opens) demand = f.but_not(demand, stretches.closes);
    result.triggered = f.either(result.triggered, triggered);
    result.met = last_demand == demand ? f.implies(result.triggered, demand)
                                       : f.both(result.met, f.implies(triggered, demand));
    last_demand = demand;
    if (const logic::Node root = graph[property.demand.node]; root.op == logic::Op::Since) {
      result.recalled = {cut(root.operands[0]), cut(root.operands[1])};
    }
    decided_at_close = decided_at_close && !cut.has_condition_that_looks_ahead();
  }

  if (property.scope.kind == ScopeKind::Before || property.scope.kind == ScopeKind::Between) {
    if (decided_at_close && may_confirm) {
      result.confirmation = stretches.closes;
    } else {
      const NodeId will_close = f.temporal().eventually(stretches.closes);
      result.met = f.implies(will_close, result.met);
      result.triggered = f.both(will_close, result.triggered);
    }
  }
  return result;
}

}  // namespace vigil::automata
