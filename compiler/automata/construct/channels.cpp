#include "vigil/automata/construct/channels.h"

#include <optional>
#include <utility>

namespace vigil::automata {
namespace {

Term says(const Builder& builder, Channel channel, bool truth) {
  return has_entries(channel.queue) & is(next_answer(builder, channel), truth);
}

Assign increase(const Term& reg) { return {reg, reg + count(1)}; }
Assign decrease(const Term& reg) { return {reg, reg - count(1)}; }

}  // namespace

Channel join(Builder& builder, Channel left, Channel right, bool settling) {
  const Channel out = add_channel(builder);
  // How many more of the left's answers than of the right's have been read. The side that is behind
  // owes answers that no longer matter.
  const Term lead = builder.add_register("left_lead", Sort::Count);
  const Actions read_left{Pop{left.queue}, increase(lead)};
  const Actions read_right{Pop{right.queue}, decrease(lead)};
  const Actions settle{Push{out.queue, {flag(settling)}}};

  Automaton automaton = stateless(settling ? "either" : "both");
  const auto loop = [&](Term guard, Actions actions) {
    add_loop(automaton, Phase::Idle, std::move(guard), std::move(actions));
  };
  loop(less(lead, count(0)) & has_entries(left.queue), read_left);
  loop(less(count(0), lead) & has_entries(right.queue), read_right);
  loop(says(builder, left, settling), settle + read_left);
  loop(says(builder, right, settling), settle + read_right);
  loop(has_entries(left.queue) & has_entries(right.queue),
       {Push{out.queue, {flag(!settling)}}, Pop{left.queue}, Pop{right.queue}});
  builder.add(std::move(automaton));
  return out;
}

Channel gate(Builder& builder, const Term& asked, const Term& settled, bool settling,
             Channel rest) {
  if (settled.is(false)) return rest;
  const Channel out = add_channel(builder);
  const Channel order{builder.add_queue({"order", {{"settled", Sort::Flag}}, true})};
  builder.add(on_each_row("note_order", asked, {Push{order.queue, {settled}}}));

  Automaton automaton = stateless("merge");
  add_loop(automaton, Phase::Idle, says(builder, order, true),
           {Push{out.queue, {flag(settling)}}, Pop{order.queue}});
  add_loop(automaton, Phase::Idle, has_entries(rest.queue),
           {Push{out.queue, {next_answer(builder, rest)}}, Pop{order.queue}, Pop{rest.queue}});
  builder.add(std::move(automaton));
  return out;
}

Fork::Fork(Builder& builder, Channel source) : source_(source) {
  Automaton automaton = stateless("fork");
  add_loop(automaton, Phase::Idle, has_entries(source.queue), {Pop{source.queue}});
  stage_ = builder.add(std::move(automaton));
}

Channel Fork::add_reader(Builder& builder) const {
  const Channel out = add_channel(builder);
  Actions& actions = std::get<Automaton>(builder.stage(stage_)).edges.front().actions;
  actions.insert(actions.end() - 1, Push{out.queue, {next_answer(builder, source_)}});
  return out;
}

void replay(Builder& builder, std::span<const Operand> operands, bool needs_time,
            const std::function<std::vector<Automaton>(const std::vector<Term>&)>& make,
            const Term& played) {
  // The tape keeps what was known of each row at the time.
  const auto is_taped = [](const Operand& operand) {
    const Term* term = std::get_if<Term>(&operand);
    return term != nullptr && term->op != Term::Op::Constant;
  };
  Queue layout{"tape", {}, true};
  std::vector<Term> cells;
  for (const Operand& operand : operands) {
    if (!is_taped(operand)) continue;
    layout.columns.push_back({"operand", Sort::Flag});
    cells.push_back(std::get<Term>(operand));
  }
  if (needs_time) {
    layout.columns.push_back({"time", Sort::Time});
    cells.push_back(now());
  }

  Replay stage{flag(true), flag(false), now()};
  std::optional<QueueId> tape;
  if (!cells.empty()) {
    tape = builder.add_queue(std::move(layout));
    stage.consume.emplace_back(Pop{*tape});
    if (needs_time) {
      stage.behind = has_entries(*tape);
      stage.time = builder.oldest(*tape, cells.size() - 1);
    }
    builder.add(on_each_row("record", played, {Push{*tape, std::move(cells)}}));
  }

  std::vector<Term> terms;
  std::size_t column = 0;
  for (const Operand& operand : operands) {
    if (const Channel* channel = std::get_if<Channel>(&operand)) {
      stage.ready = stage.ready & has_entries(channel->queue);
      stage.consume.emplace_back(Pop{channel->queue});
      terms.push_back(next_answer(builder, *channel));
    } else {
      terms.push_back(is_taped(operand) ? builder.oldest(*tape, column++)
                                        : std::get<Term>(operand));
    }
  }
  stage.automata = make(terms);
  builder.add(std::move(stage));
}

void judge(Builder& builder, const Term& asked, std::span<const Channel> conjuncts,
           const Blame& blame) {
  Queue layout{"obligations", {{"row", Sort::Row}, {"time", Sort::Time}}};
  std::vector<Term> cells{this_row(), now()};
  if (conjuncts.size() > 1) {
    layout.columns.push_back({"failed", Sort::Flag});
    cells.push_back(flag(false));
  }
  const QueueId tickets = builder.add_queue(std::move(layout));
  builder.add(on_each_row("oblige", asked, {Push{tickets, std::move(cells)}}));
  const auto fail = [&](const Term& position) {
    return blame.actions({builder.cell(tickets, position, 0), builder.cell(tickets, position, 1)},
                         Cause::Later);
  };

  Automaton automaton = stateless("judge");
  if (conjuncts.size() == 1) {
    const Actions retire{Pop{conjuncts[0].queue}, Pop{tickets}};
    add_loop(automaton, Phase::Idle, says(builder, conjuncts[0], false), fail(count(0)) + retire);
    add_loop(automaton, Phase::Idle, has_entries(conjuncts[0].queue), retire);
  } else {
    Term all_answered = flag(true);
    Actions retire{Pop{tickets}};
    for (const Channel conjunct : conjuncts) {
      const Term answered = builder.add_register("answered", Sort::Count);
      const Term failed = builder.cell(tickets, answered, 2);
      add_loop(automaton, Phase::Idle, says(builder, conjunct, false) & !failed,
               fail(answered) + Actions{Assign{failed, flag(true)}});
      add_loop(automaton, Phase::Idle, has_entries(conjunct.queue),
               {Pop{conjunct.queue}, increase(answered)});
      all_answered = std::move(all_answered) & less(count(0), answered);
      retire.emplace_back(decrease(answered));
    }
    add_loop(automaton, Phase::Idle, all_answered, retire);
  }
  builder.add(std::move(automaton));
}

}  // namespace vigil::automata
