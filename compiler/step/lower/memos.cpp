#include "vigil/step/lower/memos.h"

#include <algorithm>
#include <utility>

#include "vigil/step/lower/build.h"

namespace vigil::step {
namespace {

using automata::Role;

constexpr std::int64_t kMostMemos = 32;

Expr oldest_waiting(const Unit& unit) {
  const Expr none = integer(Type::Row, kNoRow);
  Expr oldest = none;
  const auto include = [&](Expr row) {
    oldest = oldest == none
                 ? std::move(row)
                 : apply(Expr::Op::Earlier, Type::Row, std::move(oldest), std::move(row));
  };
  for (std::size_t i = 0; i < unit.variables.size(); ++i) {
    if (unit.variables[i].type == Type::Row && unit.variables[i].role == Role::State) {
      include(leaf(Expr::Op::Variable, Type::Row, i));
    }
  }
  for (std::size_t i = 0; i < unit.queues.size(); ++i) {
    const std::vector<Local>& columns = unit.queues[i].columns;
    const auto row = std::ranges::find(columns, Type::Row, &Local::type);
    if (row == columns.end()) continue;
    include(pick(is_positive(size_of(i)), cell(unit, i, count(0), row - columns.begin()), none));
  }
  return oldest;
}

}  // namespace

Memos::Memos(Unit& unit, std::vector<bool> is_kept)
    : unit_(unit),
      is_kept_(std::move(is_kept)),
      oldest_waiting_(oldest_waiting(unit)),
      queue_(unit.queues.size()) {
  // Not of Type::Row, since a memo is no reason to keep its row.
  Queue queue{.name = "memos",
              .columns = {{"row", Type::Count}},
              .extent = {.kind = automata::Extent::Kind::Fixed, .entries = kMostMemos},
              .role = Role::Scratch};
  queue.columns.resize(1 + std::ranges::count(is_kept_, true), {"reading", Type::Value});
  unit.queues.push_back(std::move(queue));
}

Statement Memos::forget_before(Expr row) const {
  const Expr is_older = is_less(cell(unit_, queue_, count(0), 0), std::move(row));
  return as_long_as(both(is_positive(size_of(queue_)), is_older), {{Pop{queue_}}});
}

Statement Memos::note(Expr triggered, const std::vector<Expr>& readings) const {
  Push push{queue_, {leaf(Expr::Op::Row, Type::Row)}};
  for (std::size_t i = 0; i < readings.size(); ++i) {
    if (is_kept_[i]) push.cells.push_back(readings[i]);
  }
  return when(std::move(triggered),
              {forget_before(oldest_waiting_),
               when(is_less(size_of(queue_), count(kMostMemos)), {{std::move(push)}})});
}

std::vector<Expr> Memos::recall(const Expr& row, Block& block) const {
  block.push_back(forget_before(row));
  const Expr is_there =
      both(is_positive(size_of(queue_)), equal(cell(unit_, queue_, count(0), 0), row));
  std::vector<Expr> values(is_kept_.size(), leaf(Expr::Op::Missing, Type::Value));
  std::size_t column = 1;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (is_kept_[i]) values[i] = pick(is_there, cell(unit_, queue_, count(0), column++), values[i]);
  }
  return values;
}

}  // namespace vigil::step
