#include "vigil/solver/temporal/encoder.h"

#include <algorithm>
#include <cstdint>
#include <variant>

namespace vigil::solver {

Encoder::Encoder(const logic::Graph& graph, SymbolicTrace& trace)
    : graph_(graph), trace_(trace), terms_(trace.terms()), division_(trace, std::nullopt) {}

Encoder::Encoder(Encoder& whole, const logic::Keying& per)
    : graph_(whole.graph_),
      trace_(whole.trace_),
      terms_(whole.terms_),
      division_(trace_, keys_of(whole, per)) {}

Division::Keys Encoder::keys_of(Encoder& whole, const logic::Keying& per) {
  Division::Keys keys{std::vector<std::vector<Symbolic>>(trace_.rows())};
  for (std::size_t row = 0; row < trace_.rows(); ++row) {
    for (const logic::Condition& part : per.parts) {
      keys.parts[row].push_back(whole.value(part.node, row));
    }
  }
  if (per.until) {
    keys.completes = [this, id = per.until->node](std::size_t row) { return truth(id, row); };
  }
  if (per.idle) keys.patience = trace_.range(graph_[*per.idle]).upper;
  return keys;
}

Term Encoder::admits(logic::IntervalId interval, Term age) {
  if (!ranges_.contains(interval)) ranges_[interval] = trace_.range(graph_[interval]);
  const TickRange range = ranges_[interval];
  Term result = terms_.boolean(range.lower <= range.upper);
  if (range.lower > 0) result = result && at_most(terms_.integer(range.lower), age);
  if (range.upper < INT64_MAX) result = result && at_most(age, terms_.integer(range.upper));
  return result;
}

Term Encoder::apart_by(logic::IntervalId interval, std::size_t a, std::size_t b) {
  if (interval == logic::kUntimed) return terms_.boolean(true);
  if (a == b) return admits(interval, terms_.integer(0));
  return admits(interval, trace_.time(std::max(a, b)) - trace_.time(std::min(a, b)));
}

Term Encoder::truth(logic::NodeId id, std::size_t row) {
  std::vector<Term>& column = truths_[id];
  column.resize(trace_.rows());
  if (column[row].is_null()) column[row] = encode_truth(id, row);
  return column[row];
}

Term Encoder::encode_truth(logic::NodeId id, std::size_t row) {
  using logic::Op;
  const logic::Node& node = graph_[id];
  const auto operand = [&](std::size_t i) { return truth(node.operands[i], row); };
  switch (node.op) {
    case Op::Whole: return operand(0);
    case Op::Not: return !operand(0);
    case Op::And: {
      const Term left = operand(0);
      return left.is_false() ? left : left && operand(1);
    }
    case Op::Or: {
      const Term left = operand(0);
      return left.is_true() ? left : left || operand(1);
    }
    case Op::Iff: {
      const Term left = operand(0);
      return equal(left, operand(1));
    }
    case Op::Until:
    case Op::Since: return search(id, row);
    case Op::Excess: return excess(id, row);
    case Op::TimeLeft: {
      const Term end = division_.end_time(row);
      return admits(std::get<logic::Timing>(node.detail).interval, end - trace_.time(row));
    }
    default: break;
  }
  if (const std::optional<Term> compared = compare_count(node, row)) return *compared;
  return value(id, row).is_true();
}

/// Until and Since, which differ only in the way that they look.
Term Encoder::search(logic::NodeId id, std::size_t row) {
  const logic::Node& node = graph_[id];
  const auto [interval, strict] = std::get<logic::Timing>(node.detail);
  const bool ahead = node.op == logic::Op::Until;
  const std::size_t reach = ahead ? trace_.rows() - 1 - row : row;
  const auto away = [&](std::size_t steps) { return ahead ? row + steps : row - steps; };
  const bool reaches_edge = division_.is_whole() && apart_by(interval, row, away(reach)).is_true();

  std::vector<Term> ways;
  Term held = terms_.boolean(true);
  bool was_in_time = false;
  for (std::size_t steps = strict ? 1 : 0; steps <= reach && !held.is_false(); ++steps) {
    const std::size_t other = away(steps);
    const Term in_time = apart_by(interval, row, other);
    if (in_time.is_true() && reaches_edge) {
      ways.push_back(held && untimed_search(id, other));
      break;
    }
    if (in_time.is_false() && was_in_time) break;
    was_in_time = !in_time.is_false();

    const Term together = division_.together(row, other);
    if (was_in_time) ways.push_back(held && together && in_time && truth(node.operands[1], other));
    held = held && implies(together, truth(node.operands[0], other));
  }
  return terms_.any(ways);
}

/// The same with no interval, and not strictly. Requires that there are no keys.
Term Encoder::untimed_search(logic::NodeId id, std::size_t row) {
  const logic::Node& node = graph_[id];
  const auto from_edge = [&](std::size_t i) {
    return node.op == logic::Op::Until ? trace_.rows() - 1 - i : i;
  };
  std::vector<Term>& column = searches_[id];
  while (column.size() <= from_edge(row)) {
    const std::size_t next = from_edge(column.size());
    Term found = truth(node.operands[1], next);
    if (!column.empty()) found = found || (truth(node.operands[0], next) && column.back());
    column.push_back(found);
  }
  return column[from_edge(row)];
}

}  // namespace vigil::solver
