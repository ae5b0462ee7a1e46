#include "vigil/automata/construct.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "vigil/automata/claims/streams.h"
#include "vigil/automata/claims/tables.h"
#include "vigil/automata/construct/builder.h"
#include "vigil/automata/construct/clues.h"
#include "vigil/automata/construct/common.h"
#include "vigil/automata/construct/demands.h"
#include "vigil/automata/construct/escrow.h"
#include "vigil/automata/construct/obligation.h"
#include "vigil/automata/construct/signals.h"
#include "vigil/automata/verify.h"
#include "vigil/logic/readings.h"

namespace vigil::automata {
namespace {

PerKey per_key(const logic::Keying& keying, const Obligation& obligation, Signals& signals) {
  PerKey result{.idle = keying.idle, .joins = keying.joins};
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

Blame violating(Detail detail, const std::vector<Term>& clues) {
  return {detail, [clues](const Ticket& ticket, Cause cause) {
            return Actions{Violate{ticket.row, ticket.time, ticket.copies, cause,
                                   ticket.clues.empty() ? clues : ticket.clues}};
          }};
}

/// Triggers are counted as the violations of "never triggered".
Blame counting_triggers(Builder& builder, Network& network) {
  const Term triggers = builder.add_register("triggers", Sort::Count, Role::Shared);
  network.triggers = static_cast<RegisterId>(triggers.value);
  return {Detail::Count, [triggers](const Ticket& ticket, Cause) {
            return Actions{Assign{triggers, triggers + ticket.copies}};
          }};
}

/// A formula asks nothing of a trace with no rows.
Automaton failing_with_no_rows(const Blame& blame) {
  constexpr LocationId kUnread{0};
  constexpr LocationId kRead{1};
  const Actions fail = blame.actions({constant(Sort::Row, 0), constant(Sort::Time, 0)}, Cause::End);
  return {"some_row",
          {"unread", "read"},
          {{Phase::Take, kUnread, flag(true), {}, kRead},
           {Phase::Finish, kUnread, !ends(Ending::Best), fail, kRead}}};
}

void add_stream(const Obligations& source, Common& common, Builder& builder, Network& network) {
  const Options& options = source.options;
  const Duty& duty = source.duties[network.property];
  const Stream& stream = *duty.stream;
  const Obligation& obligation = *duty.obligation;
  if (stream.per) network.per_key.emplace();
  Signals signals(builder, &common);
  std::optional<EarlierClues> clues;
  if (options.explains) {
    const Term opening = signals(stream.opening);
    clues.emplace(builder, opening, signals(stream.subject));
  }
  const std::vector<Term> terms = clues ? clues->terms() : std::vector<Term>();
  const Blame blame = violating(options.detail, terms);
  const Manner manner = manner_of(source, network.property, true);
  if (obligation.confirmation) {
    Escrow escrow = Escrow::of_rows(builder, "unconfirmed", blame, terms);
    demand(builder, signals, obligation.met, true, escrow.blame(), manner);
    escrow.release_when(signals(*obligation.confirmation), stream.pends);
  } else {
    demand(builder, signals, obligation.met, true, blame, manner);
  }
  if (stream.needs_rows) builder.add(failing_with_no_rows(blame));
  if (options.count_triggers) {
    demand(builder, signals, obligation.triggered, false, counting_triggers(builder, network),
           manner_of(source, network.property, false));
  }
  if (clues) clues->note_row(builder);
  if (stream.per) network.per_key = per_key(*stream.per, obligation, signals);
}

Network network_of_claim(Obligations& source, std::size_t position, Common& common) {
  const Options& options = source.options;
  const logic::Property& property = source.spec.properties[position];
  Network network{position};
  Builder builder(network, source.spec.graph);
  if (source.duties[position].stream) {
    add_stream(source, common, builder, network);
    return network;
  }
  network.inquiry =
      inquiry_of(source.spec, *property.claim, property.strategy.kind, options.explains);
  if (options.count_triggers) counting_triggers(builder, network);
  return network;
}

Network network_of(Obligations& source, std::size_t position, Common& common) {
  const logic::Spec& spec = source.spec;
  const Options& options = source.options;
  const logic::Property& property = spec.properties[position];
  if (property.claim) return network_of_claim(source, position, common);
  const Obligation& obligation = *source.duties[position].obligation;
  Network network{position};
  Builder builder(network, spec.graph);
  if (property.per) network.per_key.emplace();
  Signals signals(builder, &common);

  std::vector<Term> clues;
  if (options.explains) {
    network.readings = logic::readings_of(spec, property);
    for (const logic::NodeId reading : network.readings) signals.feed(reading);
    clues = track_clues(builder, signals, obligation);
  }

  const auto enforce = [&](logic::NodeId formula, bool truth, const Blame& blame) {
    const Manner manner = manner_of(source, position, truth);
    if (!obligation.confirmation) {
      demand(builder, signals, formula, truth, blame, manner);
      return;
    }
    Escrow escrow = truth ? Escrow::of_rows(builder, "unconfirmed", blame, clues)
                          : Escrow::of_count(builder, "unconfirmed_triggers", blame);
    demand(builder, signals, formula, truth, escrow.blame(), manner);
    escrow.release_when(signals(*obligation.confirmation));
  };

  enforce(obligation.met, true, violating(detail_of(property, options), clues));
  if (options.count_triggers || property.probability) {
    enforce(obligation.triggered, false, counting_triggers(builder, network));
  }
  network.memo = memo_of(spec, property, obligation, network.readings, signals);
  if (property.per) network.per_key = per_key(*property.per, obligation, signals);
  return network;
}

}  // namespace

Module construct(Obligations obligations) {
  Module module{.detail = obligations.options.detail};
  Common common(obligations.spec, obligations.shared);
  for (std::size_t i = 0; i < obligations.duties.size(); ++i) {
    module.networks.push_back(network_of(obligations, i, common));
  }
  module.common = std::move(common).release();
  module.spec = std::move(obligations.spec);
  verify(module);
  return module;
}

Module construct(logic::Spec spec, const Options& options) {
  return construct(obligations_of(std::move(spec), options));
}

}  // namespace vigil::automata
