// Note [Conditions stay as written]. A condition is hidden from the construction, and printed in
// the user's own words. Written from its nodes it might mean something else: outside
// `let speed = Speed * 3.6` the name `Speed` is the let, and `event == "a"` does not fall back on
// `id` as `"a"` does.
#include "vigil/info/formula.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include "vigil/automata/construct/obligation.h"
#include "vigil/info/conditions.h"
#include "vigil/logic/abbreviations.h"
#include "vigil/logic/formulas.h"

namespace vigil::info {
namespace {

using logic::NodeId;
using logic::Op;
using logic::Property;
using Pattern = logic::Wording::Pattern;

std::string atom_of(const std::string& text) {
  const bool is_string = text.starts_with('"') && text.find('"', 1) == text.size() - 1;
  return is_string || logic::as_name(text) == text ? text : "{" + text + "}";
}

std::string heading_of(const logic::Spec& spec, const Property& property) {
  std::string text = "formula " + logic::as_title(property.name);
  if (!property.per) return text;
  std::vector<std::string> keys;
  keys.reserve(property.per->parts.size());
  for (const logic::Condition& part : property.per->parts)
    keys.push_back(logic::as_name(part.text));
  text += fmt::format(" per {}", fmt::join(keys, ", "));
  if (property.per->until) text += " until {" + property.per->until->text + "}";
  if (property.per->idle)
    text += " idle " + to_string(spec, *spec.graph[*property.per->idle].upper);
  return text;
}

std::string ending_of(const Property& property) {
  if (!property.probability) return "";
  constexpr std::array kRelations{"lower than", "at most", "at least", "greater than"};
  return fmt::format(" with a probability {} {}",
                     kRelations.at(logic::index(property.probability->relation)),
                     to_string(trace::Decimal{property.probability->billionths}));
}

bool reads_as_implication(const logic::Graph& graph, NodeId id) {
  const logic::Node& node = graph[graph[id].op == Op::Truth ? graph[id].operands[0] : id];
  return node.op == Op::Or && graph[node.operands[0]].op == Op::Not;
}

/// `always (premise -> demand)`. These two operators say which rows are blamed and counted, so they
/// are written apart from the rest.
struct Shape {
  bool at_every_row;
  std::optional<NodeId> premise;
  NodeId demand;
};

class Translation {
 public:
  Translation(logic::Graph& graph, Property sentence)
      : graph_(graph), make_(graph), property_(std::move(sentence)) {
    spell_conditions();
    for (auto* border : {&property_.scope.opens, &property_.scope.closes}) {
      if (*border) (*border)->node = spell(**border);
    }
    if (property_.trigger) property_.trigger->node = hide_conditions(property_.trigger->node);
    property_.demand.node = hide_conditions(property_.demand.node);
    property_.per.reset();
  }

  Shape shape() {
    const automata::Obligation obligation = automata::obligation_of(graph_, property_, false);
    const std::vector<NodeId> triggers = terms_of(graph_, obligation.triggered, Op::And);
    std::vector<NodeId> premises;
    NodeId demand = peel(obligation.met, triggers, premises);
    // The stretch that opened last has the shortest past, so the earliest need not be asked.
    if (is(Pattern::Precedence) && has_two_starts()) {
      demand = peel(graph_[demand].operands[1], triggers, premises);
    }
    // A share is of the rows on which the left side of the outermost `->` is true.
    if (property_.probability) premises = triggers;

    // With no Q, a scope has one stretch, and its first row is the trace's.
    const bool first_row_only = property_.at == Property::At::FirstRow && !property_.scope.opens &&
                                (!property_.probability || !property_.scope.closes);
    const NodeId first_row = make_.first_row();
    std::erase_if(premises, [&](NodeId premise) {
      if (first_row_only) return premise == first_row;
      if (property_.probability) {
        return is_constant(graph_, premise, true) && !reads_as_implication(graph_, demand);
      }
      // A count knows its own stretches, though not whether they will close.
      return (is(Pattern::AtMostRuns) || is(Pattern::AtMostRows)) &&
             graph_[premise].op != Op::Until;
    });
    return {!first_row_only, conjunction(premises), tidy(demand)};
  }

  [[nodiscard]] const logic::Spellings& spellings() const { return spellings_; }

 private:
  /// The construction does not look inside an Op::Truth. See Note [Conditions stay as written].
  NodeId hidden(NodeId condition) {
    return graph_.add({Op::Truth, logic::Kind::Formula, {bare(graph_, condition)}});
  }

  NodeId spell(const logic::Condition& condition) {
    const NodeId node = hidden(condition.node);
    spellings_.emplace(node, atom_of(condition.text));
    return node;
  }

