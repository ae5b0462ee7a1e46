// The fast path for cells that are no numbers: tests a block of them, one in each lane of a vector.
//
// Each function takes 1 to kBlockRows cells, and gives a bit for each that
// it declines. It may write a whole block of tags.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vigil/monitor/value.h"
#include "vigil/trace/fields/sources.h"

namespace vigil::trace {

/// Takes `true` and `false` in any case, and also `0` and `1` if `takes_digits`.
std::uint64_t convert_booleans(EitherSource cells, std::size_t count, bool takes_digits, Tag* tags);

/// Takes the cells whose first eight bytes show that they are neither numbers nor Booleans.
std::uint64_t decline_all_but_words(EitherSource cells, std::size_t count);

/// Takes all the empty cells, as Missing. The other tags stay as they are.
std::uint64_t mark_missing(EitherSource cells, std::size_t count, Tag* tags);

}  // namespace vigil::trace
