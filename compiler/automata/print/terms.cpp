#include "vigil/automata/print/terms.h"

#include <fmt/core.h>

#include <algorithm>

#include "vigil/automata/words.h"
#include "vigil/diagnostics/diagnostic.h"
#include "vigil/logic/print.h"

namespace vigil::automata {
namespace {

using Op = Term::Op;

template <class Parts>
std::vector<std::string> names_of(const Parts& parts, const std::string& sigil) {
  UniqueNames unique;
  std::vector<std::string> names;
  names.reserve(parts.size());
  for (const auto& part : parts) names.push_back(sigil + unique(part.name));
  return names;
}

std::string constant_text(Sort sort, std::int64_t value) {
  if (sort == Sort::Flag) return value != 0 ? "true" : "false";
  if (sort == Sort::Row && value == kNoRow) return "no_row";
  if (sort != Sort::Time || value == 0) return std::to_string(value);
  return std::to_string(value) + (value == 1 ? " tick" : " ticks");
}

}  // namespace

std::string as_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const std::size_t special = words::kEscaped.find(c);
    if (special != std::string_view::npos) quoted += '\\';
    quoted += special == std::string_view::npos ? c : words::kEscapes[special];
  }
  return quoted + '"';
}

std::string as_name(std::string_view name) {
  const auto is_inner = [](char c) { return words::is_letter(c) || words::is_digit(c); };
  const bool is_plain =
      !name.empty() && (words::is_letter(name[0]) ? std::ranges::all_of(name, is_inner)
                                                  : std::ranges::all_of(name, words::is_digit));
  return is_plain ? std::string(name) : as_string(name);
}

std::string UniqueNames::operator()(const std::string& name) {
  int& uses = uses_[name];
  std::string given;
  do {
    given = ++uses == 1 ? name : name + std::to_string(uses);
  } while (!given_.insert(given).second);
  return as_name(given);
}

TermPrinter::TermPrinter(const logic::Spec& spec, const Network& network)
    : spec_(spec),
      wires_(names_of(network.wires, "%")),
      registers_(names_of(network.registers, "$")),
      queues_(names_of(network.queues, "@")) {
  for (const Queue& queue : network.queues) columns_.push_back(names_of(queue.columns, ""));
}

void TermPrinter::enter(const Automaton& automaton) {
  UniqueNames unique;
  locations_.clear();
  for (const std::string& name : automaton.locations) locations_.push_back(unique(name));
}

/// In parentheses if it has an infix operator, unless it goes on a chain of them.
std::string TermPrinter::operand(const Term& term, Op of, bool chains) const {
  const bool is_looser = term.operands.size() == 2
                             ? !chains || term.op != of
                             : term.op == Op::Not && of != Op::Not && of != Op::And && of != Op::Or;
  return is_looser ? "(" + (*this)(term) + ")" : (*this)(term);
}

std::string TermPrinter::operator()(const Term& term) const {
  const std::vector<Term>& parts = term.operands;
  const auto infix = [&](std::string_view op, bool chains) {
    return fmt::format("{} {} {}", operand(parts[0], term.op, chains), op,
                       operand(parts[1], term.op));
  };
  switch (term.op) {
    case Op::Constant: return constant_text(term.sort, term.value);
    case Op::Wire: return wires_[term.value];
    case Op::Register: return registers_[term.value];
    case Op::At: return "at(" + locations_[term.value] + ")";
    case Op::Now: return "now";
    case Op::Row: return "row";
    case Op::Reading: return "row_at_hand";
    case Op::Lower:
    case Op::Upper:
      return (term.op == Op::Lower ? "lower" : "upper") +
             logic::to_string(spec_, static_cast<logic::IntervalId>(term.value));
    case Op::Ends: return fmt::format("ends({})", words::kEndings.at(term.value));
    case Op::Size: return "size(" + queues_[term.value] + ")";
    case Op::Cell:
      return fmt::format("{}[{}].{}", queues_[term.value], (*this)(parts[0]),
                         columns_[term.value][term.column]);
    case Op::Not: return "not " + operand(parts[0], Op::Not);
    case Op::And: return infix("and", true);
    case Op::Or: return infix("or", true);
    case Op::Select: return "select(" + list(parts) + ")";
    case Op::Add: return infix("+", true);
    case Op::Subtract: return infix("-", true);
    case Op::Equal: return infix("==", false);
    case Op::Less: return infix("<", false);
    case Op::LessEqual: return infix("<=", false);
  }
  throw InternalError("a term has no text");
}

std::string TermPrinter::list(const std::vector<Term>& terms) const {
  std::string text;
  for (const Term& each : terms) text += (text.empty() ? "" : ", ") + (*this)(each);
  return text;
}

std::string TermPrinter::times(const Term& copies) const {
  return copies == count(1) ? "" : " times " + operand(copies, Op::Constant);
}

std::string TermPrinter::action(const Assign& assign) const {
  return (*this)(assign.place) + " = " + (*this)(assign.value);
}

std::string TermPrinter::action(const Push& push) const {
  return fmt::format("push {}({}){}", queues_[index(push.queue)], list(push.cells),
                     times(push.copies));
}

std::string TermPrinter::action(const Pop& pop) const {
  return (pop.newest ? "pop_newest " : "pop ") + queues_[index(pop.queue)];
}

std::string TermPrinter::action(const Clear& clear) const {
  return "clear " + queues_[index(clear.queue)];
}

std::string TermPrinter::action(const Violate& violate) const {
  return fmt::format("violate({}, {}){} by {}{}", (*this)(violate.row), (*this)(violate.time),
                     times(violate.copies), words::kCauses.at(index(violate.cause)),
                     violate.clues.empty() ? "" : " clues(" + list(violate.clues) + ")");
}

std::string TermPrinter::operator()(const Actions& actions) const {
  std::string text;
  for (const Action& each : actions) {
    text += text.empty() ? " do " : "; ";
    text += std::visit([&](const auto& what) { return action(what); }, each);
  }
  return text;
}

}  // namespace vigil::automata
