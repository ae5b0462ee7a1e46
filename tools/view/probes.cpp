#include "vigil/view/probes.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "vigil/logic/formulas.h"
#include "vigil/logic/readings.h"

namespace vigil::view {
namespace {

constexpr std::size_t kMostLanes = 32;

class ProbeMaker {
 public:
  ProbeMaker(const logic::Spec& spec, bool narrows)
      : result_{spec}, graph_(result_.spec.graph), make_(graph_), narrows_(narrows) {
    result_.spec.properties.clear();
    result_.spec.where.reset();
  }

  void add_figure(const logic::Property& property) {
    property_ = &property;
    Figure figure{add(property, is_narrowed())};
    if (!property.claim) add_obligations(figure);
    std::vector<Predicate> predicates = predicates_of(result_.spec, property);
    figure.left_out = predicates.size() - std::min(predicates.size(), kMostLanes);
    predicates.resize(predicates.size() - figure.left_out);
    for (Predicate& predicate : predicates) figure.lanes.push_back(lane_of(std::move(predicate)));
    result_.figures.push_back(std::move(figure));
  }

  Probes probes() && { return std::move(result_); }

 private:
  using NodeId = logic::NodeId;
  /// A formula, and what tells its `per` from another.
  using Identity = std::tuple<NodeId, std::vector<NodeId>, std::optional<NodeId>,
                              std::optional<logic::IntervalId>>;

  [[nodiscard]] bool is_narrowed() const { return narrows_ && property_->per; }

  /// Keys are slow, and matter only to what looks at other rows.
  [[nodiscard]] bool needs_keys(NodeId id) const {
    return property_->per && (narrows_ || logic::reads_other_rows(result_.spec, id));
  }

  [[nodiscard]] Identity identity(NodeId id, bool has_keys) const {
    Identity result{id, {}, {}, {}};
    if (!has_keys) return result;
    const logic::Keying& per = *property_->per;
    for (const logic::Condition& part : per.parts) std::get<1>(result).push_back(part.node);
    if (per.until) std::get<2>(result) = per.until->node;
    std::get<3>(result) = per.idle;
    return result;
  }

  [[nodiscard]] bool is_prompt(const logic::Property& probe) const {
    using Kind = logic::Scope::Kind;
    const auto waits = [&](const std::optional<logic::Condition>& part) {
      return part && graph_.looks_ahead(part->node);
    };
    const logic::Scope& scope = probe.scope;
    return !probe.claim && scope.kind != Kind::Before && scope.kind != Kind::Between &&
           !waits(scope.opens) && !waits(scope.closes) && !waits(probe.trigger) &&
           !waits(probe.demand);
  }

  ProbeId add(logic::Property probe, bool is_narrowed) {
    probe.name = "probe " + std::to_string(result_.probes.size());
    result_.probes.push_back({is_narrowed, is_prompt(probe)});
    result_.spec.properties.push_back(std::move(probe));
    return result_.probes.size() - 1;
  }

  ProbeId rows_with(NodeId formula, bool has_keys) {
    const auto [known, is_new] = known_.try_emplace(identity(formula, has_keys));
    if (!is_new) return known->second;
    logic::Property probe{.demand = {make_.negation(formula), ""}};
    if (has_keys) probe.per = property_->per;
    return known->second = add(std::move(probe), has_keys && narrows_);
  }

  std::optional<ProbeId> rows_among(std::optional<NodeId> among, bool has_keys) {
    if (!among && !has_keys) return std::nullopt;
    return rows_with(among.value_or(make_.constant(true)), has_keys);
  }

  void add_obligations(Figure& figure) {
    const logic::Property& property = *property_;
    logic::Property probe{.scope = property.scope, .demand = {make_.constant(false), ""}};
    probe.per = property.per;
    const bool has_keys = property.per.has_value();
    const bool has_scope = property.scope.kind != logic::Scope::Kind::Globally;
    if (has_scope) {
      figure.inside = add(probe, is_narrowed());
      figure.among = rows_among(std::nullopt, has_keys);
    }
    const bool is_on_each_row =
        property.at == logic::Property::At::EveryRow && property.window == logic::kUntimed;
    if (is_on_each_row && !property.trigger) {
      figure.triggered = has_scope ? figure.inside : rows_among(std::nullopt, has_keys);
    } else if (is_on_each_row && !has_scope) {
      NodeId trigger = property.trigger->node;
      if (graph_[trigger].op == logic::Op::Whole) trigger = graph_[trigger].operands[0];
      figure.triggered = rows_with(trigger, has_keys);
    } else {
      probe.at = property.at;
      probe.window = property.window;
      probe.trigger = property.trigger;
      figure.triggered = add(std::move(probe), is_narrowed());
    }
    if (has_keys) result_.probes[figure.triggered.value()].lists_keys = true;
  }

  NodeId has(NodeId value) { return graph_.add({logic::Op::Has, logic::Kind::Formula, {value}}); }

  Lane lane_of(Predicate predicate) {
    const auto only_among = [&](NodeId id) {
      return predicate.among ? make_.both(*predicate.among, id) : id;
    };
    const bool has_keys = needs_keys(predicate.node);
    Lane lane{predicate, rows_with(only_among(predicate.node), has_keys),
              rows_among(predicate.among, has_keys)};
    std::optional<NodeId> lacks;
    for (const NodeId value : predicate.needs) {
      const NodeId absent = make_.negation(has(value));
      lacks = lacks ? make_.either(*lacks, absent) : absent;
    }
    if (lacks) {
      const NodeId lacking = make_.both(*lacks, make_.negation(predicate.node));
      lane.lacking = rows_with(only_among(lacking), has_keys);
    }
    if (predicate.signal) lane.signal = signal_of(*predicate.signal, predicate.among);
    if (predicate.against) lane.against = signal_of(*predicate.against, predicate.among);
    return lane;
  }

  std::size_t signal_of(const Quantity& quantity, std::optional<NodeId> among) {
    // The value comes first, and so is the first reading.
    const NodeId present = among ? make_.both(has(quantity.node), *among) : has(quantity.node);
    const bool has_keys = needs_keys(quantity.node);
    const auto [known, is_new] =
        signals_.try_emplace(identity(present, has_keys), result_.signals.size());
    if (!is_new) return known->second;
    Signal signal{quantity.label};
    const auto* field = std::get_if<logic::FieldId>(&graph_[quantity.node].detail);
    if (field != nullptr && !result_.spec.fields[index(*field)].hold) signal.field = index(*field);
    signal.has_probe = !signal.field || among || has_keys;
    if (signal.has_probe) {
      const ProbeId probe = rows_with(present, has_keys);
      result_.probes[probe].signal = known->second;
    }
    result_.signals.push_back(std::move(signal));
    return known->second;
  }

  Probes result_;
  logic::Graph& graph_;
  logic::Formulas make_;
  bool narrows_;
  const logic::Property* property_ = nullptr;
  std::map<Identity, ProbeId> known_;
  std::map<Identity, std::size_t> signals_;
};

}  // namespace

bool Probes::has_readings() const {
  return std::ranges::any_of(signals, [](const Signal& signal) { return !signal.field; });
}

Probes probes_of(const logic::Spec& spec, bool narrows_to_key) {
  ProbeMaker maker(spec, narrows_to_key);
  for (const logic::Property& property : spec.properties) maker.add_figure(property);
  return std::move(maker).probes();
}

}  // namespace vigil::view
