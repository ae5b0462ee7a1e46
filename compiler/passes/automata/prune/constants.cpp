#include "vigil/passes/automata/prune/constants.h"

#include <map>
#include <utility>

#include "vigil/automata/walk.h"
#include "vigil/passes/automata/edit/edges.h"
#include "vigil/passes/automata/edit/terms.h"

namespace vigil::passes {
namespace {

using namespace automata;
using Op = Term::Op;

class Propagation {
 public:
  Propagation(Network& network, const logic::Graph& graph, const Constants& common)
      : network_(network),
        graph_(graph),
        common_(common),
        wires_(network.wires.size()),
        varies_(network.registers.size()),
        fills_(network.queues.size()) {
    if (network.triggers) varies_[index(*network.triggers)] = true;
    while (std::exchange(has_learnt_, false)) {
      for (const Stage& stage : network.stages) {
        std::visit([&](const auto& part) { follow(part); }, stage);
      }
    }
  }

  Constants apply() {
    for (Automaton* automaton : automata_of(network_)) apply(*automaton);
    for (Stage& stage : network_.stages) {
      if (auto* replay = std::get_if<Replay>(&stage)) drop_needless(replay->consume);
    }
    for_each_term(network_, [&](Term& term) { substitute(term, known_); });

    Constants constants(wires_.size());
    for (std::size_t i = 0; i < wires_.size(); ++i) {
      if (wires_[i] && wires_[i]->op == Op::Constant) constants[i] = wires_[i]->is(true);
    }
    return constants;
  }

 private:
  [[nodiscard]] std::optional<Term> known(const Term& part) const {
    if (part.op == Op::Wire) return wires_[part.value];
    if (part.op == Op::Register && !varies_[part.value]) {
      return constant(part.sort, network_.registers[part.value].initial);
    }
    if ((part.op == Op::Size || part.op == Op::Cell) && !fills_[part.value]) {
      return constant(part.sort, 0);
    }
    return std::nullopt;
  }

  [[nodiscard]] Term value_at(LocationId location, const Term& term) const {
    return rewritten(term, [&](const Term& part) {
      return part.op == Op::At ? flag(index(part.value) == index(location)) : known(part);
    });
  }

  void learn(std::vector<bool>& facts, std::size_t id) {
    has_learnt_ = has_learnt_ || !facts[id];
    facts[id] = true;
  }

  void follow(const Feed& /*stage*/) {}

  void follow(const Drive& stage) {
    std::optional<Term>& wire = wires_[index(stage.wire)];
    wire.reset();
    if (const auto* term = std::get_if<Term>(&stage.source)) {
      Term value = rewritten(*term, known_);
      const Op op = value.op == Op::Not ? value.operands[0].op : value.op;
      if (op == Op::Constant || op == Op::Wire) wire = std::move(value);
    } else if (const auto* import = std::get_if<Import>(&stage.source)) {
      if (const auto truth = common_[index(import->wire)]) wire = flag(*truth);
    } else if (const auto* predicate = std::get_if<logic::NodeId>(&stage.source)) {
      const logic::Node& node = graph_[*predicate];
      if (const auto* truth = std::get_if<bool>(std::get_if<logic::Literal>(&node.detail))) {
        wire = flag(*truth);
      }
    }
  }

  void follow(const Replay& stage) {
    for (const Automaton& automaton : stage.automata) follow(automaton);
    follow(stage.consume, {});
  }

  void follow(const Automaton& automaton) {
    std::vector<bool>& reached = reached_[&automaton];
    reached.resize(automaton.locations.size());
    reached[0] = true;
    for (const Edge& edge : automaton.edges) {
      if (!reached[index(edge.from)] || value_at(edge.from, edge.guard).is(false)) continue;
      learn(reached, index(edge.to));
      follow(edge.actions, edge.from);
    }
    for (const Output& output : automaton.outputs) {
      const Term first = value_at({}, output.value);
      bool is_constant = first.op == Op::Constant;
      for (std::size_t i = 1; is_constant && i < reached.size(); ++i) {
        is_constant = !reached[i] || value_at(static_cast<LocationId>(i), output.value) == first;
      }
      wires_[index(output.wire)] = is_constant ? std::optional(first) : std::nullopt;
    }
  }

  void follow(const Actions& actions, LocationId from) {
    for (const Action& action : actions) {
      if (const auto* push = std::get_if<Push>(&action)) learn(fills_, index(push->queue));
      const std::optional<std::size_t> reg = register_of(action);
      if (!reg || varies_[*reg]) continue;
      const auto& assign = std::get<Assign>(action);
      if (value_at(from, assign.value) != known(assign.place)) learn(varies_, *reg);
    }
  }

  void drop_needless(Actions& actions) const {
    std::erase_if(actions, [&](const Action& action) {
      if (const auto reg = register_of(action)) return !varies_[*reg];
      const auto queue = queue_of(action);
      return queue && !fills_[*queue];
    });
  }

  void apply(Automaton& automaton) {
    const std::vector<bool>& reached = reached_[&automaton];
    std::erase_if(automaton.edges, [&](const Edge& edge) {
      return !reached[index(edge.from)] || value_at(edge.from, edge.guard).is(false);
    });
    for (Edge& edge : automaton.edges) drop_needless(edge.actions);
    drop_endless_edges(automaton);
    std::vector<std::size_t> stand_ins(reached.size());
    for (std::size_t i = 0; i < reached.size(); ++i) stand_ins[i] = reached[i] ? i : 0;
    keep_locations(automaton, stand_ins);
  }

  Network& network_;
  const logic::Graph& graph_;
  const Constants& common_;
  std::vector<std::optional<Term>> wires_;  ///< A constant, or another wire.
  std::vector<bool> varies_;
  std::vector<bool> fills_;
  std::map<const Automaton*, std::vector<bool>> reached_;
  bool has_learnt_ = true;
  Replace known_ = [this](const Term& part) { return known(part); };
};

}  // namespace

Constants fold_constants(Network& network, const logic::Graph& graph, const Constants& common) {
  return Propagation(network, graph, common).apply();
}

}  // namespace vigil::passes
