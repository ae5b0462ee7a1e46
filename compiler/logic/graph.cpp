#include "vigil/logic/graph.h"

#include <tuple>
#include <utility>

namespace vigil::logic {

bool Node::operator<(const Node& other) const {
  return std::tie(op, kind, operands, detail) <
         std::tie(other.op, other.kind, other.operands, other.detail);
}

Graph::Graph() : intervals_(1) {}

NodeId Graph::add(Node node, Span span) {
  const auto [known, is_new] = ids_.try_emplace(node, static_cast<NodeId>(nodes_.size()));
  if (!is_new) {
    Span& first = nodes_[index(known->second)].span;
    if (first.begin == first.end) first = span;
    return known->second;
  }
  bool ahead = node.op == Op::Until || node.op == Op::TimeLeft;
  bool temporal = ahead || node.op == Op::Since || node.op == Op::Excess;
  for (const NodeId operand : node.operands) {
    ahead = ahead || looks_ahead(operand);
    temporal = temporal || (is_temporal(operand) && !is_window(node.op));
  }
  nodes_.push_back({std::move(node), span, temporal, ahead});
  return known->second;
}

IntervalId Graph::add(const Interval& interval) {
  for (std::size_t i = 0; i < intervals_.size(); ++i) {
    if (intervals_[i].lower == interval.lower && intervals_[i].upper == interval.upper) {
      return static_cast<IntervalId>(i);
    }
  }
  intervals_.push_back(interval);
  return static_cast<IntervalId>(intervals_.size() - 1);
}

}  // namespace vigil::logic
