#include "vigil/trace/time_base.h"

#include <fmt/core.h>

#include <chrono>

namespace vigil::trace {
namespace {

std::string format_date(Int128 nanoseconds) {
  const Int128 day_length = nanoseconds_in(TimeUnit::Day);
  const Int128 into_day = (nanoseconds % day_length + day_length) % day_length;
  const std::chrono::days days(static_cast<int>((nanoseconds - into_day) / day_length));
  const std::chrono::year_month_day date{std::chrono::sys_days(days)};
  const auto seconds = static_cast<int>(into_day / Decimal::kOne);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     seconds / 3600, seconds / 60 % 60, seconds % 60,
                     to_string(Decimal{into_day % Decimal::kOne}).substr(1));
}

}  // namespace

std::string format_time(const TimeBase& base, Ticks time) {
  if (base.kind == TimeBase::Kind::Dates) return format_date(base.origin.billionths + time);
  return to_string(
      Decimal{base.origin.billionths + Int128{time} * Decimal::kOne / base.ticks_per_number});
}

}  // namespace vigil::trace
