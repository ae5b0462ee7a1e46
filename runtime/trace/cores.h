// How many threads are worth starting.
#pragma once

#include <cstddef>

namespace vigil::trace {

/// `asked`, or if that is 0 the number of cores that this process may run on.
std::size_t usable_threads(std::size_t asked);

}  // namespace vigil::trace
