#include "vigil/solver/smt/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <utility>

#include "vigil/solver/smt/process.h"
#include "vigil/solver/smt/smtlib.h"
#include "vigil/trace/printable.h"

namespace vigil::solver {
namespace {

constexpr const char* kZ3Preamble = "(set-option :produce-unsat-cores true)\n(push)\n";

/// The terms that are known to Z3, by the scope that they will go with.
class ScopedTerms {
 public:
  [[nodiscard]] bool has(Term term) const { return ids_.contains(term.id()); }
  [[nodiscard]] const std::vector<Term>& all() const { return terms_; }

  bool add(Term term) {
    if (!ids_.insert(term.id()).second) return false;
    terms_.push_back(term);
    return true;
  }
  void push() { marks_.push_back(terms_.size()); }
  void pop() {
    for (; terms_.size() > marks_.back(); terms_.pop_back()) ids_.erase(terms_.back().id());
    marks_.pop_back();
  }

 private:
  std::unordered_set<std::uint32_t> ids_;
  std::vector<Term> terms_;
  std::vector<std::size_t> marks_;
};

}  // namespace

struct Session::State {
  State(Terms& store, const std::string& program) : terms(store), process(program) {}

  std::string ask(const std::string& command) {
    std::string reply = process.exchange(std::exchange(unsent, {}) + command, terms.budget());
    if (reply.starts_with("(error") || reply.find("\n(error") != std::string::npos) {
      throw Error("Z3 refused a command: " + trace::printable(reply.substr(0, reply.find('\n'))));
    }
    return reply;
  }

  /// Asserts what is waiting, and the axioms of the variables that are new, in one command. Shared
  /// parts are bound by `let`: Z3 4.8 walks the whole of a `define-fun` at each use.
  void flush() {
    if (required.empty() && guarded.empty()) return;
    std::vector<Term> compounds;
    std::unordered_set<std::uint32_t> seen;
    std::vector<Term> waiting = required;
    waiting.insert(waiting.end(), guarded.begin(), guarded.end());
    while (!waiting.empty()) {
      const Term term = waiting.back();
      waiting.pop_back();
      if (term.is_constant() || !seen.insert(term.id()).second) continue;
      if (!term->operands.empty()) {
        compounds.push_back(term);
        waiting.insert(waiting.end(), term->operands.begin(), term->operands.end());
      } else if (variables.add(term)) {
        write_declaration(unsent, term);
        required.insert(required.end(), term->axioms.begin(), term->axioms.end());
        waiting.insert(waiting.end(), term->axioms.begin(), term->axioms.end());
        if (!term->shortcut.is_null() && assumable.add(term->shortcut)) {
          guarded.push_back(waiting.emplace_back(term->shortcut));
        }
      }
    }
    std::ranges::sort(compounds, {}, &Term::id);
    for (const Term term : guarded) unsent += fmt::format("(declare-const a{} Bool)\n", term.id());
    unsent += "(assert";
    for (const Term term : compounds) write_binding(unsent, term);
    unsent += "(and true";
    for (const Term term : std::exchange(required, {})) write_name(unsent += ' ', term);
    for (const Term term : std::exchange(guarded, {})) {
      write_name(unsent += fmt::format("(=> a{} ", term.id()), term);
      unsent += ')';
    }
    unsent.append(compounds.size() + 2, ')');
  }

  void introduce(std::span<const Term> assumptions) {
    for (const Term term : assumptions) {
      if (assumable.add(term)) guarded.push_back(term);
    }
    flush();
  }

  Outcome solve(std::span<const Term> assumptions, std::uint32_t effort) {
    introduce(assumptions);
    std::string command = "(check-sat-assuming (";
    for (const Term term : assumptions) command += fmt::format(" a{}", term.id());
    command += "))";
    if (effort > 0) {
      // Z3 4.8 loses assertions if it runs out of steps while taking them in. A push takes them in.
      if (!unsent.empty()) unsent += "(push)(pop)";
      // Not all of Z3 counts its steps, so there is a generous limit in time as well.
      constexpr std::uint32_t kStepsInMillisecond = 500;
      command = fmt::format(
          "(set-option :rlimit {})(set-option :timeout {}){}"
          "(set-option :rlimit 0)(set-option :timeout 4294967295)",
          effort, effort / kStepsInMillisecond + 1, command);
    }
    const std::string reply = ask(command);
    if (reply == "sat\n") return Outcome::Sat;
    if (reply == "unsat\n") return Outcome::Unsat;
    if (reply == "unknown\n") return Outcome::Unknown;
    throw Error("Z3 gave no verdict, but: " + trace::printable(reply.substr(0, reply.find('\n'))));
  }

