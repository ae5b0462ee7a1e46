#include "vigil/refine/search/program.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "vigil/passes/catalogue.h"
#include "vigil/pipeline/plan.h"
#include "vigil/refine/search/parts.h"
#include "vigil/run/bind.h"
#include "vigil/trace/printable.h"

namespace vigil::refine::seek {
namespace {

/// Rewrites expressions from the top down.
class Replacer {
 public:
  using Rule = std::function<std::optional<logic::NodeId>(const logic::Node&)>;

  Replacer(logic::Graph& graph, Rule rule) : graph_(graph), rule_(std::move(rule)) {}

  logic::NodeId operator()(logic::NodeId id) {
    if (const auto known = done_.find(id); known != done_.end()) return known->second;
    logic::Node node = graph_[id];
    if (const std::optional<logic::NodeId> by = rule_(node)) return done_[id] = *by;
    for (logic::NodeId& operand : node.operands) operand = (*this)(operand);
    return done_[id] = graph_.add(std::move(node), graph_.span(id));
  }

 private:
  logic::Graph& graph_;
  Rule rule_;
  std::map<logic::NodeId, logic::NodeId> done_;
};

bool is_the_constant(const logic::Node& node, logic::ConstantId constant) {
  return node.detail == decltype(node.detail)(constant);
}

std::optional<Program::Comparison> comparison_in(const logic::Spec& spec, const logic::Node& node,
                                                 logic::ConstantId constant) {
  using logic::Op;
  if (!is_ordering(node.op)) return std::nullopt;
  const bool is_left = is_the_constant(spec.graph[node.operands[0]], constant);
  if (!is_left && !is_the_constant(spec.graph[node.operands[1]], constant)) return std::nullopt;
  const auto* field =
      std::get_if<logic::FieldId>(&spec.graph[node.operands[is_left ? 1 : 0]].detail);
  if (field == nullptr || spec.fields[index(*field)].hold) return std::nullopt;
  const Op mirrored = node.op == Op::Less        ? Op::Greater
                      : node.op == Op::Greater   ? Op::Less
                      : node.op == Op::LessEqual ? Op::GreaterEqual
                                                 : Op::LessEqual;
  return Program::Comparison{index(*field), is_left ? mirrored : node.op};
}

std::vector<Program::Comparison> read_from_columns(logic::Spec& spec, logic::ConstantId constant) {
  using logic::Kind;
  using logic::NodeId;
  using logic::Op;
  const auto add_field = [&](trace::FieldType type, Kind kind) {
    const auto id = static_cast<logic::FieldId>(spec.fields.size());
    trace::FieldRequest& request = spec.fields.emplace_back().request;
    request.name = spec.constants[index(constant)].name;
    request.type = type;
    return spec.graph.add({Op::Field, kind, {}, id});
  };
  const NodeId field = add_field(trace::FieldType::Number, Kind::Number);
  std::vector<Program::Comparison> comparisons;
  Replacer replace(spec.graph, [&](const logic::Node& node) -> std::optional<NodeId> {
    if (is_the_constant(node, constant)) return field;
    const std::optional<Program::Comparison> comparison = comparison_in(spec, node, constant);
    if (!comparison) return std::nullopt;
    comparisons.push_back(*comparison);
    const NodeId truth = add_field(trace::FieldType::Bool, Kind::Bool);
    return spec.graph.add({Op::Truth, Kind::Formula, {truth}, {}});
  });
  for (logic::Property& property : spec.properties) {
    for_each_root(property, [&](NodeId& node) { node = replace(node); });
  }
  for (logic::Claim& claim : spec.claims) {
    for (logic::Event& event : claim.events) {
      const NodeId own = spec.graph.add({Op::Of, Kind::Number, {field}, event.members[0]});
      event.where = Replacer(spec.graph, [&](const logic::Node& node) {
        return is_the_constant(node, constant) ? std::optional(own) : std::nullopt;
      })(event.where);
    }
  }
  return comparisons;
}

std::size_t column_for(const trace::FieldRequest& wanted, const trace::Schema& kept) {
  const auto found = std::ranges::find_if(kept.fields, [&](const trace::FieldRequest& field) {
    // A field that matters only on some events may be missing on the others.
    const auto is_kept = [&](const auto& event) {
      return std::ranges::count(field.events, event) > 0;
    };
    return field.name == wanted.name && field.type == wanted.type &&
           (field.events.empty() ||
            (!wanted.events.empty() && std::ranges::all_of(wanted.events, is_kept)));
  });
  if (found != kept.fields.end()) return static_cast<std::size_t>(found - kept.fields.begin());
  throw Unsearchable("the traces were not read for this use of " + trace::excerpt(wanted.name));
}

}  // namespace

Program::Program(logic::Spec spec, std::span<const std::size_t> properties, const Corpus& corpus,
                 const Goal& goal, std::optional<logic::ConstantId> column) {
  if (spec.clock.needed && !corpus.schema().clock.needed) {
    throw Unsearchable("the traces were read without their clock");
  }
  for (const logic::Field& field : spec.fields) {
    fields_.push_back(column_for(field.request, corpus.schema()));
  }
  std::vector<logic::Property> chosen;
  for (const std::size_t property : properties) chosen.push_back(spec.properties[property]);
  spec.properties = std::move(chosen);
  spec.where.reset();
  const run::Plan written = pipeline::plan_of(spec);
  for (const run::Property& property : written.properties) shown_.push_back(property.fields);
  if (column) comparisons_ = read_from_columns(spec, *column);

  for (std::size_t i = 0; i < spec.graph.size(); ++i) {
    const logic::Op op = spec.graph[static_cast<logic::NodeId>(i)].op;
    if (op == logic::Op::Call || op == logic::Op::Matches || op == logic::Op::Extract) {
      is_reentrant_ = false;
    }
  }
  bool names_rows = goal.share.has_value();
  bool needs_openings = false;
  for (const logic::Property& property : spec.properties) {
    names_rows = names_rows || property.probability;
    needs_openings = needs_openings || property.scope.kind == logic::Scope::Kind::After;
  }
  automata::Module module =
      passes::optimise(std::move(spec),
                       {.detail = names_rows ? automata::Detail::Each : automata::Detail::Count,
                        .explains = needs_openings},
                       {passes::at_level(2), {.target = passes::Target::Batches}});
  intervals_ = module.spec.graph.intervals();
  constexpr std::uintmax_t kBytesInRow = 16;
  checker_ = pipeline::compile(
      std::move(module), {.input_bytes = static_cast<std::uintmax_t>(corpus.rows()) * kBytesInRow,
                          .passes = passes::Pipeline()});
}

std::unique_ptr<run::Monitor> Program::monitor(const trace::TimeBase& clock,
                                               const std::optional<Setting>& setting) const {
  std::vector<run::Interval> intervals = plan().intervals;
  for (std::size_t i = 0; setting && i < intervals_.size(); ++i) {
    run::Interval& interval = intervals[i];
    const std::optional<logic::Bound>& upper = intervals_[i].upper;
    if (intervals_[i].lower.constant == setting->constant) {
      interval.lower.length.amount = setting->amount;
    }
    if (upper && interval.upper && upper->constant == setting->constant) {
      interval.upper->length.amount = setting->amount;
    }
  }
  const bool detects = plan().schema.clock.source == trace::ClockRequest::Source::Detect;
  return checker_.engine(run::bind_intervals(intervals, clock, detects));
}

}  // namespace vigil::refine::seek
