// What a live key costs: the peak memory when every request comes before any reply, less that on
// the same rows when each reply follows its request. The peak includes what a table needs as it
// grows.
#include <fmt/format.h>

#include <cstdint>

#include "benchmarks/benchmarks.h"
#include "workloads/exchanges.h"

namespace vigil::bench {

std::vector<Result> population(const Settings& settings) {
  constexpr double kMostBytes = 100;

  const std::int64_t total = (settings.rows + 9) / 10;
  const auto spec = write_file(settings.folder / "replies.vigil", reply_spec(total));
  const auto stream = [&](Ids style, std::int64_t live) {
    return stream_to_vigil(settings, spec, [&](Output& pipe) {
      ExchangeLog log(pipe, style);
      for (std::int64_t number = 0; number < total + live; ++number) {
        if (number >= live) log.reply(number - live);
        if (number < total) log.request(number);
      }
      return Answer{log.rows(), {0}};
    });
  };

  std::vector<Result> results;
  for (const Ids style : {Ids::Short, Ids::Uuid}) {
    const std::size_t length = id_of(0, style).size();
    const Cost one = stream(style, 1);
    const Cost all = stream(style, total);
    const double bytes =
        (all.peak_megabytes - one.peak_megabytes) * 1e6 / static_cast<double>(total) -
        static_cast<double>(length);
    results.push_back({fmt::format("{} keys of {} bytes, one live", total, length), one});
    results.push_back({fmt::format("{} keys of {} bytes, all live", total, length), all,
                       fmt::format("{:.0f} bytes a key beyond its text", bytes),
                       Target{fmt::format("at most {} bytes", kMostBytes), bytes <= kMostBytes}});
  }
  return results;
}

}  // namespace vigil::bench
