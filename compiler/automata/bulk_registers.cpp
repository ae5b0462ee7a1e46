#include "vigil/automata/bulk_registers.h"

#include <algorithm>
#include <map>
#include <utility>

#include "vigil/automata/walk.h"

namespace vigil::automata {
namespace {

using Op = Term::Op;

void add_cases(const Term& place, const Term& when, const Term& value, std::vector<Bulk>& cases) {
  if (value == place) return;
  if (value.op == Op::Select && value.sort != Sort::Flag) {
    add_cases(place, when & value.operands[0], value.operands[1], cases);
    add_cases(place, when & !value.operands[0], value.operands[2], cases);
  } else if (value.op == Op::Add && value.operands[1].op == Op::Select) {
    const std::vector<Term>& choice = value.operands[1].operands;
    add_cases(place, when & choice[0], value.operands[0] + choice[1], cases);
    add_cases(place, when & !choice[0], value.operands[0] + choice[2], cases);
  } else {
    cases.push_back({place, when, value});
  }
}

bool is_never_ahead(const Term& time) {
  return time.op == Op::Now || (time.op == Op::Constant && time.value <= 0);
}

class Choice {
 public:
  explicit Choice(const Network& network)
      : network_(network), is_refused_(network.registers.size()) {}

  void read(const Stage& stage) {
    if (const auto* drive = std::get_if<Drive>(&stage)) {
      return need_exactly(std::get<Term>(drive->source));
    }
    if (std::holds_alternative<Replay>(stage)) {
      const Footprint seen = footprint_of(stage);
      for (const RegisterId id : seen.registers_read) is_refused_[index(id)] = true;
      for (const RegisterId id : seen.registers_written) is_refused_[index(id)] = true;
      return;
    }
    const auto& automaton = std::get<Automaton>(stage);
    for (const Output& output : automaton.outputs) need_exactly(output.value);
    for (const Edge& edge : automaton.edges) {
      // A guard with a wire in it holds on some rows only, whatever its other atoms are taken as.
      if (edge.phase != Phase::Finish && !has_part(edge.guard, Op::Wire)) need_exactly(edge.guard);
      for (const Action& action : edge.actions) {
        const auto* assign = std::get_if<Assign>(&action);
        if (assign == nullptr || assign->place.op != Op::Register) continue;
        for (const Bulk& assigned : cases_of(*assign)) note(automaton, edge, assigned);
      }
    }
  }

  [[nodiscard]] std::vector<bool> chosen() const {
    std::vector<bool> result(is_refused_.size());
    for (const auto& [id, writer] : writers_) result[id] = !is_refused_[id];
    return result;
  }

 private:
  void need_exactly(const Term& term) {
    if (term.op == Op::Register) is_refused_[term.value] = true;
    if (const auto test = age_test(term); test && test->since.op == Op::Register) {
      return need_exactly(test->age);
    }
    for (const Term& operand : term.operands) need_exactly(operand);
  }

  void note(const Automaton& automaton, const Edge& edge, const Bulk& assigned) {
    const auto id = static_cast<std::size_t>(assigned.place.value);
    if (assigned.place.sort == Sort::Time &&
        (!is_never_ahead(assigned.value) || network_.registers[id].initial > 0)) {
      is_refused_[id] = true;
    }
    const std::optional<Bulk> bulk = in_bulk(assigned);
    if (!bulk || edge.phase != Phase::Take || edge.from != edge.to) return;
    // Additions come to the same in any order.
    const bool adds = bulk->value.op == Op::Constant;
    const std::pair writer{adds ? nullptr : &automaton, bulk->value.op};
    if (writers_.emplace(id, writer).first->second != writer) is_refused_[id] = true;
  }

  const Network& network_;
  std::vector<bool> is_refused_;
  std::map<std::size_t, std::pair<const Automaton*, Op>> writers_;
};

}  // namespace

std::vector<Bulk> cases_of(const Assign& assign) {
  std::vector<Bulk> cases;
  add_cases(assign.place, flag(true), assign.value, cases);
  return cases;
}

std::optional<Bulk> in_bulk(const Bulk& assigned) {
  const auto& [place, when, value] = assigned;
  if (place.op != Op::Register) return std::nullopt;
  if (value == this_row() || value == now()) return assigned;
  if (value.op != Op::Add || value.operands[0] != place || value.operands[1].op != Op::Constant) {
    return std::nullopt;
  }
  return Bulk{place, when, value.operands[1]};
}

std::optional<Deadline> age_test(const Term& atom) {
  if (atom.op != Op::Less && atom.op != Op::LessEqual) return std::nullopt;
  for (const bool grows_true : {true, false}) {
    const Term& age = atom.operands[grows_true ? 1 : 0];
    const Term& bound = atom.operands[grows_true ? 0 : 1];
    if (age.op != Op::Subtract || age.operands[0] != now()) continue;
    if (has_part(age.operands[1], Op::Now) || has_part(bound, Op::Now)) continue;
    return Deadline{flag(true), age.operands[1], bound, (atom.op == Op::Less) == grows_true};
  }
  return std::nullopt;
}

std::vector<bool> bulk_registers(const Network& network, std::span<const Stage* const> stages) {
  Choice choice(network);
  for (const Stage* stage : stages) choice.read(*stage);
  return choice.chosen();
}

}  // namespace vigil::automata
