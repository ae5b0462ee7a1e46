// The fast path for cells that are no numbers: tests a block of them, one in each lane of a vector.
//
// Each function gives a bit for each cell that it declines, and may write a whole block.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vigil/monitor/value.h"
#include "vigil/trace/fields/block.h"

namespace vigil::trace {

/// Takes `true` and `false` in any case, and also `0` and `1` if `takes_digits`.
std::uint64_t convert_booleans(const Block& block, bool takes_digits, Tag* tags);

/// Takes the cells whose first eight bytes show that they are neither numbers nor Booleans.
std::uint64_t decline_all_but_words(const Block& block);

/// Makes Missing each of a whole block of tags whose size is 0, and declines the others.
std::uint64_t mark_missing(const std::uint32_t* sizes, Tag* tags);

}  // namespace vigil::trace
