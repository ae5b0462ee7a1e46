// A table's rows, case by case, and the signals that temporal rules speak of.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "vigil/mine_table/table.h"

namespace vigil::mine::temporal {

/// A row of a view. A case's places are consecutive, and in the order of its rows.
using Place = std::uint32_t;
using Places = std::vector<Place>;
using SignalId = std::size_t;

inline constexpr Ticks kNever = std::numeric_limits<Ticks>::max();

/// The rows on which a field has, or takes, a value.
struct Signal {
  enum class Kind : std::uint8_t {
    Event,  ///< Of a field whose values come and go.
    State,  ///< Of one whose values last.
    Rise,   ///< The rows on which a state begins, after a row without it.
  };
  Kind kind = Kind::Event;
  std::size_t column = 0;
  Code code = kMissing;
  Places places = {};
  bool is_primary = false;  ///< Its field has the role Event.
  /// The primary event of nearly all its rows, as `reply` for `status = 500`.
  std::optional<SignalId> parent = std::nullopt;
  /// The primary events that always have it, as `crash` for `level = "error"`.
  std::vector<SignalId> children = {};

  [[nodiscard]] bool is_moment() const { return kind != Kind::State; }
};

struct Case {
  Place begin = 0;
  Place end = 0;
  Ticks trace_end = 0;  ///< The last time of its whole trace, which begins at 0.
};

struct View {
  std::vector<std::size_t> key;  ///< Columns; none for whole traces.
  std::vector<Ticks> times;
  std::vector<std::uint32_t> case_at;
  std::vector<Case> cases;
  std::vector<Signal> signals;

  [[nodiscard]] std::size_t size() const { return times.size(); }
  [[nodiscard]] const Case& case_of(Place place) const { return cases[case_at[place]]; }
  [[nodiscard]] Ticks time_left(Place place) const {
    return case_of(place).trace_end - times[place];
  }
  /// How many later rows of its case are at most `span` away.
  [[nodiscard]] std::size_t rows_within(Place place, Ticks span) const;
};

/// Rows that lack the key are left out.
View view_of(const Table& table, std::span<const std::size_t> key);

/// The index of the first of `places` that is at least `place`, which must be `from` or more. It
/// gallops, so ascending searches take no longer than a merge.
inline std::size_t seek(const Places& places, std::size_t from, Place place) {
  std::size_t step = 1;
  for (; from + step <= places.size() && places[from + step - 1] < place; step *= 2) from += step;
  const auto begin = places.begin() + static_cast<std::ptrdiff_t>(from);
  const auto length = static_cast<std::ptrdiff_t>(std::min(step - 1, places.size() - from));
  return static_cast<std::size_t>(std::lower_bound(begin, begin + length, place) - places.begin());
}

/// The cases that have one of these places, each once.
std::vector<std::uint32_t> cases_with(const View& view, const Places& places);

/// At most `count` of them, evenly spread.
Places thinned(const Places& places, std::size_t count);

}  // namespace vigil::mine::temporal
