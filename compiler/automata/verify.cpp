#include "vigil/automata/verify.h"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "vigil/automata/deadlines.h"
#include "vigil/automata/verify/assume.h"
#include "vigil/automata/verify/inquiry.h"
#include "vigil/automata/verify/progress.h"
#include "vigil/automata/verify/terms.h"
#include "vigil/diagnostics/diagnostic.h"

namespace vigil::automata {
namespace {

using logic::NodeId;
using Part = Fault::Part;

constexpr TermChecker::Place kOnRow{true};
constexpr TermChecker::Place kBetweenRows{};

bool violates(const Edge& edge) {
  return std::ranges::any_of(
      edge.actions, [](const Action& action) { return std::holds_alternative<Violate>(action); });
}

/// For each node, whether it has a part that a predicate cannot work out by itself.
std::vector<char> find_needs(const logic::Graph& graph) {
  std::vector<char> needs(graph.size());
  for (std::size_t i = 0; i < needs.size(); ++i) {
    const auto id = static_cast<NodeId>(i);
    const logic::Op op = graph[id].op;
    bool has_one = graph.is_temporal(id) || op == logic::Op::Whole || op == logic::Op::Of ||
                   op == logic::Op::Item;
    for (const NodeId operand : graph[id].operands) has_one = has_one || needs[index(operand)] != 0;
    needs[i] = has_one ? 1 : 0;
  }
  return needs;
}

class Verifier {
 public:
  /// `common` has checked Module::common, if there is one and this is another. `fault` follows the
  /// part that is being checked.
  Verifier(const Module& module, const Network& network, const std::vector<char>& needs,
           const Verifier* common, Fault& fault)
      : module_(module),
        graph_(module.spec.graph),
        network_(network),
        needs_(needs),
        common_(common),
        fault_(fault),
        terms_(graph_, network) {}

  void check() {
    if (!is_common()) check_property();
    for (std::size_t i = 0; i < network_.registers.size(); ++i) {
      turn_to(Part::Register, i);
      check_value(network_.registers[i].sort, network_.registers[i].initial);
      require(network_.registers[i].role <= Role::Shared, "there is no such role");
    }
    for (std::size_t i = 0; i < network_.queues.size(); ++i) {
      turn_to(Part::Queue, i);
      check(network_.queues[i]);
    }
    for (; stage_ < network_.stages.size(); ++stage_) {
      turn_to(Part::AnyStage, stage_);
      std::visit([&](const auto& part) { check(part); }, network_.stages[stage_]);
    }
    turn_to(Part::Keys);
    if (network_.per_key) check(*network_.per_key);
    turn_to(Part::Reports);
    check_reports();
  }

 private:
  [[nodiscard]] bool is_common() const { return !fault_.network; }

  void turn_to(Part part, std::size_t position = 0) {
    fault_.part = part;
    fault_.position = position;
  }

  void check_property() {
    require(network_.property == fault_.network, "the networks are not in the properties' order");
    const logic::Property& property = module_.spec.properties[network_.property];
    require(network_.per_key || !property.per, "the property has keys, and its monitor has none");
    require(network_.triggers || !property.probability, "a probability needs 'triggers'");
    require(network_.inquiry || !property.claim ||
                property.strategy.kind == logic::Strategy::Kind::Automata,
            "this property can only be judged from tables", "write 'judge at_end'");
    if (network_.inquiry) check_inquiry(module_.spec, network_);
  }

  void check_reports() {
    require(!is_common() || !(network_.triggers || network_.memo || network_.inquiry),
            "'common' reports nothing");
    if (network_.triggers) {
      const Register& counter = find(network_.registers, *network_.triggers);
      require(counter.sort == Sort::Count, "triggers are counted in a register of the sort count");
      require(!network_.per_key || counter.role == Role::Shared,
              "with keys, the register of triggers must be shared");
    }
    check_readings();
    if (!network_.memo) return;
    terms_.expect(network_.memo->triggered, Sort::Flag, kOnRow);
    require(network_.memo->is_kept.size() == network_.readings.size() &&
                std::ranges::count(network_.memo->is_kept, true) > 0,
            "a memo does not fit the readings");
    for (std::size_t i = 0; i < network_.readings.size(); ++i) {
      require(
          !network_.memo->is_kept[i] || graph_[network_.readings[i]].kind == logic::Kind::Number,
          "a memo can keep only numbers");
    }
  }

  void check_readings() {
    for (const NodeId reading : network_.readings) {
      check_value_on_row(reading);
      require(!is_common() || is_window(graph_[reading].op),
              "the readings of 'common' are windows");
    }
  }

  void check(const Queue& queue) const {
    require(!queue.columns.empty(), "a queue has no column");
    for (const Column& column : queue.columns) check_value(column.sort, 0);
    const Extent& extent = queue.extent;
    require(extent.kind <= Extent::Kind::Fixed, "there is no such extent");
    require(extent.kind != Extent::Kind::Fixed || extent.entries > 0, "a queue has no room");
    find(graph_.intervals(), extent.interval);
    for (const NodeId formula : extent.formulas) find(needs_, formula);
  }

