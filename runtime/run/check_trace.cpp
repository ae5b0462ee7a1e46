#include "vigil/run/check_trace.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/run/backlog.h"
#include "vigil/run/bind.h"
#include "vigil/run/history.h"
#include "vigil/run/tally.h"
#include "vigil/run/warm_up.h"
#include "vigil/trace/printable.h"

namespace vigil::run {
namespace {

/// The first row on which a property gave up.
struct Fault {
  RowNumber row = kNoRow;
  std::size_t property = 0;
  std::string why = {};

  void note(std::size_t in, RowNumber at, std::string_view reason) {
    if (at < row) *this = {at, in, std::string(reason)};
  }
};

/// What fails under an ending that is only tried.
struct Trial : Listener {
  Trial(std::size_t properties, bool with_rows)
      : counts(properties), excuses(properties), keeps_rows(with_rows) {}

  void failed(const Failure& failure) override {
    counts[failure.property] += failure.copies;
    if (keeps_rows) rows.emplace_back(failure.property, failure.row);
  }
  void excused(std::size_t property, std::int64_t count) override { excuses[property] += count; }
  void gave_up(std::size_t property, RowNumber row, std::string_view why) override {
    fault.note(property, row, why);
  }

  Fault fault;
  std::vector<std::int64_t> counts;
  std::vector<std::int64_t> excuses;
  bool keeps_rows;
  std::vector<std::pair<std::size_t, RowNumber>> rows;
};

bool has_row_with(const trace::Batch& batch, const std::vector<std::size_t>& fields) {
  for (std::size_t i = 0; i < batch.size; ++i) {
    const auto is_there = [&](std::size_t field) {
      return batch.columns[field].tags[i] != Tag::Missing;
    };
    if (std::ranges::all_of(fields, is_there)) return true;
  }
  return false;
}

class Run : Listener {
 public:
  Run(const Plan& plan, const Options& options, std::unique_ptr<Monitor> monitor,
      TraceResult& result)
      : plan_(plan),
        options_(options),
        result_(result),
        monitor_(std::move(monitor)),
        history_(plan, options.show > 0),
        tally_(plan, options, history_),
        orders_(options.fail_fast || options.each),
        at_end_(plan.properties.size()),
        excuses_(plan.properties.size()) {
    for (const Property& property : plan.properties) {
      keyless_.push_back(property.per && !property.root);
    }
  }

  /// False if nothing more is to be read.
  bool read(const trace::Batch& batch) {
    history_.begin(batch);
    last_read_ = batch.first + static_cast<RowNumber>(batch.size) - 1;
    monitor_->read(batch, *this);
    // A violation that is known before a property gives up stands, and the reverse.
    if (stop_at_ < fault_.row) fault_ = {};
    if (fault_.row != kNoRow) stop_at_ = kNoRow;
    drain();
    note_giving_up();
    for (std::size_t i = 0; i < keyless_.size(); ++i) {
      keyless_[i] = keyless_[i] && !has_row_with(batch, plan_.properties[i].per->needed_fields);
    }
    if (stop_at_ != kNoRow) {
      result_.rows = stop_at_ + 1;
      result_.stopped_at = history_.origin(stop_at_).value().line;
      return false;
    }
    result_.rows += static_cast<std::int64_t>(batch.size);
    history_.retire(*monitor_);
    return !result_.error;
  }

