#include "vigil/automata/construct/signals.h"

#include <utility>

#include "vigil/automata/construct/since.h"

namespace vigil::automata {

using logic::Op;

Term Signals::operator()(logic::NodeId formula) {
  if (const auto known = built_.find(formula); known != built_.end()) return known->second;
  // Formulas share their parts and terms do not, so a term that grows is put on a wire.
  constexpr std::size_t kLargestInline = 8;
  Term term = build(formula);
  if (term.size() > kLargestInline) term = builder_.named("part", std::move(term));
  return built_.emplace(formula, std::move(term)).first->second;
}

Term Signals::build(logic::NodeId formula) {
  const logic::Node& node = builder_.graph()[formula];
  if (node.op == Op::Literal) return flag(std::get<bool>(std::get<logic::Literal>(node.detail)));
  if (node.op == Op::Not) return !(*this)(node.operands[0]);
  if (node.op != Op::And && node.op != Op::Or && node.op != Op::Iff && node.op != Op::Since) {
    const WireId wire = builder_.add_wire("predicate");
    builder_.add(Drive{wire, formula});
    return Builder::read(wire);
  }

  Term a = (*this)(node.operands[0]);
  Term b = (*this)(node.operands[1]);
  if (node.op == Op::And) return std::move(a) & std::move(b);
  if (node.op == Op::Or) return std::move(a) | std::move(b);
  if (node.op == Op::Iff) return equal(std::move(a), std::move(b));

  a = builder_.named("lasts", std::move(a));
  b = builder_.named("begins", std::move(b));
  Automaton automaton = since_automaton(builder_, a, b, std::get<logic::Timing>(node.detail));
  const WireId output = automaton.output->wire;
  builder_.add(std::move(automaton));
  return Builder::read(output);
}

}  // namespace vigil::automata
