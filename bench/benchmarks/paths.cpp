// `vigil assure` from start to end, on every interleaving of two features.
#include <fmt/format.h>

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "benchmarks/benchmarks.h"

namespace vigil::bench {
namespace {

constexpr const char* kTalkers = R"(
feature Left { implementation "libtalkers.so"; }
feature Right { implementation "libtalkers.so"; }
)";

constexpr const char* kPlainRules = R"(
require Answered: Globally, if {"request"} then in response {"reply"} eventually holds within 1s.
require Asked: Globally, if {"reply"} holds then it must be the case that {"request"} has occurred.
formula Numbered: always id >= 0;
)";

constexpr const char* kKeyedRule = R"(
require Answered per id: Globally, if {"request"} then in response {"reply"} eventually holds.
)";

constexpr const char* kJoinedRule =
    "property Answered: request q followed_by reply r where r.id == q.id;\n";

std::int64_t interleavings_of(int rounds) {
  std::int64_t count = 1;
  for (int i = 1; i <= rounds; ++i) count = count * (rounds + i) / i;
  return count;
}

}  // namespace

std::vector<Result> paths(const Settings& settings) {
  constexpr double kLeastRate = 10'000;
  const int rounds = settings.rows < 1'000'000 ? 6 : 10;
  const std::int64_t count = interleavings_of(rounds);
  std::filesystem::copy_file(VIGIL_TALKERS, settings.folder / "libtalkers.so");

  const auto measure = [&](const char* what, const std::string& rules) {
    const auto spec = write_file(settings.folder / "talkers.vigil", rules + kTalkers);
    const auto once = [&] {
      const Run run =
          run_or_throw(settings, {settings.vigil, "assure", spec, "--format", "json", "--timeout",
                                  "10min", "--context", fmt::format("rounds={}", rounds)});
      if (run.output.find(fmt::format("\"paths\":{},", count)) == std::string::npos) {
        throw std::runtime_error(fmt::format("expected {} paths, but got {}", count, run.output));
      }
      return run.cost;
    };
    const Cost cost = take_turns(settings, {once}).front();
    const double rate = static_cast<double>(count) / cost.seconds;
    return Result{fmt::format("{} paths of {} steps and events, {}", count, 2 * rounds, what), cost,
                  fmt::format("{:.0f} paths/s", rate),
                  Target{"at least 10,000 paths/s", rate >= kLeastRate}};
  };
  return {measure("no requirement", ""), measure("three requirements", kPlainRules),
          measure("one with keys", kKeyedRule), measure("one in ParTraP", kJoinedRule)};
}

}  // namespace vigil::bench
