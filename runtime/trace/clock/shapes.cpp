#include "vigil/trace/clock/shapes.h"

#include <algorithm>
#include <cstring>

#include "vigil/trace/clock/cursor.h"
#include "vigil/trace/duration.h"
#include "vigil/trace/fields/digits.h"

namespace vigil::trace {
namespace {

using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
using Words [[gnu::vector_size(16)]] = std::uint64_t;

Bytes load_bytes(const void* from) {
  Bytes bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

template <std::size_t Size>
[[gnu::always_inline]] inline bool fits(const Shapes::Shape& shape, const char* chars) {
  Bytes excess{};
#pragma GCC unroll 3
  for (std::size_t i = 0; i < Size; i += sizeof(Bytes)) {
    const Bytes limits = load_bytes(&shape.limits[i]);
    const Bytes difference = load_bytes(chars + i) ^ load_bytes(&shape.pattern[i]);
    excess |= (difference > limits ? difference : limits) ^ limits;
  }
  const auto words = std::bit_cast<Words>(excess);
  return (words[0] | words[1]) == 0;
}

/// In nanoseconds since the hour began.
[[gnu::always_inline]] inline Ticks time_in_hour(const Shapes::Shape& shape, const char* chars) {
  const std::uint32_t digits = (load_word<std::uint16_t>(chars + shape.minutes_at) |
                                load_word<std::uint32_t>(chars + shape.seconds_at) << 16) &
                               shape.time_mask;
  const std::uint32_t pairs = ((digits * (1 + (10 << 8))) >> 8) & 0x00ff00ffU;
  const std::uint32_t seconds = (pairs * (1 + (60 << 16))) >> 16;
  const char* const fraction = chars + shape.fraction_at;
  const std::uint64_t billionths = value_of_digits(load_word(fraction) & shape.fraction_mask) * 10 +
                                   (load_word<std::uint8_t>(fraction + 8) & shape.ninth_mask);
  return seconds * Decimal::kOne + static_cast<Ticks>(billionths);
}

/// Reads cells while they are of one size, which is at most `Size`. A copy of the shape can
/// stay in registers.
template <std::size_t Size, class Source>
[[gnu::noinline]] std::size_t read_run(const Shapes::Shape& known, Ticks hour, Source cells,
                                       std::size_t count, Ticks* times) {
  const Shapes::Shape shape = known;
  const std::uint32_t size = cells[0].size;
  std::size_t row = 0;
  for (; row < count; ++row) {
    const Cell cell = cells[row];
    if (cell.size != size || !fits<Size>(shape, cell.chars)) break;
    times[row] = hour + time_in_hour(shape, cell.chars);
  }
  return row;
}

/// Lets any digit stand in those places, and gives where they start.
std::uint8_t loosen(Shapes::Shape& shape, std::string_view text, std::string_view digits) {
  if (digits.empty()) return 0;
  const auto at = static_cast<std::uint8_t>(digits.data() - text.data());
  std::fill_n(shape.pattern.begin() + at, digits.size(), '0');
  std::fill_n(shape.limits.begin() + at, digits.size(), 9);
  return at;
}

}  // namespace

void Shapes::learn(std::string_view text, const Stamp& stamp, Ticks time) {
  const std::size_t decimals = stamp.fraction_digits.size();
  const bool has_seconds = !stamp.second_digits.empty();
  // `24:00` is a time, but `24:01` may not be.
  if (text.size() > kLongest || stamp.minute_digits.size() != 2 ||
      stamp.second_digits.size() == 1 || decimals > 9 || stamp.seconds == kSecondsInDay ||
      time > INT64_MAX / 2 || time < INT64_MIN / 2) {
    forget();
    return;
  }
  Shapes::Shape& shape = shapes_[text.size()];
  std::memcpy(shape.pattern.data(), text.data(), text.size());
  shape.limits.fill(UINT8_MAX);
  std::fill_n(shape.limits.begin(), text.size(), 0);
  shape.minutes_at = loosen(shape, text, stamp.minute_digits);
  shape.seconds_at = loosen(shape, text, stamp.second_digits);
  shape.fraction_at = loosen(shape, text, stamp.fraction_digits);
  shape.limits[shape.minutes_at] = 5;
  if (has_seconds) shape.limits[shape.seconds_at] = 5;
  shape.time_mask = has_seconds ? 0x0f0f0f0f : 0x0f0f;
  shape.fraction_mask =
      decimals == 0 ? 0 : each_byte(0x0f) >> (64 - 8 * std::min<std::size_t>(decimals, 8));
  shape.ninth_mask = decimals == 9 ? 0x0f : 0;

  const int seconds =
      Cursor::value_of(stamp.minute_digits) * 60 + Cursor::value_of(stamp.second_digits);
  const Ticks hour = time - seconds * Decimal::kOne - stamp.billionths;
  if (hour != hour_) forget();
  hour_ = hour;
  lengths_ |= std::uint64_t{1} << text.size();
}

template <class Source>
std::size_t Shapes::read(Source cells, std::size_t count, Ticks* times) const {
  std::size_t done = 0;
  while (done < count) {
    const std::uint32_t size = cells[done].size;
    if (size > kLongest || (lengths_ >> size & 1) == 0) break;
    const auto run = size <= 32 ? read_run<32, Source> : read_run<kLongest, Source>;
    const std::size_t rows =
        run(shapes_[size], hour_, cells.from(done), count - done, times + done);
    if (rows == 0) break;
    done += rows;
  }
  return done;
}

template std::size_t Shapes::read(Spans, std::size_t, Ticks*) const;
template std::size_t Shapes::read(CellRun, std::size_t, Ticks*) const;

}  // namespace vigil::trace
