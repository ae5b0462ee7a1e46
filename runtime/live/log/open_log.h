// Follows a file through rotation and truncation, or a pipe.
#pragma once

#include <memory>
#include <string>

#include "vigil/live/source.h"

namespace vigil::live {

/// `path` is `-` for standard input. Lines are as in Note [Merged lines], with the number of
/// rotations so far in place of a file's position. Throws trace::Error; only `next` waits.
///
/// The time base means nothing until there has been a row, in this run or before its Resumption.
/// Its kind is Rows if the trace has no clock, or if the schema's clock is not `needed`.
/// A pipe is read to its end even if the terms do not follow. `mark` may be taken while it waits.
std::unique_ptr<Source> open_log(const std::string& path, const Terms& terms);

}  // namespace vigil::live
