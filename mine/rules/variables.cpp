#include "vigil/mine_rules/variables.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "vigil/mine_rules/habits.h"

namespace vigil::mine::rules {
namespace {

/// A stable counting sort. Each digit must be under `digits`.
template <class Item, class Digit>
std::vector<Item> sort_by_digit(const std::vector<Item>& items, std::size_t digits, Digit digit) {
  std::vector<std::size_t> starts(digits + 1);
  for (const Item& item : items) ++starts[digit(item) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Item> sorted(items.size());
  for (const Item& item : items) sorted[starts[digit(item)]++] = item;
  return sorted;
}

std::vector<RowNumber> rows_by_level(const Column& column, std::size_t rows) {
  std::vector<RowNumber> order;
  for (RowNumber row = 0; row < rows; ++row) {
    if (column.has(row)) order.push_back(row);
  }
  if (column.is_coded()) {
    return sort_by_digit(order, column.values.size(),
                         [&](RowNumber row) { return column.codes[row]; });
  }
  // A radix sort, on bits that are turned so as to ascend with the numbers.
  using Entry = std::pair<std::uint64_t, RowNumber>;
  std::vector<Entry> entries;
  entries.reserve(order.size());
  for (const RowNumber row : order) {
    const auto bits = std::bit_cast<std::uint64_t>(column.numbers[row]);
    entries.emplace_back(bits >> 63 != 0 ? ~bits : bits | std::uint64_t{1} << 63, row);
  }
  for (int shift = 0; shift < 64; shift += 11) {
    entries =
        sort_by_digit(entries, 2048, [&](const Entry& it) { return it.first >> shift & 2047; });
  }
  std::ranges::transform(entries, order.begin(), &Entry::second);
  return order;
}

void add_marks(Variable& variable, std::size_t rows) {
  constexpr std::size_t kMarks = 32;
  variable.stride = variable.order.size() / kMarks + 1;
  Bits so_far(rows);
  for (std::size_t place = 0; place < variable.order.size(); ++place) {
    if (place % variable.stride == 0) variable.marks.push_back(so_far);
    so_far.set(variable.order[place]);
  }
  variable.marks.push_back(so_far);
}

/// Fills in what the space says of rows, and gives each row's next one.
std::vector<RowNumber> link_rows(Space& space, const Table& table) {
  std::span<const std::size_t> key;
  if (!table.keys.empty()) key = table.keys.front().columns;
  for (const std::size_t column : key) space.key.push_back(table.columns[column].name);
  const Cases cases = cases_of(table, key);
  std::vector<RowNumber> last(cases.count, kNoRow);
  std::vector<RowNumber> next(space.rows, kNoRow);
  for (RowNumber row = 0; row < space.rows; ++row) {
    space.all.set(row);
    if (!key.empty()) space.by_case.push_back(row);
    if (cases.of_row[row] == Cases::kNone) continue;
    const RowNumber before = std::exchange(last[cases.of_row[row]], row);
    if (before == kNoRow) continue;
    space.previous[row] = before;
    space.followers.set(row);
    next[before] = row;
  }
  space.by_case = sort_by_digit(space.by_case, cases.count + 1, [&](RowNumber row) {
    return std::min<std::size_t>(cases.of_row[row], cases.count);
  });
  return next;
}

}  // namespace

double Variable::level(std::size_t place) const {
  return column->is_coded() ? column->codes[source(place)] : column->numbers[source(place)];
}

std::size_t Variable::begin_of(double low) const {
  return first_without(0, order.size(), [&](std::size_t at) { return level(at) < low; });
}

std::size_t Variable::end_of(double high) const {
  return first_without(0, order.size(), [&](std::size_t at) { return level(at) <= high; });
}

Bits Variable::rows_before(std::size_t place) const {
  if (place == order.size()) return present();
  Bits rows = marks[place / stride];
  for (std::size_t at = place / stride * stride; at < place; ++at) rows.set(order[at]);
  return rows;
}

Space::Space(const Table& table, const Options& options, const Progress& progress)
    : rows(table.rows()), previous(rows, kNoRow), all(rows), followers(rows) {
  const std::vector<RowNumber> next = link_rows(*this, table);
  std::vector<Variable> earlier;
  double done = 0;
  for (const Column& column : table.columns) {
    progress.step("sorting values", done++ / static_cast<double>(table.columns.size()));
    if (!column.is_mined()) continue;
    Variable now{.column = &column,
                 .is_input = std::ranges::count(options.inputs, column.name) != 0,
                 .is_target = options.wants_target(column.name),
                 .order = rows_by_level(column, rows)};
    if (now.order.empty()) continue;
    has_inputs |= now.is_input;
    Variable before{.column = &column, .is_input = now.is_input, .previous = previous};
    for (const RowNumber row : now.order) {
      if (next[row] != kNoRow) before.order.push_back(next[row]);
    }
    variables.push_back(std::move(now));
    if (options.wants(Form::NextRow) && !before.order.empty()) earlier.push_back(std::move(before));
  }
  std::ranges::move(earlier, std::back_inserter(variables));
  for (Variable& variable : variables) add_marks(variable, rows);
  study_habits(*this);
}

Bits Space::rows_of(const Term& term) const {
  const Variable& variable = of(term);
  Bits found = variable.rows_before(variable.end_of(term.high));
  if (const std::size_t begin = variable.begin_of(term.low); begin > 0) {
    found -= variable.rows_before(begin);
  }
  return found;
}

}  // namespace vigil::mine::rules
