#include "vigil/pipeline/warm_up.h"

#include <algorithm>
#include <utility>

#include "vigil/pipeline/plan.h"
#include "vigil/pipeline/unknown_past.h"

namespace vigil::pipeline {
namespace {

using logic::NodeId;
using logic::Property;

/// Whether the property's own `since` could have found its row before the trace. A later stretch
/// has no such rows, and the other patterns look back only to tell where a run starts.
bool is_open_to_the_past(const Property& property) {
  using Scope = logic::Scope::Kind;
  const logic::Wording::Pattern pattern = property.wording.pattern;
  const Scope scope = property.scope.kind;
  return (pattern == logic::Wording::Pattern::Formula ||
          pattern == logic::Wording::Pattern::Precedence) &&
         scope != Scope::Between && scope != Scope::AfterUntil;
}

class Softener {
 public:
  Softener(logic::Spec& spec, const trace::Duration& length)
      : spec_(spec),
        make_(spec.graph),
        result_{{.properties = spec.properties.size()}, spec.fields.size()},
        early_(add_field(spec.graph.add(logic::Interval{{}, logic::Bound{length, true}}))),
        past_(spec, early_, [this](logic::IntervalId ages) { return node_of(field_for(ages)); }) {}

  Leniency soften_all() && {
    run::WarmUp& warm_up = result_.warm_up;
    warm_up.claims.resize(warm_up.properties);
    for (std::size_t i = 0; i < warm_up.properties; ++i) {
      Property twin = spec_.properties[i];
      if (twin.claim) {
        warm_up.claims[i] = field_that_excuses(*twin.claim);
      } else if (soften(spec_.properties[i])) {
        spec_.properties.push_back(std::move(twin));
        warm_up.twins.push_back(i);
      }
    }
    return std::move(result_);
  }

 private:
  /// Only the trigger changes, so that a violation is explained as it would have been.
  bool soften(Property& property) {
    const bool is_open = is_open_to_the_past(property);
    const NodeId trigger = property.trigger ? property.trigger->node : make_.constant(true);
    const NodeId demand = property.demand.node;
    NodeId sure = past_.bound(trigger, false, is_open);
    if (const NodeId hope = past_.bound(demand, true, is_open); hope != demand) {
      sure = make_.both(sure, make_.negation(hope));
    }
    if (sure == trigger) return false;
    const NodeId is_early = spec_.graph.add({logic::Op::Truth, logic::Kind::Formula, {early_}});
    property.trigger = {make_.both(trigger, make_.implies(is_early, sure)), ""};
    return true;
  }

  std::optional<std::size_t> field_that_excuses(logic::ClaimId root) {
    if (!wants_a_past(spec_, root)) return std::nullopt;
    const logic::Claim& claim = spec_[root];
    const bool blames_its_match = claim.kind == logic::Claim::Kind::Before &&
                                  claim.which == logic::Claim::Which::Each &&
                                  claim.events[0].members.size() == 1;
    return blames_its_match && claim.within != logic::kUntimed ? field_for(claim.within) : 0;
  }

  /// Its place among the added fields.
  std::size_t field_for(logic::IntervalId ages) {
    const std::vector<std::size_t>& known = result_.warm_up.intervals;
    const auto place = static_cast<std::size_t>(
        std::find(known.begin() + 1, known.end(), logic::index(ages)) - known.begin());
    if (place == known.size()) add_field(ages);
    return place;
  }

  NodeId add_field(logic::IntervalId interval) {
    result_.warm_up.intervals.push_back(logic::index(interval));
    spec_.fields.push_back({{.name = "is early", .type = trace::FieldType::Bool}});
    return node_of(result_.warm_up.intervals.size() - 1);
  }

  NodeId node_of(std::size_t added) {
    const auto field = static_cast<logic::FieldId>(result_.fields + added);
    return spec_.graph.add({logic::Op::Field, logic::Kind::Bool, {}, field});
  }

  logic::Spec& spec_;
  logic::Formulas make_;
  Leniency result_;
  NodeId early_;
  UnknownPast past_;
};

}  // namespace

run::Plan Leniency::plan_of(logic::Spec compiled) const {
  std::vector<Property>& properties = compiled.properties;
  for (std::size_t i = 0; i < warm_up.twins.size(); ++i) {
    properties[warm_up.twins[i]] = std::move(properties[warm_up.properties + i]);
  }
  properties.resize(warm_up.properties);
  compiled.fields.resize(fields);
  run::Plan plan = pipeline::plan_of(compiled);
  plan.schema.clock.needed = true;
  plan.intervals[warm_up.intervals[0]].place = "--warm-up";
  return plan;
}

Leniency add_warm_up(logic::Spec& spec, const trace::Duration& length) {
  return Softener(spec, length).soften_all();
}

}  // namespace vigil::pipeline
