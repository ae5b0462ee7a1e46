#include "vigil/step/claims/waiting.h"

#include <utility>

#include "vigil/step/claims/inquiry.h"
#include "vigil/step/claims/judge.h"
#include "vigil/step/lower/build.h"

namespace vigil::step {
namespace {

using automata::Join;
using logic::Claim;

constexpr std::size_t kTable = 0;

class Waiting {
 public:
  Waiting(Search& search, Predicates& row, Unit& unit)
      : in_step_(search),
        row_(row),
        unit_(unit),
        root_(search.inquiry().root),
        scope_(search.spec()[root_]),
        part_(scope_.parts[0]),
        awaits_(search.spec()[part_].kind == Claim::Kind::Occurrence),
        opener_(search.inquiry().joins.at(root_)[0]) {
    if (is_timed()) due_ = add_variable(unit, {"due", Type::Time, kNever});
  }

  /// What closes an instance lies outside it, and what opens one does too.
  void lower() {
    Block step;
    if (is_timed()) {
      Function expire{"expire"};
      drop_the_late(expire);
      unit_.helpers.push_back(std::move(expire));
      for (Block* block : {&step, &unit_.advance.body}) {
        add_if(*block, is_less(due_, now()), {{Invoke{0}}});
      }
    }
    if (scope_.kind == Claim::Kind::Since) close(step);
    if (awaits_) {
      in_step_.each(sought(), {}, {}, boolean(true), step, [](const Match& match, Block& inner) {
        inner.push_back({Drop{kTable, match.entries[1]}});
      });
    } else {
      forbid(step);
    }
    open(step);
    append(unit_.step.body, step);
    if (awaits_) fail_the_rest();
    refer();
  }

  /// That of the oldest instance. `due_` may be that of one that has been settled since.
  [[nodiscard]] std::optional<Deadline> first_deadline() const {
    if (!awaits_ || !is_timed()) return std::nullopt;
    Deadline first;
    Block& body = first.function.body;
    Search search = search_in(first.function);
    first.time = let(first.function, body, "soonest", integer(Type::Time, kNever));
    const Expr is_found = let(first.function, body, "is_found", boolean(false));
    search.each(opener_, {}, {}, negation(is_found), body, [&](const Match& match, Block& inner) {
      const Expr time = alarm(boolean(true), match.last.time, upper_bound(scope_.within), true);
      append(inner, {{Assign{first.time, time}}, {Assign{is_found, boolean(true)}}});
    });
    return first;
  }

 private:
  [[nodiscard]] bool is_timed() const { return scope_.within != logic::kUntimed; }
  [[nodiscard]] const Join& sought() const { return in_step_.inquiry().joins.at(part_)[0]; }
  [[nodiscard]] Search search_in(Function& function) const {
    return {in_step_.spec(), in_step_.inquiry(), row_, function};
  }
  [[nodiscard]] Expr deadline(const Expr& time) const {
    return time_after(time, upper_bound(scope_.within));
  }

  /// Tells of an instance, up to its part's first case.
  Judge begin(Search& search, const Block& binds, const Stamp& opening, const Expr& to,
              Block& block) {
    Judge judge(search, unit_, truth(Truth::False), boolean(true));
    judge.enter(root_, {}, block);
    judge.tell_case(binds, block);
    judge.enter(part_, {row_after(opening.row), to}, block);
    return judge;
  }

  void fail(Search& search, const Block& binds, const Stamp& opening, const Expr& to, Cause cause,
            Block& block) {
    begin(search, binds, opening, to, block).leave(part_, truth(Truth::False), block);
    block.push_back({Violate{opening.row, opening.time, count(1), cause}});
  }

  void drop_the_late(Function& function) {
    Search search = search_in(function);
    const Expr is_done = let(function, function.body, "is_done", boolean(false));
    function.body.push_back({Assign{due_, integer(Type::Time, kNever)}});
    search.each(
        opener_, {}, {}, negation(is_done), function.body, [&](const Match& match, Block& inner) {
          Block late;
          if (awaits_) fail(search, match.notes, match.last, Segment().to, Cause::Deadline, late);
          late.push_back({Drop{kTable, match.entries[0]}});
          const Expr limit = deadline(match.last.time);
          inner.push_back({Choose{
              {{is_less(limit, now()), std::move(late)},
               {boolean(true), {{Assign{due_, limit}}, {Assign{is_done, boolean(true)}}}}}}});
        });
  }

