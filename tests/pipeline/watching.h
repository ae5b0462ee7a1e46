// A Session that a test drives step by step, with all that it would write.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "pipeline/checking.h"
#include "vigil/report/violation_json.h"
#include "vigil/report/violation_text.h"
#include "vigil/run/session.h"

namespace vigil::testing {

inline pipeline::Checker live_checker(const std::string& spec, int optimisation = 2) {
  return pipeline::compile(spec_of(spec), {.detail = automata::Detail::Each,
                                           .optimisation = optimisation,
                                           .input_bytes = 0,
                                           .advances = true,
                                           .is_live = true});
}

class Watch {
 public:
  Watch(const pipeline::Checker& checker, std::string text, std::size_t batch_rows = 1,
        run::Options options = {})
      : checker_(checker),
        text_(std::move(text)),
        reader_(trace::open_text("log", text_, checker.plan.schema, {.batch_rows = batch_rows})),
        next_(reader_->next()) {
    start(std::move(options));
  }

  run::Session& session() { return *session_; }
  /// The time of the next row, if there is one.
  [[nodiscard]] std::optional<Ticks> next_time() const {
    return next_ != nullptr ? std::optional(next_->times[0]) : std::nullopt;
  }
  /// A length in the clock's own numbers.
  [[nodiscard]] Ticks ticks(std::int64_t number) const {
    return number * static_cast<Ticks>(result.clock.ticks_per_number);
  }

  bool read() {
    trace::Batch batch = *next_;
    std::vector<std::int64_t> moved(batch.lines, batch.lines + batch.size);
    for (std::size_t i = 0; line_of && i < batch.size; ++i) {
      moved[i] = line_of(batch.first + static_cast<RowNumber>(i));
    }
    batch.lines = moved.data();
    const bool goes_on = session_->read(batch);
    next_ = reader_->next();
    return goes_on;
  }
  void read_all() {
    while (next_ != nullptr && read()) continue;
  }

  /// A new session, which takes the rows that this one has left.
  void start(run::Options options) {
    session_.reset();
    result = {"log", 0, reader_->time_base()};
    result.rotations = 0;
    options_ = std::move(options);
    options_.warm_up = checker_.warm_up.get();
    writer_.emplace(checker_.plan, style());
    options_.each = [this](const run::TraceResult& trace, std::size_t property,
                           const run::Finding& finding) {
      if (hears) return hears(finding);
      writer_->add(trace, property, finding);
      lines += writer_->take();
      entries += report::as_text(checker_.plan, trace, property, finding, style());
      told.emplace_back(property, finding.at.row);
    };
    session_.emplace(checker_.plan, checker_.engine, options_, result);
  }
  void restart(run::Options options) {
    const std::string saved = session_->save();
    start(std::move(options));
    session_->restore(saved);
  }
  void restart() { restart(options_); }

  void conclude(End end = End::Open) {
    std::move(*session_).conclude(end);
    const report::Timed timed{result, {}};
    report = report::as_text(checker_.plan, timed, style());
    json = report::as_json_line(checker_.plan, std::span(&timed, 1), {}, style());
  }

  std::function<std::int64_t(RowNumber)> line_of;  ///< In place of the text's own lines.
  std::function<void(const run::Finding&)> hears;  ///< In place of the writing.
  run::TraceResult result;
  std::vector<std::pair<std::size_t, RowNumber>> told;  ///< Properties and rows.
  std::string lines;                                    ///< The violations as JSON.
  std::string entries;                                  ///< The same as text.
  std::string report;
  std::string json;

 private:
  [[nodiscard]] report::Style style() const {
    return {.explains = options_.show > 0, .by_key = options_.by_key};
  }

  const pipeline::Checker& checker_;
  std::string text_;
  std::unique_ptr<trace::Reader> reader_;
  const trace::Batch* next_;
  run::Options options_;
  std::optional<report::ViolationLines> writer_;
  std::optional<run::Session> session_;
};

}  // namespace vigil::testing
