#include "vigil/automata/verify.h"

#include <string>
#include <vector>

#include "vigil/diagnostics/diagnostic.h"

namespace vigil::automata {
namespace {

using Op = Term::Op;

class Verifier {
 public:
  Verifier(const Module& module, const Network& network)
      : graph_(module.spec.graph), network_(network), driven_(network.wires.size()) {
    require(network.property < module.spec.properties.size(), "no such property");
    for (const Stage& stage : network.stages) {
      std::visit([&](const auto& part) { check(part); }, stage);
    }
    has_row_ = true;
    if (network.memo) expect(network.memo->triggered, Sort::Flag);
    if (network.per_key) expect(network.per_key->completes, Sort::Flag);
    if (network.inquiry) check(*network.inquiry);
  }

 private:
  void require(bool condition, const char* fault) const {
    if (condition) return;
    throw InternalError("ill-formed network " + std::to_string(network_.property) + ": " + fault);
  }

  template <class T, class Id>
  const T& find(const std::vector<T>& all, Id id) const {
    require(index(id) < all.size(), "no such wire, register, queue, table or part of one");
    return all[index(id)];
  }

  void drive(WireId wire) {
    find(network_.wires, wire);
    require(!driven_[index(wire)], "a wire is driven twice");
    driven_[index(wire)] = true;
  }

  void check(const Drive& stage) {
    has_row_ = true;
    if (const Term* term = std::get_if<Term>(&stage.source)) {
      expect(*term, Sort::Flag);
    } else {
      const auto id = std::get<logic::NodeId>(stage.source);
      require(index(id) < graph_.size() && graph_[id].kind == logic::Kind::Formula &&
                  !graph_.is_temporal(id),
              "a predicate is not a formula about one row");
    }
    drive(stage.wire);
  }

  void check(const Inquiry& inquiry) {
    require(network_.stages.empty() && !network_.per_key, "an inquiry stands beside automata");
    for (const Table& table : inquiry.tables) {
      for (const auto& columns : table.indices) {
        for (const std::size_t column : columns) find(table.columns, column);
      }
    }
    for (const auto& [claim, joins] : inquiry.joins) {
      for (const Join& join : joins) {
        for (const Lookup& lookup : join) check(inquiry, lookup);
      }
    }
  }

  void check(const Inquiry& inquiry, const Lookup& lookup) {
    require(lookup.table || inquiry.strategy != logic::Strategy::Kind::Tables,
            "a row is read at the end");
    require(lookup.table || !lookup.index, "an index has no table");
    if (!lookup.table) return;
    const Table& table = find(inquiry.tables, *lookup.table);
    require(table.rows == lookup.rows, "a table has other rows than its look-up");
    require(lookup.key.size() == (lookup.index ? find(table.indices, *lookup.index).size() : 0),
            "a key does not fit its index");
  }

  void check(const Feed& stage) {
    has_row_ = true;
    require(index(stage.formula) < graph_.size(), "no such formula");
    expect(stage.truth, Sort::Flag);
  }

  void check(const Replay& stage) {
    has_row_ = false;
    expect(stage.ready, Sort::Flag);
    expect(stage.behind, Sort::Flag);
    expect(stage.time, Sort::Time);
    check(stage.consume);
    // The trace's wires belong to another row than the replayed one.
    std::vector<bool> outside(driven_.size());
    driven_.swap(outside);
    for (const Automaton& automaton : stage.automata) check(automaton);
    driven_.swap(outside);
  }

  void check(const Automaton& automaton) {
    automaton_ = &automaton;
    require(!automaton.locations.empty(), "an automaton has no location");
    for (const Edge& edge : automaton.edges) {
      find(automaton.locations, edge.from);
      find(automaton.locations, edge.to);
      has_row_ = edge.phase == Phase::Peek || edge.phase == Phase::Take;
      expect(edge.guard, Sort::Flag);
      require(edge.phase == Phase::Take || edge.from != edge.to || !edge.actions.empty(),
              "an edge would be taken for ever");
      check(edge.actions);
    }
    has_row_ = true;
    for (const Output& output : automaton.outputs) expect(output.value, Sort::Flag);
    for (const Output& output : automaton.outputs) drive(output.wire);
    automaton_ = nullptr;
  }

