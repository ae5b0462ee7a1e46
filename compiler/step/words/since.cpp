#include "vigil/step/words/since.h"

#include <utility>

namespace vigil::step {
namespace {

using Op = Expr::Op;

Expr all_of(Expr a, Expr b) { return mask_of(Op::And, std::move(a), std::move(b)); }
Expr has_rows(Expr mask) { return negation(equal(std::move(mask), no_rows())); }
Expr time_at(Expr position) { return apply(Op::TimeAt, Type::Time, std::move(position)); }
Expr first_of(Expr mask) { return apply(Op::FirstBit, Type::Count, std::move(mask)); }
Expr last_of(Expr mask) { return apply(Op::LastBit, Type::Count, std::move(mask)); }
Expr less_one(Expr mask) { return mask_of(Op::Add, std::move(mask), integer(Type::Mask, -1)); }
Expr less(Expr a, Expr b) { return apply(Op::Subtract, Type::Time, std::move(a), std::move(b)); }

/// A row is true by a witness within the word, or by one from before it, which the state holds.
class Since {
 public:
  Since(const automata::Recall& recall, const Machine& machine, const Masks& masks,
        Function& function)
      : machine_(machine),
        function_(function),
        interval_(recall.timing.interval),
        first_time_(named(function.body, "start", time_at(count(0)))),
        last_time_(named(function.body, "end", time_at(minus(rows_in_word(), count(1))))),
        truth_(named(function.body, "truth", no_rows())) {
    Block& body = function.body;
    const Expr rows = below(rows_in_word());
    const Expr lasts = named(body, "lasts", masks.of(recall.lasts));
    const Expr begins = named(body, "begins", all_of(masks.of(recall.begins), rows));
    breaks_ = named(body, "breaks", all_of(mask_of(Op::Not, lasts), rows));
    Expr within =
        apply(Op::Since, Type::Mask, lasts, begins, lower_bound(interval_), upper_bound(interval_));
    within.id = recall.timing.strict ? 1 : 0;
    body.push_back(when(has_rows(begins), {{Assign{truth_, std::move(within)}}}));

    const Expr through_break = mask_of(Op::Xor, breaks_, less_one(breaks_));
    unbroken_ = named(body, "unbroken",
                      recall.timing.strict ? through_break : all_of(through_break, lasts));
    const Expr last_break = last_of(mask_of(Op::Or, breaks_, integer(Type::Mask, 1)));
    survivors_ = named(body, "survivors", all_of(begins, from(last_break)));
  }

  Expr with_clock(const Expr& clock, bool keeps_latest) && {
    const auto location = [&](std::int64_t id) {
      return Expr{Op::Integer, Type::Location, id,
                  static_cast<std::uint32_t>(machine_.location->id)};
    };
    Block& body = function_.body;
    const Expr seen = equal(*machine_.location, location(1));
    Block cover;
    add_covered(clock, clock, cover);
    body.push_back(when(seen, std::move(cover)));

    const Expr stays = named(body, "stays", both(seen, equal(breaks_, no_rows())));
    const Expr starts = both(has_rows(survivors_), keeps_latest ? boolean(true) : negation(stays));
    const Expr witness = keeps_latest ? last_of(survivors_) : first_of(survivors_);
    body.push_back(when(starts, {{Assign{clock, time_at(witness)}}}));
    body.push_back({Assign{*machine_.location,
                           pick(either(stays, has_rows(survivors_)), location(1), location(0))}});
    return truth_;
  }

