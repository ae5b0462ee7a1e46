#include "vigil/pipeline/plan_claims.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "vigil/logic/variables.h"

namespace vigil::pipeline {
namespace {

using logic::index;
using Strategy = logic::Strategy;

template <class To, class From>
constexpr To recast(From from) {
  return static_cast<To>(from);
}
static_assert(recast<run::Claim::Kind>(logic::Claim::Kind::Equiv) == run::Claim::Kind::Equiv);
static_assert(recast<run::Claim::Which>(logic::Claim::Which::Each) == run::Claim::Which::Each);
static_assert(recast<run::Root::Strategy>(Strategy::Kind::Automata) ==
              run::Root::Strategy::Automata);
static_assert(recast<run::Root::Row>(Strategy::Row::Subject) == run::Root::Row::Subject);

std::size_t field_of(const logic::Spec& spec, logic::NodeId field) {
  return index(std::get<logic::FieldId>(spec.graph[field].detail));
}

std::size_t type_field_of(const logic::Spec& spec, const logic::Variable& variable) {
  return field_of(spec, spec.graph[variable.is_of_type].operands[0]);
}

run::Claim planned_claim(const logic::Spec& spec, const logic::Claim& source) {
  run::Claim claim{.kind = recast<run::Claim::Kind>(source.kind),
                   .text = source.text,
                   .which = recast<run::Claim::Which>(source.which),
                   .within = index(source.within),
                   .least = source.least,
                   .name = source.name};
  for (const logic::Event& event : source.events) {
    const auto* literal = std::get_if<logic::Literal>(&spec.graph[event.where].detail);
    const bool has_condition = literal == nullptr || *literal != logic::Literal(true);
    run::Event& described = claim.events.emplace_back(run::Event{{}, event.text, has_condition});
    for (const logic::VariableId member : event.members) described.members.push_back(index(member));
  }
  for (const logic::ClaimId part : source.parts) claim.parts.push_back(index(part));
  return claim;
}

void add_fields(const logic::Spec& spec, logic::ClaimId root, run::Plan& plan) {
  for (const logic::ClaimId id : logic::claims_under(spec, root)) {
    for (const logic::Event& event : spec[id].events) {
      for (const logic::VariableId member : event.members) {
        std::vector<std::size_t> fields;
        for (const logic::NodeId field : logic::fields_of(spec, root, member)) {
          fields.push_back(field_of(spec, field));
        }
        plan.variables[index(member)].fields = std::move(fields);
      }
    }
  }
}

}  // namespace

void describe_claims(const logic::Spec& spec, run::Plan& plan) {
  for (const logic::Variable& variable : spec.variables) {
    plan.variables.push_back({variable.name, variable.event});
    std::vector<std::string>& events = plan.schema.events;
    if (variable.event.empty() || std::ranges::count(events, variable.event) > 0) continue;
    events.push_back(variable.event);
    plan.schema.event_field = type_field_of(spec, variable);
  }
  for (const logic::Claim& claim : spec.claims) plan.claims.push_back(planned_claim(spec, claim));
  for (const logic::Property& property : spec.properties) {
    if (property.claim) add_fields(spec, *property.claim, plan);
  }
}

run::Property describe_claimed(const logic::Spec& spec, const logic::Property& source) {
  const logic::ClaimId claim = source.claim.value();
  run::Root root{.claim = index(claim),
                 .strategy = recast<run::Root::Strategy>(source.strategy.kind)};
  for (const Strategy::Row row : source.strategy.rows) {
    root.rows.push_back(recast<run::Root::Row>(row));
  }
  std::set<std::size_t> fields;
  for (const logic::ClaimId id : logic::claims_under(spec, claim)) {
    root.is_timed = root.is_timed || spec[id].within != logic::kUntimed;
    for (const logic::Event& event : spec[id].events) {
      fields.insert(type_field_of(spec, spec[event.members.front()]));
    }
  }
  for (const logic::NodeId mention : logic::mentions_in(spec, claim)) {
    const logic::Node& node = spec.graph[mention];
    if (node.op == logic::Op::Of) fields.insert(field_of(spec, node.operands[0]));
  }

  run::Property property{source.name, source.text, {fields.begin(), fields.end()}};
  property.root = std::move(root);
  if (source.per) {
    property.per.emplace();
    for (const logic::Condition& part : source.per->parts) property.per->parts.push_back(part.text);
  }
  return property;
}

}  // namespace vigil::pipeline
