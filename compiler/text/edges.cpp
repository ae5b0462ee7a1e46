#include "vigil/text/edges.h"

#include <fmt/core.h>

#include <utility>

#include "vigil/automata/words.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/text/terms.h"

namespace vigil::text {
namespace {

namespace words = automata::words;
using automata::Phase;
using automata::Sort;
using automata::Term;
using Kind = Token::Kind;
using Part = automata::Fault::Part;

enum class Verb : std::uint8_t { Push, Pop, PopNewest, Clear, Violate };
constexpr words::List<5> kVerbs{"push", "pop", "pop_newest", "clear", "violate"};

/// `(a, b)`
std::vector<Term> read_terms(Scope& scope, const std::vector<Sort>& sorts) {
  Cursor& in = scope.cursor;
  const std::string wanted =
      fmt::format("{} {}", sorts.size(), sorts.size() == 1 ? "term" : "terms");
  std::vector<Term> terms;
  in.expect("(");
  for (const Sort sort : sorts) {
    if (!terms.empty() && !in.take_joint(",")) in.fail_expecting("','", "this takes " + wanted);
    terms.push_back(read_term(scope, sort));
  }
  if (!in.take(")")) in.fail_expecting("')'", "this takes " + wanted);
  return terms;
}

Term read_copies(Scope& scope) {
  return scope.cursor.take("times") ? read_term(scope, Sort::Count) : automata::count(1);
}

automata::Push read_push(Scope& scope) {
  const automata::QueueId queue = scope.queue();
  std::vector<Sort> sorts;
  for (const auto& column : scope.network.queues[automata::index(queue)].columns) {
    sorts.push_back(column.sort);
  }
  return {queue, read_terms(scope, sorts), read_copies(scope)};
}

automata::Violate read_violate(Scope& scope, Phase phase) {
  Cursor& in = scope.cursor;
  std::vector<Term> blamed{automata::this_row(), automata::now()};
  if (in.is_at("(")) blamed = read_terms(scope, {Sort::Row, Sort::Time});
  automata::Violate violate{blamed[0], blamed[1], read_copies(scope), Cause::Later};
  if (violate.row == automata::this_row()) violate.cause = Cause::Row;
  if (phase == Phase::Idle) violate.cause = Cause::Deadline;
  if (phase == Phase::Finish) violate.cause = Cause::End;
  if (in.take("by")) violate.cause = in.one_of<Cause>(words::kCauses);
  if (in.take("clues")) {
    std::vector<Sort> sorts(automata::kClues, Sort::Row);
    sorts.back() = Sort::Count;
    violate.clues = read_terms(scope, sorts);
  }
  return violate;
}

automata::Action read_action(Scope& scope, Phase phase) {
  Cursor& in = scope.cursor;
  if (in.is_at(Kind::Register) || in.is_at(Kind::Queue)) {
    const Term place = read_place(scope);
    in.expect("=");
    return automata::Assign{place, read_term(scope, place.sort)};
  }
  if (in.is_at(Kind::Word) && scope.registers.has(in.peek()) && in.is_at("=", 1)) {
    in.fail_expecting("an action", fmt::format("write '${}'", in.peek().text));
  }
  const Verb verb = in.one_of<Verb>(kVerbs);
  if (verb == Verb::Push) return read_push(scope);
  if (verb == Verb::Violate) return read_violate(scope, phase);
  if (verb == Verb::Clear) return automata::Clear{scope.queue()};
  return automata::Pop{scope.queue(), verb == Verb::PopNewest};
}

/// A `;` at the end of a line joins it to the next, if that has an action.
bool takes_another_action(Cursor& in) {
  if (!in.take(";")) return false;
  if (!in.is_at(Kind::Break)) return true;
  bool goes_on = in.peek(1).kind == Kind::Register || in.peek(1).kind == Kind::Queue;
  for (const std::string_view verb : kVerbs) goes_on = goes_on || in.is_at(verb, 1);
  if (!goes_on || in.is_at("->", 2)) return false;
  in.next();
  return true;
}

/// The word may begin the next line.
bool takes_clause(Cursor& in, std::string_view word) {
  if (in.is_at(Kind::Break) && in.is_at(word, 1) && !in.is_at("->", 2)) in.next();
  return in.take_joint(word);
}

automata::Actions read_actions(Scope& scope, Phase phase) {
  automata::Actions actions;
  if (!takes_clause(scope.cursor, "do")) return actions;
  do {
    actions.push_back(read_action(scope, phase));
  } while (takes_another_action(scope.cursor));
  return actions;
}

automata::Edge read_edge(Scope& scope) {
  Cursor& in = scope.cursor;
  automata::Edge edge{Phase::Take, scope.location(), automata::flag(true), {}, {}};
  in.expect("->");
  edge.to = scope.location();
  if (in.take("on")) edge.phase = in.one_of<Phase>(words::kPhases);
  if (takes_clause(in, "if")) edge.guard = read_term(scope, Sort::Flag);
  edge.actions = read_actions(scope, edge.phase);
  return edge;
}

automata::Output read_output(Scope& scope) {
  Cursor& in = scope.cursor;
  automata::Output output{scope.driven_wire(), {}};
  constexpr words::List<2> kWhen{"take", "idle"};
  if (in.take("after")) output.before_row = in.one_of<bool>(kWhen);
  in.expect("=");
  output.value = read_term(scope, Sort::Flag);
  return output;
}

void read_head(Scope& scope, automata::Automaton& automaton) {
  Cursor& in = scope.cursor;
  automaton.name = in.name("the automaton's name").text;
  scope.locations = Names("location");
  scope.lists_locations = in.take("(");
  if (scope.lists_locations) {
    do {
      const Token& name = in.name("a location");
      scope.locations.declare(name);
      automaton.locations.push_back(name.text);
    } while (in.take_joint(","));
    in.expect(")");
  }
  if (in.take("as")) automaton.code = in.one_of<automata::Code>(words::kCodes);
}

void read_body(Scope& scope, automata::Automaton& automaton) {
  Cursor& in = scope.cursor;
  scope.automaton = &automaton;
  for (in.open_block(); !in.closes_block(); in.end_line()) {
    const Token& first = in.peek();
    const bool is_output = !in.is_at("->", 1) && in.take("output");
    if (is_output) {
      automaton.outputs.push_back(read_output(scope));
    } else {
      automaton.edges.push_back(read_edge(scope));
    }
    scope.places[is_output ? Part::Output : Part::Edge].push_back(in.since(first));
  }
  scope.automaton = nullptr;
  if (automaton.locations.empty()) automaton.locations = {"running"};
}

}  // namespace

void read_automaton(Scope& scope, const Token& keyword) {
  automata::Automaton automaton;
  read_head(scope, automaton);
  const Span head = scope.cursor.since(keyword);
  read_body(scope, automaton);
  scope.add(std::move(automaton), head);
}

void read_replay(Scope& scope, const Token& keyword) {
  Cursor& in = scope.cursor;
  in.open_block();
  in.expect("ready");
  in.expect("if");
  automata::Replay replay{read_term(scope, Sort::Flag), automata::flag(false), automata::now(),
                          read_actions(scope, Phase::Idle)};
  in.end_line();
  if (in.take("now")) {
    in.expect("=");
    replay.time = read_term(scope, Sort::Time);
    in.expect("if");
    replay.behind = read_term(scope, Sort::Flag);
    in.end_line();
  }
  while (!in.closes_block()) {
    in.expect("automaton");
    read_head(scope, replay.automata.emplace_back());
    read_body(scope, replay.automata.back());
  }
  scope.add(std::move(replay), keyword.span);
}

}  // namespace vigil::text
