// The fast path for numbers: converts a block of cells, one in each lane of a vector.
//
// Each function takes 1 to kBlockRows cells, and gives a bit for each that
// it declines.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vigil/monitor/types.h"
#include "vigil/monitor/value.h"
#include "vigil/trace/fields/sources.h"
#include "vigil/trace/schema.h"

namespace vigil::trace {

/// The most characters that are read, in one word or in two.
inline constexpr std::size_t kShortNumber = 8;
inline constexpr std::size_t kLongNumber = 16;

struct NumberRequest {
  FieldType type = FieldType::Number;  ///< Number, Int or Float.
  bool is_long = false;
  bool declines_codes = false;     ///< Such as `007`.
  std::int64_t least = INT64_MIN;  ///< For Int.
  std::int64_t most = INT64_MAX;
};

/// Takes `[-]digits[.digits]`, and gives what `convert` would. It may write a whole block of tags.
std::uint64_t convert_numbers(EitherSource cells, std::size_t count, const NumberRequest& request,
                              Tag* tags, std::uint64_t* payloads);

/// For times with a fixed number of decimals. Read without its point or prefix, one that is at most
/// `most` is worth `digits * factor + zero` ticks.
struct TickRequest {
  bool is_long = false;
  std::size_t decimals = 0;
  std::uint64_t factor = 0;
  Ticks zero = 0;
  std::int64_t most = 0;
  /// If it has any of its eight characters, a time has these, and then just kLongNumber more.
  std::uint64_t prefix = 0;
  std::size_t prefix_size = 0;
};

/// Takes `digits[.digits]`.
std::uint64_t convert_ticks(EitherSource cells, std::size_t count, const TickRequest& request,
                            Ticks* times);

}  // namespace vigil::trace