  /// The ids of the terms in it.
  std::unordered_set<unsigned long> core() {
    const std::string reply = ask("(get-unsat-core)");
    std::unordered_set<unsigned long> ids;
    for (auto at = reply.find('a'); at != std::string::npos; at = reply.find('a', at + 1)) {
      ids.insert(std::strtoul(reply.c_str() + at + 1, nullptr, 10));
    }
    return ids;
  }

  Terms& terms;
  Z3Process process;
  std::string unsent = kZ3Preamble;
  std::vector<Term> required;
  std::vector<Term> guarded;  ///< Each is to follow from a new literal, by which it is assumed.
  ScopedTerms variables;
  ScopedTerms assumable;
  ScopedTerms hardened;  ///< The variables whose hard axioms are required.
  std::vector<Term> assumed;
  std::size_t depth = 0;
};

Session::Session(Terms& terms, const std::string& program)
    : state_(std::make_unique<State>(terms, program)) {}

Session::~Session() = default;

Terms& Session::terms() const { return state_->terms; }

void Session::require(Term truth) {
  if (!truth.is_true()) state_->required.push_back(truth);
}

void Session::push() {
  state_->flush();
  state_->unsent += "(push)\n";
  state_->variables.push();
  state_->assumable.push();
  state_->hardened.push();
  ++state_->depth;
}

void Session::pop() {
  if (state_->depth == 0) throw std::logic_error("a session was popped more than it was pushed");
  state_->required.clear();
  state_->unsent += "(pop)\n";
  state_->variables.pop();
  state_->assumable.pop();
  state_->hardened.pop();
  --state_->depth;
}

void Session::reset() {
  state_->required.clear();
  state_->unsent += fmt::format("(pop {})(push)\n", std::exchange(state_->depth, 0) + 1);
  state_->variables = {};
  state_->assumable = {};
  state_->hardened = {};
}

Outcome Session::check(std::span<const Term> assumptions, std::uint32_t effort) {
  constexpr int kRoundsWithShortcuts = 3;
  State& state = *state_;
  state.assumed.assign(assumptions.begin(), assumptions.end());
  state.introduce(assumptions);
  std::vector<Term> eased;
  std::ranges::copy_if(state.variables.all(), std::back_inserter(eased),
                       [](Term variable) { return !variable->shortcut.is_null(); });
  std::vector<Term> uneased;
  bool was_too_hard = false;

  for (int round = 1;; ++round) {
    std::vector<Term> assumed = state.assumed;
    for (const Term variable : eased) assumed.push_back(variable->shortcut);
    const Outcome outcome = state.solve(assumed, effort);
    if (outcome == Outcome::Sat) {
      // The hard axioms would stay, and slow each later check, for what is harder still.
      if (was_too_hard) return Outcome::Unknown;
      for (const Term variable : uneased) {
        if (state.hardened.add(variable)) require(variable->hard_axiom);
      }
      if (state.required.empty()) return outcome;
      continue;
    }
    if (eased.empty()) return outcome;
    const bool has_core = outcome == Outcome::Unsat;
    was_too_hard = !has_core && effort > 0;
    const auto blamed = has_core ? state.core() : std::unordered_set<unsigned long>();
    const auto is_blamed = [&](Term variable) { return blamed.contains(variable->shortcut.id()); };
    if (has_core && std::ranges::none_of(eased, is_blamed)) return outcome;
    const auto given_up = std::ranges::partition(eased, [&](Term variable) {
      return has_core && round < kRoundsWithShortcuts && !is_blamed(variable);
    });
    uneased.insert(uneased.end(), given_up.begin(), given_up.end());
    eased.erase(given_up.begin(), given_up.end());
  }
}

Model Session::model() {
  Model model;
  const std::vector<Term>& variables = state_->variables.all();
  if (variables.empty()) return model;
  std::string command = "(get-value (";
  for (const Term variable : variables) write_name(command += ' ', variable);
  command += "))";
  if (!read_values(state_->ask(command), variables, model)) {
    const std::string in_decimals =
        "(set-option :pp.decimal true)(set-option :pp.decimal_precision 20)" + command +
        "(set-option :pp.decimal false)";
    read_values(state_->ask(in_decimals), variables, model);
  }
  return model;
}

std::vector<std::size_t> Session::core() {
  const auto ids = state_->core();
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < state_->assumed.size(); ++i) {
    if (ids.contains(state_->assumed[i].id())) positions.push_back(i);
  }
  return positions;
}

bool Session::has_met(Term variable) const { return state_->variables.has(variable); }

}  // namespace vigil::solver
