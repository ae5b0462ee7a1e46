#include "vigil/mine_table/keys.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "vigil/mine_table/index.h"
#include "vigil/mine_table/looks.h"
#include "vigil/trace/printable.h"

namespace vigil::mine {
namespace {

constexpr std::size_t kSampledVisits = std::size_t{1} << 15;
constexpr std::size_t kMostScannedRows = std::size_t{1} << 22;
constexpr double kLeastSavedBits = 20;
constexpr double kLeastKeyScore = 0.04;
constexpr std::size_t kMostPairedFields = 8;

/// A row that has a key.
struct Visit {
  std::uint32_t value;  ///< Numbers the key's value.
  std::uint32_t owner;  ///< Numbers its case, which lies in one trace.
  Code event;
  Code before;  ///< The event of the row before, or kFirst.
};
constexpr Code kFirst = UINT32_MAX;

std::uint64_t word_at(const Column& column, std::size_t row) {
  return column.is_coded() ? column.codes[row] : std::bit_cast<std::uint64_t>(column.numbers[row]);
}

/// Of a key with many values, some are followed through the trace: its start alone might show
/// none twice.
std::vector<Visit> sample_visits(const Table& table, const Column& events,
                                 std::span<const std::size_t> key) {
  const auto name_of = [&](std::size_t column) { return table.columns[column].name; };
  const Column& a = table.columns[std::ranges::min(key, {}, name_of)];
  const Column& b = table.columns[std::ranges::max(key, {}, name_of)];
  const std::size_t rows = std::min(table.rows(), kMostScannedRows);
  const auto values = [&](const Column& column) {
    return column.is_coded() ? variety(column) : std::size_t{1} << 16;
  };
  const std::size_t most_values = key.size() == 1 ? values(a) : values(a) * values(b);
  const std::uint64_t skips =
      std::bit_floor(std::max<std::size_t>(1, std::min(rows / kSampledVisits, most_values / 256))) -
      1;
  std::vector<Visit> visits;
  WordIndex seen;
  WordIndex owners;
  for (const Trace& trace : table.traces) {
    for (std::size_t row = trace.begin; row < std::min(trace.end, rows); ++row) {
      const std::uint64_t word = scramble(scramble(word_at(a, row)) + word_at(b, row));
      if ((word >> 32 & skips) != 0 || !a.has(row) || !b.has(row)) continue;
      const std::uint32_t value = seen.number(word);
      visits.push_back({value, owners.number(std::uint64_t{trace.begin} << 32 | value),
                        events.codes[row], row == trace.begin ? kFirst : events.codes[row - 1]});
      if (visits.size() == kSampledVisits) return visits;
    }
  }
  return visits;
}

double log_rising(double from, std::uint32_t count) {
  int sign = 0;
  return count == 1 ? std::log(from) : ::lgamma_r(from + count, &sign) - ::lgamma_r(from, &sign);
}

/// Costs a sample's events.
class EventCosts {
 public:
  EventCosts(std::span<const Visit> visits, std::size_t codes) : shares_(codes) {
    for (const Visit& visit : visits)
      shares_[visit.event] += 1 / static_cast<double>(visits.size());
    for (const Visit& visit : visits) plain_ -= std::log2(shares_[visit.event]);
  }

  /// In bits, by their frequencies alone.
  [[nodiscard]] double plain() const { return plain_; }

  /// In bits, by a code that learns what follows each context, starting from those frequencies.
  template <class Context>
  [[nodiscard]] double given(std::span<const Visit> visits, Context context_of) const {
    WordIndex contexts;
    WordIndex pairs;
    std::vector<std::uint32_t> totals;
    std::vector<std::pair<Code, std::uint32_t>> counts;
    for (const Visit& visit : visits) {
      const std::uint32_t context = contexts.number(context_of(visit));
      const std::uint32_t pair = pairs.number(std::uint64_t{context} << 32 | visit.event);
      if (context == totals.size()) totals.push_back(0);
      if (pair == counts.size()) counts.emplace_back(visit.event, 0);
      ++totals[context];
      ++counts[pair].second;
    }
    double least = plain_;
    for (const double trust : {1.0, 32.0}) {  // How many rows the frequencies count for.
      double cost = 0;
      for (const std::uint32_t total : totals) cost += log_rising(trust, total);
      for (const auto& [event, count] : counts) cost -= log_rising(trust * shares_[event], count);
      least = std::min(least, cost / std::numbers::ln2);
    }
    return least;
  }

  [[nodiscard]] double within_cases(std::span<const Visit> visits) const {
    std::vector<Code> last(visits.size(), kFirst);
    return given(visits,
                 [&](const Visit& visit) { return std::exchange(last[visit.owner], visit.event); });
  }

