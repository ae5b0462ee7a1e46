#include "vigil/trace/clock/plain_numbers.h"

#include <algorithm>
#include <bit>

#include "vigil/trace/clock/stamp.h"
#include "vigil/trace/fields/digits.h"

namespace vigil::trace {

PlainNumbers::PlainNumbers(std::int64_t ticks_per_number, Int128 origin)
    : per_number_(ticks_per_number), origin_(origin) {
  const auto clamp = [](Int128 digits) {
    return static_cast<std::int64_t>(std::clamp<Int128>(digits, -1, INT64_MAX));
  };
  for (std::size_t i = 0; i < requests_.size(); ++i) {
    const auto power = static_cast<std::int64_t>(kPowersOfTen[i]);
    if (ticks_per_number % power != 0) break;
    const std::int64_t factor = ticks_per_number / power;
    requests_[i] = {i, static_cast<std::uint64_t>(factor), static_cast<std::uint64_t>(origin),
                    clamp(floor_divide(origin + INT64_MIN, factor) + 1),
                    clamp(floor_divide(origin + INT64_MAX, factor))};
  }
}

[[gnu::always_inline]] inline bool PlainNumbers::read_whole(const Cell& cell, Ticks& time) const {
  std::uint64_t whole = 0;
  return read_digits(cell.chars, cell.size, whole) &&
         !__builtin_sub_overflow(Int128{whole} * per_number_, origin_, &time);
}

[[gnu::always_inline]] inline bool PlainNumbers::read_decimal(const Cell& cell, Ticks& time) const {
  const std::size_t point = count_digits(cell.chars, cell.size);
  std::uint64_t whole = 0;
  std::uint64_t fraction = 0;
  if (point != 0 ? !read_digits(cell.chars, point, whole) : cell.size == 0) return false;
  if (point != cell.size) {
    const char* const decimals = cell.chars + point + 1;
    const std::size_t count = cell.size - point - 1;
    const std::uint64_t per_digit = requests_[std::min<std::size_t>(count, 9)].factor;
    if (cell.chars[point] != '.' || per_digit == 0 || !read_digits(decimals, count, fraction)) {
      return false;
    }
    fraction = (count > 9 ? billionths_of(decimals, count) : fraction) * per_digit;
  }
  return !__builtin_sub_overflow(Int128{whole} * per_number_ + fraction, origin_, &time);
}

template <class Source>
std::size_t PlainNumbers::read(Source cells, std::size_t count, Ticks* times) {
  for (std::size_t first = 0; first < count; first += kBlockRows) {
    const std::size_t rows = std::min(kBlockRows, count - first);
    // The block's first cell stands for the rest.
    const Cell sample = cells[first];
    if (!read_decimal(sample, times[first])) return first;
    const std::size_t point = count_digits(sample.chars, sample.size);
    const std::size_t decimals = point == sample.size ? 0 : sample.size - point - 1;
    std::uint64_t declined = first_bits(rows);
    if (sample.size <= Block::kLong && decimals < requests_.size()) {
      block_.gather(cells.from(first), rows, sample.size > Block::kShort);
      std::array<Ticks, kBlockRows> spare;
      Ticks* const out = rows == kBlockRows ? times + first : spare.data();
      declined = convert_ticks(block_, requests_[decimals], out);
      if (rows != kBlockRows) std::copy_n(out, rows, times + first);
    }
    for (; declined != 0; declined &= declined - 1) {
      const std::size_t row = first + std::countr_zero(declined);
      const Cell cell = cells[row];
      if (!(decimals == 0 && read_whole(cell, times[row])) && !read_decimal(cell, times[row])) {
        return row;
      }
    }
  }
  return count;
}

template std::size_t PlainNumbers::read(Spans, std::size_t, Ticks*);
template std::size_t PlainNumbers::read(CellRun, std::size_t, Ticks*);

}  // namespace vigil::trace
