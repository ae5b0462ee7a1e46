// One row a tick, with a load that is random and a level that only rises. The level is the worst
// case for `min`, since no value in the window can be forgotten.
//
// Each property says that its window stays below the highest value that it reaches. So few rows
// violate it, and yet their number shows that the values are right.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <deque>
#include <filesystem>

#include "benchmarks/benchmarks.h"
#include "workloads/dice.h"

namespace vigil::bench {
namespace {

constexpr std::int64_t kSmallWindow = 10;
constexpr std::int64_t kLargeWindow = 1'000'000;
constexpr double kWindowNoise = 1.2;

// All values are in hundredths.
constexpr std::int64_t kBusy = 70'00;

std::int64_t next_load(Dice& dice) { return dice.between(0, 100'00); }

struct Aggregate {
  std::string_view function;
  std::string_view operand;
};
constexpr std::array<Aggregate, 4> kAggregates{
    {{"count", "load > 70"}, {"sum", "load"}, {"min", "load"}, {"min", "level"}}};

struct Peak {
  std::int64_t value = -1;
  std::int64_t rows = 0;

  void see(std::int64_t another) {
    if (another > value) *this = {another, 0};
    if (another == value) ++rows;
  }
};

/// Of each aggregate. A second run of the dice gives the loads as they leave the window.
std::array<Peak, kAggregates.size()> find_peaks(std::int64_t rows, std::int64_t bound) {
  std::array<Peak, kAggregates.size()> peaks;
  Dice entering;
  Dice leaving;
  std::int64_t busy = 0;
  std::int64_t sum = 0;
  std::deque<std::int64_t> lows;
  for (std::int64_t time = 0; time < rows; ++time) {
    const std::int64_t load = next_load(entering);
    busy += load > kBusy ? 1 : 0;
    sum += load;
    while (!lows.empty() && lows.back() > load) lows.pop_back();
    lows.push_back(load);
    if (time > bound) {
      const std::int64_t old = next_load(leaving);
      busy -= old > kBusy ? 1 : 0;
      sum -= old;
      if (lows.front() == old) lows.pop_front();
    }
    peaks[0].see(100 * busy);
    peaks[1].see(sum);
    peaks[2].see(lows.front());
    peaks[3].see(time > bound ? time - bound : 0);
  }
  return peaks;
}

}  // namespace

std::vector<Result> windows(const Settings& settings) {
  const auto trace = write_file(settings.folder / "loads.csv", [&](Output& file) {
    file.write("time,load,level\n");
    Dice dice;
    for (std::int64_t time = 0; time < settings.rows; ++time) {
      const std::int64_t load = next_load(dice);
      file.write(fmt::format(FMT_COMPILE("{},{}.{:02},{}.{:02}\n"), time, load / 100, load % 100,
                             time / 100, time % 100));
    }
  });
  const auto small_peaks = find_peaks(settings.rows, kSmallWindow);
  const auto large_peaks = find_peaks(settings.rows, kLargeWindow);

  std::vector<Result> results;
  for (std::size_t i = 0; i < kAggregates.size(); ++i) {
    const auto measure = [&](std::int64_t bound, Peak peak) {
      const std::string window =
          fmt::format("{}[0, {}]({})", kAggregates[i].function, bound, kAggregates[i].operand);
      const auto spec = write_file(settings.folder / "window.vigil",
                                   fmt::format("formula Below: always ({} < {:.3f});\n", window,
                                               (static_cast<double>(peak.value) - 0.5) / 100));
      const Cost cost = time_vigil(settings, spec, trace, {settings.rows, {peak.rows}});
      return Result{
          fmt::format("`{}`, {}", window, spell_rows(settings.rows)), cost,
          fmt::format("{:.1f} ns a row", cost.seconds * 1e9 / static_cast<double>(settings.rows))};
    };
    const Result small = measure(kSmallWindow, small_peaks[i]);
    Result large = measure(kLargeWindow, large_peaks[i]);
    const double ratio = large.cost->seconds / small.cost->seconds;
    large.figure += fmt::format(", {:.2f} times that", ratio);
    large.target = {fmt::format("no growth: at most {} times", kWindowNoise),
                    ratio <= kWindowNoise};
    results.insert(results.end(), {small, large});
  }
  return results;
}

}  // namespace vigil::bench
