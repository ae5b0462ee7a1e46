// The goals for conditions, and for the thresholds in them.
#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "vigil/example/suite/sites.h"
#include "vigil/logic/formulas.h"
#include "vigil/logic/print.h"

namespace vigil::example {
namespace {

std::optional<logic::Literal> literal_at(const logic::Spec& spec, logic::NodeId id) {
  const logic::Node& node = spec.graph[id];
  if (node.op == logic::Op::Literal) return std::get<logic::Literal>(node.detail);
  if (node.op != logic::Op::Constant) return std::nullopt;
  const logic::Constant& constant = spec.constants[index(std::get<logic::ConstantId>(node.detail))];
  return std::get<logic::Literal>(constant.value);
}

/// The number with its last digit one up or down, if `id` is one.
std::optional<logic::NodeId> nudged(logic::Spec& spec, logic::NodeId id, int by) {
  if (logic::Node minus = spec.graph[id]; minus.op == logic::Op::Negate) {
    const std::optional<logic::NodeId> size = nudged(spec, minus.operands[0], -by);
    if (!size) return std::nullopt;
    minus.operands = {*size};
    return spec.graph.add(std::move(minus));
  }
  std::optional<logic::Literal> number = literal_at(spec, id);
  if (!number) return std::nullopt;
  if (auto* whole = std::get_if<std::int64_t>(&*number)) {
    if (__builtin_add_overflow(*whole, by, whole)) return std::nullopt;
  } else if (auto* real = std::get_if<double>(&*number)) {
    double scale = 10;
    while (scale < 1e15 && std::round(*real * scale) / scale != *real) scale *= 10;
    *real = (std::round(*real * scale) + by) / scale;
    if (!std::isfinite(*real)) return std::nullopt;
  } else {
    return std::nullopt;
  }
  return spec.graph.add({logic::Op::Literal, logic::Kind::Number, {}, *number});
}

class ConditionGoals {
 public:
  ConditionGoals(logic::Spec& spec, std::size_t property, const Site& site)
      : spec_(spec), property_(property), site_(site), text_(to_string(spec, site.node)) {}

  Goal truth() {
    logic::Formulas make(spec_.graph);
    Goal goal{.kind = "condition", .subject = text_, .probes = {}, .condition = site_.node};
    goal.probes.push_back(probe(make.constant(true), "false", "decides by being false"));
    goal.probes.push_back(probe(make.constant(false), "true", "decides by being true"));
    goal.probes.push_back(probe(make.negation(site_.node), "sense", "differs from its negation"));
    goal.probes.back().is_spare = true;
    add_uses(goal, make.constant(true), "false");
    add_uses(goal, make.constant(false), "true");
    return goal;
  }

  /// For an order: the values on either side of it.
  std::optional<Goal> threshold() {
    using logic::Op;
    const logic::Node node = spec_.graph[site_.node];
    if (node.op < Op::Less || node.op > Op::GreaterEqual) return std::nullopt;
    const bool is_strict = node.op == Op::Less || node.op == Op::Greater;
    const bool is_less = node.op == Op::Less || node.op == Op::LessEqual;
    const logic::NodeId low = node.operands[is_less ? 0 : 1];
    const logic::NodeId high = node.operands[is_less ? 1 : 0];
    const auto order = [&](bool strictly, logic::NodeId a, logic::NodeId b) {
      return spec_.graph.add({strictly ? Op::Less : Op::LessEqual, node.kind, {a, b}, {}});
    };
    const auto side = [&](bool met, logic::NodeId wrong) {
      return met ? probe(wrong, "just-true", "is just true")
                 : probe(wrong, "just-false", "is just false");
    };
    Goal goal{"threshold", text_, {side(!is_strict, order(!is_strict, low, high))}};
    const int inwards = is_strict ? 1 : -1;
    const std::optional<logic::NodeId> new_high = nudged(spec_, high, -inwards);
    const std::optional<logic::NodeId> new_low = new_high ? low : nudged(spec_, low, inwards);
    if (!new_low) return goal;
    goal.probes.push_back(side(is_strict, order(is_strict, *new_low, new_high.value_or(high))));
    goal.probes.back().spared = with(order(!is_strict, *new_low, new_high.value_or(high)));
    return goal;
  }

 private:
  std::size_t with(logic::NodeId wrong) {
    Draft draft(spec_, property_);
    draft.change_all([&](logic::NodeId id) { return id == site_.node ? wrong : id; });
    return draft.add();
  }

  Probe probe(logic::NodeId wrong, std::string label, std::string_view what) {
    return {with(wrong), std::nullopt, std::move(label), fmt::format("{} {}", text_, what)};
  }

  void add_uses(Goal& goal, logic::NodeId wrong, std::string_view truth) {
    for (std::size_t i = 0; site_.uses.size() > 1 && i < site_.uses.size(); ++i) {
      Draft draft(spec_, property_);
      draft.change_at(site_.uses[i], [&](logic::NodeId) { return wrong; });
      goal.probes.push_back(
          {draft.add(), std::nullopt, fmt::format("use-{}-{}", i + 1, truth),
           fmt::format("{} decides by being {}, in use {} of it", text_, truth, i + 1), true});
    }
  }

  logic::Spec& spec_;
  std::size_t property_;
  const Site& site_;
  std::string text_;
};

/// A claim's event is a condition too, though no node says so.
void add_event_goals(logic::Spec& spec, std::size_t property, std::vector<Goal>& goals) {
  const std::vector<logic::Claim> claims = Draft(spec, property).claims;
  for (std::size_t c = 0; c < claims.size(); ++c) {
    for (std::size_t e = 0; e < claims[c].events.size(); ++e) {
      for (const logic::VariableId member : claims[c].events[e].members) {
        Draft draft(spec, property);
        draft.claims[c].events[e].where = logic::Formulas(spec.graph).constant(false);
        const std::string type = spec[member].event;
        const Probe occurs{draft.add(), std::nullopt, "occurs", type + " decides by occurring"};
        goals.push_back({"condition", type, {occurs}, spec[member].is_of_type});
      }
    }
  }
}

}  // namespace

std::vector<Goal> condition_goals(logic::Spec& spec, std::size_t property) {
  std::vector<Goal> goals;
  add_event_goals(spec, property, goals);
  Draft original(spec, property);
  for (const Site& site : sites_of(spec.graph, original)) {
    if (!is_atom(spec.graph[site.node])) continue;
    ConditionGoals of(spec, property, site);
    goals.push_back(of.truth());
    if (std::optional<Goal> goal = of.threshold()) goals.push_back(std::move(*goal));
  }
  return goals;
}

}  // namespace vigil::example
