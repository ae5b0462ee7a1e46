#include "vigil/trace/clock/epochs.h"

#include <algorithm>

#include "vigil/trace/fields/digits.h"

namespace vigil::trace {
namespace {

bool is_epoch(Decimal number, TimeUnit unit) {
  constexpr Int128 kYear2000 = 946'684'800;
  constexpr Int128 kYear2100 = 4'102'444'800;
  const Int128 seconds = scale(number, nanoseconds_in(unit)) / Decimal::kOne;
  return seconds >= kYear2000 && seconds < kYear2100;
}

}  // namespace

std::optional<TimeUnit> epoch_unit(Decimal number) {
  for (const TimeUnit unit :
       {TimeUnit::Second, TimeUnit::Millisecond, TimeUnit::Microsecond, TimeUnit::Nanosecond}) {
    if (is_epoch(number, unit)) return unit;
  }
  return std::nullopt;
}

std::optional<Int128> epoch_in(const Duration& length) {
  const std::optional<TimeUnit> unit = length.unit ? length.unit : epoch_unit(length.amount);
  if (!unit || !is_epoch(length.amount, *unit)) return std::nullopt;
  return scale(length.amount, nanoseconds_in(*unit));
}

bool counts_from_1970(const TimeBase& base) {
  return base.unit && is_epoch(base.origin, *base.unit);
}

bool is_coarse_epoch(std::string_view text, Decimal number) {
  const std::size_t exponent = text.find_first_of("eE");
  // Whole seconds take ten digits. Spreadsheets keep up to six, and printf seven.
  return exponent != std::string_view::npos &&
         std::ranges::count_if(text.substr(0, exponent), is_digit) <= 7 && epoch_unit(number);
}

Int128 scale(Decimal number, std::int64_t ticks_per_number) {
  // The product of the two would overflow.
  const Int128 part = number.billionths % Decimal::kOne * ticks_per_number;
  return number.billionths / Decimal::kOne * ticks_per_number +
         (part + (part < 0 ? -Decimal::kOne : Decimal::kOne) / 2) / Decimal::kOne;
}

}  // namespace vigil::trace
