#include "vigil/step/claims/inquiry.h"

#include <utility>

#include "vigil/step/claims/judge.h"
#include "vigil/step/claims/waiting.h"
#include "vigil/step/lower/build.h"

namespace vigil::step {
namespace {

using automata::Inquiry;
using Strategy = logic::Strategy::Kind;

Expr ends(Ending ending) {
  return leaf(Expr::Op::Ends, Type::Bool, static_cast<std::size_t>(ending));
}
Expr triggers_of(const Unit& unit) { return leaf(Expr::Op::Variable, Type::Count, *unit.triggers); }

void judge_at_end(const logic::Spec& spec, const Inquiry& inquiry, Predicates& row, Unit& unit) {
  const Expr has_rows = add_variable(unit, {"has_rows", Type::Bool});
  const Expr start = add_variable(unit, {"start", Type::Time});
  add_if(unit.step.body, negation(has_rows),
         {{Assign{has_rows, boolean(true)}}, {Assign{start, now()}}});

  unit.row_sets = {"blamed"};
  Block body{{Unmark{kBlamed}}};
  if (unit.triggers) {
    unit.row_sets.emplace_back("triggered");
    append(body, {{Unmark{kTriggered}}, {Assign{triggers_of(unit), count(0)}}});
  }
  const Expr is_open = let(unit.finish, body, "is_open", negation(ends(Ending::Closed)));
  const Expr tolerance = let(unit.finish, body, "tolerance",
                             pick(ends(Ending::Worst), truth(Truth::Unknown), truth(Truth::False)));
  Search search(spec, inquiry, row, unit.finish);
  Judge(search, unit, tolerance, boolean(true))
      .judge(inquiry.root, {{}, is_open, {integer(Type::Row, 0), start}, boolean(true)}, body);
  if (unit.triggers) add_if(body, negation(has_rows), {{Assign{triggers_of(unit), count(0)}}});
  unit.finish.body = std::move(body);
}

Statement violate_here() { return {Violate{this_row(), now(), count(1), Cause::Row}}; }

void forbid_promptly(Search& search, Unit& unit, Block& block) {
  const Inquiry& inquiry = search.inquiry();
  if (unit.triggers) block.push_back({Assign{triggers_of(unit), count(1)}});
  const Judge judge(search, unit, truth(Truth::False), boolean(true));
  const Expr has_failed = let(unit.step, block, "has_failed", boolean(false));
  for (const automata::Join& join : inquiry.joins.at(inquiry.root)) {
    Block tried;
    search.each_ending(join, {}, {}, boolean(true), tried, [&](const Match& match, Block& inner) {
      judge.enter(inquiry.root, {}, inner);
      judge.tell_case(match.notes, inner);
      append(inner, {violate_here(), {Assign{has_failed, boolean(true)}}});
    });
    add_if(block, negation(has_failed), std::move(tried));
  }
}

/// Notes would slow down the instances that hold, so one that fails is judged again for them.
void look_back_promptly(Search& search, Unit& unit, Block& block) {
  const Inquiry& inquiry = search.inquiry();
  search.each(inquiry.joins.at(inquiry.root)[0], {}, {}, boolean(true), block,
              [&](const Match& match, Block& inner) {
                append(inner, count_one_trigger(unit));
                const Place place{{}, boolean(false), match.last, boolean(false)};
                const Expr tells = let(unit.step, inner, "tells", boolean(false));
                const Expr again = let(unit.step, inner, "again", boolean(true));
                Judge judge(search, unit, truth(Truth::False), tells);
                Block judged;
                judge.enter(inquiry.root, {}, judged);
                const Expr fails =
                    equal(judge.instance(inquiry.root, match, place, judged), truth(Truth::False));
                if (!inquiry.takes_notes) {
                  append(inner, judged);
                  return add_if(inner, fails, {violate_here()});
                }
                add_if(judged, tells, {violate_here()});
                append(judged, {{Assign{again, both(fails, negation(tells))}},
                                {Assign{tells, boolean(true)}}});
                inner.push_back(as_long_as(again, std::move(judged)));
              });
}

}  // namespace

void keep_row(Search& search, std::size_t table, const Block& then, Block& block) {
  const Inquiry& inquiry = search.inquiry();
  const automata::Table& source = inquiry.tables[table];
  search.if_selected(source.rows, source.columns, block, [&](Predicates& row, Block& inner) {
    Append entry{table};
    for (const logic::NodeId column : source.columns)
      entry.cells.push_back(boxed(row.lower(column)));
    if (inquiry.window != logic::kUntimed) entry.needed_from = time_before(now(), inquiry.window);
    inner.push_back({std::move(entry)});
    append(inner, then);
  });
}

std::optional<Deadline> lower_inquiry(const logic::Spec& spec, const Inquiry& inquiry,
                                      Predicates& row, Unit& unit) {
  for (const automata::Table& table : inquiry.tables) {
    unit.tables.push_back({table.name, table.columns.size(), table.indices});
  }
  Search search(spec, inquiry, row, unit.step);
  if (inquiry.strategy == Strategy::Waiting) return lower_waiting(search, row, unit);

  // What is read off the row goes straight into the step, and so ahead of this.
  Block block;
  if (inquiry.strategy == Strategy::Tables) {
    judge_at_end(spec, inquiry, row, unit);
  } else if (spec[inquiry.root].kind == logic::Claim::Kind::Absence) {
    forbid_promptly(search, unit, block);
  } else {
    look_back_promptly(search, unit, block);
  }
  for (std::size_t table = 0; table < inquiry.tables.size(); ++table)
    keep_row(search, table, {}, block);
  append(unit.step.body, block);
  return std::nullopt;
}

}  // namespace vigil::step
