#include "vigil/automata/construct/clues.h"

#include <algorithm>
#include <utility>

namespace vigil::automata {
namespace {

Term no_row() { return constant(Sort::Row, kNoRow); }

/// Without a branch, which a condition that comes and goes would make hard to predict.
Term note_latest(Builder& builder, const char* name, const Term& when) {
  if (when.is(false)) return no_row();
  Term row = builder.add_register(name, Sort::Row, Role::Scratch);
  builder.add(on_each_row(name, flag(true), {Assign{row, select(when, this_row(), row)}}));
  return row;
}

Term note_first_opening(Builder& builder, const Term& opens, const Term& closes) {
  if (opens.is(false)) return no_row();
  Term row = builder.add_register(kClueNames[0], Sort::Row, Role::Scratch);
  const Term is_open = builder.add_register("is_open", Sort::Flag, Role::Scratch);
  builder.add(on_each_row(kClueNames[0], flag(true),
                          {Assign{row, select(opens & !is_open, this_row(), row)},
                           Assign{is_open, (opens | is_open) & !closes}}));
  return row;
}

}  // namespace

std::vector<Term> track_clues(Builder& builder, Signals& signals, const Obligation& obligation) {
  const logic::Graph& graph = builder.graph();
  std::vector<Term> clues(kClues, no_row());
  clues[kFailedBy] = count(0);

  if (!graph.looks_ahead(obligation.opens) && !graph.looks_ahead(obligation.closes)) {
    const Term opens = signals(obligation.opens);
    if (!opens.is(false)) {
      clues[0] = note_first_opening(builder, opens, signals(obligation.closes));
      clues[1] = note_latest(builder, kClueNames[1], opens);
    }
  }
  if (obligation.recalled && !graph.looks_ahead(obligation.recalled->subject) &&
      !graph.looks_ahead(obligation.recalled->meanwhile)) {
    clues[2] = note_latest(builder, kClueNames[2], signals(obligation.recalled->subject));
    clues[3] = note_latest(builder, kClueNames[3], !signals(obligation.recalled->meanwhile));
  }
  const auto is_kept = [](const Term& clue) { return clue.op != Term::Op::Constant; };
  if (!obligation.confirmation && std::ranges::none_of(clues, is_kept)) clues.clear();
  return clues;
}

EarlierClues::EarlierClues(Builder& builder, const Term& opening, const Term& subject)
    : terms_(kClues, no_row()) {
  terms_[kFailedBy] = count(0);
  for (const auto& [clue, when] : {std::pair{0, opening}, std::pair{2, subject}}) {
    if (when.is(false)) continue;
    const Term& row = terms_[clue] =
        builder.add_register(kClueNames[clue], Sort::Row, Role::Scratch);
    updates_.emplace_back(Assign{row, select(when, this_row(), row)});
  }
}

void EarlierClues::note_row(Builder& builder) const {
  if (!updates_.empty()) builder.add(on_each_row("clues", flag(true), updates_));
}

}  // namespace vigil::automata
