// Ten categories and ten numbers. Either three rules are planted in them, which must be mined with
// their exact thresholds, or they are independent, and then no rule may be.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <iterator>
#include <stdexcept>

#include "benchmarks/benchmarks.h"
#include "workloads/dice.h"

namespace vigil::bench {
namespace {

enum class Columns : std::uint8_t { Planted, Noise, Slow };

void write_columns(Output& file, std::int64_t rows, Columns kind) {
  file.write("c0,c1,c2,c3,c4,c5,c6,c7,c8,c9,x0,x1,x2,x3,x4,x5,x6,x7,x8,x9\n");
  Dice dice;
  std::array<std::int64_t, 10> c{};
  std::array<std::int64_t, 10> x{};  // In hundredths.
  if (kind == Columns::Slow) x.fill(1'000'000);
  for (std::int64_t row = 0; row < rows; ++row) {
    const bool is_edge = c[9] == 0 && c[3] == 1 && c[4] == 2;
    for (std::int64_t i = 0; i < 10; ++i) {
      if (kind != Columns::Slow || dice.one_in(100)) c[i] = dice.between(0, 2 + i % 5);
      x[i] = kind == Columns::Slow ? x[i] + dice.between(-100, 100)
                                   : dice.between(0, i < 5 ? 9'999 : 999'999);
    }
    if (kind == Columns::Planted) {
      if (c[0] == 0 && c[1] == 1 && x[0] >= 7'300) c[7] = 0;
      if (c[2] == 3 && x[1] < 1'500 && x[5] >= 200'000 && x[5] < 450'000) c[8] = 1;
      if (is_edge) c[9] = 2;
    }
    std::string line;
    for (const std::int64_t value : c) line += {static_cast<char>('a' + value), ','};
    for (const std::int64_t value : x) {
      fmt::format_to(std::back_inserter(line), FMT_COMPILE("{}.{:02},"), value / 100, value % 100);
    }
    line.back() = '\n';
    file.write(line);
  }
}

Cost mine_columns(const Settings& settings, const std::filesystem::path& trace, Columns kind) {
  const Run run = run_program({settings.vigil, "mine", trace, "--top", "all"}, settings.folder);
  std::size_t rules = 0;
  for (auto at = run.output.find("\nrequire "); at != std::string::npos;
       at = run.output.find("\nrequire ", at + 1)) {
    ++rules;
  }
  bool is_right = run.status < 2 && rules == (kind == Columns::Planted ? 3 : 0);
  if (kind == Columns::Planted) {
    for (const char* part :
         {" 73", "x1 < 15", " 2000", " 4500", R"(previous (c3 = "b" and c4 = "c")"}) {
      is_right &= run.output.find(part) != std::string::npos;
    }
  }
  if (!is_right) throw std::runtime_error("the wrong rules:\n" + run.output + run.errors);
  return run.cost;
}

}  // namespace

std::vector<Result> mine_rules(const Settings& settings) {
  constexpr double kSecondsForAMillion = 10;
  constexpr double kMostForTwice = 2.4;
  const std::int64_t rows = settings.rows / 10;
  const double limit = kSecondsForAMillion * static_cast<double>(rows) / 1e6;
  std::vector<Result> results;
  for (const auto& each : {std::pair(Columns::Planted, "20 fields with three rules"),
                           std::pair(Columns::Noise, "20 fields of noise"),
                           std::pair(Columns::Slow, "20 fields that wander slowly")}) {
    const auto time_rows = [&](std::int64_t count) {
      const auto trace = write_file(settings.folder / "columns.csv",
                                    [&](Output& file) { write_columns(file, count, each.first); });
      return take_turns(settings, {[&] { return mine_columns(settings, trace, each.first); }})[0];
    };
    const Cost cost = time_rows(rows);
    results.push_back({fmt::format("{}, {}", each.second, spell_rows(rows)), cost,
                       fmt::format("{:.1f} s", cost.seconds),
                       Target{fmt::format("under {:g} s", limit), cost.seconds < limit}});
    if (each.first != Columns::Planted) continue;
    const Cost twice = time_rows(2 * rows);
    const double growth = twice.seconds / cost.seconds;
    results.push_back(
        {fmt::format("{}, {}", each.second, spell_rows(2 * rows)), twice,
         fmt::format("twice the rows take {:.1f} times as long", growth),
         Target{fmt::format("under {} times", kMostForTwice), growth < kMostForTwice}});
  }
  return results;
}

}  // namespace vigil::bench
