#include "vigil/pipeline/plan.h"

#include <string>
#include <vector>

#include "vigil/diagnostics/joined.h"
#include "vigil/logic/readings.h"
#include "vigil/pipeline/phrases.h"
#include "vigil/pipeline/plan_claims.h"

namespace vigil::pipeline {
namespace {

using logic::NodeId;
using logic::Op;
using Pattern = logic::Wording::Pattern;
using Shape = run::Property::Shape;

std::vector<run::Link> links_of(const std::vector<logic::Wording::Link>& written) {
  std::vector<run::Link> links;
  for (const logic::Wording::Link& link : written) {
    links.push_back({link.event.text, logic::index(link.time)});
    if (link.without) links.back().without = link.without->text;
  }
  return links;
}

void shape_formula(const logic::Spec& spec, const logic::Property& source, Phrases& phrases,
                   run::Property& property) {
  if (!source.sought) return;
  const logic::Graph& graph = spec.graph;
  const logic::Node* demand = &graph[source.demand.node];
  const bool negated = demand->op == Op::Not;
  if (negated) demand = &graph[demand->operands[0]];
  if (const auto* timing = std::get_if<logic::Timing>(&demand->detail)) {
    property.interval = logic::index(timing->interval);
    property.strict = timing->strict;
  }
  if (demand->op == Op::Until) property.shape = negated ? Shape::Maintains : Shape::Awaits;
  if (demand->op == Op::Since && !negated) property.shape = Shape::Recalls;
  property.subject = phrases.failing(*source.sought);

  if (property.shape != Shape::Awaits && property.shape != Shape::Recalls) return;
  NodeId barrier = demand->operands[0];
  if (graph[barrier].detail == decltype(logic::Node::detail)(logic::Literal(true))) return;
  property.barrier_lasts = graph[barrier].op != Op::Not;
  if (!property.barrier_lasts) barrier = graph[barrier].operands[0];
  const logic::Condition condition{barrier, short_text(spec, barrier)};
  property.barrier =
      property.barrier_lasts ? phrases.failing(condition) : phrases.holding(condition);
}

Shape shape_of(const logic::Spec& spec, const logic::Property& source) {
  switch (source.wording.pattern) {
    case Pattern::Formula:
    case Pattern::Always: return Shape::Other;
    case Pattern::Never: return Shape::Forbids;
    case Pattern::Eventually:
    case Pattern::Until:
    case Pattern::Response: return Shape::Awaits;
    case Pattern::AtMostRuns: return Shape::LimitsRuns;
    case Pattern::AtMostRows: return Shape::LimitsRows;
    case Pattern::After: return Shape::AwaitsAt;
    // With a probability, each row is judged by itself.
    case Pattern::LongRun: return source.probability ? Shape::Other : Shape::Settles;
    case Pattern::LastsAtLeast: return Shape::Lasts;
    case Pattern::LastsLessThan:
    case Pattern::LastsAtMost: return Shape::Ceases;
    case Pattern::Repeatedly:
      return spec.graph[source.wording.time].upper ? Shape::Recurs : Shape::Awaits;
    case Pattern::Precedence: return Shape::Recalls;
    case Pattern::Continually: return Shape::Maintains;
  }
  return Shape::Other;
}

void shape_sentence(const logic::Spec& spec, const logic::Property& source, Phrases& phrases,
                    run::Property& property) {
  const logic::Wording& wording = source.wording;
  const Shape shape = property.shape = shape_of(spec, source);
  property.interval = logic::index(wording.time);
  property.most = wording.most;
  const bool blames_presence = shape == Shape::Forbids || shape == Shape::LimitsRuns ||
                               shape == Shape::LimitsRows || shape == Shape::Ceases;
  property.subject =
      blames_presence ? phrases.holding(*wording.subject) : phrases.failing(*wording.subject);
  property.subject.links = links_of(wording.subject_links);
  if (wording.without) property.barrier = phrases.holding(*wording.without);

  if (wording.pattern == Pattern::Until) {
    property.barrier = phrases.failing(*wording.cause);
    property.barrier_lasts = true;
  } else if (shape == Shape::Lasts || shape == Shape::Ceases) {
    property.trigger = phrases.holding(*wording.subject);
  } else if (wording.cause && property.trigger) {
    property.trigger->text = wording.cause->text;
    property.trigger->links = links_of(wording.cause_links);
  }
}

run::Keying planned(const logic::Keying& source, Phrases& phrases) {
  run::Keying keying;
  for (const logic::Condition& part : source.parts) {
    keying.parts.push_back(part.text);
    phrases.add_key_part(part.node, keying.needed_fields);
  }
  if (source.until) keying.until = phrases.holding(*source.until).text;
  if (source.idle) keying.idle = logic::index(*source.idle);
  return keying;
}

bool is_row_local(const logic::Spec& spec, const logic::Property& source) {
  const auto is_local = [&](const logic::Condition& part) {
    return !logic::reads_other_rows(spec, part.node);
  };
  return source.scope.kind == logic::Scope::Kind::Globally &&
         source.at == logic::Property::At::EveryRow && source.window == logic::kUntimed &&
         is_local(source.demand) && (!source.trigger || is_local(*source.trigger));
}

run::Property planned(const logic::Spec& spec, const logic::Property& source) {
  using Kind = logic::Scope::Kind;
  run::Property property{source.name, source.text};
  Phrases phrases(spec, source);
  if (source.per) property.per = planned(*source.per, phrases);
  if (source.scope.opens) property.opens = phrases.holding(*source.scope.opens);
  if (source.scope.closes) property.closes = phrases.holding(*source.scope.closes);
  if (source.trigger) property.trigger = phrases.holding(*source.trigger);
  property.demand = phrases.failing(source.demand);
  property.needs_close = source.scope.kind == Kind::Before || source.scope.kind == Kind::Between;
  property.reopens = source.scope.kind != Kind::After || source.scope.every_opening;
  property.has_window = source.window != logic::kUntimed;
  property.at_first_row = source.at == logic::Property::At::FirstRow;
  property.probability = source.probability;
  property.is_row_local = is_row_local(spec, source);
  if (source.wording.pattern == Pattern::Formula) {
    shape_formula(spec, source, phrases, property);
  } else {
    shape_sentence(spec, source, phrases, property);
  }
  property.readings = phrases.reading_names();
  property.fields = phrases.fields_read();
  return property;
}

run::Interval planned(const Source& source, const logic::Interval& interval) {
  run::Interval result{{interval.lower.length, interval.lower.open}};
  if (interval.upper) result.upper = {interval.upper->length, interval.upper->open};
  result.place = place_at(source, interval.span.begin);
  return result;
}

}  // namespace

run::Plan plan_of(const logic::Spec& spec) {
  run::Plan plan;
  plan.schema.clock = spec.clock;
  plan.schema.layout = spec.layout;
  for (const logic::Field& field : spec.fields) {
    plan.schema.fields.push_back(field.request);
    plan.holds.push_back(field.hold);
  }
  describe_claims(spec, plan);
  for (const logic::Interval& interval : spec.graph.intervals()) {
    plan.intervals.push_back(planned(spec.source, interval));
  }
  for (const logic::Property& property : spec.properties) {
    plan.properties.push_back(property.claim ? describe_claimed(spec, property)
                                             : planned(spec, property));
  }
  return plan;
}

}  // namespace vigil::pipeline