  void check_value_on_row(NodeId id) {
    find(needs_, id);
    require(!graph_.is_temporal(id), "a condition has a temporal operator",
            "a condition is about one row; write an automaton for the rest");
    check_parts(id);
  }

  void check_parts(NodeId id) {
    if (needs_[index(id)] == 0 || known_.contains(id)) return;
    require(!graph_.is_temporal(id), "a window counts a past formula that nothing has fed",
            "give its truth in an earlier stage: feed {formula} = %wire");
    const logic::Op op = graph_[id].op;
    require(op != logic::Op::Whole && op != logic::Op::Of && op != logic::Op::Item,
            "a condition has no value outside its property");
    for (const NodeId operand : graph_[id].operands) check_parts(operand);
    known_.insert(id);
  }

  void check_formula(NodeId id) {
    check_value_on_row(id);
    require(graph_[id].kind == logic::Kind::Formula, "a condition is no formula");
  }

  void check(const Drive& stage) {
    if (const auto* term = std::get_if<Term>(&stage.source)) {
      terms_.expect(*term, Sort::Flag, kOnRow);
    } else if (const auto* import = std::get_if<Import>(&stage.source)) {
      require(common_ != nullptr && common_->terms_.has_value(import->wire),
              "a wire is imported that 'common' does not drive");
    } else if (const auto* hint = std::get_if<Foresight>(&stage.source)) {
      find(needs_, hint->formula);
      require(graph_[hint->formula].kind == logic::Kind::Formula, "a condition is no formula");
      require(!network_.per_key, "a network with keys has foresight",
              "later rows may be those of other keys");
    } else {
      check_formula(std::get<NodeId>(stage.source));
    }
    terms_.drive(stage.wire);
  }

  void check(const Feed& stage) {
    find(needs_, stage.formula);
    require(graph_.is_temporal(stage.formula) && !graph_.looks_ahead(stage.formula),
            "only a formula about the past can be fed");
    terms_.expect(stage.truth, Sort::Flag, kOnRow);
    known_.insert(stage.formula);
  }

  void check(const Replay& stage) {
    require(!is_common(), "'common' cannot look ahead, so it has no replay");
    require(!stage.automata.empty(), "a replay has no automaton");
    terms_.expect(stage.ready, Sort::Flag, kBetweenRows);
    terms_.expect(stage.behind, Sort::Flag, kBetweenRows);
    terms_.expect(stage.time, Sort::Time, kBetweenRows);
    terms_.check(stage.consume, kBetweenRows);
    terms_.set_replays(true);
    for (const Automaton& automaton : stage.automata) check_automaton(automaton);
    terms_.set_replays(false);
    turn_to(Part::AnyStage, stage_);
    require(comes_to_an_end(stage), "this replay may never end",
            "'ready' must need an entry of a queue that it pops, and the automata must leave alone "
            "all that it pops");
  }

  void check(const Automaton& automaton) {
    if (std::ranges::any_of(automaton.edges, violates)) check_readings();
    check_automaton(automaton);
  }

  void check_automaton(const Automaton& automaton) {
    require(!automaton.locations.empty(), "an automaton has no location");
    require(automaton.code <= Code::Words, "there is no such code");
    const std::size_t first = edges_;
    for (const Edge& edge : automaton.edges) {
      turn_to(Part::Edge, edges_++);
      check(automaton, edge);
    }
    if (const Edge* edge = endless_edge(graph_, automaton)) {
      turn_to(Part::Edge, first + static_cast<std::size_t>(edge - automaton.edges.data()));
      throw IllFormed("this edge may be taken for ever",
                      "outside 'take', an edge on a cycle must pop a queue that its guard needs, "
                      "count to a limit, or set a register so that its guard is false");
    }
    // An output may not read another of the same automaton.
    for (const bool drives : {false, true}) {
      for (std::size_t i = 0; i < automaton.outputs.size(); ++i) {
        turn_to(Part::Output, outputs_ + i);
        const Output& output = automaton.outputs[i];
        if (drives) terms_.drive(output.wire);
        if (!drives) terms_.expect(output.value, Sort::Flag, {true, false, &automaton});
      }
    }
    outputs_ += automaton.outputs.size();
  }

