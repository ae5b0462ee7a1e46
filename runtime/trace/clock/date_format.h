// Dates in a declared format.
#pragma once

#include <sstream>
#include <string>
#include <string_view>

#include "vigil/trace/duration.h"

namespace vigil::trace {

class DateFormat {
 public:
  /// Takes strptime's directives, and Python's `%f` after `%S.` or `%S,`.
  explicit DateFormat(std::string format);

  /// Nanoseconds since 1970 UTC, or since midnight if the format has no date. Throws BadCell.
  Int128 parse(std::string_view text);

  [[nodiscard]] bool has_date() const { return has_date_; }

 private:
  [[nodiscard]] Int128 parse_epoch(std::string_view text) const;

  std::string declared_;
  std::string format_;
  bool has_date_ = false;
  bool has_full_year_ = false;
  bool has_epoch_ = false;
  bool has_decimal_comma_ = false;  ///< The library knows only the point, so commas become points.
  std::istringstream stream_;
  // Streams are slow, and neighbouring rows often share a time.
  std::string last_text_;
  Int128 last_time_ = 0;
};

}  // namespace vigil::trace
