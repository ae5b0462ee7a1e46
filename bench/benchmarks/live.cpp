// A check that follows its log. A delay runs from just before the write of the deciding row until
// the violation has been read from vigil's output. vigil has its default threads.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>

#include "benchmarks/benchmarks.h"
#include "benchmarks/live_rig.h"
#include "workloads/traffic.h"

namespace vigil::bench {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using std::chrono::microseconds;

constexpr double kMostDelay = 100;  // In milliseconds.
constexpr std::int64_t kHour = 3'600'000'000;

double milliseconds_in(Clock::duration length) {
  return std::chrono::duration<double, std::milli>(length).count();
}

struct Pace {
  std::int64_t rows = 0;
  std::int64_t rows_a_write = 1000;
  microseconds between_writes = 0us;
};

struct Drive {
  Cost cost;
  std::vector<double> delays;
  double rows_a_second = 0;
  double lag = 0;  ///< From when the last write was due until it had been read.
  double share_of_a_core = 0;
};

Drive drive(const Settings& settings, Way way, const Traffic& traffic, const Pace& pace,
            const std::vector<std::string>& flags = {}) {
  constexpr std::int64_t kRowsAFile = 1'000'000;
  Rig rig(settings, way, traffic.deadline(), flags);
  Follower& vigil = rig.vigil();
  const double cpu_at_start = vigil.cpu_seconds();
  const auto start = Clock::now();
  auto due = start;
  std::vector<Clock::time_point> decided;
  for (std::int64_t row = 0; row < pace.rows;) {
    if (way == Way::File && row > 0 && row % kRowsAFile == 0) {
      // Only one old file is kept, so vigil must have left it. Violation 0 is the first ping.
      vigil.arrival(traffic.decided_by(row - kRowsAFile) + 1);
      rig.rotate();
    }
    const std::int64_t end = std::min(row + pace.rows_a_write, pace.rows);
    for (; row < end; ++row) traffic.write(rig.log(), row);
    std::this_thread::sleep_until(due += pace.between_writes);
    decided.resize(traffic.decided_by(row), Clock::now());
    rig.log().flush();
  }
  rig.expect(pace.rows, std::ssize(decided));
  const auto end = rig.ping(pace.rows - 1);
  const double seconds = milliseconds_in(end - start) / 1e3;

  Drive outcome;
  outcome.share_of_a_core = (vigil.cpu_seconds() - cpu_at_start) / seconds;
  outcome.rows_a_second = static_cast<double>(pace.rows) / seconds;
  outcome.lag = milliseconds_in(end - due);
  for (std::int64_t i = 0; i < std::ssize(decided); ++i) {
    outcome.delays.push_back(milliseconds_in(vigil.arrival(i + 1) - decided[i]));
  }
  outcome.cost = rig.stop();
  return outcome;
}

Result delay(const std::string& what, std::vector<double> delays) {
  std::ranges::sort(delays);
  return {
      fmt::format("{}, {} times", what, delays.size()), std::nullopt,
      fmt::format("median {:.2f} ms, worst {:.2f} ms", delays[delays.size() / 2], delays.back()),
      Target{fmt::format("at most {} ms", kMostDelay), delays.back() <= kMostDelay}};
}

Result wall_clock(const Settings& settings, std::int64_t trials) {
  constexpr microseconds kDeadline = 20ms;
  Rig rig(settings, Way::File, kDeadline.count(), {"--clock", "wall"});
  std::vector<double> delays;
  for (std::int64_t trial = 1; trial <= trials; ++trial) {
    // An hour apart, so that no row is behind the clock.
    write_traffic_row(rig.log(), trial * kHour, "request", trial);
    rig.expect(1, 1);
    const auto due = Clock::now() + kDeadline;
    delays.push_back(milliseconds_in(rig.await() - due));
  }
  rig.stop();
  if (std::ranges::min(delays) < 0) throw std::runtime_error("a deadline fired early");
  return delay("Lateness of a deadline in silence", delays);
}

Result idle(const Settings& settings, std::chrono::seconds length) {
  Rig rig(settings, Way::File, kHour, {"--clock", "wall", "--metrics", "0"});
  write_traffic_row(rig.log(), 1'000'000, "request", 1);
  rig.expect(1, 0);
  rig.ping(1'000'000);
  std::this_thread::sleep_for(2s);  // For the last row's checkpoint.
  const double before = rig.vigil().cpu_seconds();
  std::this_thread::sleep_for(length);
  const double used = rig.vigil().cpu_seconds() - before;
  rig.stop();
  const double share = used / static_cast<double>(length.count());
  return {fmt::format("Idle for {} s, with a deadline, metrics and a checkpoint", length.count()),
          std::nullopt, fmt::format("{:.2f} ms of CPU, {:.4f}% of a core", used * 1e3, share * 100),
          Target{"at most 0.1%", share <= 0.001}};
}

Result large_checkpoint(const Settings& settings, std::int64_t keys) {
  constexpr std::int64_t kLostEvery = 1000;
  Rig rig(settings, Way::File, kHour, {"--checkpoint-every", "1h"});
  for (std::int64_t key = 0; key < keys; ++key) write_traffic_row(rig.log(), key, "request", key);
  rig.expect(keys, 0);
  rig.ping(keys);

  const auto stamp = [&] {
    std::error_code if_there_is_none;
    return fs::last_write_time(rig.path("state"), if_there_is_none);
  };
  const auto before = stamp();
  const auto asked = Clock::now();
  rig.vigil().interrupt();
  while (stamp() == before) {
    if (Clock::now() > asked + 1min) throw std::runtime_error("vigil wrote no checkpoint");
    std::this_thread::sleep_for(500us);
  }
  const double saving = milliseconds_in(Clock::now() - asked);
  const Cost cost = rig.finish();
  const double megabytes = static_cast<double>(fs::file_size(rig.path("state"))) / 1e6;

  const auto started = Clock::now();
  rig.start();
  const double resuming = milliseconds_in(rig.ping(keys) - started);
  for (std::int64_t key = 0; key < keys; ++key) {
    write_traffic_row(rig.log(), keys, key % kLostEvery == 0 ? "other" : "reply", key);
  }
  rig.expect(keys, (keys + kLostEvery - 1) / kLostEvery);
  rig.ping(keys + kHour);
  rig.stop();
  return {fmt::format("A checkpoint of {} live keys", keys), cost,
          fmt::format("{:.1f} MB, written in {:.0f} ms, resumed in {:.0f} ms", megabytes, saving,
                      resuming)};
}

}  // namespace

