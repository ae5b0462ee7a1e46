#include "vigil/refine/search/rig.h"

#include <algorithm>
#include <atomic>
#include <future>

#include "vigil/refine/search/feed.h"

namespace vigil::refine::seek {
namespace {

/// Counts the violations of some rows.
struct SliceCounter : run::Listener {
  SliceCounter(std::size_t properties, RowNumber first_row, RowNumber end_row)
      : counts(properties), first(first_row), end(end_row) {}

  void failed(const run::Failure& failure) override {
    if (failure.row >= first && failure.row < end) {
      counts[failure.property].violations += failure.copies;
    }
  }

  std::vector<Obligations> counts;
  RowNumber first;
  RowNumber end;
};

}  // namespace

Rig::Rig(const Question& question, const Subject& subject, const Corpus& corpus)
    : question_(question), subject_(subject), corpus_(corpus) {
  for (const Use& use : subject.uses) properties_.push_back(use.property);
  prepare(subject.current);
}

Rig::Trial Rig::prepare(Point point) {
  const bool has_column = subject_.is_value && !subject_.is_built_in;
  if (!program_ || (subject_.is_built_in && built_for_ != point)) {
    program_ = std::make_shared<Program>(
        subject_.is_built_in ? spec_at(question_, subject_, point) : subject_.spec, properties_,
        corpus_, question_.goal, has_column ? std::optional(subject_.id) : std::nullopt);
    built_for_ = point;
    ++compilations_;
  }
  Trial trial{program_, point, std::nullopt, std::nullopt};
  if (has_column) trial.value = subject_.scale.value(point);
  if (subject_.is_bound()) trial.setting = {subject_.id, subject_.scale.decimal(point)};
  return trial;
}

std::optional<ShareBound> Rig::own_bound(std::size_t property, Point point) const {
  const Use& use = subject_.uses[property];
  std::optional<ShareBound> bound = subject_.spec.properties[use.property].probability;
  if (bound && use.is_probability) {
    const Point billionths = subject_.scale.decimal(point).billionths;
    bound->billionths = static_cast<std::int64_t>(billionths / (use.in_percent ? 100 : 1));
  }
  return bound;
}

std::optional<ShareBound> Rig::bound(std::size_t property, Point point) const {
  return bound_for(question_.goal, own_bound(property, point));
}

Outcome Rig::play(const Trial& trial, Patience patience, const Cancel& cancel) const {
  constexpr std::int64_t kSuspects = 4096;
  Playing playing{question_.goal.end, trial.value, trial.setting,
                  patience == Patience::Verdict ? 1 : kSuspects};
  playing.most_misses = std::size_t{1} << (patience == Patience::Counts ? 23 : 17);
  for (std::size_t i = 0; i < properties_.size(); ++i) {
    playing.strict.push_back(patience != Patience::Counts && !bound(i, trial.point));
  }
  auto tallies = std::make_shared<std::vector<Tally>>();
  for (std::size_t i = 0; i < corpus_.size(); ++i) {
    tallies->push_back(tally_of(*trial.program, corpus_[i], playing, cancel));
    if (!tallies->back().is_complete) break;
  }
  return conclude(trial.point, std::move(tallies));
}

Outcome Rig::conclude(Point point, std::shared_ptr<const std::vector<Tally>> tallies) const {
  Outcome outcome{.point = point, .tallies = std::move(tallies)};
  // A run that was cut short has counted only for those that allow no violation, so they go first.
  for (const bool has_bound : {false, true}) {
    for (std::size_t i = 0; i < properties_.size(); ++i) {
      if (bound(i, point).has_value() != has_bound) continue;
      if (const auto fault =
              shortfall_of(*outcome.tallies, i, question_.goal, own_bound(i, point))) {
        return {point, false, false, i, fault->trace, outcome.tallies};
      }
      if (!outcome.vacuous && total_of(*outcome.tallies, i).triggers == 0) {
        outcome.vacuous = true;
        outcome.culprit = i;
      }
    }
  }
  return outcome;
}

Outcome Rig::run(Point point, Patience patience) {
  if (question_.cancel && question_.cancel()) throw Cancelled();
  if (fixed_) return conclude(point, fixed_);
  ++runs_;
  Outcome outcome = play(prepare(point), patience, question_.cancel);
  if (!subject_.is_value && !subject_.is_bound() && !subject_.is_count) fixed_ = outcome.tallies;
  return outcome;
}

std::pair<Outcome, Outcome> Rig::run(Point a, Patience for_a, Point b, Patience for_b) {
  constexpr std::int64_t kRepaysThread = 100'000;
  if (fixed_ || corpus_.rows() < kRepaysThread || !program_->is_reentrant()) {
    Outcome first = run(a, for_a);
    return {std::move(first), run(b, for_b)};
  }
  runs_ += 2;
  const Trial mine = prepare(a);
  const Trial theirs = prepare(b);
  std::atomic<bool> stops = false;
  auto other = std::async(std::launch::async,
                          [&] { return play(theirs, for_b, [&] { return stops.load(); }); });
  try {
    Outcome first = play(mine, for_a, question_.cancel);
    return {std::move(first), other.get()};
  } catch (...) {
    stops = true;
    throw;
  }
}

std::vector<Obligations> Rig::run(const Slice& slice, Point point) {
  if (question_.cancel && question_.cancel()) throw Cancelled();
  const Trial trial = prepare(point);
  const Tape& tape = corpus_[slice.trace];
  const RowNumber first = std::max<RowNumber>(tape.start(slice.block) - slice.margin, 0);
  const RowNumber end = std::min(tape.start(slice.block + 1) + slice.margin, tape.rows());
  const RowNumber shift = first - (slice.opening < first ? 1 : 0);
  const auto monitor = trial.program->monitor(tape.clock(), trial.setting);
  Feed feed(*trial.program, tape, trial.value);
  SliceCounter counter(properties_.size(), tape.start(slice.block) - shift,
                       tape.start(slice.block + 1) - shift);
  if (slice.opening < first) monitor->read(feed.play(slice.opening, slice.opening + 1, 0), counter);
  for (RowNumber row = first; row < end;) {
    const trace::Batch& batch = feed.play(row, end, row - shift);
    monitor->read(batch, counter);
    row += static_cast<RowNumber>(batch.size);
  }
  const bool closes = end == tape.rows() && question_.goal.end == End::Closed;
  const auto triggers = monitor->finish(closes ? Ending::Closed : Ending::Best, counter);
  for (std::size_t i = 0; i < triggers.size(); ++i) counter.counts[i].triggers = triggers[i];
  return std::move(counter.counts);
}

}  // namespace vigil::refine::seek
