// Requests from many hosts, each answered some rows later, beside a load that is random and a level
// that drifts upward. The generator knows each boundary, and so checks the answers.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>

#include "benchmarks/benchmarks.h"
#include "workloads/dice.h"

namespace vigil::bench {
namespace {

/// How often each value has come.
class Histogram {
 public:
  void see(std::int64_t value) {
    counts_.resize(std::max(counts_.size(), static_cast<std::size_t>(value) + 1));
    ++counts_[static_cast<std::size_t>(value)];
    ++total_;
  }

  /// The least value that so many in a hundred do not exceed.
  [[nodiscard]] std::int64_t percentile(std::int64_t percent) const {
    std::int64_t value = 0;
    for (std::int64_t below = counts_.at(0); below * 100 < total_ * percent;) {
      below += counts_.at(static_cast<std::size_t>(++value));
    }
    return value;
  }

 private:
  std::vector<std::int32_t> counts_;
  std::int64_t total_ = 0;
};

struct Boundaries {
  Histogram delays;
  Histogram loads;  ///< In hundredths, as the levels are.
  Histogram levels;
  std::int64_t busy_rows = 0;
};

Boundaries write_requests(Output& file, std::int64_t rows) {
  Boundaries known;
  Dice dice;
  file.write("time,host,request,reply,load,level\n");
  for (std::int64_t row = 0, time = 0; row < rows;) {
    const std::int64_t host = dice.between(0, 999);
    const std::int64_t length = std::min(dice.between(2, 18), rows - row);
    const std::int64_t asked = time;
    for (std::int64_t i = 0; i < length; ++i, ++row, time += dice.between(1, 20)) {
      const std::int64_t load = (dice.between(0, 50'000) + dice.between(0, 50'000));
      const std::int64_t level = row * 500'000 / rows + dice.between(0, 5'000);
      file.write(fmt::format(FMT_COMPILE("{},{},{:d},{:d},{}.{:02},{}.{:02}\n"), time, host, i == 0,
                             i + 1 == length, load / 100, load % 100, level / 100, level % 100));
      known.loads.see(load);
      known.levels.see(level);
      known.busy_rows += load > 99'000 ? 1 : 0;
      if (i + 1 == length) known.delays.see(time - asked);
    }
  }
  return known;
}

struct RefineCase {
  std::string_view what;
  std::string_view property;
  int start;
  double boundary;
  bool is_share = false;
};

}  // namespace

std::vector<Result> refine(const Settings& settings) {
  constexpr double kTarget = 3;
  Boundaries known;
  const auto trace = write_file(settings.folder / "requests.csv",
                                [&](Output& file) { known = write_requests(file, settings.rows); });
  const auto delay = [&](int share) { return static_cast<double>(known.delays.percentile(share)); };
  const auto hundredths = [](const Histogram& values, int share) {
    return static_cast<double>(values.percentile(share)) / 100;
  };
  const char* const deadline =
      "P: if {request} then in response {reply} eventually holds within K.";
  const char* const load = "P: it is never the case that {load > K} holds.";
  const char* const level = "P: it is never the case that {level > K} holds.";
  const std::array<RefineCase, 9> cases{{
      {"a deadline", deadline, 100, delay(100)},
      {"a deadline that holds", deadline, 1000, delay(100)},
      {"a deadline for 1,000 keys",
       "P per host: if {request} then in response {reply} eventually holds within K.", 100,
       delay(100)},
      {"a threshold", load, 500, hundredths(known.loads, 100)},
      {"a threshold that drifts", level, 500, hundredths(known.levels, 100)},
      {"a count", "P: {load > 990} holds on at most K rows.", 3,
       static_cast<double>(known.busy_rows)},
      {"a deadline for 99%", deadline, 100, delay(99), true},
      {"a threshold for 99%", load, 500, hundredths(known.loads, 99), true},
      {"a threshold that drifts, for 99%", level, 500, hundredths(known.levels, 99), true},
  }};

  std::vector<Result> results;
  for (const RefineCase& given : cases) {
    const auto spec =
        write_file(settings.folder / "refined.vigil",
                   fmt::format("const K = {};\nrequire {}\n", given.start, given.property));
    const auto run = [&](std::vector<std::string> words, const std::string& expected) {
      words.insert(words.begin(), settings.vigil);
      words.insert(words.end(), {spec, trace, "--format", "json"});
      Run done = run_program(words, settings.folder);
      std::erase(done.output, ' ');
      if (done.status > 1 || done.output.find(expected) == std::string::npos) {
        throw std::runtime_error(
            fmt::format("{}: no {} in {}{}", given.what, expected, done.output, done.errors));
      }
      return done.cost;
    };
    std::vector<std::string> words{"refine", "--param", "K"};
    if (given.is_share) words.insert(words.end(), {"--share", "99%"});
    const std::vector<Cost> costs = take_turns(
        settings, {[&] { return run({"check"}, fmt::format("\"rows\":{},", settings.rows)); },
                   [&] { return run(words, fmt::format("\"boundary\":{},", given.boundary)); }});
    const double ratio = costs[1].seconds / costs[0].seconds;
    results.push_back({fmt::format("{}, {}", given.what, spell_rows(settings.rows)), costs[1],
                       fmt::format("{:.1f} times a check", ratio),
                       Target{fmt::format("under {} times", kTarget), ratio < kTarget}});
  }
  return results;
}

}  // namespace vigil::bench
