// Note: Generations. A log that rotates is one trace in many files, each with a reader of its own.
// What a reader has settled passes to the next, which goes on as if the file were the same: with
// its format, its names, its clock and its count of rows. So a file that starts with one row, or
// with no header, is never left to guess.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/trace/omissions.h"
#include "vigil/trace/schema.h"
#include "vigil/trace/time_base.h"

namespace vigil::trace {

struct CsvHeritage {
  char separator = ',';
  bool has_directives = false;
  std::vector<std::string> names = {};
  std::vector<std::string> written = {};
  std::int64_t titles = 0;  ///< Lines above the header.

  // See Note: Decimal marks.
  bool commas_are_decimal = false;
  bool commas_group = false;
  bool points_group = false;
  std::vector<std::string> columns_with_points = {};
  std::vector<std::string> columns_with_commas = {};
};

/// What the text of a date may leave out, as of some row.
struct DateHeritage {
  std::optional<bool> is_day_first = std::nullopt;
  std::optional<int> first_offset = std::nullopt;
  bool omits_year = false;
  int year = 0;
  int month = 0;
  std::int64_t midnight = 0;
  bool has_crossed_midnight = false;
};

struct ClockHeritage {
  TimeBase base;  ///< From the first row, even if that was left out.
  Ticks last = 0;
  DateHeritage dates = {};
};

struct Heritage {
  Format format = Format::Detect;  ///< Until some file has shown it.
  std::optional<CsvHeritage> csv = std::nullopt;
  std::vector<std::string> names = {};   ///< For each slot of the Bindings; empty if it has none.
  std::vector<std::string> events = {};  ///< Those of Schema::events that have occurred.
  std::optional<ClockHeritage> clock = std::nullopt;
  std::optional<Ticks> first_kept = std::nullopt;  ///< On that clock.
  std::optional<Ticks> last_kept = std::nullopt;
  RowNumber rows = 0;  ///< That were handed over.
  Omissions omissions = {};

  /// As Reader::time_base.
  [[nodiscard]] TimeBase time_base() const {
    TimeBase base = clock ? clock->base : TimeBase{};
    base.origin.billionths +=
        Int128{first_kept.value_or(0)} * Decimal::kOne / base.ticks_per_number;
    return base;
  }
};

}  // namespace vigil::trace