  Expr with_runs(const Unit& unit, std::size_t runs) && {
    Block& body = function_.body;
    const auto first = [&](Expr entry) { return cell(unit, runs, std::move(entry), 0); };
    const auto last = [&](Expr entry) { return cell(unit, runs, std::move(entry), 1); };
    const Expr any = is_positive(size_of(runs));

    const Expr entry = named(body, "entry", count(0));
    Block cover;
    add_covered(first(entry), last(entry), cover);
    cover.push_back({Assign{entry, plus(entry, count(1))}});
    body.push_back(
        as_long_as(both(is_less(entry, size_of(runs)), is_ripe(first(entry))), std::move(cover)));

    body.push_back(when(has_rows(breaks_), {{Clear{runs}}}));
    body.push_back(as_long_as(both(any, has_expired(last(count(0)))), {{Pop{runs}}}));

    Block keep;
    const Expr young = reach(time_before(last_time_, interval_),
                             at_most(integer(Type::Time, 0), upper_bound(interval_)), keep);
    const Expr left = named(keep, "left", all_of(survivors_, from(young)));
    const Expr latest = named(keep, "latest", last_of(survivors_));
    Block one;
    const Expr time = named(one, "witness", time_at(first_of(left)));
    const Expr newest = last(minus(size_of(runs), count(1)));
    one.push_back({Choose{{{both(any, adjoins(newest, time)), {{Assign{newest, time}}}},
                           {boolean(true), {{Push{runs, {time, time}}}}}}}});
    // If the latest adjoins this one, so do all between them.
    const Expr rest = all_of(left, less_one(left));
    one.push_back(
        {Assign{left, pick(adjoins(time, time_at(latest)), all_of(rest, from(latest)), rest)}});
    keep.push_back(as_long_as(has_rows(left), std::move(one)));
    body.push_back(when(has_rows(survivors_), std::move(keep)));
    return truth_;
  }

 private:
  Expr named(Block& block, const char* what, Expr value) {
    return let(function_, block, machine_.automaton->name + " " + what, std::move(value));
  }

  [[nodiscard]] Expr ripens(Expr time) const {
    return alarm(boolean(true), std::move(time), lower_bound(interval_), false);
  }
  [[nodiscard]] Expr expires(Expr time) const {
    return alarm(boolean(true), std::move(time), upper_bound(interval_), true);
  }
  // By the word's last row. These compare ages, since the two above stop at the last time that
  // there is, and a row may have that time.
  [[nodiscard]] Expr is_ripe(Expr time) const {
    return at_most(lower_bound(interval_), less(last_time_, std::move(time)));
  }
  [[nodiscard]] Expr has_expired(Expr time) const {
    return is_less(upper_bound(interval_), less(last_time_, std::move(time)));
  }
  /// As automata::Ages has it.
  [[nodiscard]] Expr adjoins(Expr earlier, Expr later) const {
    return at_most(less(less(std::move(later), std::move(earlier)), integer(Type::Time, 1)),
                   less(upper_bound(interval_), lower_bound(interval_)));
  }

  /// Op::Reach for a time that `has_come` by the word's last row, with no search for one outside
  /// it.
  Expr reach(Expr when_reached, Expr has_come, Block& block) {
    const Expr time = named(block, "time", std::move(when_reached));
    const Expr comes = named(block, "comes", std::move(has_come));
    Expr position = named(block, "reached", pick(comes, count(0), rows_in_word()));
    block.push_back(when(both(comes, is_less(first_time_, time)),
                         {{Assign{position, apply(Op::Reach, Type::Count, time)}}}));
    return position;
  }

  /// Adds the rows that a run of earlier witnesses makes true.
  void add_covered(const Expr& first, const Expr& last, Block& block) {
    const Expr begin = reach(ripens(first), is_ripe(first), block);
    const Expr end = reach(expires(last), has_expired(last), block);
    const Expr rows = all_of(unbroken_, all_of(from(begin), below(end)));
    block.push_back({Assign{truth_, mask_of(Op::Or, truth_, rows)}});
  }

  const Machine& machine_;
  Function& function_;
  logic::IntervalId interval_;
  Expr first_time_;
  Expr last_time_;
  Expr truth_;
  Expr breaks_;     ///< The rows that end all earlier witnesses.
  Expr unbroken_;   ///< Those that a witness from before the word can reach.
  Expr survivors_;  ///< The witnesses that no later row of the word ends.
};

}  // namespace

Expr lower_since(const automata::Recall& recall, const Machine& machine, const Masks& masks,
                 const Edges& edges, const Unit& unit, Function& function) {
  Since since(recall, machine, masks, function);
  if (recall.runs) return std::move(since).with_runs(unit, automata::index(*recall.runs));
  return std::move(since).with_clock(edges.lower(*recall.clock), recall.keeps_latest);
}

}  // namespace vigil::step
