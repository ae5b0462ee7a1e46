#include "vigil/mine_rules/habits.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "vigil/mine_table/index.h"

namespace vigil::mine::rules {
namespace {

std::uint64_t word_at(const Column& column, std::size_t row) {
  return column.is_coded() ? column.codes[row] : std::bit_cast<std::uint64_t>(column.numbers[row]);
}

bool moves_slowly(const Space& space, const Variable& variable) {
  const std::size_t size = variable.order.size();
  const double range = variable.number(size - 1 - size / 20) - variable.number(size / 20);
  std::size_t small = 0;
  std::size_t steps = 0;
  for (std::size_t row = 0; row < space.rows; row += space.rows / 10'000 + 1) {
    if (space.previous[row] == kNoRow) continue;
    const double step = variable.column->number(row) - variable.column->number(space.previous[row]);
    small += std::abs(step) < range / 8 ? 1 : 0;
    steps += std::isnan(step) ? 0 : 1;
  }
  return 10 * small > 9 * steps;
}

/// Rows with the same values get the same number.
std::vector<std::uint32_t> kinds_of_rows(const Space& space) {
  std::vector<std::uint64_t> hashes(space.rows);
  for (const Variable& variable : space.variables) {
    for (std::size_t row = 0; row < space.rows && !variable.is_previous(); ++row) {
      hashes[row] = scramble(hashes[row] + word_at(*variable.column, row) + 1);
    }
  }
  WordIndex index;
  std::vector<std::uint32_t> kinds;
  kinds.reserve(hashes.size());
  for (const std::uint64_t hash : hashes) kinds.push_back(index.number(hash));
  return kinds;
}

bool follows_from_previous(const Space& space, const Column& column,
                           const std::vector<std::uint32_t>& kinds) {
  constexpr std::size_t kFewestTrials = 100;
  std::vector<RowNumber> first_after(space.rows, kNoRow);
  std::size_t trials = 0;
  for (RowNumber row = 0; row < space.rows; ++row) {
    if (space.previous[row] == kNoRow) continue;
    RowNumber& first = first_after[kinds[space.previous[row]]];
    if (first == kNoRow) first = row;
    if (word_at(column, first) != word_at(column, row)) return false;
    trials += kinds[first] != kinds[row] ? 1 : 0;
  }
  return trials >= kFewestTrials;
}

/// A pair of rows counts only as often as the average pair occurs.
Bits novel_rows(const Space& space, const std::vector<std::uint32_t>& kinds) {
  WordIndex index;
  std::vector<std::uint32_t> pairs;
  pairs.reserve(space.rows);
  for (std::size_t row = 0; row < space.rows; ++row) {
    const std::uint64_t before =
        space.previous[row] == kNoRow ? kNoRow : kinds[space.previous[row]];
    pairs.push_back(index.number(before << 32 | kinds[row]));
  }
  std::vector<std::size_t> seen(index.size());
  Bits novel(space.rows);
  for (std::size_t row = 0; row < space.rows; ++row) {
    if (++seen[pairs[row]] <= space.rows / index.size()) novel.set(row);
  }
  return novel;
}

/// The rows with so many finely measured numbers that another with the same values is a copy.
Bits detailed_rows(const Space& space) {
  constexpr std::size_t kFineValues = 256;
  Bits one(space.rows);
  Bits two(space.rows);
  Bits three(space.rows);
  for (const Variable& variable : space.variables) {
    const Column& column = *variable.column;
    if (variable.is_previous() || !variable.is_number()) continue;
    if (column.is_coded() && column.values.size() < kFineValues) continue;
    three |= two & variable.present();
    two |= one & variable.present();
    one |= variable.present();
  }
  return three;
}

Bits repeated_rows(const std::vector<std::uint32_t>& kinds) {
  Bits repeated(kinds.size());
  for (std::size_t row = 0, fresh = 0; row < kinds.size(); ++row) {
    if (kinds[row] == fresh)
      ++fresh;
    else
      repeated.set(row);
  }
  return repeated;
}

}  // namespace

void study_habits(Space& space) {
  std::vector<std::uint32_t> kinds;
  const Bits detailed = detailed_rows(space);
  if (space.has_inputs || detailed.count() > 0) kinds = kinds_of_rows(space);
  space.novel = space.has_inputs ? novel_rows(space, kinds) : space.all;
  if (!kinds.empty()) space.novel -= detailed & repeated_rows(kinds);
  for (Variable& variable : space.variables) {
    if (!variable.is_target) continue;
    variable.is_slow = variable.is_number() && moves_slowly(space, variable);
    variable.is_settled = space.has_inputs && follows_from_previous(space, *variable.column, kinds);
  }
}

}  // namespace vigil::mine::rules
