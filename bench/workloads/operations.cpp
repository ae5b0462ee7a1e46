#include "workloads/operations.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "harness/files.h"
#include "workloads/dice.h"

namespace vigil::bench {
namespace {

/// In the order of the properties.
enum Fault : std::uint8_t { LowPressure, Blind, NoPilot, Untested, TooNear, Unready, Faults };

std::vector<std::int64_t> lengths(Dice& dice) {
  constexpr std::int64_t kLeast = 304;
  constexpr std::int64_t kMost = 1'163;
  constexpr std::int64_t kMean = 530;
  std::vector<std::int64_t> events{kLeast, kMost};
  while (events.size() < kOperations) {
    const auto draw = [&] { return dice.between(kLeast, kMost); };
    events.push_back(std::min({draw(), draw(), draw()}));
  }
  while (const std::int64_t lack =
             kMean * kOperations - std::reduce(events.begin(), events.end())) {
    std::int64_t& one = events[dice.between(2, kOperations - 1)];
    one = std::clamp(one + (lack > 0 ? 1 : -1), kLeast, kMost);
  }
  return events;
}

/// One trace: a run of short episodes, each with names of its own, so that a fault in one is
/// neither mended nor repeated by another.
class Operation {
 public:
  Operation(Output& output, Dice& dice, Answer& answer)
      : output_(output), dice_(dice), answer_(answer) {}

  void write(std::int64_t events) && {
    constexpr std::int64_t kLongestEpisode = 5;
    event("Incision");
    for (; rows_ + kLongestEpisode <= events; ++episode_) {
      switch (dice_.between(0, 11)) {
        case 0: set_up(); break;
        case 1: lose_marker(); break;
        case 2:
        case 3:
        case 4: place_screw(); break;
        case 5:
        case 6: map_nerve(); break;
        default: take_pressure();
      }
    }
    while (rows_ < events) take_pressure();
    output_.write("\n]\n");
    answer_.rows += rows_;
  }

 private:
  void take_pressure() {
    const std::int64_t mean = plants(LowPressure) ? 55 : dice_.between(65, 95);
    event("Pressure", fmt::format(R"(, "mean": {})", mean));
  }

  void lose_marker() {
    event("MarkerLost");
    if (plants(Blind)) event("Drill", site() + point(0));
    event("MarkerFound");
  }

  void place_screw() {
    if (!plants(NoPilot)) event("Drill", site() + point(0));
    event("Screw", site());
    if (!plants(Untested)) event("Stimulation", site());
  }

  void map_nerve() {
    if (!plants(TooNear)) return event("Nerve", point(50));
    const std::string spot = point(100 * (episode_ + 1));
    event("Nerve", spot);
    event("Drill", site() + spot);
  }

  void set_up() {
    event("Setup", fmt::format(R"(, "tools": ["awl-{0}", "tap-{0}", "probe-{0}"])", episode_));
    const auto calibrate = [&](std::string_view tool) {
      event("Calibration", fmt::format(R"(, "tool": "{}-{}")", tool, episode_));
    };
    calibrate("awl");
    if (!plants(Unready)) calibrate("tap");
    calibrate("probe");
    event("Navigate");
  }

  bool plants(Fault fault) {
    if (!dice_.one_in(300)) return false;
    ++answer_.violations[fault];
    return true;
  }

  [[nodiscard]] std::string site() const { return fmt::format(R"(, "site": "S{}")", episode_); }

  /// In a cube of 40 mm that begins at `x`.
  std::string point(std::int64_t x) {
    const auto draw = [&] { return static_cast<double>(dice_.between(0, 4000)) / 100; };
    const std::vector<double> at{static_cast<double>(x) + draw(), draw(), draw()};
    return fmt::format(R"(, "point": [{:.2f}, {:.2f}, {:.2f}])", at[0], at[1], at[2]);
  }

  void event(std::string_view type, const std::string& members = {}) {
    tenths_ += dice_.between(1, 200);
    output_.write(fmt::format(R"({}{{"id": "{}", "time": {}.{}{}}})", rows_++ == 0 ? "[\n" : ",\n",
                              type, tenths_ / 10, tenths_ % 10, members));
  }

  Output& output_;
  Dice& dice_;
  Answer& answer_;
  std::int64_t rows_ = 0;
  std::int64_t episode_ = 0;
  std::int64_t tenths_ = 0;
};

}  // namespace

Answer write_operations(const std::filesystem::path& folder) {
  Dice dice;
  Answer answer{0, std::vector<std::int64_t>(Faults)};
  int number = 0;
  for (const std::int64_t events : lengths(dice)) {
    write_file(folder / fmt::format("{:03}.json", number++),
               [&](Output& file) { Operation(file, dice, answer).write(events); });
  }
  return answer;
}

}  // namespace vigil::bench
