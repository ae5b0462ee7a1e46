#include "vigil/automata/construct.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "vigil/automata/construct/builder.h"
#include "vigil/automata/construct/clues.h"
#include "vigil/automata/construct/demands.h"
#include "vigil/automata/construct/escrow.h"
#include "vigil/automata/construct/obligation.h"
#include "vigil/automata/construct/signals.h"
#include "vigil/automata/verify.h"
#include "vigil/logic/readings.h"

namespace vigil::automata {
namespace {

PerKey per_key(const logic::Keying& keying, const Obligation& obligation, Signals& signals) {
  PerKey result{.idle = keying.idle};
  for (const logic::Condition& part : keying.parts) result.parts.push_back(part.node);
  if (obligation.completes) result.completes = signals(*obligation.completes);
  return result;
}

/// Only what a row's cells cannot show later is worth keeping: the numbers that depend on its past.
std::optional<Memo> memo_of(const logic::Spec& spec, const logic::Property& property,
                            const Obligation& obligation, std::span<const logic::NodeId> readings,
                            Signals& signals) {
  const logic::Graph& graph = spec.graph;
  const bool waits = graph.looks_ahead(obligation.met) || obligation.confirmation;
  const logic::NodeId judged_at_once = property.trigger.value_or(property.demand).node;
  if (!waits || graph.looks_ahead(judged_at_once)) return std::nullopt;
  Memo memo;
  for (const logic::NodeId id : readings) {
    memo.is_kept.push_back(graph[id].kind == logic::Kind::Number && logic::recalls_rows(spec, id));
  }
  if (std::ranges::count(memo.is_kept, true) == 0) return std::nullopt;
  // With no trigger, the demand's own row decides it, and it waits only for its stretch to close.
  const logic::NodeId noted = property.trigger ? obligation.triggered : obligation.met;
  if (graph.looks_ahead(noted)) return std::nullopt;
  memo.triggered = is(signals(noted), property.trigger.has_value());
  return memo;
}

Network network_of(logic::Spec& spec, std::size_t position, const Options& options) {
  const logic::Property& property = spec.properties[position];
  const Obligation obligation = obligation_of(spec.graph, property);
  Network network{position};
  Builder builder(network, spec.graph);
  Signals signals(builder);

  std::vector<Term> clues;
  if (options.explains) {
    network.readings = logic::readings_of(spec, property);
    for (const logic::NodeId reading : network.readings) signals.feed(reading);
    clues = track_clues(builder, signals, obligation);
  }

  // Triggers are counted as the violations of "never triggered".
  const auto enforce = [&](logic::NodeId formula, bool truth, const Blame& blame) {
    if (!obligation.confirmation) {
      demand(builder, signals, formula, truth, blame);
      return;
    }
    Escrow escrow = truth ? Escrow::of_rows(builder, "unconfirmed", blame, clues)
                          : Escrow::of_count(builder, "unconfirmed_triggers", blame);
    demand(builder, signals, formula, truth, escrow.blame());
    escrow.release_when(signals(*obligation.confirmation));
  };

  const Detail least = property.probability ? Detail::Count : Detail::First;
  enforce(obligation.met, true,
          {std::max(options.detail, least), [&](const Ticket& ticket, Cause cause) {
             return Actions{Violate{ticket.row, ticket.time, ticket.copies, cause,
                                    ticket.clues.empty() ? clues : ticket.clues}};
           }});
  if (options.count_triggers || property.probability) {
    const Term triggers = builder.add_register("triggers", Sort::Count, Role::Shared);
    network.triggers = static_cast<RegisterId>(triggers.value);
    enforce(obligation.triggered, false,
            {Detail::Count, [&](const Ticket& ticket, Cause) {
               return Actions{Assign{triggers, triggers + ticket.copies}};
             }});
  }
  network.memo = memo_of(spec, property, obligation, network.readings, signals);
  if (property.per) network.per_key = per_key(*property.per, obligation, signals);
  return network;
}

}  // namespace

Module construct(logic::Spec spec, const Options& options) {
  Module module{std::move(spec), options.detail};
  for (std::size_t i = 0; i < module.spec.properties.size(); ++i) {
    module.networks.push_back(network_of(module.spec, i, options));
  }
  verify(module);
  return module;
}

}  // namespace vigil::automata
