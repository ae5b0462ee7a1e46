#include "vigil/trace/cores.h"

#include <sched.h>

#include <algorithm>
#include <thread>

namespace vigil::trace {

std::size_t usable_threads(std::size_t asked) {
  if (asked != 0) return asked;
#ifdef __linux__
  if (cpu_set_t cores; ::sched_getaffinity(0, sizeof cores, &cores) == 0) {
    return static_cast<std::size_t>(CPU_COUNT(&cores));
  }
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace vigil::trace
