// The fast path for numbers: converts a block of cells, one in each lane of a vector.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vigil/monitor/value.h"
#include "vigil/trace/fields/cells.h"
#include "vigil/trace/schema.h"

namespace vigil::trace {

/// As many rows as a mask has bits.
inline constexpr std::size_t kBlockRows = 64;

struct NumberRequest {
  FieldType type = FieldType::Number;  ///< Number, Int or Float.
  std::int64_t least = INT64_MIN;      ///< For Int.
  std::int64_t most = INT64_MAX;
};

/// Converts 1 to kBlockRows cells that are `width` apart, as `convert` would. Takes
/// `[-]digits[.digits]` of up to 16 characters, and gives a bit for each cell that it declines. It
/// may write a whole block of tags and payloads.
std::uint64_t convert_numbers(const Cell* cells, std::size_t width, std::size_t count,
                              const NumberRequest& request, Tag* tags, std::uint64_t* payloads);

}  // namespace vigil::trace
