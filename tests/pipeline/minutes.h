// Drives a live monitor by hand, and notes all that it says.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "vigil/monitor/key_text.h"
#include "vigil/pipeline/functions.h"
#include "vigil/run/bind.h"
#include "vigil/text/read.h"

namespace vigil::testing::by_hand {

inline void supply_functions(logic::Spec& spec) {
  for (logic::Function& function : spec.functions) {
    pipeline::supply(function, [](const std::vector<Value>& given) { return Kept(given[0]); });
  }
}

inline pipeline::Checker live_checker(
    const Source& source, pipeline::Options options = {.detail = automata::Detail::Each},
    const check::Options& flags = {}) {
  check::Result checked = check::check_spec(source, flags);
  if (!checked.spec) FAIL(render(checked.diagnostics.back(), checked.source));
  supply_functions(*checked.spec);
  options.input_bytes = 0;
  options.is_live = true;
  options.preamble = text::preamble_of(checked.spec->source, flags);
  return pipeline::compile(std::move(*checked.spec), options);
}

inline pipeline::Checker from_text(const std::string& automata) {
  text::Result read = text::read_automata({"saved.automata", automata});
  if (!read.module) FAIL(render(read.diagnostics.back(), read.source));
  supply_functions(read.module->spec);
  return pipeline::compile(std::move(*read.module),
                           {.input_bytes = 0, .passes = passes::Pipeline(), .is_live = true});
}

inline std::string line_of(const std::vector<Value>& values) {
  std::array<char, 4096> room{};
  KeyText text(room.data(), room.size());
  for (const Value& value : values) text.add_part(value);
  REQUIRE(text.fits());
  return std::string(text.text()) + "\n";
}

/// All that a monitor says.
struct Minutes : run::Listener {
  struct Property {
    std::string lines;
    std::vector<std::pair<RowNumber, std::int64_t>> blamed;  ///< With the copies.
  };

  explicit Minutes(std::size_t count) : properties(count) {}

  void failed(const run::Failure& failure) override {
    const Clues& clues = failure.clues;
    std::vector<Value> parts{
        failure.key,         failure.row,        failure.time,
        failure.copies,      failure.decided_at, static_cast<int>(failure.cause),
        clues.first_opening, clues.last_opening, clues.last_subject,
        clues.last_barrier,  clues.failed_at,    clues.failed_by};
    parts.insert(parts.end(), failure.readings.begin(), failure.readings.end());
    parts.insert(parts.end(), failure.own_readings.begin(), failure.own_readings.end());
    properties[failure.property].lines += line_of(parts);
    properties[failure.property].blamed.emplace_back(failure.row, failure.copies);
    ++failures;
  }
  void noted(std::size_t property, const Note& note) override {
    std::vector<Value> parts{"note", static_cast<int>(note.kind), note.id, note.row, note.end};
    parts.insert(parts.end(), note.values, note.values + note.size);
    properties[property].lines += line_of(parts);
  }
  void gave_up(std::size_t property, RowNumber row, std::string_view why) override {
    properties[property].lines += line_of({"gave up", row, why});
  }

  /// As much of a property's violations as the detail promises.
  [[nodiscard]] std::vector<std::int64_t> essence(std::size_t property,
                                                  automata::Detail detail) const {
    using automata::Detail;
    std::vector<std::int64_t> rows;
    std::int64_t count = 0;
    for (const auto& [row, copies] : properties[property].blamed) {
      rows.push_back(row);
      count += copies;
    }
    std::ranges::sort(rows);
    if (detail != Detail::Each && !rows.empty()) rows.resize(1);
    if (detail != Detail::First) rows.push_back(count);
    return rows;
  }

  std::vector<Property> properties;
  std::size_t failures = 0;
};

/// A monitor on its way through a trace.
struct Watch {
  Watch(const pipeline::Checker& checker, const std::string& text, std::size_t batch_rows)
      : reader(trace::open_text("trace", text, checker.plan.schema, {.batch_rows = batch_rows})),
        batch(reader->next()),
        ranges(run::bind_intervals(checker.plan.intervals, reader->time_base())),
        monitor(checker.engine(ranges)),
        minutes(checker.plan.properties.size()) {}

  /// False if that was the last batch.
  bool read() {
    monitor->read(*batch, minutes);
    now = batch->times[batch->size - 1];
    batch = reader->next();
    return batch != nullptr;
  }
  void read_all() {
    while (batch != nullptr) read();
  }

  void resume(const pipeline::Checker& checker, const std::string& saved, run::Cores cores = {}) {
    monitor = checker.engine(run::bind_intervals(checker.plan.intervals, reader->time_base()));
    monitor->spread_over(cores);
    monitor->restore(saved);
  }

  void advance(Ticks time) {
    const std::optional<Ticks> deadline = monitor->next_deadline();
    const std::size_t before = minutes.failures;
    monitor->advance(now = time, minutes);
    if (!deadline || time < *deadline) REQUIRE(minutes.failures == before);
    REQUIRE(monitor->next_deadline().value_or(kNever) > time);
  }

  /// The first tick after that time of the trace's own.
  [[nodiscard]] Ticks just_after(std::int64_t time) const {
    return time * reader->time_base().ticks_per_number + 1;
  }

  /// By property, all that it has said, and would say of any end.
  [[nodiscard]] std::vector<std::string> story() const {
    Minutes all = minutes;
    std::vector<std::string> lines(all.properties.size());
    for (const Ending ending : {Ending::Best, Ending::Closed, Ending::Worst}) {
      const std::vector<std::int64_t> triggers = monitor->finish(ending, all);
      for (std::size_t i = 0; i < lines.size(); ++i)
        all.properties[i].lines += line_of({triggers[i]});
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
      std::vector<RowNumber> rows;
      monitor->undecided(i, 0, rows);
      std::ranges::sort(rows);
      lines[i] = all.properties[i].lines + line_of({monitor->live_keys(i), monitor->overflowed(i)});
      for (const RowNumber row : rows) lines[i] += std::to_string(row) + " ";
    }
    return lines;
  }

  std::unique_ptr<trace::Reader> reader;
  const trace::Batch* batch;
  std::vector<TickRange> ranges;
  std::unique_ptr<run::Monitor> monitor;
  Minutes minutes;
  Ticks now = 0;
};

inline void require_same_story(const Watch& got, const Watch& want) {
  const std::vector<std::string> told = got.story();
  const std::vector<std::string> wanted = want.story();
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    INFO("property " << i);
    REQUIRE(told[i] == wanted[i]);
  }
}

}  // namespace vigil::testing::by_hand
