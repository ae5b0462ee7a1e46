#include "vigil/trace/clock/plain_numbers.h"

#include <algorithm>
#include <bit>

#include "vigil/trace/fields/digits.h"

namespace vigil::trace {

PlainNumbers::PlainNumbers(std::int64_t ticks_per_number, Int128 origin)
    : per_number_(ticks_per_number), origin_(origin) {
  const auto ticks = static_cast<std::uint64_t>(ticks_per_number);
  for (std::size_t i = 0; i < per_digit_.size() && ticks % kPowersOfTen[i] == 0; ++i) {
    per_digit_[i] = ticks / kPowersOfTen[i];
  }
}

[[gnu::always_inline]] inline bool PlainNumbers::read_decimal(const Cell& cell, Ticks& time) const {
  const std::size_t point = count_digits(cell.chars, cell.size);
  std::uint64_t whole = 0;
  std::uint64_t fraction = 0;
  if (point != 0 ? !read_digits(cell.chars, point, whole) : cell.size == 0) return false;
  if (point != cell.size) {
    const char* const decimals = cell.chars + point + 1;
    const std::size_t count = cell.size - point - 1;
    const std::uint64_t per_digit = per_digit_[std::min<std::size_t>(count, 9)];
    if (cell.chars[point] != '.' || per_digit == 0 || !read_digits(decimals, count, fraction)) {
      return false;
    }
    fraction = (count > 9 ? billionths_of(decimals, count) : fraction) * per_digit;
  }
  return !__builtin_sub_overflow(Int128{whole} * per_number_ + fraction, origin_, &time);
}

/// For times that are written as this one is, which `read_decimal` takes.
std::optional<TickRequest> PlainNumbers::request_like(const Cell& sample) const {
  const std::size_t point = count_digits(sample.chars, sample.size);
  TickRequest request{sample.size > kShortNumber,
                      sample.size - std::min<std::size_t>(point + 1, sample.size)};
  if (request.decimals >= per_digit_.size() || sample.size > kLongNumber + kShortNumber) {
    return std::nullopt;
  }
  request.factor = per_digit_[request.decimals];
  Int128 zero = -origin_;
  if (sample.size > kLongNumber) {
    request.prefix = load_word(sample.chars);
    request.prefix_size = sample.size - kLongNumber;
    const std::uint64_t leading = value_of_digits(load_digits(sample.chars, request.prefix_size));
    zero += Int128{leading * kPowersOfTen[point - request.prefix_size]} * per_number_;
  }
  request.zero = static_cast<Ticks>(zero);
  if (request.zero != zero) return std::nullopt;
  const auto room = static_cast<std::uint64_t>(INT64_MAX - zero);
  request.most =
      static_cast<std::int64_t>(std::min<std::uint64_t>(room / request.factor, INT64_MAX));
  return request;
}

template <class Source>
std::size_t PlainNumbers::read(Source cells, std::size_t count, Ticks* times) const {
  std::optional<TickRequest> request;
  for (std::size_t first = 0; first < count; first += kBlockRows) {
    const std::size_t rows = std::min(kBlockRows, count - first);
    // A block's first cell stands for the rest, until one is declined.
    if (!request) {
      if (!read_decimal(cells[first], times[first])) return first;
      request = request_like(cells[first]);
    }
    std::uint64_t declined = request
                                 ? convert_ticks(cells.from(first), rows, *request, times + first)
                                 : first_bits(rows);
    if (declined != 0) request.reset();
    for (; declined != 0; declined &= declined - 1) {
      const std::size_t row = first + std::countr_zero(declined);
      if (!read_decimal(cells[row], times[row])) return row;
    }
  }
  return count;
}

template std::size_t PlainNumbers::read(Spans, std::size_t, Ticks*) const;
template std::size_t PlainNumbers::read(CellRun, std::size_t, Ticks*) const;

}  // namespace vigil::trace
