// One row a tick, with a request on a third of them, and replies that come a bound or so apart. The
// large bound thus keeps some 300,000 requests waiting, whether it looks ahead or back.
//
// The small bound is timed on that same trace, where it fails often, and on a trace of its own
// scale, where replies are frequent. Either could be slow for that reason and flatter the large
// bound, which is therefore compared with the faster of the two.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <filesystem>

#include "baselines/response_monitor.h"
#include "benchmarks/benchmarks.h"
#include "workloads/dice.h"

namespace vigil::bench {
namespace {

constexpr std::int64_t kSmall = 10;
constexpr std::int64_t kLarge = 1'000'000;
constexpr double kBoundNoise = 1.2;

/// `reply -> once[bound / 2, bound] request`
class PrecedenceMonitor {
 public:
  explicit PrecedenceMonitor(std::int64_t bound) : bound_(bound) {}

  void step(std::int64_t time, bool request, bool reply) {
    if (request) requests_.push_back(time);
    while (!requests_.empty() && time - requests_.front() > bound_) requests_.pop_front();
    if (reply && (requests_.empty() || time - requests_.front() < bound_ / 2)) ++violations_;
  }

  [[nodiscard]] std::int64_t violations() const { return violations_; }

 private:
  std::int64_t bound_;
  std::deque<std::int64_t> requests_;
  std::int64_t violations_ = 0;
};

struct Costs {
  Cost future;
  Cost past;
};

Costs time_bound(const Settings& settings, std::int64_t bound, std::int64_t reply_gap) {
  ResponseMonitor future(bound);
  PrecedenceMonitor past(bound);
  const auto trace = write_file(settings.folder / "requests.csv", [&](Output& file) {
    file.write("time,request,reply\n");
    Dice dice;
    std::int64_t next_reply = reply_gap / 4;  // Too early for the past property.
    for (std::int64_t time = 0; time < settings.rows; ++time) {
      const bool request = dice.one_in(3);
      const bool reply = time == next_reply;
      if (reply) next_reply += dice.between(reply_gap * 7 / 10, reply_gap * 11 / 10);
      file.write(fmt::format(FMT_COMPILE("{},{:d},{:d}\n"), time, request, reply));
      future.step(time, request, reply);
      past.step(time, request, reply);
    }
  });

  const auto check = [&](const std::string& formula, std::int64_t violations) {
    const auto spec =
        write_file(settings.folder / "bound.vigil", "formula Bounded: always (" + formula + ");\n");
    return time_vigil(settings, spec, trace, {settings.rows, {violations}});
  };
  return {check(fmt::format("request -> eventually[0, {}] reply", bound), future.violations()),
          check(fmt::format("reply -> once[{}, {}] request", bound / 2, bound), past.violations())};
}

}  // namespace

std::vector<Result> bounds(const Settings& settings) {
  const Costs small_frequent = time_bound(settings, kSmall, kSmall);
  const Costs small_rare = time_bound(settings, kSmall, kLarge);
  const Costs large = time_bound(settings, kLarge, kLarge);

  std::vector<Result> results;
  const auto compare = [&](std::string_view tense, Cost Costs::* cost) {
    const auto name = [&](std::int64_t bound, std::string_view replies) {
      return fmt::format("{}, bound {}, {} replies, {}", tense, bound, replies,
                         spell_rows(settings.rows));
    };
    const double ratio = (large.*cost).seconds /
                         std::min((small_frequent.*cost).seconds, (small_rare.*cost).seconds);
    results.push_back({name(kSmall, "frequent"), small_frequent.*cost});
    results.push_back({name(kSmall, "rare"), small_rare.*cost});
    results.push_back(
        {name(kLarge, "rare"), large.*cost, fmt::format("{:.2f} times the faster of those", ratio),
         Target{fmt::format("no growth: at most {} times", kBoundNoise), ratio <= kBoundNoise}});
  };
  compare("future", &Costs::future);
  compare("past", &Costs::past);
  return results;
}

}  // namespace vigil::bench
