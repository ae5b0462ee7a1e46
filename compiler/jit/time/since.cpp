#include <algorithm>
#include <bit>

#include "vigil/jit/sieves.h"
#include "vigil/jit/time/spacing.h"
#include "vigil/jit/time/witnesses.h"

namespace vigil::jit {
namespace {

using Mask = std::uint64_t;
constexpr std::int64_t kLast = 63;

Mask bits_below(std::int64_t position) {
  return position > kLast ? ~Mask{0} : (Mask{1} << position) - 1;
}

/// Where ages are distances in rows. Witnesses are carried by strides that double.
Mask since_by_distance(Mask lasts, Mask begins, TickRange rows, bool strict) {
  // The strict operator is the other one on the row before.
  if (strict) rows = {std::max<std::int64_t>(rows.lower - 1, 0), rows.upper - 1};
  if (rows.upper < rows.lower) return 0;
  const Strides strides = strides_of(rows.upper - rows.lower);
  Mask truth = begins;
  Mask held = lasts;  // On the last `stride` rows.
  for (std::int64_t stride = 1; stride <= rows.upper; stride *= 2) {
    if ((rows.lower & stride) != 0) truth = (truth << stride) & held;
    if ((strides.doubling & stride) != 0) truth |= (truth << stride) & held;
    if ((strides.rest & stride) != 0) truth |= (truth << stride) & held;
    held &= held << stride;
  }
  return strict ? truth << 1 : truth;
}

/// How many of the rows are at most `age` later than `time`. It takes no branch that can be missed.
std::int64_t count_within(const Ticks* times, std::int64_t rows, Ticks time, Ticks age) {
  std::int64_t first = 0;
  for (; rows > 1; rows -= rows / 2)
    first += times[first + rows / 2 - 1] - time <= age ? rows / 2 : 0;
  return first + (times[first] - time <= age ? 1 : 0);
}

Mask since_by_witness(const Ticks* times, std::int64_t rows, Mask lasts, Mask begins,
                      TickRange ages, bool strict) {
  Mask truth = 0;
  if (ages.lower == 0 && !strict) {
    // A witness is then of no use past the next.
    truth = begins;
    begins &= ~(begins >> 1);
  }
  for (; begins != 0; begins &= begins - 1) {
    const int at = std::countr_zero(begins);
    const Mask breaks = ~lasts & ~bits_below(at + 1);
    const Mask unbroken = strict ? breaks ^ (breaks - 1) : (breaks - 1) & ~breaks;
    Mask reached = unbroken & ~bits_below(strict ? at + 1 : at);
    if (ages.lower > 0)
      reached &= ~bits_below(count_within(times, rows, times[at], ages.lower - 1));
    truth |= reached & bits_below(count_within(times, rows, times[at], ages.upper));
  }
  return truth;
}

}  // namespace

std::int64_t reach_in_word(const Ticks* times, std::int64_t rows, Ticks spacing, Ticks time) {
  if (spacing == 0) return count_before(times, rows, time);
  if (time <= times[0]) return 0;
  if (time > times[rows - 1]) return rows;
  return in_rows({time - times[0]}, spacing, rows).lower;
}

std::uint64_t since_in_word(const Ticks* times, std::int64_t rows, Ticks spacing,
                            std::uint64_t lasts, std::uint64_t begins, Ticks lower, Ticks upper,
                            std::int64_t strict) {
  const Ticks span = times[rows - 1] - times[0];
  if (span < lower || upper < lower) return 0;
  if (lower == 0 && span <= upper) return since_by_distance(lasts, begins, {0, kLast}, strict != 0);
  // One witness is quicker to follow than the spacing is to check.
  if (spacing == 0 && !std::has_single_bit(begins)) {
    spacing = spacing_of({times, static_cast<std::size_t>(rows)});
  }
  if (spacing == 0)
    return since_by_witness(times, rows, lasts, begins, {lower, upper}, strict != 0);
  return since_by_distance(lasts, begins, in_rows({lower, upper}, spacing, kLast), strict != 0);
}

}  // namespace vigil::jit
