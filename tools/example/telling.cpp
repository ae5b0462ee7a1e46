#include "vigil/example/telling.h"

#include <set>
#include <utility>

#include "vigil/logic/formulas.h"
#include "vigil/logic/print.h"

namespace vigil::example {
namespace {

using logic::NodeId;
using logic::Op;

/// Reads what is worth showing off the shape of a property's demand.
class FormulaTeller {
 public:
  FormulaTeller(logic::Spec& spec, std::size_t property, bool violating)
      : spec_(spec),
        f_(spec.graph),
        place_(property),
        property_(spec.properties[property]),
        at_violation_(violating && !property_.probability) {}

  Telling tell(bool violating) && {
    need_trigger();
    const NodeId demand = property_.demand.node;
    if (!violating) need_parts(demand);
    if (!violating && property_.wording.pattern == logic::Wording::Pattern::Formula) {
      need_premises(demand, true);
    }
    const logic::Node root = spec_.graph[demand];
    if (root.op == Op::Until || root.op == Op::Since) {
      if (violating) {
        wish_near_miss(root);
      } else {
        wish(f_.negation(root.operands[1]));
      }
    }
    if (property_.scope.opens) wish(f_.negation(property_.scope.opens->node));
    return std::move(telling_);
  }

 private:
  [[nodiscard]] std::string of_property(const std::string& what) const {
    return what + " of " + property_.name;
  }

  /// An empty stretch has its trigger on R's row.
  void need_trigger() {
    const auto feature = [place = place_, fails = at_violation_](Scene& scene) {
      solver::Unrolling& unrolling = scene.unrolling;
      return on_some_row(scene, [&](std::size_t row) {
        return (fails ? unrolling.violated(place, row) : unrolling.triggered(place, row)) &&
               !unrolling.closes(place, row);
      });
    };
    const char* const what = property_.trigger                     ? "the trigger"
                             : property_.window != logic::kUntimed ? "a row in the time bound"
                                                                   : "a row in the scope";
    telling_.needs.push_back({of_property(what), feature});
  }

  /// A demand that forbids something is met by having nothing to look at.
  void need_parts(NodeId demand) {
    if (spec_.graph[demand].op != Op::Not) return;
    const logic::Node forbidden = spec_.graph[spec_.graph[demand].operands[0]];
    if (forbidden.op == Op::Excess && property_.wording.most > 0) {
      telling_.needs.push_back({of_property("a counted row"), at_trigger(forbidden.operands[0])});
    }
    if (forbidden.op != Op::Until && forbidden.op != Op::Since) return;
    const auto timing = std::get<logic::Timing>(forbidden.detail);
    if (spec_.graph[timing.interval].starts_now() && !timing.strict) return;
    const NodeId has_row = search_like(forbidden, f_.constant(true), timing.interval);
    telling_.needs.push_back({of_property("a row in the time bound"), at_trigger(has_row)});
  }

  /// Those of the implications inside a formula, which are triggers in all but name.
  void need_premises(NodeId id, bool helps) {
    const logic::Node node = spec_.graph[id];
    if (node.op < Op::Not || node.op > Op::Since || node.op == Op::Iff) return;
    if (!visited_.emplace(id, helps).second) return;
    if (node.op == Op::Or && helps && spec_.graph[node.operands[0]].op == Op::Not) {
      const NodeId premise = spec_.graph[node.operands[0]].operands[0];
      const NodeId occurs = f_.either(f_.eventually(premise), f_.once(premise));
      telling_.needs.push_back(
          {of_property("the premise {" + logic::to_string(spec_, premise) + "}"),
           at_trigger(occurs)});
    }
    for (const NodeId operand : node.operands)
      need_premises(operand, helps != (node.op == Op::Not));
  }

  /// What was sought comes, but out of time; else time at least runs out; else it comes somewhere.
  void wish_near_miss(const logic::Node& search) {
    const NodeId sought = search.operands[1];
    const logic::Interval in = spec_.graph[std::get<logic::Timing>(search.detail).interval];
    const auto flipped = [](logic::Bound bound) {
      bound.open = !bound.open;
      return bound;
    };
    if (in.upper) {
      const logic::IntervalId beyond = spec_.graph.add({flipped(*in.upper), std::nullopt, in.span});
      wish(search_like(search, sought, beyond));
      if (search.op == Op::Until) wish(f_.time_left(beyond));
    }
    if (!in.starts_now()) {
      wish(search_like(search, sought, spec_.graph.add({{}, flipped(in.lower), in.span})));
    }
    wish(f_.either(f_.eventually(sought), f_.once(sought)));
  }

  NodeId search_like(const logic::Node& search, NodeId sought, logic::IntervalId in) {
    const logic::Timing timing{in, std::get<logic::Timing>(search.detail).strict};
    return search.op == Op::Until ? f_.until(search.operands[0], sought, timing)
                                  : f_.since(search.operands[0], sought, timing);
  }

  void wish(NodeId formula) { telling_.wishes.push_back(at_trigger(formula)); }

  /// See Note [Telling].
  Feature at_trigger(NodeId formula) {
    logic::Property made_up = property_;
    made_up.trigger = {property_.trigger ? f_.both(property_.trigger->node, formula) : formula, ""};
    made_up.demand = {f_.constant(true), ""};
    made_up.probability.reset();
    spec_.properties.push_back(std::move(made_up));
    return
        [probe = spec_.properties.size() - 1, place = place_, fails = at_violation_](Scene& scene) {
          return on_some_row(scene, [&](std::size_t row) {
            const solver::Term is_so = scene.unrolling.triggered(probe, row);
            return fails ? is_so && scene.unrolling.violated(place, row) : is_so;
          });
        };
  }

  logic::Spec& spec_;
  logic::Formulas f_;
  std::size_t place_;
  logic::Property property_;
  bool at_violation_;
  std::set<std::pair<NodeId, bool>> visited_;
  Telling telling_;
};

}  // namespace

Telling telling_of(logic::Spec& spec, std::size_t property, bool violating) {
  if (spec.properties[property].claim) return telling_of_claim(spec, property, violating);
  return FormulaTeller(spec, property, violating).tell(violating);
}

solver::Term on_some_row(Scene& scene, const std::function<solver::Term(std::size_t)>& test) {
  std::vector<solver::Term> rows;
  rows.reserve(scene.trace.rows());
  for (std::size_t row = 0; row < scene.trace.rows(); ++row) rows.push_back(test(row));
  return scene.trace.terms().any(rows);
}

}  // namespace vigil::example