 private:
  std::vector<double> shares_;
  double plain_ = 0;
};

std::vector<Visit> with_cases_shuffled(std::vector<Visit> visits) {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> order;
  order.reserve(visits.size());
  for (std::uint32_t i = 0; i < visits.size(); ++i)
    order.emplace_back(scramble(scramble(i + 1)), i);
  std::ranges::sort(order);
  std::vector<Visit> shuffled;
  shuffled.reserve(visits.size());
  for (const auto& [lot, index] : order) shuffled.push_back(visits[index]);
  return shuffled;
}

/// Whether each case's rows stand together, as in a log that is written case by case.
bool has_cases_in_blocks(std::span<const Visit> visits) {
  return std::ranges::is_sorted(visits, {}, &Visit::owner) && visits.back().value >= 12;
}

/// Whether there are many cases, whose rows lie apart and move from one event to another. A mode
/// that lasts would only be echoed.
bool has_cases_that_advance(std::span<const Visit> visits) {
  std::vector<Code> last(visits.size(), kFirst);
  std::size_t cases = 0;
  std::size_t moves = 0;
  for (const Visit& visit : visits) {
    const Code before = std::exchange(last[visit.owner], visit.event);
    cases += before == kFirst ? 1 : 0;
    moves += before != kFirst && before != visit.event && before != visit.before ? 1 : 0;
  }
  return cases >= 100 && 2 * moves > visits.size() - cases;
}

/// 0 if it is no likely key.
double score_key(const Table& table, const Column& events, std::span<const std::size_t> key) {
  const std::vector<Visit> visits = sample_visits(table, events, key);
  const EventCosts costs(visits, events.values.size());
  const double keyed = costs.within_cases(visits);
  const double least_saving = std::max(kLeastSavedBits, kLeastKeyScore * costs.plain());
  if (costs.plain() - keyed < least_saving) return 0;

  const auto beats = [&](double rival) { return rival - keyed >= least_saving; };
  const double by_row = costs.given(visits, [](const Visit& visit) { return visit.before; });
  // In blocks the row before is the last in the case, so a key can do no more than match it. And
  // events that come in bursts are cheap by the row before, however strict each case's order is.
  const bool is_excused = (has_cases_in_blocks(visits) && keyed <= by_row + kLeastSavedBits) ||
                          (keyed < costs.plain() / 2 && has_cases_that_advance(visits));
  const auto value_and_row = [](const Visit& visit) {
    return std::uint64_t{visit.value} << 32 | visit.before;
  };
  if (!(is_excused || beats(by_row)) || !beats(costs.given(visits, value_and_row)) ||
      !beats(costs.given(visits, [](const Visit& visit) { return visit.value; })) ||
      !beats(costs.within_cases(with_cases_shuffled(visits)))) {
    return 0;
  }

  std::size_t missing = 0;
  for (const std::size_t column : key) missing = std::max(missing, table.columns[column].missing);
  const auto rows = static_cast<double>(table.rows());
  double doubt =
      0;  // About all the table's events, so that a key gains nothing by leaving some out.
  for (const std::size_t count : events.counts) {
    if (count != 0)
      doubt -= static_cast<double>(count) * std::log2(static_cast<double>(count) / rows);
  }
  const double saving = (costs.plain() - keyed) / static_cast<double>(visits.size());
  return std::min(1.0, saving * (rows - static_cast<double>(missing)) / doubt);
}

/// Whether each case of `coarse` is whole cases of `fine` and no other row, as a customer's is.
bool only_joins_cases(const Table& table, const Key& coarse, const Key& fine) {
  const Cases joined = cases_of(table, coarse.columns);
  const Cases parts = cases_of(table, fine.columns);
  std::vector<std::uint32_t> owners(parts.count, Cases::kNone);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::uint32_t owner = joined.of_row[row];
    if (owner == Cases::kNone) continue;
    if (parts.of_row[row] == Cases::kNone) return false;
    const std::uint32_t before = std::exchange(owners[parts.of_row[row]], owner);
    if (before != Cases::kNone && before != owner) return false;
  }
  return true;
}

}  // namespace

bool has_short_lives(const Table& table, const Column& column) {
  const std::size_t rows = std::min(table.rows(), 8 * kSampledVisits);
  WordIndex values;
  std::vector<std::size_t> births;
  double ages = 0;
  std::size_t returns = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    if (!column.has(row)) continue;
    const std::uint32_t value = values.number(word_at(column, row));
    if (value == births.size()) {
      births.push_back(row);
    } else {
      ages += static_cast<double>(row - births[value]);
      ++returns;
    }
  }
  // A value that came at random would on average be a third of the rows old, or more.
  return births.size() >= 20 && returns >= births.size() &&
         ages < 0.1 * static_cast<double>(rows) * static_cast<double>(returns);
}

std::vector<Key> rank_keys(const Table& table, std::size_t event,
                           std::span<const std::size_t> candidates, bool tries_pairs,
                           const Progress& progress) {
  const Column& events = table.columns[event];
  const auto scored = [&](std::vector<std::size_t> columns) {
    progress.step("finding keys", tries_pairs ? 0.5 : 0);
    const double score = score_key(table, events, columns);
    return Key{std::move(columns), score};
  };
  std::vector<Key> keys;
  for (const std::size_t column : candidates) {
    if (column != event) keys.push_back(scored({column}));
  }
  rank_by(keys, &Key::score);
  const std::size_t paired = tries_pairs ? std::min(keys.size(), kMostPairedFields) : 0;
  for (std::size_t i = 0; i < paired; ++i) {
    for (std::size_t j = i + 1; j < paired; ++j) {
      const auto [first, second] = std::minmax(keys[i].columns[0], keys[j].columns[0]);
      Key pair = scored({first, second});
      if (pair.score > 1.02 * keys[i].score) keys.push_back(std::move(pair));
    }
  }
  rank_by(keys, &Key::score);

  // A key that shares a field with a better one, joins its cases, or does far worse, is its shadow.
  std::vector<Key> chosen;
  for (Key& key : keys) {
    if (key.score == 0 || chosen.size() == 3 ||
        (!chosen.empty() && key.score < 0.8 * chosen[0].score))
      break;
    const auto overlaps = [&](const Key& better) {
      return std::ranges::find_first_of(better.columns, key.columns) != better.columns.end() ||
             only_joins_cases(table, key, better);
    };
    if (std::ranges::any_of(chosen, overlaps)) continue;
    key.reason = fmt::format("within it, the last {} removes {:.0f}% of the doubt about the next",
                             trace::excerpt(events.name), 100 * key.score);
    chosen.push_back(std::move(key));
  }
  return chosen;
}

}  // namespace vigil::mine
