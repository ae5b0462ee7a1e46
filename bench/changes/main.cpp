// changes_bench memory|checked|pause|keys|rate ROWS quick|full
//
// Measures host::LiveMonitor, and writes the results for vigil_bench to read.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "harness/table.h"
#include "vigil/host/live.h"

namespace vigil::bench {
namespace {

using Stopwatch = std::chrono::steady_clock;
using Results = std::vector<Result>;

constexpr std::array kShapes{
    "formula {0}: always (load < 1000 + {1});",
    "require {0}: if {{ask}} then in response {{tell}} within {1} ms.",
    "require {0} per id: if {{ask}} then in response {{tell and load < {1}}} within 50 ms.",
    "require {0}: if {{tell}} then it must be the case that {{ask}} has occurred within {1} ms.",
    "formula {0}: always (max[0, {1}ms](load) < 100 or mode == \"m{1}\");",
};

/// Each holds on the rows of a Feed, and no two mean the same.
std::string requirement(const std::string& name, int number) {
  return fmt::format(fmt::runtime(kShapes[number % kShapes.size()]), name, 100 + number) + '\n';
}

std::string requirements(int count) {
  std::string text = "time in ms;\n";
  for (int i = 0; i < count; ++i) text += requirement(fmt::format("R{}", i), i);
  return text;
}

/// Each id asks, and is told on the next row.
class Feed {
 public:
  explicit Feed(const std::vector<std::string>& fields) : row_(fields.size()) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (fields[i] == "mode") row_[i] = "run";
      if (fields[i] == "ask") ask_ = &row_[i];
      if (fields[i] == "tell") tell_ = &row_[i];
      if (fields[i] == "load") load_ = &row_[i];
      if (fields[i] == "id") id_ = &row_[i];
    }
  }

  template <class Monitor>
  void push(Monitor& monitor, std::int64_t rows = 1) {
    for (; rows > 0; --rows, ++time_) {
      *ask_ = time_ % 2 == 0;
      *tell_ = time_ % 2 == 1;
      *load_ = time_ % 97;
      *id_ = time_ / 2;
      if (const auto error = monitor.push(time_, row_)) throw std::runtime_error(error->text);
    }
  }

 private:
  std::vector<Value> row_;
  Value unread_;
  Value *ask_ = &unread_, *tell_ = &unread_, *load_ = &unread_, *id_ = &unread_;
  std::int64_t time_ = 0;
};

void require_admitted(const host::Reply& reply) {
  if (!reply.admitted()) throw std::runtime_error(reply.errors.front().text);
}

host::LiveMonitor start(const std::string& text, host::LiveOptions options) {
  options.fields = {"ask", "tell", "load", "id", "mode"};
  host::LiveMonitor::Started started = host::LiveMonitor::start(text, std::move(options));
  require_admitted(started);
  return std::move(started.monitor).value();
}

/// One of ten goes, and one with a new name and a new meaning comes.
host::Change turnover(int i) {
  return host::Change()
      .remove(fmt::format("R{}", i))
      .add(requirement(fmt::format("R{}", i + 10), i + 10));
}

double seconds_since(Stopwatch::time_point then) {
  return std::chrono::duration<double>(Stopwatch::now() - then).count();
}

