#include "vigil/step/words/rows.h"

#include <algorithm>
#include <utility>

#include "vigil/automata/construct/builder.h"
#include "vigil/automata/latches.h"
#include "vigil/automata/motion.h"
#include "vigil/automata/walk.h"
#include "vigil/step/lower/row.h"

namespace vigil::step {
namespace {

using automata::Bulk;
using automata::Motion;
using Op = Expr::Op;

/// To find a still costs about what this many rows do, where their branches can be foreseen.
constexpr std::int64_t kStillCost = 4;
/// And so much more, if the row of an alarm must be searched for.
constexpr std::int64_t kSearchCost = 6;
/// While stills have lately cost this much more than they have saved, every row is read. Each word
/// forgives one, so that a still is tried again every few words.
constexpr std::int64_t kMostWasted = 32;

Statement collect(const Expr& so_far, Expr truths, Expr rows) {
  return {Assign{so_far,
                 mask_of(Op::Or, so_far, mask_of(Op::And, std::move(truths), std::move(rows)))}};
}

class Rows {
 public:
  Rows(const automata::Network& network, Remainder rest, const Lowered& lowered, Masks& masks,
       Function& function)
      : network_(network),
        rest_(std::move(rest)),
        lowered_(lowered),
        masks_(masks),
        function_(function) {}

  void lower_each_row() {
    const Expr next = let(function_, function_.body, "next", count(0));
    function_.body.push_back(read_until(next, rows_in_word()));
  }

  void lower_skipping() {
    stills_ = stills_of(network_, rest_.stages);
    for (const auto& [wire, so_far] : rest_.collected) {
      if (!stills_.is_steady[automata::index(wire)]) return lower_each_row();
    }
    take_out_counters();
    if (rest_.stages.empty()) return;
    wasted_ = add_variable(
        lowered_.unit, {.name = "wasted", .type = Type::Count, .role = automata::Role::Scratch});
    function_.body.push_back(waste(count(-1)));
    const Expr next = let(function_, function_.body, "next", count(0));
    Block body;
    const Expr until = let(function_, body, "until", rows_in_word());

    Block skip{move_to(next)};
    const Expr end = end_of_still(next, skip);
    pass_still(next, end, skip);
    skip.push_back(waste(minus(count(kStillCost), minus(end, next))));
    skip.push_back({Assign{next, end}});
    skip.push_back({Assign{until, earlier(plus(end, count(1)), rows_in_word())}});

    body.push_back(when(is_less(wasted_, count(kMostWasted)), std::move(skip)));
    body.push_back(read_until(next, until));
    function_.body.push_back(as_long_as(is_less(next, rows_in_word()), std::move(body)));
  }

 private:
  [[nodiscard]] Statement waste(Expr rows) const {
    const Expr sum = plus(wasted_, std::move(rows));
    return {Assign{wasted_, pick(is_positive(sum), sum, count(0))}};
  }

  /// Whether the stage does nothing but change registers of its own in bulk, on rows known ahead.
  [[nodiscard]] bool only_counts(std::size_t stage) const {
    const auto* automaton = std::get_if<automata::Automaton>(rest_.stages[stage]);
    const Motion& motion = stills_.motions[stage];
    if (automaton == nullptr || automaton->locations.size() != 1 || !automaton->outputs.empty() ||
        !motion.wakes.is(false)) {
      return false;
    }
    return std::ranges::all_of(motion.bulks, [&](const Bulk& bulk) {
      const auto id = static_cast<automata::RegisterId>(bulk.place.value);
      return is_known_ahead(bulk.when, rest_.ahead) &&
             std::ranges::all_of(rest_.stages, [&](const automata::Stage* other) {
               if (other == rest_.stages[stage]) return true;
               const automata::Footprint seen = footprint_of(*other);
               return !seen.registers_read.contains(id) && !seen.registers_written.contains(id);
             });
    });
  }

  /// Those take the whole word as one still.
  void take_out_counters() {
    function_.body.push_back(move_to(count(0)));
    for (std::size_t i = rest_.stages.size(); i-- > 0;) {
      if (!only_counts(i)) continue;
      take_in_bulk(i, mask_of(Op::Below, rows_in_word()), count(0), function_.body);
      const auto position = static_cast<std::ptrdiff_t>(i);
      rest_.stages.erase(rest_.stages.begin() + position);
      rest_.machines.erase(rest_.machines.begin() + position);
      stills_.motions.erase(stills_.motions.begin() + position);
    }
  }

  void define_wires(std::size_t stage, Block& block) {
    const Machine& machine = rest_.machines[stage];
    const auto define = [&](automata::WireId wire, const automata::Term& value) {
      if (!stills_.is_steady[automata::index(wire)]) return;
      const std::string& name = network_.wires[automata::index(wire)].name;
      masks_[wire] = let(function_, block, name, masks_.of(value, machine));
    };
    if (const auto* drive = std::get_if<automata::Drive>(rest_.stages[stage])) {
      return define(drive->wire, std::get<automata::Term>(drive->source));
    }
    if (std::holds_alternative<automata::Replay>(*rest_.stages[stage])) return;
    for (const bool before_row : {true, false}) {
      for (const automata::Output& output : machine.automaton->outputs) {
        if (output.before_row == before_row) define(output.wire, output.value);
      }
    }
  }

