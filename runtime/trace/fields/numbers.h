// The fast path for numbers: converts a block of cells, one in each lane of a vector.
//
// Each function gives a bit for each cell that it declines, and may write a whole block.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vigil/monitor/types.h"
#include "vigil/monitor/value.h"
#include "vigil/trace/fields/block.h"
#include "vigil/trace/schema.h"

namespace vigil::trace {

struct NumberRequest {
  FieldType type = FieldType::Number;  ///< Number, Int or Float.
  std::int64_t least = INT64_MIN;      ///< For Int.
  std::int64_t most = INT64_MAX;
  bool declines_codes = false;  ///< Such as `007`.
};

/// Takes `[-]digits[.digits]`, and gives what `convert` would.
std::uint64_t convert_numbers(const Block& block, const NumberRequest& request, Tag* tags,
                              std::uint64_t* payloads);

/// For times with a fixed number of decimals. Read without its point, one that is from `least` to
/// `most` is worth `digits * factor - origin` ticks, modulo 2^64.
struct TickRequest {
  std::size_t decimals = 0;
  std::uint64_t factor = 0;
  std::uint64_t origin = 0;
  std::int64_t least = 0;
  std::int64_t most = -1;
};

/// Takes `digits[.digits]`.
std::uint64_t convert_ticks(const Block& block, const TickRequest& request, Ticks* times);

}  // namespace vigil::trace
