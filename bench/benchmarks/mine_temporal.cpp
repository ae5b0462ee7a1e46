// Events of 100 types. 94 come at random, and the rest are three requests with their replies, whose
// deadlines must be mined exactly. With keys, each request has an id of its own, which the events
// around it share.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <queue>
#include <stdexcept>
#include <tuple>

#include "benchmarks/benchmarks.h"
#include "workloads/dice.h"

namespace vigil::bench {
namespace {

constexpr std::array<std::int64_t, 3> kPlantedDeadlines{8, 20, 50};

void write_planted_events(Output& file, std::int64_t rows, bool has_keys) {
  using Reply = std::tuple<std::int64_t, std::int64_t, std::int64_t>;  // time, kind, id
  std::priority_queue<Reply, std::vector<Reply>, std::greater<>> due;
  std::array<std::int64_t, 3> free_from{};
  Dice dice;
  std::int64_t row = 0;
  const auto write = [&](std::int64_t time, const char* type, std::int64_t kind, std::int64_t id) {
    file.write(has_keys ? fmt::format(FMT_COMPILE("{},{}{},c{}\n"), time, type, kind, id)
                        : fmt::format(FMT_COMPILE("{},{}{}\n"), time, type, kind));
  };
  file.write(has_keys ? "time_ms,event,session\n" : "time_ms,event\n");
  for (std::int64_t time = 0, latest = 20; row < rows; ++time) {
    for (; !due.empty() && std::get<0>(due.top()) == time; due.pop(), ++row) {
      write(time, "reply", std::get<1>(due.top()), std::get<2>(due.top()));
    }
    const std::int64_t type = dice.between(0, 96);
    const auto kind = static_cast<std::size_t>(type);
    if (kind >= kPlantedDeadlines.size()) {
      write(time, "other", type, latest - dice.between(0, 20));
      ++row;
    } else if (time >= free_from[kind]) {
      const std::int64_t answered = time + dice.between(1, kPlantedDeadlines[kind]);
      free_from[kind] = answered;
      due.emplace(answered, type, ++latest);
      write(time, "ask", type, latest);
      ++row;
    }
  }
}

Cost mine_planted(const Settings& settings, const std::filesystem::path& trace, bool has_keys) {
  const Run run = run_or_throw(settings, {settings.vigil, "mine", trace});
  for (std::size_t kind = 0; kind < kPlantedDeadlines.size(); ++kind) {
    const std::string name =
        fmt::format("require Ask{0}_leads_to_Reply{0}{1}:", kind, has_keys ? " per session" : "");
    const std::string demand = fmt::format("{{\"reply{}\"}} eventually holds within {} ms.", kind,
                                           kPlantedDeadlines[kind]);
    for (const std::string& expected : {name, demand}) {
      if (run.output.find(expected) == std::string::npos) {
        throw std::runtime_error(fmt::format("no {} in\n{}", expected, run.output));
      }
    }
  }
  return run.cost;
}

}  // namespace

std::vector<Result> mine_temporal(const Settings& settings) {
  constexpr double kSecondsForTenMillion = 30;
  constexpr double kMostGrowth = 12;
  std::vector<Result> results;
  for (const bool has_keys : {false, true}) {
    const auto write = [&](const char* name, std::int64_t rows) {
      return write_file(settings.folder / name,
                        [&](Output& file) { write_planted_events(file, rows, has_keys); });
    };
    const auto tenth = write("tenth.csv", settings.rows / 10);
    const auto whole = write("whole.csv", settings.rows);
    const std::vector<Cost> costs =
        take_turns(settings, {[&] { return mine_planted(settings, tenth, has_keys); },
                              [&] { return mine_planted(settings, whole, has_keys); }});
    const std::string what = has_keys ? "100 types of event, with keys" : "100 types of event";
    const double limit = kSecondsForTenMillion * static_cast<double>(settings.rows) / 1e7;
    const double growth = costs[1].seconds / costs[0].seconds;
    results.push_back({fmt::format("{}, {}", what, spell_rows(settings.rows)), costs[1],
                       fmt::format("{:.1f} s", costs[1].seconds),
                       Target{fmt::format("under {:g} s", limit), costs[1].seconds < limit}});
    results.push_back({fmt::format("{}, {}", what, spell_rows(settings.rows / 10)), costs[0],
                       fmt::format("ten times the rows take {:.1f} times as long", growth),
                       Target{fmt::format("under {} times", kMostGrowth), growth < kMostGrowth}});
  }
  return results;
}

}  // namespace vigil::bench
