// Follows a file through rotation and truncation, or a pipe.
#pragma once

#include <memory>
#include <string>

#include "vigil/live/source.h"

namespace vigil::live {

/// `path` is `-` for standard input. Lines are as in Note [Merged lines], with the number of
/// rotations so far in place of a file's position. Throws trace::Error and Stopped.
std::unique_ptr<Source> open_log(const std::string& path, const Terms& terms);

}  // namespace vigil::live
