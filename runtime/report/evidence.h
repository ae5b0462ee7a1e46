// Quotes the rows of one violation, and notes which values it has quoted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vigil/report/scribe.h"
#include "vigil/run/plan.h"
#include "vigil/run/result.h"

namespace vigil::report {

/// Words that last until the next violation is explained.
using Words = std::string_view;

/// Its name lies in the plan, and its value in the finding.
struct Quoted {
  RowNumber position;
  std::string_view name;
  Value value;
};

/// Does nothing if that name is quoted for that row already.
void add_once(std::vector<Quoted>& all, const Quoted& one);

struct Gap {
  std::string_view name;
  bool is_cell;  ///< Of a field that is not held; else it is a reading.
  bool uses_prev;
};

/// Where the violations of one property are worded, one after another.
class Desk {
 public:
  void clear();

  /// As trace::format_time.
  Words time(const trace::TimeBase& clock, Ticks time);
  /// What `make` gave when it was first asked about this part of the plan.
  template <class Make>
  Words stock(const void* part, Make make) {
    for (const auto& [known, words] : stock_) {
      if (known == part) return words;
    }
    return stock_.emplace_back(part, stock_scribe_.join(make())).second;
  }

  Scribe scribe;
  std::vector<Quoted> quoted;
  std::vector<Gap> gaps;  ///< The missing values among the reasons.

 private:
  std::vector<std::pair<Ticks, Words>> times_;
  std::vector<std::pair<const void*, Words>> stock_;
  Scribe stock_scribe_;
};

struct Evidence {
  template <class... Parts>
  [[nodiscard, gnu::always_inline]] Words say(const Parts&... parts) const {
    return desk.scribe.join(parts...);
  }

  /// `time 112`, or for a row, `row 3` if there is no clock.
  [[nodiscard]] Words when(Ticks time) const;
  [[nodiscard]] Words when(const run::Witness& row) const;
  /// As line_words.
  [[nodiscard]] Words line(const run::Witness& row) const;
  /// `at time 112 on line 114`, or as much of it as is known.
  [[nodiscard]] Words where(const run::Witness& row) const;
  /// `2.5s`
  [[nodiscard]] Words length(Ticks ticks) const;
  /// As in wording.h.
  [[nodiscard]] Words shown(Value value) const;

  // These take parts of the plan.
  [[nodiscard]] Words length(const run::Bound& bound) const;
  [[nodiscard]] Words name(const run::Phrase& phrase) const;
  [[nodiscard]] Words printable(std::string_view name) const;
  /// Those of the property's interval, as limits_of.
  [[nodiscard]] Words limits() const;

  /// ` (x = 1, y = 2)`, or nothing if that would add nothing. Requires a row of the violation's
  /// key.
  Words values(const run::Phrase& phrase, const run::Witness& row);
  /// The same, for a phrase whose truth on that row is why the obligation failed.
  Words reasons(const run::Phrase& phrase, const run::Witness& row);
  /// The value that the monitor saw, if the row's cell shows it.
  [[nodiscard]] std::optional<Value> cell(const run::Witness& row, std::size_t field) const;

  /// The last time at which the demand's interval could be met, or the first at which it could not
  /// if its end is open. Nothing for a demand that does not look so far ahead.
  [[nodiscard]] std::optional<Ticks> deadline() const;

  const run::Plan& plan;
  const run::TraceResult& trace;
  const run::Property& property;
  const run::Finding& finding;
  Desk& desk;

 private:
  [[nodiscard]] std::optional<Value> reading(const run::Witness& row, std::size_t index) const;
};

inline std::optional<Ticks> Evidence::deadline() const {
  using Shape = run::Property::Shape;
  const Shape shape = property.shape;
  if (shape != Shape::Awaits && shape != Shape::AwaitsAt && shape != Shape::Recurs &&
      shape != Shape::Ceases) {
    return std::nullopt;
  }
  const std::optional<run::Bound>& upper = plan.intervals[property.interval].upper;
  const Ticks age = trace.ranges[property.interval].upper;
  if (!upper || age >= INT64_MAX - finding.at.time) return std::nullopt;
  return finding.at.time + age + (upper->open ? 1 : 0);
}

}  // namespace vigil::report
