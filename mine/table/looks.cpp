#include "vigil/mine_table/looks.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include "vigil/mine_table/words.h"
#include "vigil/trace/fields/convert.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::mine {
namespace {

/// So few values are a category, however seldom each occurs.
constexpr std::size_t kFewValues = 12;
constexpr std::size_t kFewNumbers = 8;
constexpr std::size_t kMostCategories = 1000;

/// Of a text column's first values.
template <class Test>
double share_of_texts(const Column& column, Test test) {
  const std::size_t count = std::min<std::size_t>(variety(column), 200);
  const auto texts = std::span(column.values).subspan(1, count);
  const auto passes = [&](const Datum& value) { return test(std::get<std::string>(value)); };
  return static_cast<double>(std::ranges::count_if(texts, passes)) / static_cast<double>(count);
}

/// It has a long run of hexadecimal digits, as a hash or a UUID has.
bool looks_like_hash(const std::string& text) {
  std::size_t run = 0;
  for (const char c : text) {
    if (c != '-') run = std::isxdigit(static_cast<unsigned char>(c)) != 0 ? run + 1 : 0;
    if (run == 16) return true;
  }
  return false;
}

bool looks_like_date(const std::string& text) {
  constexpr std::string_view kShape = "9999-99-99";
  const auto fits = [](char shape, char c) {
    return shape == '9' ? c >= '0' && c <= '9' : c == '-' || c == '/';
  };
  return std::ranges::equal(kShape, std::string_view(text).substr(0, kShape.size()), fits);
}

/// Whether values come, stay a while and never return, as those of sessions do.
bool turns_over(const Table& table, const Column& column) {
  std::vector<std::size_t> first(column.values.size(), SIZE_MAX);
  std::vector<std::size_t> last(column.values.size());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const Code code = column.codes[row];
    first[code] = std::min(first[code], row);
    last[code] = row;
  }
  double life = 0;
  for (Code code = 1; code < first.size(); ++code) {
    life +=
        static_cast<double>(last[code] - first[code]) * static_cast<double>(column.counts[code]);
  }
  return life / static_cast<double>(table.rows() - column.missing) <
         0.2 * static_cast<double>(table.rows());
}

bool holds_prose(const Column& column) {
  const auto is_prose = [](const std::string& text) {
    return text.size() > 24 && std::ranges::count(text, ' ') >= 2;
  };
  return share_of_texts(column, is_prose) > 0.5;
}

Look look_of_text(const Table& table, const Column& column) {
  const std::size_t values = variety(column);
  const std::size_t rows = table.rows() - column.missing;
  const auto once =
      static_cast<std::size_t>(std::count(column.counts.begin() + 1, column.counts.end(), 1));
  const std::string tally = fmt::format("it has {} values in {} rows", values, rows);
  if (share_of_texts(column, looks_like_date) > 0.9) return {Role::Counter, "it holds dates"};
  const Role left_out = holds_prose(column) ? Role::FreeText : Role::Identifier;
  if (values > kMostCategories || (values > kFewValues && (rows < 4 * values || 4 * once > rows)) ||
      (values > 4 && once == values)) {
    const auto is_word = [](const Datum& value) {
      return !trace::reads_as_number(std::get<std::string>(value));
    };
    const auto word = std::find_if(column.values.begin() + 1, column.values.end(), is_word);
    if (word != column.values.end() && share_of_texts(column, trace::reads_as_number) > 0.9) {
      return {Role::Unusable, "it mixes numbers with text, such as " +
                                  trace::excerpt(std::get<std::string>(*word))};
    }
    return {left_out, once == values ? "each row has another value" : tally};
  }
  if (share_of_texts(column, looks_like_hash) > 0.5)
    return {left_out, "its values hold hashes or long serial numbers"};
  if (values > kFewValues && turns_over(table, column)) return {left_out, "its values come and go"};
  return {Role::Category, fmt::format("it has {} value{}", values, values == 1 ? "" : "s")};
}

/// Whether it moves one way in each trace, and often.
bool only_counts(const Table& table, const Column& column) {
  std::size_t rises = 0;
  std::size_t falls = 0;
  for (const Trace& trace : table.traces) {
    double last = std::numeric_limits<double>::quiet_NaN();
    for (std::size_t row = trace.begin; row < trace.end; ++row) {
      const double number = column.number(row);
      rises += number > last ? 1 : 0;
      falls += number < last ? 1 : 0;
      if (rises != 0 && falls != 0) return false;
      if (!std::isnan(number)) last = number;
    }
  }
  return rises + falls >= kFewValues * table.traces.size() || rises + falls + 1 == table.rows();
}

