// A table as the rule miner sees it: each field, and each field on the row before, with its rows
// sorted by value.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "vigil/mine_rule/options.h"
#include "vigil/mine_rules/bits.h"
#include "vigil/mine_table/progress.h"
#include "vigil/mine_table/table.h"

namespace vigil::mine::rules {

using RowNumber = std::uint32_t;
inline constexpr RowNumber kNoRow = std::numeric_limits<RowNumber>::max();
inline constexpr double kEndless = std::numeric_limits<double>::infinity();

/// The first index from `begin` to `end` that fails the test, which none after it may pass.
template <class Predicate>
std::size_t first_without(std::size_t begin, std::size_t end, Predicate test) {
  while (begin < end) {
    const std::size_t middle = begin + (end - begin) / 2;
    if (test(middle))
      begin = middle + 1;
    else
      end = middle;
  }
  return begin;
}

/// Says that a variable's level lies from `low` to `high`. A *level* is a value's code, or in a
/// column without codes the number itself.
struct Term {
  std::uint32_t variable = 0;
  double low = -kEndless;
  double high = kEndless;

  [[nodiscard]] bool spans(const Term& other) const {
    return low <= other.low && other.high <= high;
  }
  auto operator<=>(const Term&) const = default;
};

/// A *place* is an index into `order`.
struct Variable {
  const Column* column = nullptr;
  bool is_input = false;
  bool is_target = false;
  bool is_slow = false;  ///< A number that is nearly always close to its last value.
  /// The row before decides it, so the inputs on its own row have no say.
  bool is_settled = false;
  std::span<const RowNumber> previous;  ///< Empty, unless it is read on the row before.
  std::vector<RowNumber> order;         ///< The rows on which it has a value, by level.
  /// The rows at the places before each multiple of `stride`, and last all of `order`.
  std::vector<Bits> marks;
  std::size_t stride = 1;

  [[nodiscard]] bool is_previous() const { return !previous.empty(); }
  [[nodiscard]] bool is_number() const { return column->role == Role::Number; }
  [[nodiscard]] const Bits& present() const { return marks.back(); }
  [[nodiscard]] RowNumber source(std::size_t place) const {
    return is_previous() ? previous[order[place]] : order[place];
  }
  [[nodiscard]] double level(std::size_t place) const;
  [[nodiscard]] double number(std::size_t place) const { return column->number(source(place)); }
  /// The first place with at least this level, and the first with more.
  [[nodiscard]] std::size_t begin_of(double low) const;
  [[nodiscard]] std::size_t end_of(double high) const;
  [[nodiscard]] Bits rows_before(std::size_t place) const;
};

/// It refers to the table.
struct Space {
  Space(const Table& table, const Options& options, const Progress& progress);
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;

  [[nodiscard]] const Variable& of(const Term& term) const { return variables[term.variable]; }
  [[nodiscard]] Bits rows_of(const Term& term) const;

  std::size_t rows = 0;
  std::vector<Variable> variables;  ///< Those of this row come first.
  std::vector<std::string> key;
  std::vector<RowNumber> previous;  ///< In the same trace, with the same key.
  std::vector<RowNumber> by_case;   ///< With a key: all rows, one case after another.
  Bits all;
  Bits followers;  ///< The rows that have a previous one.
  /// The rows that count as evidence. Whoever chooses the inputs may replay one path many times.
  Bits novel;
  bool has_inputs = false;
};

}  // namespace vigil::mine::rules
