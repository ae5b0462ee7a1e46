// How right `vigil mine` is, where the truth is known. Scripts do the work, so that what judges the
// miner shares no code with it; see examples/cruise/README.md.
#include <fmt/format.h>

#include <sstream>
#include <stdexcept>

#include "benchmarks/benchmarks.h"

namespace vigil::bench {
namespace {

constexpr double kLeastRecall = 0.95;
constexpr double kMostFalsePositives = 0.02;
constexpr double kLeastJaccard = 0.9;

/// What a script prints: a Markdown table.
struct ScriptTable {
  std::string text;
  std::vector<std::vector<std::string>> rows;  ///< Without the header.
};

ScriptTable table_from_script(const Settings& settings, const std::string& script) {
  const Run run = run_program(
      {"python3", "-B", VIGIL_SOURCE "/" + script, "--vigil", settings.vigil}, settings.folder);
  if (run.status != 0) throw std::runtime_error(script + " failed: " + run.errors);
  ScriptTable table{run.output + "\n", {}};
  std::istringstream lines(run.output);
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    if (++number <= 2) continue;
    std::vector<std::string>& row = table.rows.emplace_back();
    std::istringstream cells(line.substr(1));
    for (std::string cell; std::getline(cells, cell, '|');) {
      row.push_back(cell.substr(1, cell.size() - 2));
    }
  }
  return table;
}

}  // namespace

std::vector<Result> mine_cruise(const Settings& settings) {
  const ScriptTable table = table_from_script(settings, "examples/cruise/score.py");
  std::vector<Result> results;
  for (std::size_t at = 0; at < table.rows.size(); ++at) {
    const std::vector<std::string>& row = table.rows[at];
    if (at + 1 < table.rows.size() && table.rows[at + 1][0] == row[0]) continue;  // Not the last.
    const double recall = std::stod(row.at(5));
    const double false_positives = std::stod(row.at(7));
    const double jaccard = std::stod(row.at(8));
    Result result{fmt::format("Five seeds, {}, after round {}", row[0], row[1]), std::nullopt,
                  fmt::format("recall {:.3f}, false positives {:.3f}, Jaccard {:.3f}", recall,
                              false_positives, jaccard),
                  std::nullopt};
    if (row[0] == "guided") {
      result.target = Target{fmt::format("at least {}, at most {}, at least {}", kLeastRecall,
                                         kMostFalsePositives, kLeastJaccard),
                             recall >= kLeastRecall && false_positives <= kMostFalsePositives &&
                                 jaccard >= kLeastJaccard};
    }
    results.push_back(result);
  }
  results.at(0).details = table.text;
  return results;
}

std::vector<Result> mine_noise(const Settings& settings) {
  const ScriptTable table = table_from_script(settings, "bench/mine/noise.py");
  int tables = 0;
  int with_rules = 0;
  for (const std::vector<std::string>& row : table.rows) {
    tables += std::stoi(row.at(1));
    with_rules += std::stoi(row.at(2));
  }
  return {{fmt::format("Independent random columns, in {} shapes", table.rows.size()), std::nullopt,
           fmt::format("a rule in {} of {} tables", with_rules, tables),
           Target{"no rule", with_rules == 0}, table.text}};
}

}  // namespace vigil::bench