  void close(Block& block) {
    const Join& closer = in_step_.inquiry().joins.at(root_)[1];
    in_step_.each(closer, {}, {}, boolean(true), block, [&](const Match& match, Block& inner) {
      const Block binds(match.notes.rbegin(), match.notes.rend());
      if (awaits_) fail(in_step_, binds, match.first, this_row(), Cause::Interrupted, inner);
      inner.push_back({Drop{kTable, match.entries[1]}});
    });
  }

  void forbid(Block& block) {
    in_step_.each_ending(sought(), {}, {}, boolean(true), block,
                         [&](const Match& match, Block& inner) {
                           if (!match.notes.empty()) {
                             begin(in_step_, {match.notes[1]}, match.first, Segment().to, inner)
                                 .tell_case({match.notes[0]}, inner);
                           }
                           inner.push_back({Violate{this_row(), now(), count(1), Cause::Row}});
                         });
  }

  void open(Block& block) {
    Block opened = count_one_trigger(unit_);
    if (is_timed()) opened.push_back({Assign{due_, earlier(due_, deadline(now()))}});
    Expr may_open = boolean(true);
    if (scope_.kind == Claim::Kind::After && scope_.which == Claim::Which::First) {
      const Expr has_opened = add_variable(unit_, {"has_opened", Type::Bool});
      opened.push_back({Assign{has_opened, boolean(true)}});
      may_open = negation(has_opened);
    }
    Block kept;
    keep_row(in_step_, kTable, opened, kept);
    add_if(block, may_open, std::move(kept));
  }

  /// It leaves the table as it is, since a monitor goes on after an ending that is only tried.
  void fail_the_rest() {
    Search search = search_in(unit_.finish);
    const Expr is_spared = leaf(Expr::Op::Ends, Type::Bool, static_cast<std::size_t>(Ending::Best));
    const Expr goes_on = let(unit_.finish, unit_.finish.body, "goes_on", boolean(true));
    search.each(opener_, {}, {}, goes_on, unit_.finish.body, [&](const Match& match, Block& inner) {
      Choose choice;
      for (const Cause cause : {Cause::Deadline, Cause::End}) {
        if (cause == Cause::Deadline && !is_timed()) continue;
        Branch& branch = choice.branches.emplace_back(Branch{
            cause == Cause::End ? negation(is_spared) : is_less(deadline(match.last.time), now())});
        fail(search, match.notes, match.last, Segment().to, cause, branch.body);
      }
      choice.branches.push_back({boolean(true), {{Assign{goes_on, boolean(false)}}}});
      inner.push_back({std::move(choice)});
    });
  }

  void refer() {
    Search search = search_in(unit_.refer);
    Block& block = unit_.refer.body;
    const Expr has_oldest = let(unit_.refer, block, "has_oldest", boolean(false));
    search.each(opener_, {}, {}, negation(has_oldest), block,
                [&](const Match& match, Block& inner) {
                  inner.push_back({Refer{match.last.row}});
                  inner.push_back({Assign{has_oldest, boolean(true)}});
                });
    search.each(opener_, {this_row()}, {}, boolean(true), block,
                [](const Match& match, Block& inner) { inner.push_back({Refer{match.last.row}}); });
  }

  Search& in_step_;
  Predicates& row_;
  Unit& unit_;
  logic::ClaimId root_;
  const Claim& scope_;
  logic::ClaimId part_;
  bool awaits_;
  const Join& opener_;
  Expr due_;  ///< No instance's time runs out before this has passed.
};

}  // namespace

std::optional<Deadline> lower_waiting(Search& search, Predicates& row, Unit& unit) {
  Waiting waiting(search, row, unit);
  waiting.lower();
  return waiting.first_deadline();
}

}  // namespace vigil::step
