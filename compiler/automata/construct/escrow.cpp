#include "vigil/automata/construct/escrow.h"

#include <utility>

#include "vigil/automata/construct/clues.h"

namespace vigil::automata {

Escrow Escrow::of_count(Builder& builder, const std::string& name, Blame next) {
  Escrow escrow(builder, std::move(next));
  escrow.held_.copies = builder.add_register(name + "_count", Sort::Count);
  return escrow;
}

Escrow Escrow::of_rows(Builder& builder, const std::string& name, Blame next,
                       std::vector<Term> clues) {
  Escrow escrow = of_count(builder, name, std::move(next));
  escrow.has_rows_ = true;
  escrow.held_.row = builder.add_register(name + "_row", Sort::Row);
  escrow.held_.time = builder.add_register(name + "_time", Sort::Time, Role::Scratch);
  escrow.clues_ = std::move(clues);
  escrow.held_.clues = escrow.clues_;

  const bool queues = escrow.next_.detail == Detail::Each;
  Queue queue{name, {{"row", Sort::Row}, {"time", Sort::Time}}};
  for (std::size_t i = 0; i < escrow.clues_.size(); ++i) {
    const Sort sort = escrow.clues_[i].sort;
    if (queues) {
      queue.columns.push_back({kClueNames[i], sort});
    } else if (i >= kFailedAt || escrow.clues_[i].op != Term::Op::Constant) {
      escrow.held_.clues[i] = builder.add_register(name + "_" + kClueNames[i], sort, Role::Scratch);
    }
  }
  if (queues) escrow.each_ = builder.add_queue(std::move(queue), {.expendable = true});
  return escrow;
}

Actions Escrow::hold(const Ticket& ticket, Cause cause) const {
  Actions actions{Assign{held_.copies, held_.copies + ticket.copies}};
  if (!has_rows_) return actions;

  std::vector<Term> clues = clues_;
  if (!clues.empty()) {
    clues[kFailedAt] = row_at_hand();
    clues[kFailedBy] = count(static_cast<std::int64_t>(cause));
  }
  const auto keep_if_first = [&](const Term& place, const Term& value) {
    if (place.op != Term::Op::Register) return;
    actions.emplace_back(Assign{place, select(less(ticket.row, held_.row), value, place)});
  };
  for (std::size_t i = 0; !each_ && i < clues.size(); ++i) keep_if_first(held_.clues[i], clues[i]);
  keep_if_first(held_.time, ticket.time);
  keep_if_first(held_.row, ticket.row);
  if (each_) {
    clues.insert(clues.begin(), {ticket.row, ticket.time});
    actions.emplace_back(Push{*each_, std::move(clues)});
  }
  return actions;
}

Ticket Escrow::oldest_queued() const {
  Ticket ticket{builder_.oldest(*each_, 0), builder_.oldest(*each_, 1)};
  for (std::size_t i = 0; i < clues_.size(); ++i) {
    ticket.clues.push_back(builder_.oldest(*each_, 2 + i));
  }
  return ticket;
}

void Escrow::release_when(const Term& confirmed, bool pends) {
  Automaton automaton = stateless("confirm");
  for (const auto& [phase, when] : {std::pair{Phase::Peek, confirmed},
                                    std::pair{Phase::Finish, flag(pends) & ends(Ending::Worst)}}) {
    Actions release{builder_.reset(held_.copies)};
    if (has_rows_) release.emplace_back(builder_.reset(held_.row));
    if (each_) {
      add_loop(automaton, phase, when & has_entries(*each_),
               next_.actions(oldest_queued(), Cause::Later) + Actions{Pop{*each_}});
    } else {
      release = next_.actions(held_, Cause::Later) + release;
    }
    add_loop(automaton, phase, when & less(count(0), held_.copies), release);
  }
  builder_.add(std::move(automaton));
}

}  // namespace vigil::automata