double resident_megabytes() {
  double size = 0;
  double resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

Results memory_over(int changes, bool check_conflicts) {
  host::LiveMonitor monitor = start(requirements(10), {.check_conflicts = check_conflicts});
  Feed feed(monitor.fields());
  double early = 0;
  std::vector<double> times(changes);
  for (int i = 0; i < changes; ++i) {
    const Stopwatch::time_point then = Stopwatch::now();
    require_admitted(monitor.submit(turnover(i)).get());
    times[i] = seconds_since(then);
    feed.push(monitor, 100);
    if (i + 1 == changes / 10) early = resident_megabytes();
  }
  const host::Retired retired = monitor.retired();
  if (retired.requirements != changes || retired.violations > 0) {
    throw std::runtime_error("the requirements that went are not as they should be");
  }
  const double late = resident_megabytes();
  std::ranges::sort(times);
  const char* how = check_conflicts ? "checked for conflicts" : "unchecked";
  return {{fmt::format("memory after {} changes and after {}, {}", changes / 10, changes, how),
           std::nullopt, fmt::format("{:.1f} MB, {:.1f} MB", early, late),
           Target{"within 5%", late < early * 1.05}},
          {fmt::format("to prepare a change of one in ten, {}", how), std::nullopt,
           fmt::format("median {:.1f} ms", times[times.size() / 2] * 1e3), std::nullopt}};
}

/// Pushes rows while the monitor's thread prepares the change. Gives the time of the push that
/// swaps.
double pause_of(host::LiveMonitor& monitor, Feed& feed, const host::Change& change, bool& swapped) {
  std::future<host::Reply> reply = monitor.submit(change);
  for (swapped = false;;) {
    const Stopwatch::time_point then = Stopwatch::now();
    feed.push(monitor);
    if (swapped) return seconds_since(then);
    if (reply.valid() && reply.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
      require_admitted(reply.get());
    }
  }
}

Result pauses_as(const std::string& what, std::vector<double> pauses) {
  std::ranges::sort(pauses);
  return {what, std::nullopt,
          fmt::format("median {:.0f} µs, worst {:.0f} µs", pauses[pauses.size() / 2] * 1e6,
                      pauses.back() * 1e6),
          Target{"under 1 ms", pauses.back() < 1e-3}};
}

Result pause_among(int count, int changes) {
  bool swapped = false;
  host::LiveMonitor monitor =
      start(requirements(count),
            {.check_conflicts = false, .on_swap = [&](const host::Swap&) { swapped = true; }});
  Feed feed(monitor.fields());
  std::vector<double> pauses;
  for (int i = 0; i < changes; ++i) {
    const host::Change change = host::Change().replace(requirement("R0", count + i));
    pauses.push_back(pause_of(monitor, feed, change, swapped));
  }
  return pauses_as(fmt::format("the row with the swap, {} requirements, {} swaps", count, changes),
                   std::move(pauses));
}

Results pause_with_keys(int times) {
  constexpr std::int64_t kKeys = 1'000'000;
  bool swapped = false;
  host::LiveMonitor monitor =
      start(requirements(1),
            {.check_conflicts = false, .on_swap = [&](const host::Swap&) { swapped = true; }});
  Feed feed(monitor.fields());
  std::vector<double> pauses;
  double full = 0;
  for (int i = 0; i < times; ++i) {
    require_admitted(monitor.change(host::Change().add(
        "require Open per id: if {ask} then in response {load > 1000} eventually holds.")));
    feed.push(monitor, 2 * kKeys);
    full = resident_megabytes();
    pauses.push_back(pause_of(monitor, feed, host::Change().remove("Open"), swapped));
    if (monitor.retired().latest.back().live_keys < kKeys) throw std::runtime_error("too few keys");
  }
  return {pauses_as(fmt::format("the same, removing a million live keys, {} swaps", times), pauses),
          {"memory with those keys, and after", std::nullopt,
           fmt::format("{:.1f} MB, {:.1f} MB", full, resident_megabytes()), std::nullopt}};
}

Result rate_with(int count, std::int64_t rows) {
  const host::Spec spec = host::compile(requirements(count)).spec.value();
  host::Monitor plain(spec);
  host::LiveMonitor live = start(requirements(count), {.check_conflicts = false});
  Feed plain_feed(spec.fields());
  Feed live_feed(live.fields());
  constexpr int kTurns = 10;
  const std::int64_t turn = std::max<std::int64_t>(rows / kTurns, 1);
  const auto race = [&](Feed& feed, auto& monitor, double& best) {
    const Stopwatch::time_point then = Stopwatch::now();
    feed.push(monitor, turn);
    best = std::max(best, static_cast<double>(turn) / seconds_since(then) / 1e6);
  };
  double plain_rate = 0;
  double live_rate = 0;
  for (int i = 0; i < kTurns; ++i) {
    race(plain_feed, plain, plain_rate);
    race(live_feed, live, live_rate);
  }
  return {fmt::format("rows a second with {}, against a plain monitor", count), std::nullopt,
          fmt::format("{:.2f} M, {:.2f} M", live_rate, plain_rate), std::nullopt};
}

Results run_part(const std::vector<std::string>& words) {
  if (words.size() == 3) {
    const std::int64_t rows = std::stoll(words[1]);
    const int tenths = words[2] == "quick" ? 1 : 10;
    if (words[0] == "memory") return memory_over(1000 * tenths, false);
    if (words[0] == "checked") return memory_over(tenths == 1 ? 100 : 500, true);
    if (words[0] == "pause") return {pause_among(10, 100 * tenths), pause_among(100, 20 * tenths)};
    if (words[0] == "keys") return pause_with_keys(tenths);
    if (words[0] == "rate") {
      return {rate_with(1, rows), rate_with(10, rows / 10), rate_with(100, rows / 100)};
    }
  }
  throw std::runtime_error("usage: changes_bench memory|checked|pause|keys|rate ROWS quick|full");
}

}  // namespace
}  // namespace vigil::bench

int main(int argc, char** argv) {
  try {
    fmt::print("{}", vigil::bench::written(vigil::bench::run_part({argv + 1, argv + argc})));
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
