// All that a Driver learns by ending the trace. See Note [Three values from two].
#include <algorithm>
#include <utility>

#include "vigil/run/driver.h"

namespace vigil::run {
namespace {

/// A failure that an ending gave, which no row decided.
Failure without_row(Failure failure, bool is_certain) {
  failure.decided_at = kNoRow;
  failure.readings = {};
  if (!is_certain) {
    failure.cause = Cause::End;
  } else if (failure.cause == Cause::End) {
    failure.cause = Cause::Later;
  }
  return failure;
}

}  // namespace

bool may_be_late(const Property& property, std::span<const TickRange> ranges) {
  if (property.root) return property.root->strategy == Root::Strategy::Tables;
  // No row can have an age that lies between two ticks, yet the monitor waits for one.
  const TickRange range = ranges[property.interval];
  if (property.demand.looks_ahead && range.upper < range.lower) return true;
  const auto waits = [](const std::optional<Phrase>& phrase) {
    return phrase && (phrase->looks_ahead || !phrase->links.empty());
  };
  return waits(property.opens) || waits(property.closes) || waits(property.trigger) ||
         waits(property.barrier) || waits(property.subject) ||
         (property.shape == Property::Shape::Other && property.demand.looks_ahead);
}

/// What fails under an ending that is only tried.
struct Driver::Trial : Listener {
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

/// Hears what fails at best, and puts in the backlog what has not been told.
class Driver::Hastener : public Listener {
 public:
  explicit Hastener(Driver& driver) : rows(driver.plan_.properties.size()), driver_(driver) {}

  void failed(const Failure& failure) override {
    if (!driver_.is_well_formed(failure)) return driver_.refuse(failure);
    rows[failure.property].push_back(failure.row);
    if (driver_.told_[failure.property].take(failure.row)) return;
    stops = stops || driver_.stops_at(failure);
    driver_.put_off(without_row(failure, true));
  }
  void noted(std::size_t property, const Note& note) override { driver_.noted(property, note); }
  void gave_up(std::size_t property, RowNumber row, std::string_view why) override {
    driver_.gave_up(property, row, why);
  }

  std::vector<std::vector<RowNumber>> rows;  ///< By property, told or not.
  bool stops = false;

 private:
  Driver& driver_;
};

bool Driver::may_withhold() const {
  return std::ranges::any_of(plan_.properties, [&](const Property& property) {
    return may_be_late(property, result_.ranges);
  });
}

bool Driver::hasten() {
  if (has_stopped()) return false;
  if (!orders_ || result_.rows == 0) return true;
  told_.resize(plan_.properties.size());
  Hastener hastener(*this);
  monitor_->finish(Ending::Best, hastener);
  for (std::size_t i = 0; i < told_.size(); ++i) told_[i] = Told(std::move(hastener.rows[i]));
  const bool stops = hastener.stops && fault_.row == kNoRow;
  backlog_.drain(kNoRow, [&](const Failure& failure) {
    // Unless the check stops here, it is counted when the monitor reports it.
    if (stops) tally_.add(failure);
    if (options_.each) options_.each(result_, failure.property, tally_.describe(failure));
  });
  if (options_.flush) options_.flush();
  note_giving_up();
  if (stops) stop_at(last_read_);
  return !has_stopped();
}

std::vector<Standing> Driver::standings() const {
  const std::size_t size = plan_.properties.size();
  Trial best(size, false);
  Trial worst(size, false);
  if (!result_.stopped_at) {
    monitor_->finish(Ending::Best, best);
    monitor_->finish(Ending::Worst, worst);
  }
  std::vector<Standing> standings;
  standings.reserve(size);
  for (std::size_t i = 0; i < size; ++i) {
    standings.push_back({tally_.violations(i) + best.counts[i],
                         worst.counts[i] - best.counts[i] + excuses_[i] + worst.excuses[i],
                         monitor_->live_keys(i)});
  }
  return standings;
}

void Driver::conclude(End end) && {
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

std::vector<std::int64_t> Driver::finish(Ending ending) {
  finishing_ = true;
  std::vector<std::int64_t> triggers = monitor_->finish(ending, *this);
  drain();
  note_giving_up();
  return triggers;
}

void Driver::failed_at_end(const Failure& failure) {
  at_end_[failure.property] += failure.copies;
  const std::pair row{failure.property, failure.row};
  const Failure settled =
      without_row(failure, certain_ == nullptr || std::ranges::binary_search(certain_->rows, row));
  if (options_.each) {
    put_off(settled);
  } else {
    tally_.add(settled);
  }
}

}  // namespace vigil::run
