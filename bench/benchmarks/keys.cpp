#include <fmt/format.h>

#include "benchmarks/benchmarks.h"
#include "workloads/exchanges.h"

namespace vigil::bench {

std::vector<Result> keys(const Settings& settings) {
  constexpr double kLeastMillions = 8;

  const Exchanges exchanges{.total = (settings.rows + 1) / 2};
  const auto spec = write_file(settings.folder / "replies.vigil", reply_spec(exchanges.deadline));
  Answer answer;
  const auto trace = write_file(settings.folder / "exchanges.csv",
                                [&](Output& file) { answer = write_exchanges(file, exchanges); });

  const Cost cost = time_vigil(settings, spec, trace, answer);
  const double millions = static_cast<double>(answer.rows) / 1e6 / cost.seconds;
  return {
      {fmt::format("{} of CSV, {} live keys", spell_rows(answer.rows), exchanges.live), cost,
       fmt::format("{:.1f} M rows/s", millions),
       Target{fmt::format("at least {} M rows/s", kLeastMillions), millions >= kLeastMillions}}};
}

}  // namespace vigil::bench