  void spell_conditions() {
    const logic::Wording& words = property_.wording;
    for (const auto& condition : {words.cause, words.subject, words.without}) {
      if (condition) spell(*condition);
    }
    for (const auto* links : {&words.cause_links, &words.subject_links}) {
      for (const logic::Wording::Link& link : *links) {
        spell(link.event);
        if (link.without) spell(*link.without);
      }
    }
  }

  NodeId hide_conditions(NodeId id) {
    if (graph_[id].op == Op::Whole) return hidden(id);
    if (const auto known = rewritten_.find(id); known != rewritten_.end()) return known->second;
    logic::Node node = graph_[id];
    for (NodeId& operand : node.operands) operand = hide_conditions(operand);
    return rewritten_[id] = graph_.add(std::move(node));
  }

  /// Takes off each `a ->` whose `a` is a part of the trigger.
  NodeId peel(NodeId met, const std::vector<NodeId>& triggers, std::vector<NodeId>& premises) {
    while (graph_[met].op == Op::Or) {
      const NodeId left = graph_[met].operands[0];
      const NodeId premise =
          graph_[left].op == Op::Not ? graph_[left].operands[0] : make_.negation(left);
      const std::vector<NodeId> terms = terms_of(graph_, premise, Op::And);
      const auto triggers_it = [&](NodeId id) { return std::ranges::count(triggers, id) > 0; };
      if (!std::ranges::all_of(terms, triggers_it)) break;
      premises.insert(premises.end(), terms.begin(), terms.end());
      met = graph_[met].operands[1];
    }
    return met;
  }

  [[nodiscard]] bool is(Pattern pattern) const { return property_.wording.pattern == pattern; }
  [[nodiscard]] bool has_two_starts() const {
    return property_.scope.opens && property_.scope.closes;
  }

  /// Drops the `c` of `a and c` where `a` says as much.
  NodeId tidy(NodeId id) {
    if (spellings_.contains(id)) return id;
    if (const auto known = tidied_.find(id); known != tidied_.end()) return known->second;
    logic::Node node = graph_[id];
    for (NodeId& operand : node.operands) operand = tidy(operand);
    if (node.op == Op::And) {
      const auto says_it = [&](NodeId part) { return implies(graph_, part, node.operands[1]); };
      const logic::Node& left = graph_[node.operands[0]];
      const bool starts_now = left.op == Op::Until && !std::get<logic::Timing>(left.detail).strict;
      if (says_it(node.operands[0]) ||
          (starts_now && std::ranges::all_of(left.operands, says_it))) {
        return tidied_[id] = node.operands[0];
      }
    }
    return tidied_[id] = graph_.add(std::move(node));
  }

  NodeId plainer(NodeId premise) {
    const logic::Node node = graph_[premise];
    if (node.op != Op::Or) return premise;
    // What is a trigger in the stretch that opened last is one in the earliest too.
    if (is(Pattern::Response) || is(Pattern::Continually) || is(Pattern::LastsAtLeast)) {
      return node.operands[0];
    }
    // The other way round it would be written `previous true -> p`.
    return reads_as_implication(graph_, premise) ? make_.either(node.operands[1], node.operands[0])
                                                 : premise;
  }

  std::optional<NodeId> conjunction(const std::vector<NodeId>& premises) {
    std::optional<NodeId> all;
    for (const NodeId premise : premises) {
      const NodeId plain = plainer(premise);
      all = tidy(all ? make_.both(*all, plain) : plain);
    }
    return all;
  }

  logic::Graph& graph_;
  logic::Formulas make_;
  Property property_;
  logic::Spellings spellings_;
  std::map<NodeId, NodeId> rewritten_;
  std::map<NodeId, NodeId> tidied_;
};

}  // namespace

std::vector<std::string> formula_of(logic::Spec& spec, std::size_t property) {
  const Property& written = spec.properties[property];
  const std::string heading = heading_of(spec, written);
  if (written.wording.pattern == Pattern::Formula) {
    return {fmt::format("{}: {};", heading, written.text)};
  }
  Translation translation(spec.graph, written);
  const auto [at_every_row, premise, demand] = translation.shape();
  logic::Abbreviations text_of(spec, fmt::format("part{}_", property + 1), translation.spellings());
  std::string body;
  if (premise) {
    // Names what the two sides share.
    text_of(logic::Formulas(spec.graph).implies(*premise, demand));
    const bool needs_brackets =
        spec.graph[*premise].op == Op::Or && reads_as_implication(spec.graph, *premise);
    body = needs_brackets ? "(" + text_of(*premise) + ") -> " : text_of(*premise) + " -> ";
  }
  body += text_of(demand);
  if (at_every_row) body = "always (" + body + ")";

  std::vector<std::string> entries;
  for (const auto& [name, text] : text_of.lets()) {
    entries.push_back(fmt::format("let {} = {};", name, text));
  }
  entries.push_back(fmt::format("{}: {}{};", heading, body, ending_of(written)));
  return entries;
}

}  // namespace vigil::info
