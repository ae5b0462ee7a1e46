#include "vigil/solver/proof/machine.h"

#include <map>
#include <string>
#include <utility>

#include "vigil/automata/construct.h"
#include "vigil/automata/export/acceptor.h"
#include "vigil/automata/export/symbolic_run.h"
#include "vigil/solver/proof/skeleton.h"

namespace vigil::solver::proof {
namespace {

using logic::NodeId;

constexpr std::size_t kMostMachineStates = 256;

/// A specification of one property, with a Boolean field for each atom.
class Miniature {
 public:
  Miniature(const logic::Graph& graph, NodeId formula) : from_(graph) {
    const NodeId demand = copy(formula);
    spec.properties.push_back({.name = "Fact", .demand = {demand, ""}});
  }

  logic::Spec spec;
  std::map<NodeId, NodeId> atoms;  ///< What each predicate stands for.

 private:
  NodeId copy(NodeId id) {
    if (const auto known = copies_.find(id); known != copies_.end()) return known->second;
    if (is_atom(from_, id)) return copies_[id] = predicate_for(id);
    logic::Node node = from_[id];
    for (NodeId& operand : node.operands) operand = copy(operand);
    return copies_[id] = spec.graph.add(std::move(node));
  }

  NodeId predicate_for(NodeId atom) {
    const auto field = static_cast<logic::FieldId>(spec.fields.size());
    spec.fields.push_back(
        {.request = {.name = "a" + std::to_string(index(field)), .type = trace::FieldType::Bool}});
    const NodeId value = spec.graph.add({logic::Op::Field, logic::Kind::Bool, {}, field});
    const NodeId truth = spec.graph.add({logic::Op::Truth, logic::Kind::Formula, {value}});
    atoms[truth] = atom;
    return truth;
  }

  const logic::Graph& from_;
  std::map<NodeId, NodeId> copies_;
};

Machine without_guards(const automata::Acceptor& acceptor, const std::map<NodeId, NodeId>& atoms) {
  Machine machine;
  // The Guards were new, so their variables count from 0.
  for (const auto& [variable, node] : acceptor.predicates) machine.atoms.push_back(atoms.at(node));
  for (const automata::Acceptor::State& state : acceptor.states) {
    Machine::State& plain = machine.states.emplace_back(Machine::State{state.accepts, {}});
    for (const auto& [to, rows] : state.moves) {
      plain.moves.push_back({to, automata::cover_between(rows, rows)});
    }
  }
  return machine;
}

}  // namespace

std::optional<Machine> machine_of(const logic::Graph& graph, NodeId formula, const Budget& budget) {
  Miniature miniature(graph, formula);
  automata::Obligations obligations = automata::obligations_of(
      std::move(miniature.spec), {.detail = automata::Detail::First, .count_triggers = false});
  obligations.duties[0].deterministic_within = kMostMachineStates;
  try {
    const automata::Module module = automata::construct(std::move(obligations));
    automata::Guards guards;
    const automata::Acceptor acceptor =
        acceptor_of(module, module.networks[0], guards, kMostMachineStates, [&] { budget.heed(); });
    return without_guards(acceptor, miniature.atoms);
  } catch (const automata::NotFinite&) {
    return std::nullopt;
  } catch (const automata::OverBudget&) {
    return std::nullopt;
  }
}

}  // namespace vigil::solver::proof