  /// See Note [Three values from two].
  void conclude(End end) && {
    const std::size_t size = plan_.properties.size();
    Trial trial(size, end == End::Closed);
    std::vector<std::int64_t> triggers(size);
    const std::vector<std::int64_t> excuses_in_reading = excuses_;
    if (result_.stopped_at) {
      // The monitor has read on, so it can no longer tell of the rows up to here.
    } else if (result_.error) {
      triggers = finish(Ending::Best);
    } else if (end == End::Open) {
      finish(Ending::Best);
      triggers = monitor_->finish(Ending::Worst, trial);
    } else {
      if (result_.rows > 0) result_.last = history_.origin(history_.last_position());
      monitor_->finish(Ending::Best, trial);
      std::ranges::sort(trial.rows);
      const bool is_whole = trial.fault.row == kNoRow;
      if (is_whole) certain_ = &trial;
      triggers = finish(is_whole ? Ending::Closed : Ending::Best);
    }
    gave_up(trial.fault.property, trial.fault.row, trial.fault.why);
    note_giving_up();

    result_.properties = std::move(tally_).release();
    for (std::size_t i = 0; i < size; ++i) {
      PropertyResult& result = result_.properties[i];
      const std::optional<ShareBound>& probability = plan_.properties[i].probability;
      result.triggers = triggers[i];
      if (result_.is_partial()) {
        result.derivation.reset();
        if (result.violations > 0 && !probability) result.verdict = Verdict::Violated;
        continue;
      }
      result.pending = result.excused = excuses_[i];
      if (end == End::Open) {
        result.pending = trial.counts[i] - at_end_[i] + excuses_in_reading[i] + trial.excuses[i];
      } else {
        result.at_end = at_end_[i] - trial.counts[i];
      }
      result.overflowed = monitor_->overflowed(i);
      result.keyless = keyless_[i];
      result.verdict = verdict_on(result.obligations(), probability ? &*probability : nullptr);
    }
  }

 private:
  /// Automata that were written by hand can put anything in a violation.
  [[nodiscard]] bool is_well_formed(const Failure& failure) const {
    return failure.row >= 0 && failure.row <= last_read_ && failure.clues.failed_by >= 0 &&
           failure.clues.failed_by <= static_cast<std::int64_t>(Cause::End);
  }

  void failed(const Failure& failure) override {
    if (!is_well_formed(failure)) {
      gave_up(failure.property, std::min(failure.decided_at, last_read_),
              "its monitor blamed a row that has not been read, or gave a cause that is none");
    } else if (finishing_) {
      failed_at_end(failure);
    } else if (!orders_) {
      tally_.add(failure);
    } else if (failure.decided_at <= stop_at_) {
      put_off(failure);
      if (options_.fail_fast && !plan_.properties[failure.property].probability) {
        stop_at_ = failure.decided_at;
      }
    }
  }

  [[nodiscard]] RowNumber counts_from(std::size_t property) const override {
    return orders_ ? kNoRow : tally_.counts_from(property);
  }
  void counted(std::size_t property, std::int64_t violations) override {
    tally_.count(property, violations);
  }
  void excused(std::size_t property, std::int64_t count) override { excuses_[property] += count; }
  void noted(std::size_t property, const Note& note) override { tally_.add(property, note); }

  void failed_at_end(Failure failure) {
    at_end_[failure.property] += failure.copies;
    failure.decided_at = kNoRow;
    failure.readings = {};
    const std::pair row{failure.property, failure.row};
    if (certain_ != nullptr && !std::ranges::binary_search(certain_->rows, row)) {
      failure.cause = Cause::End;
    } else if (failure.cause == Cause::End) {
      failure.cause = Cause::Later;
    }
    if (options_.each) {
      put_off(failure);
    } else {
      tally_.add(failure);
    }
  }

  void gave_up(std::size_t property, RowNumber row, std::string_view why) override {
    fault_.note(property, row, why);
  }

  std::vector<std::int64_t> finish(Ending ending) {
    finishing_ = true;
    std::vector<std::int64_t> triggers = monitor_->finish(ending, *this);
    drain();
    note_giving_up();
    return triggers;
  }

  void put_off(const Failure& failure) {
    if (!plan_.properties[failure.property].root) return backlog_.add(failure);
    std::optional<Derivation> derivation = tally_.derive(failure.property);
    derivation ? backlog_.add(failure, std::move(*derivation)) : backlog_.add(failure);
  }

  void drain() {
    backlog_.drain(stop_at_, [&](const Failure& failure) {
      tally_.add(failure);
      if (options_.each) options_.each(result_, failure.property, tally_.describe(failure));
    });
    if (options_.flush) options_.flush();
  }

