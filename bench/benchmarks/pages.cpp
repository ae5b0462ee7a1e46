// What `--format html` costs beside a check, and how large its page is.
#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>

#include "benchmarks/benchmarks.h"
#include "workloads/many.h"
#include "workloads/metrics.h"

namespace vigil::bench {
namespace {

struct PageCase {
  std::string name;
  std::string spec;
  std::filesystem::path trace;
  Answer answer;
};

/// Those of the page's properties, in order.
std::vector<std::int64_t> violations_on_page(const std::filesystem::path& page) {
  std::vector<std::int64_t> violations;
  std::ifstream file(page);
  // Piece by piece, as the harness must stay small.
  for (std::string piece; std::getline(file, piece, ',');) {
    constexpr std::string_view kKey = "\"violations\":";
    if (piece.starts_with(kKey)) violations.push_back(std::stoll(piece.substr(kKey.size())));
  }
  return violations;
}

void measure_page(const Settings& settings, const PageCase& one, std::vector<Result>& results) {
  constexpr double kMostMegabytes = 3;
  const std::filesystem::path spec = write_file(settings.folder / "page.vigil", one.spec);
  const std::filesystem::path page = settings.folder / "page.html";
  const auto write_page = [&] {
    const Run run = run_program({settings.vigil, "check", spec, one.trace, "--threads", "1",
                                 "--format", "html", "--output", page},
                                settings.folder);
    if (run.status > 1) throw std::runtime_error(run.errors);
    require_answer({one.answer.rows, violations_on_page(page)}, one.answer);
    return run.cost;
  };
  const std::vector<Cost> costs = take_turns(
      settings,
      {[&] { return check_once(settings, spec, one.trace, one.answer, {}); }, write_page});
  const double megabytes = static_cast<double>(std::filesystem::file_size(page)) / 1e6;
  const std::string what = one.name + ", " + spell_rows(one.answer.rows);
  results.push_back({what + ", check", costs[0]});
  results.push_back(
      {what + ", page", costs[1],
       fmt::format("{:.2f} MB, {:.1f}× the time", megabytes, costs[1].seconds / costs[0].seconds),
       Target{fmt::format("under {} MB", kMostMegabytes), megabytes < kMostMegabytes}});
}

}  // namespace

std::vector<Result> pages(const Settings& settings) {
  constexpr int kSeveral = 30;
  std::vector<Result> results;
  const std::filesystem::path trace = settings.folder / "trace.csv";
  Answer answer;
  for (const std::int64_t rows : {(settings.rows + 99) / 100, settings.rows}) {
    write_file(trace, [&](Output& file) { answer = write_metrics(file, Format::Csv, rows); });
    measure_page(settings, {"one property", scaling_spec(), trace, answer}, results);
  }
  write_file(trace, [&](Output& file) { answer = write_many(file, settings.rows); });
  answer.violations.resize(kSeveral);
  measure_page(settings,
               {fmt::format("{} properties", kSeveral), many_spec(kSeveral), trace, answer},
               results);
  return results;
}

}  // namespace vigil::bench