/// Whether nearly each value is one more than the last, and it seldom starts again.
bool counts_by_one(const Table& table, const Column& column) {
  const std::size_t rows = std::min<std::size_t>(table.rows(), 20'000);
  std::size_t steps = 0;
  std::size_t others = 0;
  double most = -std::numeric_limits<double>::infinity();
  for (std::size_t row = 0; row < rows; ++row) {
    if (!column.has(row)) continue;
    ++(column.number(row) == most + 1 ? steps : others);
    most = std::max(most, column.number(row));
  }
  return steps > kFewValues && steps > 4 * others;
}

/// Whether it keeps pace with the clock, though not to the row, as the time of an end does.
bool follows_clock(const Table& table, const Column& column) {
  const Trace& trace =
      *std::ranges::max_element(table.traces, {}, [](const Trace& t) { return t.end - t.begin; });
  const std::size_t stride = (trace.end - trace.begin) / 4096 + 1;
  std::vector<std::pair<double, double>> points;
  for (std::size_t row = trace.begin; row < trace.end; row += stride) {
    if (column.has(row)) points.emplace_back(table.times[row], column.number(row));
  }
  if (points.size() < kFewValues) return false;
  double time = 0;
  double number = 0;
  for (const auto& [x, y] : points) {
    time += x / static_cast<double>(points.size());
    number += y / static_cast<double>(points.size());
  }
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (const auto& [x, y] : points) {
    xx += (x - time) * (x - time);
    xy += (x - time) * (y - number);
    yy += (y - number) * (y - number);
  }
  return xy > 0.998 * std::sqrt(xx) * std::sqrt(yy);
}

/// Whether a few integers recur, and lie far apart on no regular scale, as codes do.
bool holds_scattered_codes(const Table& table, const Column& column) {
  const std::size_t values = variety(column);
  if (!column.is_whole || values > 32 || table.rows() - column.missing < 8 * values) return false;
  std::vector<std::uint64_t> gaps;
  std::uint64_t step = 0;
  for (std::size_t code = 2; code <= values; ++code) {
    gaps.push_back(static_cast<std::uint64_t>(std::get<std::int64_t>(column.values[code])) -
                   static_cast<std::uint64_t>(std::get<std::int64_t>(column.values[code - 1])));
    step = std::gcd(step, gaps.back());
  }
  const auto neighbours = static_cast<std::size_t>(std::ranges::count(gaps, step));
  return std::ranges::max(gaps) / step > 50 && 4 * neighbours < 3 * gaps.size();
}

Look look_of_numbers(const Table& table, const Column& column) {
  const std::size_t values = variety(column);
  if (values <= 2 || (values <= kFewNumbers && column.is_whole)) {
    return {Role::Category, fmt::format("it has {} value{}", values, values == 1 ? "" : "s")};
  }
  if (column.is_whole &&
      ends_in_word(column.name, {"id", "pid", "tid", "uid", "gid", "port", "key", "hash"})) {
    return {Role::Identifier, "it has many integers, and an identifier's name"};
  }
  if (values > kFewNumbers && only_counts(table, column))
    return {Role::Counter, "it moves only one way"};
  if (column.is_whole && counts_by_one(table, column))
    return {Role::Identifier, "it numbers things as they come"};
  if (values > kFewNumbers && holds_scattered_codes(table, column))
    return {Role::Category, "its few integers lie far apart"};
  if (values > kFewValues && follows_clock(table, column))
    return {Role::Counter, "it keeps pace with the clock"};
  if (column.is_whole && column.is_coded() && values > kFewValues) {
    const double least = to_number(column.values[1]);
    const double most = to_number(column.values.back());
    if (std::max(-least, most) > 0x1p53)
      return {Role::Identifier, "its integers are too long to be measurements"};
    if (values == table.rows() - column.missing &&
        most - least < 1.5 * static_cast<double>(values)) {
      return {Role::Identifier, "it numbers the rows"};
    }
  }
  return {Role::Number, "it has many numbers"};
}

}  // namespace

std::size_t variety(const Column& column) {
  return column.is_coded() ? column.values.size() - 1 : Column::kMostCodedNumbers + 1;
}

Look look_of(const Table& table, const Column& column) {
  if (variety(column) == 0) return {Role::Constant, "no row has a value"};
  if (variety(column) == 1 && column.missing == 0)
    return {Role::Constant, "all rows have one value"};
  if (column.type == Type::Bool) return {Role::Category, "it is true or false"};
  return column.type == Type::Text ? look_of_text(table, column) : look_of_numbers(table, column);
}

bool starts_as_free_text(const Column& sample) {
  return sample.type == Type::Text && variety(sample) > 2 * kMostCategories && holds_prose(sample);
}

std::optional<std::pair<std::string, std::string>> near_twins(const Column& column) {
  if (column.type != Type::Text || variety(column) > kMostCategories) return std::nullopt;
  std::map<std::string, std::string> seen;
  for (const Datum& value : std::span(column.values).subspan(1)) {
    const auto& text = std::get<std::string>(value);
    std::string_view core = trace::trim(text);
    if (core.ends_with('.')) core.remove_suffix(1);
    const auto [first, is_new] = seen.emplace(trace::fold_name(core), text);
    if (!is_new && core.size() > 1) return std::pair(first->second, text);
  }
  return std::nullopt;
}

bool are_duplicates(const Column& a, const Column& b) {
  if (variety(a) != variety(b) || variety(a) <= kFewNumbers || a.missing != b.missing) return false;
  if (!a.is_coded() || !b.is_coded()) {
    const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number); };
    return std::ranges::equal(a.numbers, b.numbers, {}, bits, bits);
  }
  // Both have as many values, so a function from one to the other is one to one.
  constexpr Code kUnseen = UINT32_MAX;
  std::vector<Code> partner(a.values.size(), kUnseen);
  partner[kMissing] = kMissing;
  for (std::size_t row = 0; row < a.codes.size(); ++row) {
    Code& known = partner[a.codes[row]];
    if (known == kUnseen) known = b.codes[row];
    if (known != b.codes[row]) return false;
  }
  // Two fields in which no value recurs would match by chance.
  return a.values == b.values ? a.codes == b.codes : a.codes.size() - a.missing >= 2 * variety(a);
}

}  // namespace vigil::mine
