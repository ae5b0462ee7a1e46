#include "vigil/automata/construct/signals.h"

#include <utility>

#include "vigil/automata/construct/common.h"
#include "vigil/automata/construct/excess.h"
#include "vigil/automata/construct/since.h"

namespace vigil::automata {

Term Signals::operator()(logic::NodeId formula) {
  if (const auto known = built_.find(formula); known != built_.end()) return known->second;
  // Formulas share their parts and terms do not, so a term that grows is put on a wire.
  constexpr std::size_t kLargestInline = 8;
  Term term = build(formula);
  if (term.size() > kLargestInline) term = builder_.named("part", std::move(term));
  return built_.emplace(formula, std::move(term)).first->second;
}

Term Signals::build(logic::NodeId formula) {
  if (common_ != nullptr) {
    if (const std::optional<WireId> source = common_->wire_for(formula, builder_.network())) {
      const WireId wire = builder_.add_wire("shared");
      builder_.add(Drive{wire, Import{*source}});
      return Builder::read(wire);
    }
  }
  const logic::Node& node = builder_.graph()[formula];
  if (node.op == logic::Op::Literal)
    return flag(std::get<bool>(std::get<logic::Literal>(node.detail)));
  if (node.op == logic::Op::Not) return !(*this)(node.operands[0]);
  if (node.op == logic::Op::Excess) {
    std::vector<Term> operands;
    operands.reserve(kExcessOperands);
    for (std::size_t i = 0; i < kExcessOperands; ++i) {
      operands.push_back(builder_.named("operand", (*this)(node.operands[i])));
    }
    return add(excess_automata(builder_, node, operands));
  }
  if (node.op != logic::Op::And && node.op != logic::Op::Or && node.op != logic::Op::Iff &&
      node.op != logic::Op::Since) {
    feed(formula);
    const WireId wire = builder_.add_wire("predicate");
    builder_.add(Drive{wire, formula});
    return Builder::read(wire);
  }

  Term a = (*this)(node.operands[0]);
  Term b = (*this)(node.operands[1]);
  if (node.op == logic::Op::And) return std::move(a) & std::move(b);
  if (node.op == logic::Op::Or) return std::move(a) | std::move(b);
  if (node.op == logic::Op::Iff) return equal(std::move(a), std::move(b));

  a = builder_.named("lasts", std::move(a));
  b = builder_.named("begins", std::move(b));
  return add({since_automaton(builder_, a, b, std::get<logic::Timing>(node.detail))});
}

Term Signals::add(std::vector<Automaton> automata) {
  const WireId output = automata.back().outputs[0].wire;
  for (Automaton& automaton : automata) builder_.add(std::move(automaton));
  return Builder::read(output);
}

void Signals::feed(logic::NodeId value) {
  if (!fed_.insert(value).second) return;
  if (builder_.graph().is_temporal(value)) {
    builder_.add(Feed{value, (*this)(value)});
    return;
  }
  if (common_ != nullptr && logic::is_window(builder_.graph()[value].op)) {
    common_->offer(value, builder_.network());
  }
  for (const logic::NodeId operand : builder_.graph()[value].operands) feed(operand);
}

}  // namespace vigil::automata
