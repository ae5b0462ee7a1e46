#include "vigil/automata/export/symbolic_run.h"

#include <algorithm>
#include <utility>

namespace vigil::automata {
namespace {

using Op = Term::Op;

constexpr Bounds kUnknown{INT64_MIN, INT64_MAX};

constexpr Bounds only_value(std::int64_t value) { return {value, value}; }

std::int64_t sum_of_bounds(std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  if (!__builtin_add_overflow(a, b, &result)) return result;
  return b < 0 ? INT64_MIN : INT64_MAX;
}

std::int64_t difference(std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  if (!__builtin_sub_overflow(a, b, &result)) return result;
  return b < 0 ? INT64_MAX : INT64_MIN;
}

Bounds operator+(const Bounds& a, const Bounds& b) {
  if (a.origin && b.origin) return kUnknown;
  return {sum_of_bounds(a.least, b.least), sum_of_bounds(a.most, b.most),
          a.origin ? a.origin : b.origin};
}

Bounds operator-(const Bounds& a, const Bounds& b) {
  if (b.origin && b.origin != a.origin) return kUnknown;
  return {difference(a.least, b.most), difference(a.most, b.least),
          b.origin ? std::nullopt : a.origin};
}

[[noreturn]] void refuse(Sort unknown) {
  if (unknown == Sort::Time) throw NotFinite("it has a clock");
  if (unknown == Sort::Row) throw NotFinite("it compares the numbers of rows");
  throw NotFinite("it has a counter with no limit");
}

}  // namespace

Configuration start_of(const Network& network, const Slice& slice) {
  Configuration start;
  for (const Automaton* automaton : slice.automata) start.locations[automaton] = {};
  for (const Register& reg : network.registers) start.registers.push_back(only_value(reg.initial));
  for (const RegisterId id : slice.origins) start.registers[index(id)].origin = id;
  start.queues.resize(network.queues.size());
  return start;
}

bool Path::decide(const Guard& guard) {
  const Guard both = rows_ & guard;
  if (both.is(false) || both == rows_) return both == rows_;
  if (made_ == choices_.size()) choices_.push_back(false);
  const bool choice = choices_[made_++];
  rows_ = choice ? both : rows_ & !guard;
  return choice;
}

bool Path::next() {
  while (!choices_.empty() && choices_.back()) choices_.pop_back();
  if (choices_.empty()) return false;
  choices_.back() = true;
  rows_ = Guard(true);
  made_ = 0;
  return true;
}

void SymbolicRun::read_row(const std::function<Guard(logic::NodeId)>& predicate,
                           const std::vector<Guard>& imports) {
  for (const Stage& stage : network_.stages) {
    if (is_violated_) return;
    if (const auto* automaton = std::get_if<Automaton>(&stage)) read_row(*automaton);
    if (const auto* replay = std::get_if<Replay>(&stage)) catch_up(*replay);
    const auto* drive = std::get_if<Drive>(&stage);
    if (drive == nullptr || !slice_.wires.contains(drive->wire)) continue;
    Guard& wire = wires_[index(drive->wire)];
    if (const auto* node = std::get_if<logic::NodeId>(&drive->source)) wire = predicate(*node);
    if (const auto* term = std::get_if<Term>(&drive->source)) wire = truth(*term);
    if (std::holds_alternative<Foresight>(drive->source)) wire = truth(flag(false));
    if (const auto* common = std::get_if<Import>(&drive->source)) {
      wire = imports.at(index(common->wire));
    }
  }
  forget_magnitudes();
}

void SymbolicRun::finish(Ending ending) {
  ending_ = ending;
  for (const Stage& stage : network_.stages) {
    if (const auto* automaton = std::get_if<Automaton>(&stage)) {
      run(*automaton, Phase::Idle);
      run(*automaton, Phase::Finish);
    } else if (const auto* replay = std::get_if<Replay>(&stage)) {
      catch_up(*replay);
      for (const Automaton& each : replay->automata) run(each, Phase::Finish);
    }
  }
}

void SymbolicRun::read_row(const Automaton& automaton) {
  const auto drive = [&](bool before_row) {
    for (const Output& output : automaton.outputs) {
      if (output.before_row != before_row || !slice_.wires.contains(output.wire)) continue;
      wires_[index(output.wire)] = truth(output.value);
    }
  };
  run(automaton, Phase::Idle);
  drive(true);
  run(automaton, Phase::Peek);
  run(automaton, Phase::Take);
  drive(false);
}

void SymbolicRun::catch_up(const Replay& replay) {
  if (!slice_.has(replay)) return;
  while (path_.decide(truth(replay.ready))) {
    take_step();
    for (const Automaton& automaton : replay.automata) read_row(automaton);
    perform(replay.consume);
  }
  if (replay.behind.is(false)) return;
  for (const Automaton& automaton : replay.automata) run(automaton, Phase::Idle);
}

void SymbolicRun::run(const Automaton& automaton, Phase phase) {
  if (!slice_.automata.contains(&automaton)) return;
  automaton_ = &automaton;
  LocationId& here = state_.locations[&automaton];
  do {
    const auto edge = std::ranges::find_if(automaton.edges, [&](const Edge& each) {
      return each.phase == phase && each.from == here && path_.decide(truth(each.guard));
    });
    if (edge == automaton.edges.end()) return;
    take_step();
    perform(edge->actions);
    here = edge->to;
  } while (phase != Phase::Take);
}

void SymbolicRun::take_step() {
  constexpr std::size_t kMostOnOneRow = 100'000;
  if (++steps_ > kMostOnOneRow) throw NotFinite("it takes edges without end on one row");
}

void SymbolicRun::perform(const Actions& actions) {
  for (const Action& action : actions) {
    if (!slice_.has(action)) continue;
    if (const auto* assign = std::get_if<Assign>(&action)) {
      const Bounds assigned = value(assign->value);
      place(assign->place) = assigned;
    } else if (const auto* pushed = std::get_if<Push>(&action)) {
      push(*pushed);
    } else if (const auto* pop = std::get_if<Pop>(&action)) {
      auto& queue = state_.queues[index(pop->queue)];
      if (!queue.empty()) queue.erase(pop->newest ? queue.end() - 1 : queue.begin());
    } else if (const auto* clear = std::get_if<Clear>(&action)) {
      state_.queues[index(clear->queue)].clear();
    } else if (path_.decide(truth(less(count(0), std::get<Violate>(action).copies)))) {
      is_violated_ = true;
    }
  }
}

void SymbolicRun::push(const Push& action) {
  std::vector<Bounds> entry(action.cells.size());
  for (std::uint32_t i = 0; i < entry.size(); ++i) {
    if (slice_.columns.contains({action.queue, i})) entry[i] = value(action.cells[i]);
  }
  const Bounds copies = value(action.copies);
  if (copies != only_value(copies.least)) {
    throw NotFinite("it has a queue with no limit, @" + network_.queues[index(action.queue)].name);
  }
  for (std::int64_t i = 0; i < copies.least; ++i) {
    take_step();
    state_.queues[index(action.queue)].push_back(entry);
  }
}

Guard SymbolicRun::truth(const Term& term) {
  switch (term.op) {
    case Op::Wire: return wires_[term.value];
    case Op::At: return Guard(state_.locations[automaton_] == static_cast<LocationId>(term.value));
    case Op::Ends: return Guard(ending_ == static_cast<Ending>(term.value));
    case Op::Not: return !truth(term.operands[0]);
    case Op::And: {
      const Guard first = truth(term.operands[0]);
      return path_.rows().implies(!first) ? first : first & truth(term.operands[1]);
    }
    case Op::Or: {
      const Guard first = truth(term.operands[0]);
      return path_.rows().implies(first) ? first : first | truth(term.operands[1]);
    }
    case Op::Select: return truth(term.operands[path_.decide(truth(term.operands[0])) ? 1 : 2]);
    case Op::Equal:
    case Op::Less:
    case Op::LessEqual: return compare(term);
    case Op::Constant: return Guard(term.value != 0);
    default: return Guard(place(term).least != 0);
  }
}

Guard SymbolicRun::compare(const Term& term) {
  const Sort sort = term.operands[0].sort;
  if (sort == Sort::Flag && term.op == Op::Equal) {
    const Guard first = truth(term.operands[0]);
    return !(first ^ truth(term.operands[1]));
  }
  const Bounds a = value(term.operands[0]);
  const Bounds b = value(term.operands[1]);
  if (a.origin != b.origin) refuse(sort);
  if (a.most < b.least) return Guard(term.op != Op::Equal);
  if (a.least > b.most) return Guard(false);
  if (term.op == Op::Less && a.least == b.most) return Guard(false);
  if (term.op == Op::LessEqual && a.most == b.least) return Guard(true);
  if (a.least == a.most && a == b) return Guard(true);
  refuse(sort);
}

Bounds SymbolicRun::value(const Term& term) {
  if (term.sort == Sort::Flag) return only_value(path_.decide(truth(term)) ? 1 : 0);
  switch (term.op) {
    case Op::Constant: return only_value(term.value);
    case Op::Register:
    case Op::Cell: return place(term);
    case Op::Row:
    case Op::Reading: return {0, kNoRow - 1};
    case Op::Size: return only_value(std::ssize(state_.queues[term.value]));
    case Op::Select: return value(term.operands[path_.decide(truth(term.operands[0])) ? 1 : 2]);
    case Op::Add:
    case Op::Subtract: {
      const Bounds a = value(term.operands[0]);
      const Bounds b = value(term.operands[1]);
      return term.op == Op::Add ? a + b : a - b;
    }
    default: return kUnknown;
  }
}

/// A count that is past every constant is kept as just that, so that counting takes few states.
void SymbolicRun::forget_magnitudes() {
  const std::int64_t large = sum_of_bounds(slice_.largest_count, 2);
  const std::vector<Bounds> totals = state_.registers;
  const auto forget = [&](Bounds& bounds, Sort sort) {
    if (sort != Sort::Count) return;
    if (bounds.origin) {
      const Bounds& total = totals[index(*bounds.origin)];
      if (total.least == total.most) bounds = bounds - only_value(total.least);
    }
    if (bounds.most >= large) bounds = {std::min(bounds.least, large), INT64_MAX, bounds.origin};
    if (bounds.least <= -large) bounds = {INT64_MIN, std::max(bounds.most, -large), bounds.origin};
  };
  for (const RegisterId id : slice_.registers) {
    forget(state_.registers[index(id)], network_.registers[index(id)].sort);
  }
  for (const auto& [queue, column] : slice_.columns) {
    const Sort sort = network_.queues[index(queue)].columns[column].sort;
    for (std::vector<Bounds>& entry : state_.queues[index(queue)]) forget(entry[column], sort);
  }
}

std::int64_t SymbolicRun::exact(const Term& term) {
  const Bounds bounds = value(term);
  if (bounds != only_value(bounds.least)) refuse(term.sort);
  return bounds.least;
}

Bounds& SymbolicRun::place(const Term& term) {
  if (term.op == Op::Register) return state_.registers[term.value];
  const auto position = static_cast<std::size_t>(exact(term.operands.at(0)));
  auto& queue = state_.queues[term.value];
  return position < queue.size() ? queue[position][term.column] : no_cell_ = {};
}

}  // namespace vigil::automata
