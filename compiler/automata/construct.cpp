#include "vigil/automata/construct.h"

#include <utility>

#include "vigil/automata/construct/builder.h"
#include "vigil/automata/construct/demands.h"
#include "vigil/automata/construct/obligation.h"
#include "vigil/automata/construct/signals.h"
#include "vigil/automata/verify.h"

namespace vigil::automata {
namespace {

/// Keeps rows back until the stretch that they lie in is known to close.
class Escrow {
 public:
  /// Unless `needs_rows`, only the number of rows is passed on.
  Escrow(Builder& builder, const std::string& name, Blame next, bool needs_rows)
      : builder_(builder), next_(std::move(next)), needs_rows_(needs_rows) {
    held_.copies = builder.add_register(name + "_count", Sort::Count);
    if (needs_rows) {
      held_.row = builder.add_register(name + "_row", Sort::Row);
      held_.time = builder.add_register(name + "_time", Sort::Time);
    }
    if (next_.detail == Detail::Each) {
      each_ = builder.add_queue({name, {{"row", Sort::Row}, {"time", Sort::Time}}},
                                {.expendable = true});
    }
  }

  [[nodiscard]] Blame blame() const {
    return {next_.detail, [this](const Ticket& ticket, Cause) { return hold(ticket); }};
  }

  /// Must follow every stage that blames.
  void release_when(const Term& confirmed) {
    Automaton automaton = stateless("confirm");
    for (const auto& [phase, when] :
         {std::pair{Phase::Peek, confirmed}, std::pair{Phase::Finish, ends(Ending::Worst)}}) {
      Actions release{builder_.reset(held_.copies)};
      if (needs_rows_) release.emplace_back(builder_.reset(held_.row));
      if (each_) {
        const Ticket oldest{builder_.oldest(*each_, 0), builder_.oldest(*each_, 1)};
        add_loop(automaton, phase, when & has_entries(*each_),
                 next_.actions(oldest, Cause::Later) + Actions{Pop{*each_}});
      } else {
        release = next_.actions(held_, Cause::Later) + release;
      }
      add_loop(automaton, phase, when & less(count(0), held_.copies), release);
    }
    builder_.add(std::move(automaton));
  }

 private:
  [[nodiscard]] Actions hold(const Ticket& ticket) const {
    Actions actions{Assign{held_.copies, held_.copies + ticket.copies}};
    if (needs_rows_) {
      const Term earlier = less(ticket.row, held_.row);
      actions.emplace_back(Assign{held_.time, select(earlier, ticket.time, held_.time)});
      actions.emplace_back(Assign{held_.row, select(earlier, ticket.row, held_.row)});
    }
    if (each_) actions.emplace_back(Push{*each_, {ticket.row, ticket.time}});
    return actions;
  }

  Builder& builder_;
  Blame next_;
  bool needs_rows_;
  Ticket held_;
  std::optional<QueueId> each_;
};

Network network_of(logic::Spec& spec, std::size_t property, const Options& options) {
  const Obligation obligation = obligation_of(spec.graph, spec.properties[property]);
  Network network{property};
  Builder builder(network, spec.graph);
  Signals signals(builder);

  // Triggers are counted as the violations of "never triggered".
  const auto enforce = [&](logic::NodeId formula, bool truth, const Blame& blame) {
    if (!obligation.confirmation) {
      demand(builder, signals, formula, truth, blame);
      return;
    }
    Escrow escrow(builder, truth ? "unconfirmed" : "unconfirmed_triggers", blame, truth);
    demand(builder, signals, formula, truth, escrow.blame());
    escrow.release_when(signals(*obligation.confirmation));
  };

  enforce(obligation.met, true,
          {options.detail, [](const Ticket& ticket, Cause cause) {
             return Actions{Violate{ticket.row, ticket.time, ticket.copies, cause}};
           }});
  if (options.count_triggers) {
    const Term triggers = builder.add_register("triggers", Sort::Count);
    network.triggers = static_cast<RegisterId>(triggers.value);
    enforce(obligation.triggered, false,
            {Detail::Count, [&](const Ticket& ticket, Cause) {
               return Actions{Assign{triggers, triggers + ticket.copies}};
             }});
  }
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
