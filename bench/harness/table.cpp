#include "harness/table.h"

#include <fmt/format.h>

namespace vigil::bench {

std::string table_header() {
  return "| Benchmark | Case | Wall, ms | CPU, ms | Peak, MB | Figure | Target | Met |\n"
         "|---|---|--:|--:|--:|---|---|---|\n";
}

std::string table_row(std::string_view benchmark, const Result& result) {
  const auto& cost = result.cost;
  const std::string costs = cost ? fmt::format("{:.0f} | {:.0f} | {:.0f}", cost->seconds * 1e3,
                                               cost->cpu_seconds * 1e3, cost->peak_megabytes)
                                 : " | | ";
  const auto& target = result.target;
  const char* met = !target ? "" : target->met ? "yes" : "**no**";
  return fmt::format("| {} | {} | {} | {} | {} | {} |\n", benchmark, result.what, costs,
                     result.figure, target ? target->wording : "", met);
}

std::string spell_rows(std::int64_t rows) {
  constexpr std::int64_t kMillion = 1'000'000;
  return rows % kMillion == 0 ? fmt::format("{} M rows", rows / kMillion)
                              : fmt::format("{} rows", rows);
}

}  // namespace vigil::bench