  void check(const Automaton& automaton, const Edge& edge) {
    find(automaton.locations, edge.from);
    find(automaton.locations, edge.to);
    require(edge.phase <= Phase::Finish, "there is no such phase");
    const TermChecker::Place place{edge.phase == Phase::Peek || edge.phase == Phase::Take,
                                   edge.phase == Phase::Finish, &automaton};
    terms_.expect(edge.guard, Sort::Flag, place);
    terms_.check(edge.actions, place);
    require(!is_common() || !(place.is_end || violates(edge)),
            "'common' reports nothing, and has no 'finish' edge");
    require(edge.phase != Phase::Idle || has_plain_deadline(edge.guard),
            "an 'idle' guard may depend on time only through one clock's age",
            "write 'now - $clock > 5s', or '>=', joined to the rest by 'and'");
    require(!network_.per_key || place.has_row || !sets_shared(edge),
            "only a row can change a shared register, but for that of 'triggers'",
            "keys meet their deadlines, and end, in no fixed order");
    require(!network_.per_key || !place.is_end || index(edge.from) != 0 || !violates(edge) ||
                !fires_at_start(automaton, edge),
            "a key whose state is as at the start is forgotten, and would miss this edge",
            "move to another location on the key's first row");
  }

  [[nodiscard]] bool sets_shared(const Edge& edge) const {
    return std::ranges::any_of(edge.actions, [&](const Action& action) {
      const auto* assign = std::get_if<Assign>(&action);
      if (assign == nullptr || assign->place.op != Term::Op::Register) return false;
      const auto id = static_cast<RegisterId>(assign->place.value);
      return network_.registers[index(id)].role == Role::Shared && network_.triggers != id;
    });
  }

  [[nodiscard]] bool fires_at_start(const Automaton& automaton, const Edge& edge) const {
    if (module_.spec.properties[network_.property].claim) return false;
    const Assumption at_start = [&](const Term& term) -> std::optional<Range> {
      std::int64_t value = 0;
      if (term.op == Term::Op::Register && network_.registers[term.value].role == Role::State) {
        value = network_.registers[term.value].initial;
      } else if (term.op == Term::Op::Ends || term.op == Term::Op::At) {
        value = term.value == 0 ? 1 : 0;
      } else if (term.op != Term::Op::Size) {
        return std::nullopt;
      }
      return Range{value, value};
    };
    return truth_of(edge.guard, at_start) == true &&
           std::all_of(automaton.edges.data(), &edge, [&](const Edge& earlier) {
             return earlier.phase != edge.phase || earlier.from != edge.from ||
                    truth_of(earlier.guard, at_start) == false;
           });
  }

  void check(const PerKey& per) {
    require(!is_common(), "'common' has no keys");
    const std::optional<logic::Keying>& told = module_.spec.properties[network_.property].per;
    require(told && !per.parts.empty() &&
                std::ranges::equal(per.parts, told->parts, {}, {}, &logic::Condition::node) &&
                per.joins == told->joins && per.idle.has_value() == told->idle.has_value() &&
                (told->until || per.completes.is(false)),
            "the keys are not those of the property");
    terms_.expect(per.completes, Sort::Flag, kOnRow);
    require(!per.idle || find(graph_.intervals(), *per.idle).upper, "'idle' needs an upper bound");
    if (!per.table_of) return;
    require(*per.table_of < network_.property, "'table_of' must name an earlier monitor");
    const std::optional<PerKey>& owner = module_.networks[*per.table_of].per_key;
    require(owner && !owner->table_of && owner->parts == per.parts && owner->joins == per.joins,
            "'table_of' must name a monitor with the same keys, and a table of its own");
  }

  const Module& module_;
  const logic::Graph& graph_;
  const Network& network_;
  const std::vector<char>& needs_;
  const Verifier* common_;
  Fault& fault_;
  TermChecker terms_;
  std::set<NodeId> known_;  ///< Those with needs that have been fed, or whose parts have.
  std::size_t stage_ = 0;
  std::size_t edges_ = 0;
  std::size_t outputs_ = 0;
};

}  // namespace

std::optional<Fault> find_fault(const Module& module) {
  const std::vector<char> needs = find_needs(module.spec.graph);
  Fault fault;
  try {
    require(module.detail <= Detail::Each, "there is no such detail");
    require(module.networks.size() == module.spec.properties.size(),
            "each property must have one network");
    std::optional<Verifier> common;
    if (module.common) common.emplace(module, *module.common, needs, nullptr, fault).check();
    for (std::size_t i = 0; i < module.networks.size(); ++i) {
      fault = {i};
      Verifier(module, module.networks[i], needs, common ? &*common : nullptr, fault).check();
    }
  } catch (const IllFormed& ill) {
    fault.message = ill.message;
    fault.help = ill.help;
    return fault;
  }
  return std::nullopt;
}

std::string to_string(const Module& module, const Fault& fault) {
  constexpr std::array kParts{"", "register", "queue", "stage", "edge", "output"};
  std::string place = module.common ? "common" : "the module";
  if (fault.network) place = "monitor " + module.spec.properties[*fault.network].name;
  if (fault.part != Part::Network && index(fault.part) < kParts.size()) {
    place +=
        std::string(", ") + kParts[index(fault.part)] + " " + std::to_string(fault.position + 1);
  }
  return place + ": " + fault.message;
}

void verify(const Module& module) {
  if (const std::optional<Fault> fault = find_fault(module)) {
    throw InternalError("ill-formed automata: " + to_string(module, *fault));
  }
}

}  // namespace vigil::automata
