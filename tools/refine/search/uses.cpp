#include "vigil/refine/search/uses.h"

#include <set>
#include <utility>
#include <vector>

#include "vigil/refine/search/parts.h"

namespace vigil::refine::seek {
namespace {

using logic::NodeId;
using logic::Op;

/// Walks a property beside its twin, and notes in the subject what it finds.
class UseFinder {
 public:
  UseFinder(Subject& subject, const logic::Spec& twin) : subject_(subject), twin_(twin) {}

  std::optional<Use> use_in(std::size_t index) {
    const logic::Property& property = subject_.spec.properties[index];
    const logic::Property& twin = twin_.properties[index];
    use_ = {index};
    std::vector<NodeId> twins;
    for_each_root(twin, [&](NodeId id) { twins.push_back(id); });
    std::size_t next = 0;
    for_each_root(property, [&](NodeId id) { root(id, next < twins.size() ? twins[next++] : id); });
    interval(property.window);
    if (property.per && property.per->idle) interval(*property.per->idle);
    if (property.claim) claim(*property.claim);
    if (property.probability && twin.probability &&
        property.probability->billionths != twin.probability->billionths) {
      using Relation = ShareBound::Relation;
      const Relation relation = property.probability->relation;
      use_.is_probability = true;
      found(relation == Relation::AtLeast || relation == Relation::Below);
    }
    return is_used_ ? std::optional(use_) : std::nullopt;
  }

 private:
  void found(bool is_lower_side) {
    is_used_ = true;
    const Side side = is_lower_side ? Side::Lower : Side::Upper;
    subject_.side = subject_.side == Side::None || subject_.side == side ? side : Side::Either;
  }

  [[nodiscard]] bool is_subject(NodeId id) const {
    const auto* constant = std::get_if<logic::ConstantId>(&subject_.spec.graph[id].detail);
    return constant != nullptr && *constant == subject_.id;
  }

  void interval(logic::IntervalId id) {
    const logic::Interval& range = subject_.spec.graph[id];
    const bool is_lower = range.lower.constant == subject_.id;
    const bool is_upper = range.upper && range.upper->constant == subject_.id;
    if (is_lower) found(!range.lower.open);
    if (is_upper) found(range.upper->open);
    if (!is_lower && !is_upper) return;
    subject_.intervals.insert(id);
  }

  void root(NodeId id, NodeId twin) {
    if (is_subject(id)) is_used_ = subject_.is_value = subject_.is_computed = true;
    node(id, twin);
  }

  void node(NodeId id, NodeId twin_id) {
    if (!seen_.emplace(id, twin_id).second) return;
    const logic::Node& mine = subject_.spec.graph[id];
    const logic::Node* twin = index(twin_id) < twin_.graph.size() ? &twin_.graph[twin_id] : nullptr;
    if (twin != nullptr && (twin->op != mine.op || twin->operands.size() != mine.operands.size())) {
      twin = nullptr;
    }
    if (const auto* timing = std::get_if<logic::Timing>(&mine.detail)) interval(timing->interval);
    if (mine.op == Op::Excess && twin != nullptr &&
        subject_.spec.graph[mine.operands[4]].detail != twin_.graph[twin->operands[4]].detail) {
      is_used_ = subject_.is_count = true;
      use_.counts.insert(id);
    }
    for (std::size_t i = 0; i < mine.operands.size(); ++i) {
      if (is_subject(mine.operands[i])) operand_of(mine, i);
      node(mine.operands[i], twin != nullptr ? twin->operands[i] : mine.operands[i]);
    }
  }

  void operand_of(const logic::Node& user, std::size_t position) {
    is_used_ = subject_.is_value = true;
    if (user.op == Op::Index && position == 1) {
      throw Unsearchable("the const picks an item of a list, and so decides what is read");
    }
    if (is_ordering(user.op)) {
      const bool is_like_less = user.op == Op::Less || user.op == Op::GreaterEqual;
      found(is_like_less == (position == 1));
    } else if (user.op == Op::Equal || user.op == Op::NotEqual) {
      subject_.side = Side::Either;
    } else {
      subject_.is_computed = true;
      return;
    }
    subject_.rivals.push_back(user.operands[1 - position]);
  }

  void claim(logic::ClaimId id) {
    const logic::Claim& mine = subject_.spec[id];
    const logic::Claim& twin = twin_[id];
    interval(mine.within);
    if (mine.least != twin.least) {
      is_used_ = subject_.is_count = true;
      use_.occurrences.insert(id);
    }
    for (std::size_t i = 0; i < mine.events.size(); ++i) {
      root(mine.events[i].where, twin.events[i].where);
    }
    if (has_list(mine)) {
      root(mine.list, twin.list);
      if (reads_constant(subject_.spec.graph, mine.list, subject_.id)) subject_.is_built_in = true;
    }
    for (const logic::ClaimId part : mine.parts) claim(part);
  }

  Subject& subject_;
  const logic::Spec& twin_;
  Use use_;
  bool is_used_ = false;
  std::set<std::pair<NodeId, NodeId>> seen_;
};

}  // namespace

bool reads_constant(const logic::Graph& graph, NodeId root, logic::ConstantId constant) {
  std::set<NodeId> seen{root};
  for (std::vector<NodeId> open{root}; !open.empty();) {
    const logic::Node& node = graph[open.back()];
    open.pop_back();
    if (node.detail == decltype(node.detail)(constant)) return true;
    for (const NodeId operand : node.operands) {
      if (seen.insert(operand).second) open.push_back(operand);
    }
  }
  return false;
}

std::optional<Use> find_use(Subject& subject, const logic::Spec& twin, std::size_t property) {
  return UseFinder(subject, twin).use_in(property);
}

}  // namespace vigil::refine::seek
