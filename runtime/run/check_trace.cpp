#include "vigil/run/check_trace.h"

#include <algorithm>
#include <utility>

#include "vigil/run/bind.h"
#include "vigil/run/history.h"

namespace vigil::run {
namespace {

/// Counts each property's violations, and describes its first while the rows are at hand.
class Tally : public Listener {
 public:
  Tally(std::size_t properties, const History& history) : results(properties), history_(&history) {}

  void failed(const Failure& failure) override {
    PropertyResult& result = results[failure.property];
    result.violations += failure.copies;
    if (result.first && result.first->at.row <= file_row(failure.row)) return;
    result.first = {history_->recall(failure.property, failure.row, failure.time), failure.cause};
    if (failure.cause == Cause::Row) return;
    result.first->decider =
        history_->recent(failure.decided_at - (failure.cause == Cause::Deadline ? 1 : 0));
  }

  std::vector<PropertyResult> results;
  bool reordered = false;

 private:
  [[nodiscard]] RowNumber file_row(RowNumber position) const {
    return reordered ? history_->file_row(position) : position;
  }

  const History* history_;
};

class Run {
 public:
  Run(std::size_t properties, std::unique_ptr<Monitor> monitor)
      : monitor_(std::move(monitor)), history_(properties), tally_(properties, history_) {}

  void read(const trace::Batch& batch) {
    tally_.reordered = tally_.reordered || batch.file_rows != nullptr;
    history_.begin(batch);
    monitor_->read(batch, tally_);
    for (std::size_t property = 0; property < tally_.results.size(); ++property) {
      find_candidates(property, batch.first);
      history_.keep(property, candidates_);
    }
    history_.retire();
    if (history_.is_overgrown()) prune();
  }

  /// The violations that no further row could mend.
  [[nodiscard]] std::vector<PropertyResult> certain() const {
    std::vector<PropertyResult> results = finish(Ending::Best);
    for (PropertyResult& result : results) {
      if (!result.first) continue;
      result.verdict = Verdict::Violated;
      if (result.first->cause == Cause::End) result.first->cause = Cause::Later;
    }
    return results;
  }

  /// See Note [Three values from two].
  [[nodiscard]] std::vector<PropertyResult> conclude(End end) const {
    std::vector<PropertyResult> results = certain();
    std::vector<PropertyResult> all = finish(end == End::Open ? Ending::Worst : Ending::Closed);
    for (std::size_t i = 0; i < results.size(); ++i) {
      PropertyResult& result = results[i];
      result.triggers = all[i].triggers;
      (end == End::Open ? result.pending : result.at_end) = all[i].violations - result.violations;
      result.violations += result.at_end;
      if (result.at_end > 0 && (!result.first || all[i].first->at.row < result.first->at.row)) {
        result.first = std::move(all[i].first);
        result.first->cause = Cause::End;
      }
      result.overflowed = monitor_->overflowed(i);
      result.verdict =
          result.pending > 0 || result.overflowed ? Verdict::Inconclusive : Verdict::Holds;
      if (result.violations > 0) result.verdict = Verdict::Violated;
    }
    return results;
  }

 private:
  [[nodiscard]] std::vector<PropertyResult> finish(Ending ending) const {
    Tally tally = tally_;
    const std::vector<std::int64_t> triggers = monitor_->finish(ending, tally);
    for (std::size_t i = 0; i < triggers.size(); ++i) tally.results[i].triggers = triggers[i];
    return std::move(tally.results);
  }

  void prune() {
    candidates_.clear();
    for (std::size_t property = 0; property < tally_.results.size(); ++property) {
      monitor_->undecided(property, 0, candidates_);
    }
    std::ranges::sort(candidates_);
    history_.prune(candidates_);
  }

  /// The undecided rows that could yet be the property's first violation, ascending.
  void find_candidates(std::size_t property, RowNumber from) {
    const auto& first = tally_.results[property].first;
    const RowNumber limit = first && !tally_.reordered ? first->at.row : kNoRow;
    candidates_.clear();
    monitor_->undecided(property, limit < from ? kNoRow : from, candidates_);
    std::erase_if(candidates_, [&](RowNumber row) { return row >= limit; });
    if (!std::ranges::is_sorted(candidates_)) std::ranges::sort(candidates_);
  }

  std::unique_ptr<Monitor> monitor_;
  History history_;
  Tally tally_;
  std::vector<RowNumber> candidates_;
};

}  // namespace

TraceResult check_trace(const Plan& plan, const Engine& engine, const std::string& path,
                        const OpenTrace& open, End end) {
  TraceResult result{path};
  result.properties.resize(plan.properties.size());
  std::unique_ptr<trace::Reader> reader;
  std::optional<Run> run;
  try {
    reader = open();
    const trace::Batch* batch = reader->next();
    result.clock = reader->time_base();
    // With no rows there is no clock to bind to, and no bound is ever looked at.
    result.ranges = batch != nullptr ? bind_intervals(plan.intervals, result.clock)
                                     : std::vector<TickRange>(plan.intervals.size());
    run.emplace(plan.properties.size(), engine(result.ranges));
    for (; batch != nullptr; batch = reader->next()) {
      run->read(*batch);
      result.rows += static_cast<std::int64_t>(batch->size);
    }
    result.properties = run->conclude(end);
  } catch (const trace::Error& error) {
    result.error = error.what();
    if (!run) return result;
    result.properties = run->certain();
    // What fails for want of a field that was never there says nothing about the system.
    for (std::size_t i = 0; i < plan.properties.size(); ++i) {
      const auto is_unseen = [&](std::size_t field) {
        return !plan.schema.fields[field].optional && !reader->has_seen(field);
      };
      if (std::ranges::any_of(plan.properties[i].fields, is_unseen)) result.properties[i] = {};
    }
  }
  return result;
}

}  // namespace vigil::run
