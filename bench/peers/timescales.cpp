// The Timescales properties from JSON Lines, from CSV and in memory. Every trace has a failing end.
#include "workloads/timescales.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "baselines/timescales_monitor.h"
#include "peers/monitors.h"
#include "peers/parts.h"

namespace vigil::bench::peers {
namespace {

using timescales::Bounds;
using timescales::Property;
using timescales::Row;
using timescales::Tense;
using timescales::Text;

struct Case {
  std::string name;
  Rate json = 0, json_floor = 0, simdjson = 0, loomrv = 0, reelay = 0;
  Rate csv = 0, csv_floor = 0, csv_future = 0, hydra = 0;
  Rate memory = 0, memory_future = 0, reelay_memory = 0;
  Rate small = 0, small_future = 0;  ///< In memory, in batches of the size that a reader makes.
};

using Contestant = Rate Case::*;

Path write_trace(const Trial& trial, std::string_view signals, std::span<const Row> rows,
                 Text text) {
  return trial.write(text == Text::Csv ? ".csv" : ".jsonl", [&](Output& file) {
    spell(signals, rows, text, [&](std::string_view piece) { file.write(piece); });
  });
}

Case measure(const Settings& settings, const Property& property, Bounds bounds) {
  Case rates{fmt::format("{} {}", property.name, bounds.upper)};
  const Trial trial(settings, fmt::format("{}{}", property.name, bounds.upper));
  const std::vector<Row> rows = rows_of(property, bounds, settings.rows, timescales::End::Failing);
  const Notations notations = notations_of(property, bounds);
  const Path csv = write_trace(trial, property.signals, rows, Text::Csv);
  const auto in = [&](Tense tense) {
    const std::int64_t violations = violations_of(property, tense, bounds, rows);
    if (violations == 0) throw std::logic_error(rates.name + " should fail at its end");
    const Path spec = trial.write(tense == Tense::Past ? ".past.vigil" : ".future.vigil",
                                  "formula P: " + formula_of(property, tense, bounds) + ";\n");
    return Workload{spec, csv, {std::ssize(rows), {violations}}};
  };
  const Workload past = in(Tense::Past);
  const Workload future = in(Tense::Future);

  rates.csv = trial.vigil(past);
  rates.csv_future = trial.vigil(future);
  rates.csv_floor = trial.floor(past);
  rates.hydra = hydra(trial, notations.hydra, rows, past.answer);
  rates.memory = trial.vigil_in_memory(past);
  rates.memory_future = trial.vigil_in_memory(future);
  constexpr int kReaderBatch = 2048;
  rates.small = trial.vigil_in_memory(past, kReaderBatch);
  rates.small_future = trial.vigil_in_memory(future, kReaderBatch);
  rates.reelay_memory = reelay_in_memory(trial, notations.reelay, rows, past.answer);

  Workload json = past;
  json.trace = write_trace(trial, property.signals, rows, Text::JsonLines);
  rates.json = trial.vigil(json);
  rates.json_floor = trial.floor(json);
  rates.simdjson = trial.counter(
      {settings.simdjson_monitor, json.trace, std::string(property.name),
       std::string(property.signals), std::to_string(bounds.lower), std::to_string(bounds.upper)},
      json.answer);
  rates.loomrv = loomrv(trial, notations.reelay, json);
  rates.reelay = reelay(trial, notations.reelay, json);
  return rates;
}

Rate mean(const std::vector<Case>& cases, Contestant contestant) {
  if (cases.front().*contestant == 0) return 0;
  double sum = 0;
  for (const Case& each : cases) sum += std::log(each.*contestant);
  return std::exp(sum / static_cast<double>(cases.size()));
}

void add_lines(const std::vector<Case>& cases, std::vector<Line>& lines) {
  std::string work;
  Contestant ours = nullptr;
  const auto against = [&](const char* rival, Contestant theirs, double least = 0,
                           bool leads_each = false) {
    if (mean(cases, theirs) == 0) return;
    Line line = compare(work, mean(cases, ours), rival, mean(cases, theirs), least);
    const auto ratio = [&](const Case& each) { return each.*ours / each.*theirs; };
    const double worst = ratio(std::ranges::min(cases, {}, ratio));
    if (line.target) line.ratio += "; least " + spell_times(worst);
    if (leads_each)
      line.target = {line.target->wording + "; least 1×", line.target->met && worst > 1};
    lines.push_back(line);
  };
  const auto start = [&](const char* title, Contestant contestant) {
    work = title;
    ours = contestant;
  };
  start("Timescales, JSON Lines", &Case::json);
  against("LoomRV", &Case::loomrv, 5, true);
  against("Reelay", &Case::reelay, 10, true);
  against("simdjson", &Case::simdjson, 1);
  against("`wc -l`", &Case::json_floor);
  start("Timescales, CSV", &Case::csv);
  against("Hydra", &Case::hydra, 5);
  against("`wc -l`", &Case::csv_floor);
  start("Timescales, in memory", &Case::memory);
  against("Reelay", &Case::reelay_memory, 25);
  start("The same in batches of 2,048", &Case::small);
  against("Reelay", &Case::reelay_memory, 25);
  start("Future forms, CSV", &Case::csv_future);
  against("Past forms", &Case::csv, 0.5);
  start("Future forms, in memory", &Case::memory_future);
  against("Past forms", &Case::memory, 0.5);
  start("The same in batches of 2,048", &Case::small_future);
  against("Past forms", &Case::small, 0.5);
}

std::string table_of(const std::vector<Case>& cases) {
  std::string text =
      "| Case | JSON Lines: vigil | simdjson | LoomRV | Reelay | CSV: vigil | future | Hydra | "
      "In memory: vigil | future | Reelay |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n";
  for (const Case& each : cases) {
    text += "| " + each.name + " |";
    for (const Rate rate :
         {each.json, each.simdjson, each.loomrv, each.reelay, each.csv, each.csv_future, each.hydra,
          each.memory, each.memory_future, each.reelay_memory}) {
      text += rate == 0 ? " |" : ' ' + spell_number(rate) + " |";
    }
    text += '\n';
  }
  return text;
}

}  // namespace

void timescales_forms(const Settings& settings, Figures& figures) {
  std::vector<Case> cases;
  for (const Property& property : timescales::properties()) {
    if (!is_chosen(settings, "timescales") && !is_chosen(settings, property.name)) continue;
    for (const Bounds bounds : timescales::kBounds) {
      cases.push_back(measure(settings, property, bounds));
    }
  }
  if (cases.empty()) return;

  add_lines(cases, figures.lines);
  figures.cases = table_of(cases);
  const auto bar = [&](const char* name, Contestant contestant) {
    return Bar{name, mean(cases, contestant)};
  };
  figures.panels.push_back({"Timescales, from JSON Lines",
                            {bar("vigil", &Case::json), bar("simdjson, by hand", &Case::simdjson),
                             bar("LoomRV", &Case::loomrv), bar("Reelay", &Case::reelay)}});
  figures.panels.push_back({"Timescales, from CSV or Hydra’s own text",
                            {bar("vigil", &Case::csv), bar("Hydra", &Case::hydra)}});
  figures.panels.push_back({"Timescales, in memory",
                            {bar("vigil", &Case::memory), bar("Reelay", &Case::reelay_memory)}});
}

void untimed_since(const Settings& settings, Figures& figures) {
  constexpr Rate kLeast = 2000;
  const Trial trial(settings, "since");
  const auto properties = timescales::properties();
  const Property& property = *std::ranges::find(properties, "AlwaysBQR", &Property::name);
  std::vector<Row> rows =
      rows_of(property, timescales::kBounds.front(), settings.rows, timescales::End::Satisfying);
  rows.push_back(timescales::bit_of('r'));  // The one violation.
  const Workload workload{trial.write(".vigil", "formula P: always (r -> (p since q));\n"),
                          write_trace(trial, property.signals, rows, Text::Csv),
                          {std::ssize(rows), {1}}};

  const Rate ours = trial.vigil_in_memory(workload);
  const Rate theirs = reelay_in_memory(trial, "{r} -> ({p} since {q})", rows, workload.answer);
  const std::string work = "`r -> (p since q)`, in memory";
  Line line = theirs == 0 ? Line{work, spell_number(ours)} : compare(work, ours, "Reelay", theirs);
  line.target = {"A rate of " + spell_number(kLeast), ours >= kLeast};
  figures.lines.push_back(line);
}

}  // namespace vigil::bench::peers
