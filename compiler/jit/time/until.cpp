#include <algorithm>
#include <bit>

#include "vigil/jit/time/spacing.h"
#include "vigil/jit/time/witnesses.h"

namespace vigil::jit {
namespace {

using Mask = std::uint64_t;
constexpr std::size_t kBits = 64;
constexpr Mask kAll = ~Mask{0};

Mask below(std::size_t position) { return position >= kBits ? kAll : (Mask{1} << position) - 1; }

/// The first `rows` bits, and then only zeros, of which a word or more.
void copy_rows(const Bits& from, std::size_t rows, Bits& to) {
  const std::size_t words = (rows + kBits - 1) / kBits;
  to.assign(from.begin(), from.begin() + static_cast<std::ptrdiff_t>(words));
  to.back() &= below(rows - (words - 1) * kBits);
  to.push_back(0);
}

/// Sets each word but the last to `combine(position, word, the bits that lie `stride` rows on)`.
template <class Combine>
void with_later(Bits& bits, std::size_t stride, Combine combine) {
  Mask* const word = bits.data();
  const std::size_t words = bits.size() - 1;
  if (stride < kBits) {
    for (std::size_t i = 0; i < words; ++i) {
      word[i] = combine(i, word[i], (word[i] >> stride) | (word[i + 1] << (kBits - stride)));
    }
    return;
  }
  for (std::size_t i = 0; i < words; ++i) {
    word[i] = combine(i, word[i], word[std::min(i + stride / kBits, words)]);
  }
}

/// With no bound. An adder would carry the wrong way, so strides double within each word.
void by_carry(const Bits& lasts, Bits& truth) {
  Mask carry = 0;
  for (std::size_t i = truth.size() - 1; i-- > 0;) {
    Mask held = lasts[i];
    Mask reached = truth[i] | (held & (carry << (kBits - 1)));
    if (held == kAll) {
      reached = below(std::bit_width(reached));
    } else {
      for (std::size_t stride = 1; stride < kBits; stride *= 2) {
        reached |= (reached >> stride) & held;
        held &= held >> stride;
      }
    }
    truth[i] = reached;
    carry = reached & 1;
  }
}

/// Where ages are distances in rows. `held` comes as the rows that last, and is used up.
void until_by_distance(Bits& held, bool always_lasts, TickRange rows, Bits& truth) {
  const Strides strides = strides_of(rows.upper - rows.lower);
  const Mask* const lasts = held.data();
  const auto move = [=](std::size_t i, Mask, Mask later) { return later & lasts[i]; };
  const auto add = [=](std::size_t i, Mask own, Mask later) { return own | (later & lasts[i]); };
  const std::int64_t all = rows.lower | strides.doubling | strides.rest;
  for (std::int64_t stride = 1; stride <= all; stride *= 2) {
    if ((rows.lower & stride) != 0) with_later(truth, stride, move);
    if ((strides.doubling & stride) != 0) with_later(truth, stride, add);
    if ((strides.rest & stride) != 0) with_later(truth, stride, add);
    if (always_lasts || 2 * stride > all) continue;
    with_later(held, stride, [](std::size_t, Mask own, Mask later) { return own & later; });
  }
}

/// The first row from `row` on that is not `is_before`, which is usually near.
template <class IsBefore>
std::size_t gallop(std::span<const Ticks> times, std::size_t row, IsBefore is_before) {
  std::size_t stride = 1;
  for (; row + stride <= times.size() && is_before(times[row + stride - 1]); stride *= 2) {
    row += stride;
  }
  const auto near = times.subspan(row, std::min(stride - 1, times.size() - row));
  return row + (std::ranges::partition_point(near, is_before) - near.begin());
}

/// The rows that a witness serves begin and end no earlier than those of the one before.
void until_by_witness(const Until& until, std::span<const Ticks> times, const Bits& comes,
                      Bits& truth) {
  const TickRange ages = until.ages;
  const std::size_t shift = until.strict ? 1 : 0;
  std::size_t done = 0;        // Rows before this need no further witness, or can have none.
  std::size_t past_break = 0;  // One past the last row before the word that does not last.
  for (std::size_t i = 0; i + 1 < comes.size(); ++i) {
    const Mask breaks = ~until.lasts[i];
    Mask left = comes[i];
    if (ages.lower == 0 && !until.strict) {
      // A witness is then of no use before the one before it.
      truth[i] |= left;
      left &= ~(left << 1);
    }
    for (; left != 0; left &= left - 1) {
      const auto bit = static_cast<std::size_t>(std::countr_zero(left));
      const std::size_t row = i * kBits + bit;
      const Mask nearer = breaks & below(bit);
      const std::size_t unbroken = nearer != 0 ? i * kBits + std::bit_width(nearer) : past_break;
      const Ticks time = times[row];
      const auto earlier = times.first(row + 1 - shift);
      done = std::max(done, unbroken - std::min(unbroken, shift));
      done = gallop(earlier, done, [&](Ticks then) { return time - then > ages.upper; });
      const std::size_t end =
          ages.lower == 0
              ? earlier.size()
              : gallop(earlier, done, [&](Ticks then) { return time - then >= ages.lower; });
      set_bits(truth, done, end);
      done = end;
    }
    if (breaks != 0) past_break = i * kBits + std::bit_width(breaks);
  }
}

}  // namespace

void set_bits(Bits& bits, std::size_t begin, std::size_t end) {
  while (begin < end) {
    const std::size_t first = begin / kBits * kBits;
    bits[begin / kBits] |= ~below(begin - first) & below(end - first);
    begin = first + kBits;
  }
}

std::size_t end_of_last(const Bits& bits, bool value, std::size_t end) {
  while (end > 0) {
    const std::size_t first = (end - 1) / kBits * kBits;
    const Mask found = (value ? bits[first / kBits] : ~bits[first / kBits]) & below(end - first);
    if (found != 0) return first + std::bit_width(found);
    end = first;
  }
  return 0;
}

void Until::find(std::span<const Ticks> times, Ticks spacing, Bits& truth, Bits& scratch) const {
  const std::size_t size = times.size();
  const Ticks span = times.back() - times.front();
  const bool is_unbounded = ages.lower == 0 && span <= ages.upper;
  if (!is_unbounded && spacing == 0) {
    copy_rows(comes, size, scratch);
    truth.assign(scratch.size(), 0);
    if (ages.lower <= ages.upper) until_by_witness(*this, times, scratch, truth);
    return;
  }

  copy_rows(comes, size, truth);
  if (is_unbounded) {
    by_carry(lasts, truth);
  } else {
    TickRange rows = in_rows(ages, spacing, static_cast<std::int64_t>(size));
    // The strict operator is the other one on the next row.
    if (strict) rows = {std::max<std::int64_t>(rows.lower - 1, 0), rows.upper - 1};
    if (rows.upper < rows.lower) return truth.assign(truth.size(), 0);
    copy_rows(lasts, size, scratch);
    until_by_distance(scratch, end_of_last(lasts, false, size) == 0, rows, truth);
  }
  if (strict) with_later(truth, 1, [](std::size_t, Mask, Mask later) { return later; });
}

std::size_t Until::first_open(std::span<const Ticks> times) const {
  const std::size_t shift = strict ? 1 : 0;
  const auto first_not = [](std::span<const Ticks> some, auto is_decided) {
    return static_cast<std::size_t>(std::ranges::partition_point(some, is_decided) - some.begin());
  };
  const std::size_t past_break = end_of_last(lasts, false, times.size());
  std::size_t open = past_break - std::min(past_break, shift);
  // Automata see a deadline pass on a later row, even if the interval is empty.
  const Ticks deadline = std::max<Ticks>(ages.upper, 0);
  open =
      std::max(open, first_not(times, [&](Ticks then) { return times.back() - then > deadline; }));
  const std::size_t past_witness = end_of_last(comes, true, times.size());
  if (past_witness == 0 || ages.upper < ages.lower) return open;
  const Ticks witness = times[past_witness - 1];
  return std::max(open, first_not(times.first(past_witness - shift),
                                  [&](Ticks then) { return witness - then >= ages.lower; }));
}

}  // namespace vigil::jit