std::vector<Result> live(const Settings& settings) {
  constexpr double kNoise = 1.05;
  const std::int64_t rows = std::max<std::int64_t>(settings.rows, 100'000);
  const std::int64_t trials = std::clamp<std::int64_t>(rows / 50'000, 10, 200);
  std::vector<Result> results;

  for (const Way way : {Way::File, Way::Pipe}) {
    const std::string from = way == Way::File ? "a file with checkpoints" : "a pipe";
    // The writes are out of step with any round period at which vigil might look.
    const Drive quiet = drive(settings, way, {1, 10}, {20 * trials, 20, 23'717us});
    results.push_back(delay("Delay from " + from + ", idle", quiet.delays));

    const Drive busy = drive(settings, way, {}, {rows, 1000, 1ms});
    results.push_back(delay("Delay from " + from + ", at 1 M rows/s", busy.delays));
    results.push_back(
        {fmt::format("{} at that rate{}", spell_rows(rows),
                     way == Way::File ? ", rotated every second" : ""),
         busy.cost,
         fmt::format("{:.1f} ms behind at the end, {:.0f}% of a core", busy.lag,
                     busy.share_of_a_core * 100),
         Target{fmt::format("at most {} ms behind", kMostDelay), busy.lag <= kMostDelay}});
  }
  results.push_back(wall_clock(settings, trials));

  const auto stream = [&](std::int64_t total) {
    const Drive run = drive(settings, Way::File, {}, {total}, {"--checkpoint-every", "100ms"});
    return Result{fmt::format("{} of changing keys, with 10 checkpoints/s", spell_rows(total)),
                  run.cost, fmt::format("{:.1f} M rows/s", run.rows_a_second / 1e6)};
  };
  const Result fewer = stream(rows);
  Result more = stream(10 * rows);
  const double ratio = more.cost->peak_megabytes / fewer.cost->peak_megabytes;
  more.figure += fmt::format(", {:.2f} times the memory", ratio);
  more.target = {fmt::format("no growth: at most {} times", kNoise), ratio <= kNoise};
  results.insert(results.end(), {fewer, more});

  results.push_back(idle(settings, std::chrono::seconds(std::max<std::int64_t>(trials / 20, 1))));
  results.push_back(large_checkpoint(settings, rows / 10));
  return results;
}

}  // namespace vigil::bench