  void check(const Actions& actions) {
    for (const Action& action : actions) std::visit([&](const auto& one) { check(one); }, action);
  }
  void check(const Assign& action) {
    require(action.place.op == Op::Register || action.place.op == Op::Cell, "not a place");
    expect(action.place, action.value.sort);
    expect(action.value, action.place.sort);
  }
  void check(const Push& action) {
    const Queue& queue = find(network_.queues, action.queue);
    require(action.cells.size() == queue.columns.size(), "an entry does not fit its queue");
    for (std::size_t i = 0; i < action.cells.size(); ++i) {
      expect(action.cells[i], queue.columns[i].sort);
    }
    expect(action.copies, Sort::Count);
    require(queue.run_length || action.copies == count(1), "copies in a plain queue");
  }
  void check(const Pop& action) {
    require(!find(network_.queues, action.queue).run_length || !action.newest,
            "a run is taken from its end");
  }
  void check(const Clear& action) { find(network_.queues, action.queue); }
  void check(const Violate& action) {
    expect(action.row, Sort::Row);
    expect(action.time, Sort::Time);
    expect(action.copies, Sort::Count);
    require(action.clues.empty() || action.clues.size() == kClues, "a clue is left out");
    for (const Term& clue : action.clues) {
      expect(clue, &clue == &action.clues.back() ? Sort::Count : Sort::Row);
    }
  }

  void expect(const Term& term, Sort sort) {
    require(term.sort == sort && sort_of(term) == sort, "a term is of the wrong sort");
  }

  Sort with_operands(const Term& term, const std::vector<Sort>& sorts, Sort result) {
    require(term.operands.size() == sorts.size(), "a term has the wrong number of operands");
    for (std::size_t i = 0; i < sorts.size(); ++i) expect(term.operands[i], sorts[i]);
    return result;
  }

  Sort sort_of(const Term& term) {
    const Sort first = term.operands.empty() ? Sort::Flag : term.operands[0].sort;
    switch (term.op) {
      case Op::Constant: return term.sort;
      case Op::Wire:
        find(network_.wires, term.value);
        require(has_row_ && driven_[term.value], "a wire is read where it has no value");
        return Sort::Flag;
      case Op::Register: return find(network_.registers, term.value).sort;
      case Op::At:
        require(automaton_ != nullptr, "a location is tested outside its automaton");
        find(automaton_->locations, term.value);
        return Sort::Flag;
      case Op::Now: return Sort::Time;
      case Op::Row: require(has_row_, "a row is read between rows"); return Sort::Row;
      case Op::Reading: return Sort::Row;
      case Op::Lower:
      case Op::Upper: find(graph_.intervals(), term.value); return Sort::Time;
      case Op::Ends: return Sort::Flag;
      case Op::Size: find(network_.queues, term.value); return Sort::Count;
      case Op::Cell: {
        const Queue& queue = find(network_.queues, term.value);
        const Sort sort = with_operands(term, {Sort::Count}, find(queue.columns, term.column).sort);
        require(!queue.run_length || term.operands[0] == count(0), "a run is read past its start");
        return sort;
      }
      case Op::Not: return with_operands(term, {Sort::Flag}, Sort::Flag);
      case Op::And:
      case Op::Or: return with_operands(term, {Sort::Flag, Sort::Flag}, Sort::Flag);
      case Op::Select: return with_operands(term, {Sort::Flag, term.sort, term.sort}, term.sort);
      case Op::Add:
      case Op::Subtract: return with_operands(term, {first, first}, first);
      case Op::Equal:
      case Op::Less:
      case Op::LessEqual: return with_operands(term, {first, first}, Sort::Flag);
    }
    return term.sort;
  }

  const logic::Graph& graph_;
  const Network& network_;
  const Automaton* automaton_ = nullptr;
  std::vector<bool> driven_;
  bool has_row_ = false;
};

}  // namespace

void verify(const Module& module) {
  for (const Network& network : module.networks) Verifier(module, network);
}

}  // namespace vigil::automata
