// The service metrics, in shapes that a reader or a monitor may find hard.
#pragma once

#include <cstdint>

#include "workloads/metrics.h"

namespace vigil::bench {

enum class Twist : std::uint8_t {
  None,      ///< Rows are 0 to 400 ms apart, as in all the others.
  Shuffled,  ///< Each JSON line has its keys in an order of its own.
  Wide,      ///< 50 columns, with the three in use at the start, the middle and the end.
  Strings,   ///< A message of 100 to 400 bytes, with quotes, backslashes and line breaks.
  Failing,   ///< Half of the rows are slow, and hardly any is answered in time.
};

/// The answer is that of `scaling_spec`.
Answer write_awkward(Output& output, Format format, Twist twist, std::int64_t rows);

}  // namespace vigil::bench
