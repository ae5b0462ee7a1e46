#include "vigil/automata/verify/terms.h"

#include <algorithm>

namespace vigil::automata {
namespace {

using Op = Term::Op;

}  // namespace

void check_value(Sort sort, std::int64_t value) {
  require(sort <= Sort::Row, "there is no such sort");
  require(sort != Sort::Flag || value == 0 || value == 1, "a flag is neither true nor false");
  require(sort != Sort::Row || value == 0 || value == kNoRow,
          "the only rows that can be named outright are 0 and no_row");
}

void TermChecker::drive(WireId wire) {
  require(find(wires_, wire) == WireState::Undriven, "a wire is driven twice");
  wires_[index(wire)] = replays_ ? WireState::Replayed : WireState::Driven;
}

void TermChecker::set_replays(bool replays) {
  replays_ = replays;
  std::ranges::replace(wires_, WireState::Replayed, WireState::Past);
}

void TermChecker::expect(const Term& term, Sort sort, Place place) {
  place_ = place;
  expect(term, sort);
}

void TermChecker::check(const Actions& actions, Place place) {
  place_ = {place.has_row, place.is_end};
  for (const Action& action : actions) std::visit([&](const auto& one) { check(one); }, action);
}

void TermChecker::check(const Assign& action) {
  require(action.place.op == Op::Register || action.place.op == Op::Cell,
          "only a register or a cell can be assigned to");
  expect(action.place, action.value.sort);
  expect(action.value, action.place.sort);
  require(action.place.op != Op::Cell || !find(network_.queues, action.place.value).run_length,
          "a cell of a run_length queue cannot be assigned to");
}

void TermChecker::expect_copies(const Term& copies) {
  expect(copies, Sort::Count);
  require(copies.op != Op::Constant || copies.value > 0, "'times' must be 1 or more");
}

void TermChecker::check(const Push& action) {
  const Queue& queue = find(network_.queues, action.queue);
  require(action.cells.size() == queue.columns.size(), "an entry does not fit its queue");
  for (std::size_t i = 0; i < action.cells.size(); ++i) {
    expect(action.cells[i], queue.columns[i].sort);
  }
  expect_copies(action.copies);
  require(queue.run_length || action.copies == count(1),
          "only a run_length queue takes several copies at once");
}

void TermChecker::check(const Pop& action) {
  require(!find(network_.queues, action.queue).run_length || !action.newest,
          "a run_length queue can only lose its oldest entry");
}

void TermChecker::check(const Clear& action) { find(network_.queues, action.queue); }

void TermChecker::check(const Violate& action) {
  expect(action.row, Sort::Row);
  expect(action.time, Sort::Time);
  expect_copies(action.copies);
  require(action.row != constant(Sort::Row, kNoRow), "a violation must blame a row");
  require(action.cause <= Cause::End, "only the table of keys gives this cause");
  require(action.clues.empty() || action.clues.size() == kClues, "a clue is left out");
  for (const Term& clue : action.clues) {
    expect(clue, &clue == &action.clues.back() ? Sort::Count : Sort::Row);
  }
}

void TermChecker::expect(const Term& term, Sort sort) {
  require(++depth_ <= kMostTermDepth, "a term is nested too deeply", "put a part of it on a wire");
  require(term.sort == sort && sort_of(term) == sort, "a term is of the wrong sort");
  --depth_;
}

Sort TermChecker::with_operands(const Term& term, std::initializer_list<Sort> sorts, Sort result) {
  require(term.operands.size() == sorts.size(), "a term has the wrong number of operands");
  for (const Term* operand = term.operands.data(); const Sort sort : sorts) {
    expect(*operand++, sort);
  }
  return result;
}

Sort TermChecker::sort_of(const Term& term) {
  const Sort first = term.operands.empty() ? Sort::Flag : term.operands[0].sort;
  switch (term.op) {
    case Op::Cell: {
      const Queue& queue = find(network_.queues, term.value);
      const Sort sort = with_operands(term, {Sort::Count}, find(queue.columns, term.column).sort);
      require(!queue.run_length || term.operands[0] == count(0),
              "only entry 0 of a run_length queue can be read");
      return sort;
    }
    case Op::Not: return with_operands(term, {Sort::Flag}, Sort::Flag);
    case Op::And:
    case Op::Or: return with_operands(term, {Sort::Flag, Sort::Flag}, Sort::Flag);
    case Op::Select: return with_operands(term, {Sort::Flag, term.sort, term.sort}, term.sort);
    case Op::Add:
    case Op::Subtract:
      require(first == Sort::Count || first == Sort::Time, "only counts and times have + and -");
      return with_operands(term, {first, first}, first);
    case Op::Less:
    case Op::LessEqual: require(first != Sort::Flag, "flags have no order"); [[fallthrough]];
    case Op::Equal: return with_operands(term, {first, first}, Sort::Flag);
    default: return with_operands(term, {}, sort_of_leaf(term));
  }
}

Sort TermChecker::sort_of_leaf(const Term& term) {
  switch (term.op) {
    case Op::Constant: check_value(term.sort, term.value); return term.sort;
    case Op::Wire:
      require(place_.has_row, "a wire or a condition is read where there is no row",
              "only 'peek' and 'take' edges see a row; keep what is needed in a register");
      require(has_value(static_cast<WireId>(term.value)), "a wire is read where it has no value",
              "drive it in an earlier stage; no wire passes into a replay, or out of it");
      return Sort::Flag;
    case Op::Register: return find(network_.registers, term.value).sort;
    case Op::At:
      require(place_.automaton != nullptr, "only a guard or an output can test a location");
      find(place_.automaton->locations, term.value);
      return Sort::Flag;
    case Op::Now: return Sort::Time;
    case Op::Row:
      require(place_.has_row, "'row' is read where there is no row",
              "keep the row to blame in a register: violate($row, $time)");
      return Sort::Row;
    case Op::Reading: return Sort::Row;
    case Op::Lower:
    case Op::Upper: find(graph_.intervals(), term.value); return Sort::Time;
    case Op::Ends:
      require(place_.is_end, "only a 'finish' edge can test how the trace ends");
      require(index(term.value) <= index(Ending::Worst), "there is no such ending");
      return Sort::Flag;
    case Op::Size: find(network_.queues, term.value); return Sort::Count;
    default: throw IllFormed("there is no such operator", "");
  }
}

}  // namespace vigil::automata