  /// The position of the first row from `next` on that must be read, or else the word's end.
  Expr end_of_still(const Expr& next, Block& block) {
    const Edges& edges = lowered_.edges;
    const Expr never = integer(Type::Time, kNever);
    Expr wakes = no_rows();
    Expr soonest = never;
    for (std::size_t i = 0; i < rest_.stages.size(); ++i) {
      const Machine& machine = rest_.machines[i];
      define_wires(i, block);
      if (!stills_.motions[i].wakes.is(false)) {
        Expr own = masks_.of(stills_.motions[i].wakes, machine);
        wakes = wakes == no_rows() ? own : mask_of(Op::Or, std::move(wakes), std::move(own));
      }
      for (const auto& [armed, since, age, passed] : stills_.motions[i].alarms) {
        const Expr time = let(
            function_, block, "alarm",
            alarm(boolean(true), edges.lower(since, machine), edges.lower(age, machine), passed));
        const Expr is_ahead = both(edges.lower(armed, machine), is_less(now(), time));
        soonest = earlier(std::move(soonest), pick(is_ahead, time, never));
      }
    }
    const Expr first = apply(Op::FirstBit, Type::Count, mask_of(Op::And, wakes, from(next)));
    Expr end = let(function_, block, "end", earlier(first, rows_in_word()));
    if (soonest == never) return end;
    soonest = let(function_, block, "soonest", std::move(soonest));
    const Expr last = earlier(end, minus(rows_in_word(), count(1)));
    // Rows may have the very time that stands for never, and `next` may be past the first of them.
    const Expr reached =
        pick(is_less(now(), soonest), apply(Op::Reach, Type::Count, soonest), next);
    block.push_back(
        when(at_most(soonest, apply(Op::TimeAt, Type::Time, last)),
             {{Assign{end, reached}}, {Assign{wasted_, plus(wasted_, count(kSearchCost))}}}));
    return end;
  }

  void pass_still(const Expr& next, const Expr& end, Block& block) {
    const Expr still =
        let(function_, block, "still", mask_of(Op::And, from(next), mask_of(Op::Below, end)));
    for (std::size_t i = 0; i < rest_.stages.size(); ++i) take_in_bulk(i, still, next, block);
    for (const auto& [wire, so_far] : rest_.collected) {
      block.push_back(collect(so_far, masks_[wire], still));
    }
  }

  /// The Position must be `here`.
  void take_in_bulk(std::size_t stage, const Expr& still, const Expr& here, Block& block) {
    for (const Bulk& bulk : stills_.motions[stage].bulks) {
      const Expr place = lowered_.edges.lower(bulk.place);
      const Expr rows = let(function_, block, "rows",
                            mask_of(Op::And, still, masks_.of(bulk.when, rest_.machines[stage])));
      if (bulk.value.op == automata::Term::Op::Constant) {
        Expr sum = apply(Op::BitCount, Type::Count, rows);
        if (bulk.value.value != 1)
          sum = apply(Op::Multiply, Type::Count, sum, count(bulk.value.value));
        block.push_back({Assign{place, apply(Op::Add, place.type, place, std::move(sum))}});
        continue;
      }
      const Expr last =
          apply(Op::LastBit, Type::Count, mask_of(Op::Or, rows, integer(Type::Mask, 1)));
      const Expr latest = bulk.value == automata::now()
                              ? apply(Op::TimeAt, Type::Time, last)
                              : apply(Op::Add, Type::Row, this_row(), minus(last, here));
      block.push_back({Assign{place, pick(equal(rows, no_rows()), place, latest)}});
    }
  }

  /// Reads the rows from `next`, which it advances, as the unit's `step` would.
  Statement read_until(const Expr& next, const Expr& end) {
    Block row{move_to(next)};
    Edges edges = lowered_.edges;
    for (std::size_t i = 0; i < rest_.ahead.size(); ++i) {
      const auto wire = static_cast<automata::WireId>(i);
      if (rest_.ahead[i]) edges.drive(wire, bit(masks_[wire], next), function_, row);
    }
    Predicates predicates = lowered_.predicates.nested(function_, row, {}, this_row());
    std::vector<Expr> readings;
    readings.reserve(network_.readings.size());
    for (const logic::NodeId id : network_.readings)
      readings.push_back(boxed(predicates.lower(id)));
    edges.set_readings(std::move(readings));
    for (std::size_t i = 0; i < rest_.stages.size(); ++i) {
      if (const auto* drive = std::get_if<automata::Drive>(rest_.stages[i])) {
        edges.drive(drive->wire, edges.lower(std::get<automata::Term>(drive->source)), function_,
                    row);
      } else if (const auto* replay = std::get_if<automata::Replay>(rest_.stages[i])) {
        row.push_back({Invoke{lowered_.replays.at(replay)}});
      } else {
        lower_row(rest_.machines[i], edges, lowered_.unit, function_, row);
      }
    }
    const Expr this_bit =
        mask_of(Op::Xor, mask_of(Op::Below, next), mask_of(Op::Below, plus(next, count(1))));
    for (const auto& [wire, so_far] : rest_.collected) {
      const Expr truth = edges.lower(automata::Builder::read(wire));
      row.push_back(collect(so_far, mask_of(Op::Spread, truth), this_bit));
    }
    row.push_back({Assign{next, plus(next, count(1))}});
    return as_long_as(is_less(next, end), std::move(row));
  }

  const automata::Network& network_;
  Remainder rest_;
  const Lowered& lowered_;
  Masks& masks_;
  Function& function_;
  automata::Stills stills_;
  Expr wasted_;
};

}  // namespace

void lower_rows(const automata::Network& network, Remainder rest, const Lowered& lowered,
                Masks& masks, Function& function) {
  if (rest.stages.empty()) return;
  Rows rows(network, std::move(rest), lowered, masks, function);
  network.skips ? rows.lower_skipping() : rows.lower_each_row();
}

}  // namespace vigil::step
