#include "vigil/example/suite/goals.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "vigil/example/suite/sites.h"

namespace vigil::example {
namespace {

/// `with` makes the mutant for another number. `inwards` is the change that asks for more.
Goal count_goal(std::string subject, std::int64_t count, int inwards,
                const std::function<std::size_t(std::int64_t)>& with) {
  Goal goal{"count", std::move(subject), {}};
  for (const bool met : {true, false}) {
    std::int64_t wrong = 0;
    if (__builtin_add_overflow(count, met ? inwards : -inwards, &wrong) || wrong < 0) continue;
    const std::string_view how = met ? "met" : "missed";
    goal.probes.push_back({with(wrong), std::nullopt, fmt::format("just-{}", how),
                           fmt::format("the count of {} is just {}", goal.subject, how)});
  }
  return goal;
}

void add_count_goals(logic::Spec& spec, std::size_t property, std::vector<Goal>& goals) {
  Draft original(spec, property);
  for (const Site& site : sites_of(spec.graph, original)) {
    const logic::Node excess = spec.graph[site.node];
    if (excess.op != logic::Op::Excess) continue;
    const logic::Node limit = spec.graph[excess.operands.back()];
    const auto most = std::get<std::int64_t>(std::get<logic::Literal>(limit.detail));
    goals.push_back(count_goal(fmt::format("at most {}", most), most, -1, [&](std::int64_t wrong) {
      logic::Node node = excess;
      node.operands.back() = spec.graph.add({limit.op, limit.kind, {}, logic::Literal(wrong)});
      Draft draft(spec, property);
      draft.change_all(
          [&](logic::NodeId id) { return id == site.node ? spec.graph.add(node) : id; });
      return draft.add();
    }));
  }
  for (std::size_t i = 0; i < original.claims.size(); ++i) {
    if (original.claims[i].kind != logic::Claim::Kind::Occurrence) continue;
    const std::int64_t least = original.claims[i].least;
    goals.push_back(count_goal(fmt::format("at least {}", least), least, 1, [&](std::int64_t n) {
      Draft draft(spec, property);
      draft.claims[i].least = n;
      return draft.add();
    }));
  }
}

/// A share of exactly the bound, and one on its other side that is neither none nor all.
Goal share_goal(logic::Spec& spec, std::size_t property, ShareBound bound) {
  using Relation = ShareBound::Relation;
  const bool is_upper = bound.relation <= Relation::AtMost;
  const bool is_open = bound.relation == Relation::Below || bound.relation == Relation::Above;
  const auto probe = [&](bool met, bool open, std::int64_t billionths) {
    const Relation below = open ? Relation::Below : Relation::AtMost;
    const Relation above = open ? Relation::Above : Relation::AtLeast;
    Draft draft(spec, property);
    draft.property.probability = {is_upper ? below : above, billionths};
    const std::string how = met ? "met" : "missed";
    return Probe{draft.add(), std::nullopt, "just-" + how, "the probability is just " + how};
  };
  Goal goal{"probability", "probability", {probe(!is_open, !is_open, bound.billionths)}};
  constexpr std::int64_t kTenth = ShareBound::kOne / 10;
  const std::int64_t moved = bound.billionths + (is_upper == is_open ? -kTenth : kTenth);
  const std::int64_t near = std::clamp<std::int64_t>(moved, 0, ShareBound::kOne);
  if (near != bound.billionths) goal.probes.push_back(probe(is_open, is_open, near));
  return goal;
}

void add_key_goals(logic::Spec& spec, std::size_t property, const logic::Keying& per,
                   std::vector<Goal>& goals) {
  for (std::size_t i = 0; i < per.parts.size(); ++i) {
    logic::Keying blind = per;
    blind.parts[i].node =
        spec.graph.add({logic::Op::Literal, logic::Kind::Text, {}, logic::Literal("all")});
    Draft draft(spec, property);
    draft.property.per = std::move(blind);
    const std::string& key = per.parts[i].text;
    const Probe apart{draft.add(), std::nullopt, "apart",
                      fmt::format("rows that differ in {} are judged apart", key)};
    goals.push_back({"key", "per " + key, {apart}});
  }
}

}  // namespace

std::vector<Goal> goals_of(logic::Spec& spec, std::size_t property) {
  const logic::Property original = spec.properties[property];
  std::vector<Goal> goals = condition_goals(spec, property);
  for (Goal& goal : time_goals(spec, property)) goals.push_back(std::move(goal));
  add_count_goals(spec, property, goals);
  if (original.probability) goals.push_back(share_goal(spec, property, *original.probability));
  if (original.per) add_key_goals(spec, property, *original.per, goals);
  return goals;
}

}  // namespace vigil::example
