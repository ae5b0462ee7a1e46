#include "harness/table.h"

#include <fmt/format.h>

#include <sstream>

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

std::string written(const std::vector<Result>& results) {
  std::string text;
  for (const Result& result : results) {
    const Target target = result.target.value_or(Target());
    text += fmt::format("{}\t{}\t{}\t{}\n{}\f", result.what, result.figure, target.wording,
                        target.met ? "met" : "", result.details);
  }
  return text;
}

std::vector<Result> results_in(const std::string& text) {
  std::vector<Result> results;
  std::istringstream stream(text);
  const auto up_to = [&](char end) {
    std::string part;
    std::getline(stream, part, end);
    return part;
  };
  while (stream.peek() != std::istringstream::traits_type::eof()) {
    results.push_back({up_to('\t'), std::nullopt, up_to('\t'),
                       Target{up_to('\t'), up_to('\n') == "met"}, up_to('\f')});
    if (results.back().target->wording.empty()) results.back().target.reset();
  }
  return results;
}

std::string spell_rows(std::int64_t rows) {
  constexpr std::int64_t kMillion = 1'000'000;
  return rows % kMillion == 0 ? fmt::format("{} M rows", rows / kMillion)
                              : fmt::format("{} rows", rows);
}

}  // namespace vigil::bench
