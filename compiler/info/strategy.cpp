#include "vigil/info/strategy.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>

#include "vigil/info/words.h"
#include "vigil/logic/print.h"
#include "vigil/logic/variables.h"

namespace vigil::info {
namespace {

using automata::Inquiry;
using logic::Claim;
using Kind = Claim::Kind;
using Strategy = logic::Strategy::Kind;

/// The first thing in the claim that rules out automata.
std::string obstacle_in(const logic::Spec& spec, logic::ClaimId root) {
  for (const logic::ClaimId id : logic::claims_under(spec, root)) {
    const Claim& claim = spec[id];
    const auto is_set = [](const logic::Event& event) { return event.members.size() > 1; };
    if (std::ranges::any_of(claim.events, is_set)) return "it has a set";
    if (claim.kind == Kind::Given) return "it has 'given'";
    if (claim.which == Claim::Which::Last) return "it has 'last'";
    if (claim.kind == Kind::ForAll || claim.kind == Kind::Exists) return "it ranges over a list";
    if (claim.events.empty()) return "it combines properties with '" + claim.text + "'";
  }
  const auto is_related = [&](logic::ClaimId id) {
    return !spec[id].parts.empty() && logic::uses(spec, id, spec[id].events[0]);
  };
  return std::ranges::any_of(logic::claims_under(spec, root), is_related)
             ? "it is not a known pattern over events that share one key and nothing else"
             : "its scopes do not nest as in a known pattern";
}

std::string names_of(const logic::Spec& spec, const automata::Table& table,
                     const std::vector<std::size_t>& columns) {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const std::size_t column : columns)
    names.push_back(logic::to_string(spec, table.columns[column]));
  return listed(names);
}

std::string plan_words(const logic::Spec& spec, const automata::Table& table) {
  std::string text = "Keeps " + logic::as_name(table.name) + " events";
  if (spec.graph[table.rows.condition].op != logic::Op::Literal) {
    text += " with " + logic::to_string(spec, table.rows.condition);
  }
  std::vector<std::string> kept{"row", "time"};
  for (const logic::NodeId column : table.columns) add_new(kept, logic::to_string(spec, column));
  text += ": " + listed(kept);
  for (const auto& columns : table.indices)
    text += "; indexed by " + names_of(spec, table, columns);
  return text + ".";
}

std::string plan_words(const std::optional<logic::Keying>& per) {
  if (!per) return "Automata. It streams, and keeps no events.";
  std::vector<std::string> parts;
  parts.reserve(per->parts.size());
  for (const logic::Condition& part : per->parts) parts.push_back(part.text);
  return fmt::format("Automata, one for each value of {}. It streams, and keeps no events.",
                     listed(parts));
}

}  // namespace

Plan plan_of(const logic::Spec& spec, const automata::Network& network) {
  if (!network.inquiry) return {"automata", {plan_words(spec.properties[network.property].per)}};
  const Inquiry& inquiry = *network.inquiry;
  constexpr std::array kNames{"tables", "prompt", "waiting"};
  constexpr std::array kWords{
      "Tables, judged at the end of the trace",
      "Prompt: tables, in which each event is judged as it comes",
      "Waiting: it streams, with a table of the scopes that are still open"};
  const std::size_t kind = logic::index(inquiry.strategy);
  Plan plan{kNames.at(kind),
            {fmt::format("{}. Automata will not do, as {}.", kWords.at(kind),
                         obstacle_in(spec, inquiry.root))}};
  for (const automata::Table& table : inquiry.tables) plan.words.push_back(plan_words(spec, table));
  return plan;
}

Memory memory_of(const logic::Spec& spec, const Inquiry& inquiry) {
  const Claim& root = spec[inquiry.root];
  const bool waits = inquiry.strategy == Strategy::Waiting;
  if (waits && root.kind == Kind::After && root.which == Claim::Which::First) return {};
  if (const logic::IntervalId window = waits ? root.within : inquiry.window;
      window != logic::kUntimed) {
    return {Growth::Window, {length_of(spec, *spec.graph[window].upper)}};
  }
  std::vector<std::string> types;
  for (const automata::Table& table : inquiry.tables) add_new(types, logic::as_name(table.name));
  return {Growth::Growing,
          {},
          {fmt::format("the {} events{}", listed(types),
                       waits ? " whose scope is open" : " that it keeps")}};
}

std::vector<Warning> traps_of(const logic::Spec& spec, const Inquiry& inquiry) {
  std::vector<Warning> warnings;
  if (spec[inquiry.root].within != logic::kUntimed) return warnings;
  for (const auto& [id, joins] : inquiry.joins) {
    const Claim& claim = spec[id];
    for (const logic::Event& event : claim.events) {
      const auto is_slow = [&](const automata::Lookup& lookup) {
        const auto is_other = [&](logic::NodeId mention) {
          return logic::variable_of(spec.graph, mention) != lookup.variable;
        };
        return lookup.table && !lookup.index &&
               std::ranges::any_of(logic::mentions_in(spec.graph, lookup.rest), is_other);
      };
      const auto position = static_cast<std::size_t>(&event - claim.events.data());
      if (std::ranges::none_of(joins[position], is_slow)) continue;
      warnings.push_back(
          {"no-index",
           {Diagnostic::Severity::Warning, event.span,
            "no equality narrows this search, so its time can grow with the square of the trace",
            "add an equality between the events, such as 'b.id == a.id', or a 'within'"}});
    }
  }
  return warnings;
}

}  // namespace vigil::info
