#include "vigil/validate/outcome.h"

#include <algorithm>

#include "vigil/run/bind.h"
#include "vigil/trace/printable.h"
#include "vigil/trace/reader.h"

namespace vigil::validate {
namespace {

using automata::Detail;

struct Recorder : run::Listener {
  void failed(const run::Failure& failure) override {
    judgements[failure.property].rows.push_back(
        {failure.row, failure.time, std::string(failure.key)});
    judgements[failure.property].violations += failure.copies;
  }
  void gave_up(std::size_t /*property*/, RowNumber /*row*/, std::string_view /*why*/) override {
    is_whole = false;
  }

  std::vector<Judgement> judgements;
  bool is_whole = true;
};

std::string counted(std::int64_t count, const std::string& what) {
  return std::to_string(count) + " " + what + (count == 1 ? "" : "s");
}

std::string place_of(const Blamed& blamed, const trace::TimeBase& clock) {
  std::string words = "row " + std::to_string(blamed.row);
  if (clock.kind != trace::TimeBase::Kind::Rows || blamed.time != blamed.row) {
    words += " at time " + format_time(clock, blamed.time);
  }
  return blamed.key.empty() ? words : words + " for " + trace::printable(blamed.key);
}

}  // namespace

std::optional<std::vector<Outcome>> outcomes_of(const pipeline::Checker& checker,
                                                const Sheet& sheet, const std::string& text) {
  const run::Plan& plan = checker.plan;
  trace::Schema schema = plan.schema;
  schema.clock = sheet.clock();
  schema.layout = {};
  Recorder reading;
  std::unique_ptr<run::Monitor> monitor;
  try {
    const auto reader = trace::open_text("trace", text, schema, {});
    const trace::Batch* batch = reader->next();
    reading.judgements.resize(plan.properties.size(), {.clock = reader->time_base()});
    monitor =
        checker.engine(batch != nullptr ? run::bind_intervals(plan.intervals, reader->time_base())
                                        : std::vector<TickRange>(plan.intervals.size()));
    for (; batch != nullptr; batch = reader->next()) monitor->read(*batch, reading);
  } catch (const trace::Error&) {
    return std::nullopt;
  }

  std::vector<Outcome> outcomes(plan.properties.size());
  for (const Ending ending : {Ending::Closed, Ending::Best, Ending::Worst}) {
    Recorder recorder = reading;
    const std::vector<std::int64_t> triggers = monitor->finish(ending, recorder);
    if (!recorder.is_whole) return std::nullopt;
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      Judgement& judgement = recorder.judgements[i];
      judgement.triggers = triggers[i];
      std::ranges::sort(judgement.rows);
      outcomes[i][static_cast<std::size_t>(ending)] = std::move(judgement);
    }
  }
  return outcomes;
}

std::string words_for(const Judgement& judgement, Ending ending, Detail detail) {
  const std::string triggers = "; " + counted(judgement.triggers, "trigger");
  if (judgement.rows.empty() && judgement.violations == 0) return "no violation" + triggers;
  std::string words =
      detail == Detail::First ? "violated" : counted(judgement.violations, "violation");
  if (detail == Detail::Each) {
    for (const Blamed& blamed : judgement.rows) words += ", " + place_of(blamed, judgement.clock);
  } else if (ending != Ending::Worst) {
    words += ", first on " + place_of(judgement.rows.front(), judgement.clock);
  }
  return words + triggers;
}

}  // namespace vigil::validate
