#include "vigil/mine_table/table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "vigil/mine_table/index.h"
#include "vigil/trace/names.h"

namespace vigil::mine {
namespace {

/// Parts each case of one trace by the column's values, and numbers the parts from 0.
std::size_t part_cases(std::span<std::uint32_t> cases, const Column& column, std::size_t first) {
  WordIndex numbers;
  WordIndex parts;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const std::size_t row = first + i;
    if (!column.has(row)) cases[i] = Cases::kNone;
    if (cases[i] == Cases::kNone) continue;
    const Code code = column.is_coded()
                          ? column.codes[row]
                          : numbers.number(std::bit_cast<std::uint64_t>(column.numbers[row]));
    cases[i] = parts.number(std::uint64_t{cases[i]} << 32 | code);
  }
  return parts.size();
}

}  // namespace

std::string_view to_string(Role role) {
  constexpr std::array<std::string_view, 12> kWords = {
      "event",     "category", "number",   "clock",     "key",      "identifier",
      "free text", "counter",  "constant", "duplicate", "unusable", "ignored"};
  return kWords.at(static_cast<std::size_t>(role));
}

double to_number(const Datum& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return static_cast<double>(*integer);
  if (const auto* real = std::get_if<double>(&value)) return *real;
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
  return std::numeric_limits<double>::quiet_NaN();
}

Datum from_number(double number) {
  if (std::isnan(number)) return {};
  if (number >= -0x1p63 && number < 0x1p63 && number == std::trunc(number)) {
    return static_cast<std::int64_t>(number);
  }
  return number;
}

Datum Column::at(std::size_t row) const {
  return is_coded() ? values[codes[row]] : from_number(numbers[row]);
}

double Column::number(std::size_t row) const {
  return is_coded() ? to_number(values[codes[row]]) : numbers[row];
}

std::optional<Code> Column::code_of(const Datum& value) const {
  const auto* real = std::get_if<double>(&value);
  const auto found = std::ranges::find(values, real != nullptr ? from_number(*real) : value);
  if (found == values.end()) return std::nullopt;
  return static_cast<Code>(found - values.begin());
}

std::optional<std::size_t> Table::find(std::string_view name) const {
  auto found = std::ranges::find(columns, name, &Column::name);
  if (found == columns.end()) {
    found = std::ranges::find(columns, trace::fold_name(name),
                              [](const Column& column) { return trace::fold_name(column.name); });
  }
  if (found == columns.end()) return std::nullopt;
  return static_cast<std::size_t>(found - columns.begin());
}

const Trace& Table::trace_of(std::size_t row) const {
  return *std::ranges::upper_bound(traces, row, {}, &Trace::end);
}

Cases cases_of(const Table& table, std::span<const std::size_t> key) {
  Cases cases{std::vector<std::uint32_t>(table.rows())};
  for (const Trace& trace : table.traces) {
    const auto rows = std::span(cases.of_row).subspan(trace.begin, trace.end - trace.begin);
    std::size_t count = rows.empty() ? 0 : 1;
    for (const std::size_t column : key)
      count = part_cases(rows, table.columns[column], trace.begin);
    for (std::uint32_t& number : rows) {
      if (number != Cases::kNone) number += static_cast<std::uint32_t>(cases.count);
    }
    cases.count += count;
  }
  return cases;
}

}  // namespace vigil::mine