  void note_giving_up() {
    if (fault_.row == kNoRow || result_.error) return;
    const std::int64_t line = history_.origin(fault_.row).value().line;
    const std::string& path = result_.path_of(line);
    const std::string place = fmt::format("{}:{}", path == "-" ? "<stdin>" : trace::printable(path),
                                          trace::line_in_file(line));
    const std::string name = trace::printable(plan_.properties[fault_.property].name);
    if (!fault_.why.empty()) {
      result_.error =
          fmt::format("{}: property '{}': {}", place, name, trace::printable(fault_.why));
      return;
    }
    result_.error = fmt::format(
        "{}: a regular expression of '{}' met its limit on steps or memory on this row\n"
        "  help: simplify the pattern; repeats within repeats, as in (a+)+, take the most steps",
        place, name);
  }

  const Plan& plan_;
  const Options& options_;
  TraceResult& result_;
  std::unique_ptr<Monitor> monitor_;
  History history_;
  Tally tally_;
  bool orders_;  ///< Whether failures go through the backlog.
  Backlog backlog_;
  RowNumber stop_at_ = kNoRow;
  RowNumber last_read_ = 0;
  Fault fault_;
  std::vector<bool> keyless_;
  bool finishing_ = false;
  const Trial* certain_ = nullptr;    ///< At a closed end: what would fail however it went on.
  std::vector<std::int64_t> at_end_;  ///< The violations that `finish` reported.
  std::vector<std::int64_t> excuses_;
};

/// What fails for want of a field that was never there says nothing about the system. Nor
/// does what a row that came late might have prevented.
void forget_unfounded(const Plan& plan, const trace::Reader& reader, bool is_disordered,
                      TraceResult& result) {
  const auto is_unseen = [&](std::size_t field) {
    return !plan.schema.fields[field].optional && !reader.has_seen(field);
  };
  for (std::size_t i = 0; i < plan.properties.size(); ++i) {
    const Property& property = plan.properties[i];
    if (std::ranges::any_of(property.fields, is_unseen) ||
        (is_disordered && !property.is_row_local)) {
      result.properties[i] = {};
    }
  }
}

}  // namespace

TraceResult check_trace(const Plan& plan, const Engine& engine, const std::string& path,
                        const OpenTrace& open, End end, const Options& options,
                        const std::vector<std::string>& files) {
  TraceResult result{path};
  result.files = files;
  result.properties.resize(plan.properties.size());
  std::unique_ptr<trace::Reader> reader;
  std::optional<Run> run;
  bool is_disordered = false;
  try {
    reader = open();
    const trace::Batch* batch = reader->next();
    result.clock = reader->time_base();
    const bool detects_clock = plan.schema.clock.source == trace::ClockRequest::Source::Detect;
    // With no rows there is no clock to bind to, and no bound is ever looked at.
    result.ranges = batch != nullptr ? bind_intervals(plan.intervals, result.clock, detects_clock)
                                     : std::vector<TickRange>(plan.intervals.size());
    std::unique_ptr<Monitor> monitor = engine(result.ranges);
    monitor->spread_over(options.cores);
    if (options.warm_up != nullptr) {
      monitor = warming_up(std::move(monitor), *options.warm_up, result.ranges,
                           result.clock.kind == trace::TimeBase::Kind::Rows);
    }
    run.emplace(plan, options, std::move(monitor), result);
    while (batch != nullptr && run->read(*batch)) batch = reader->next();
  } catch (const trace::Error& error) {
    result.error = error.what();
    is_disordered = dynamic_cast<const trace::Disorder*>(&error) != nullptr;
  }
  if (!run) return result;
  std::move(*run).conclude(end);
  result.absent_events = reader->absent_events();
  result.omissions = reader->omissions();
  if (result.error) forget_unfounded(plan, *reader, is_disordered, result);
  return result;
}

}  // namespace vigil::run
