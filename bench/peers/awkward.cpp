// A timed response on service metrics: on two cores, and in awkward shapes against simdjson.
#include "workloads/awkward.h"

#include <array>

#include "peers/parts.h"

namespace vigil::bench::peers {
namespace {

struct Shape {
  const char* name;
  const char* title;
  Twist twist;
  std::int64_t divisor;  ///< Long rows are fewer, so that the files are of a size.
};

constexpr std::array<Shape, 5> kShapes{{
    {"irregular", "Irregular times", Twist::None, 1},
    {"shuffled", "Keys in changing order", Twist::Shuffled, 1},
    {"wide", "50 columns", Twist::Wide, 8},
    {"strings", "Long strings with escapes", Twist::Strings, 4},
    {"failing", "Half of the rows violate", Twist::Failing, 1},
}};

std::string name_of(Format format) { return format == Format::Csv ? "CSV" : "JSON Lines"; }

Workload generate(const Trial& trial, const Shape& shape, Format format, Life life = Life::Brief) {
  const std::int64_t rows = (trial.settings().rows + shape.divisor - 1) / shape.divisor;
  Workload workload{trial.write(".vigil", scaling_spec())};
  workload.trace = trial.write(
      format == Format::Csv ? ".csv" : ".jsonl",
      [&](Output& file) { workload.answer = write_awkward(file, format, shape.twist, rows); },
      life);
  return workload;
}

}  // namespace

void two_cores(const Settings& settings, Figures& figures) {
  for (const Format format : {Format::JsonLines, Format::Csv}) {
    const Trial trial(settings, "cores");
    const Workload workload = generate(trial, kShapes.front(), format, Life::Long);
    const std::vector<Cost> costs = take_turns(
        settings,
        {[&] { return trial.check(workload, 2); }, [&] { return trial.check(workload, 1); }});
    const auto rate = [&](Cost cost) { return rate_of(workload.answer.rows, cost.seconds); };
    figures.lines.push_back(compare("One file on two cores, " + name_of(format), rate(costs[0]),
                                    "One core", rate(costs[1]), 1.7));
  }
}

void awkward_logs(const Settings& settings, Figures& figures) {
  for (const Shape& shape : kShapes) {
    const Trial trial(settings, shape.name);
    const bool is_shuffled = shape.twist == Twist::Shuffled;
    const Workload json = generate(trial, shape, Format::JsonLines);
    const Rate baseline = trial.counter(
        {settings.simdjson_monitor, json.trace, is_shuffled ? "any-order" : "in-order"},
        json.answer);
    const auto add = [&](Format format, const Workload& workload) {
      figures.lines.push_back(compare(shape.title + (", " + name_of(format)), trial.vigil(workload),
                                      "simdjson", baseline, 1));
    };
    add(Format::JsonLines, json);
    if (!is_shuffled) add(Format::Csv, generate(trial, shape, Format::Csv));
  }
}

}  // namespace vigil::bench::peers
