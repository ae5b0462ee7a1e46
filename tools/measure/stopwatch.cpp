#include "vigil/measure/stopwatch.h"

#include <algorithm>
#include <cstdint>
#include <ctime>

namespace vigil::measure {
namespace {

/// To read the clock is a system call, so it is read ever less often.
double run_once(const std::function<void()>& work, double least_seconds) {
  const double start = cpu_seconds();
  for (std::int64_t done = 0;;) {
    for (const std::int64_t goal = done + done / 4 + 1; done < goal; ++done) work();
    const double spent = cpu_seconds() - start;
    if (spent > least_seconds) return spent / static_cast<double>(done);
  }
}

}  // namespace

double cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

std::vector<Timing> time_in_turns(const std::vector<std::function<void()>>& contestants,
                                  const Effort& effort) {
  std::vector<std::vector<double>> times(contestants.size());
  for (int run = 0; run < std::max(effort.runs, 1); ++run) {
    for (std::size_t i = 0; i < contestants.size(); ++i) {
      times[i].push_back(run_once(contestants[i], effort.least_seconds));
    }
  }
  std::vector<Timing> timings;
  timings.reserve(times.size());
  for (std::vector<double>& runs : times) {
    std::ranges::sort(runs);
    timings.push_back({runs.front(), runs[runs.size() / 2] / runs.front() - 1});
  }
  return timings;
}

}  // namespace vigil::measure
