#include "vigil/mine_temporal/view.h"

#include <string_view>
#include <tuple>
#include <utility>

#include "vigil/mine_table/spelling.h"

namespace vigil::mine::temporal {
namespace {

/// Pairs of signals are searched, so their number is bounded.
constexpr std::size_t kMostSignals = 1024;
constexpr std::size_t kFewestPlaces = 3;

/// Fills in all but the signals, and gives the table's row for each place.
std::vector<std::uint32_t> arrange_cases(const Table& table, View& view) {
  const Cases cases = cases_of(table, view.key);
  view.cases.resize(cases.count);
  for (const std::uint32_t id : cases.of_row) {
    if (id != Cases::kNone) ++view.cases[id].end;
  }
  Place size = 0;
  for (Case& each : view.cases) {
    each.begin = size;
    size += std::exchange(each.end, size);
  }
  std::vector<std::uint32_t> rows(size);
  view.times.resize(size);
  view.case_at.resize(size);
  for (const Trace& trace : table.traces) {
    for (std::size_t row = trace.begin; row < trace.end; ++row) {
      const std::uint32_t id = cases.of_row[row];
      if (id == Cases::kNone) continue;
      const Place place = view.cases[id].end++;
      view.cases[id].trace_end = table.times[trace.end - 1];
      rows[place] = static_cast<std::uint32_t>(row);
      view.times[place] = table.times[row];
      view.case_at[place] = id;
    }
  }
  return rows;
}

/// Whether the field is mostly there, and changes far less often than if its rows were shuffled.
bool values_last(const View& view, const std::vector<Code>& codes,
                 const std::vector<std::size_t>& counts) {
  if (counts[kMissing] * 2 > view.size()) return false;
  const auto size = static_cast<double>(view.size());
  double change_by_chance = 1;
  for (const std::size_t count : counts) {
    change_by_chance -= static_cast<double>(count) / size * static_cast<double>(count) / size;
  }
  double changes = 0;
  for (Place place = 1; place < view.size(); ++place) {
    changes += view.case_at[place] == view.case_at[place - 1] && codes[place] != codes[place - 1];
  }
  return changes <= 0.6 * change_by_chance * (size - static_cast<double>(view.cases.size()));
}

Signal rise_of(const View& view, const Signal& state) {
  Signal rise{Signal::Kind::Rise, state.column, state.code, {}, state.is_primary};
  for (std::size_t i = 0; i < state.places.size(); ++i) {
    const Place place = state.places[i];
    const bool goes_on = i > 0 && state.places[i - 1] + 1 == place;
    if (!goes_on && view.case_of(place).begin != place) rise.places.push_back(place);
  }
  return rise;
}

void add_signals(View& view, const Column& column, std::size_t index,
                 const std::vector<std::uint32_t>& rows) {
  std::vector<Code> codes(view.size());
  std::vector<std::size_t> counts(column.values.size());
  for (Place place = 0; place < view.size(); ++place) {
    codes[place] = column.codes[rows[place]];
    ++counts[codes[place]];
  }
  const bool is_state = values_last(view, codes, counts);
  std::vector<Places> places(counts.size());
  for (Code code = 1; code < counts.size(); ++code) places[code].reserve(counts[code]);
  for (Place place = 0; place < view.size(); ++place) {
    if (codes[place] != kMissing) places[codes[place]].push_back(place);
  }
  for (Code code = 1; code < counts.size(); ++code) {
    if (counts[code] < kFewestPlaces || counts[code] == view.size()) continue;
    if (!can_spell(column.values[code])) continue;
    Signal signal{is_state ? Signal::Kind::State : Signal::Kind::Event, index, code,
                  std::move(places[code]), column.role == Role::Event};
    if (is_state) {
      Signal rise = rise_of(view, signal);
      // What never changes within a case is an attribute of the case, and has no timing.
      const bool ends = std::ranges::any_of(signal.places, [&](Place place) {
        return place + 1 < view.case_of(place).end && codes[place + 1] != code;
      });
      if (rise.places.empty() && !ends) continue;
      if (rise.places.size() >= kFewestPlaces) view.signals.push_back(std::move(rise));
    }
    view.signals.push_back(std::move(signal));
  }
}

/// With at most `strays` exceptions.
bool is_part_of(const Places& part, const Places& whole, std::size_t strays = 0) {
  if (part.size() > whole.size() + strays) return false;
  std::size_t at = 0;
  return std::ranges::all_of(part, [&](Place place) {
    at = seek(whole, at, place);
    return (at < whole.size() && whole[at] == place) || strays-- > 0;
  });
}

/// Notes how a signal stands to the primary events.
void find_kin(const View& view, Signal& signal) {
  const Places sample = thinned(signal.places, 200);
  for (SignalId id = 0; id < view.signals.size(); ++id) {
    const Signal& other = view.signals[id];
    if (other.column == signal.column || !other.is_primary || other.kind != Signal::Kind::Event) {
      continue;
    }
    if (!signal.parent && is_part_of(sample, other.places, sample.size() / 20)) signal.parent = id;
    if (is_part_of(other.places, signal.places)) signal.children.push_back(id);
  }
}

/// Keeps the primary signals, then the frequent ones. Of those that are alike it keeps that of the
/// field with more values, since a flag more often shows a mode than the reverse.
void choose_signals(View& view, const Table& table) {
  std::vector<Signal> all = std::exchange(view.signals, {});
  std::ranges::sort(all, std::greater{}, [&](const Signal& signal) {
    const Column& column = table.columns[signal.column];
    return std::tuple(signal.column == table.event, signal.is_primary, signal.places.size(),
                      column.values.size(), std::string_view(column.name), ~signal.code,
                      signal.kind);
  });
  for (Signal& signal : all) {
    if (view.signals.size() == kMostSignals) break;
    const bool is_copy = std::ranges::any_of(view.signals, [&](const Signal& other) {
      return other.kind == signal.kind && other.places == signal.places;
    });
    if (is_copy) continue;
    find_kin(view, signal);
    view.signals.push_back(std::move(signal));
  }
}

}  // namespace

std::size_t View::rows_within(Place place, Ticks span) const {
  const auto after = times.begin() + place + 1;
  const auto is_near = [&](Ticks time) { return time - times[place] <= span; };
  return static_cast<std::size_t>(
      std::partition_point(after, times.begin() + case_of(place).end, is_near) - after);
}

View view_of(const Table& table, std::span<const std::size_t> key) {
  View view;
  view.key.assign(key.begin(), key.end());
  const std::vector<std::uint32_t> rows = arrange_cases(table, view);
  if (rows.empty()) return view;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    const Column& column = table.columns[index];
    const bool is_category = column.role == Role::Event || column.role == Role::Category;
    if (is_category && std::ranges::count(key, index) == 0) add_signals(view, column, index, rows);
  }
  choose_signals(view, table);
  return view;
}

std::vector<std::uint32_t> cases_with(const View& view, const Places& places) {
  std::vector<std::uint32_t> found;
  for (std::size_t at = 0; at < places.size();
       at = seek(places, at, view.cases[found.back()].end)) {
    found.push_back(view.case_at[places[at]]);
  }
  return found;
}

Places thinned(const Places& places, std::size_t count) {
  if (places.size() <= count) return places;
  Places some(count);
  for (std::size_t i = 0; i < count; ++i) {
    some[i] = places[(2 * i + 1) * places.size() / (2 * count)];
  }
  return some;
}

}  // namespace vigil::mine::temporal
