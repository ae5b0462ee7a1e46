#include "vigil/measure/replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "vigil/jit/footprint.h"
#include "vigil/run/bind.h"
#include "vigil/trace/printable.h"

namespace vigil::measure {
namespace {

struct Counter : run::Listener {
  explicit Counter(std::size_t properties) : violations(properties) {}

  void failed(const run::Failure& failure) override {
    violations[failure.property].add(failure.row, failure.copies);
  }
  void gave_up(std::size_t property, RowNumber row, std::string_view why) override {
    if (row < fault.row) fault = {row, property, std::string(why)};
  }

  std::vector<Violations> violations;
  struct {
    RowNumber row = kNoRow;
    std::size_t property = 0;
    std::string why;
  } fault;
};

/// As a check does, it hears of the first violations, and has the rest counted in bulk.
struct BulkCounter : Counter {
  using Counter::Counter;

  [[nodiscard]] RowNumber counts_from(std::size_t property) const override {
    return violations[property].first;
  }
  void counted(std::size_t property, std::int64_t count) override {
    violations[property].count += count;
  }
};

void refuse_fault(const run::Plan& plan, const Counter& counter) {
  const auto& [row, property, why] = counter.fault;
  if (row == kNoRow) return;
  throw GaveUp(fmt::format("property {} cannot go on from row {}: {}",
                           trace::excerpt(plan.properties[property].name), row,
                           why.empty() ? "a regular expression met its limit on steps or memory"
                                       : trace::printable(why)));
}

}  // namespace

Replay::Replay(const Candidate& candidate, const Recording& recording)
    : candidate_(&candidate), recording_(&recording) {
  const run::Plan& plan = candidate.checker.plan;
  const bool detects_clock = plan.schema.clock.source == trace::ClockRequest::Source::Detect;
  ranges_ = run::bind_intervals(plan.intervals, recording.clock(), detects_clock);
}

void Replay::feed(run::Monitor& monitor, const trace::Batch& batch, run::Listener& listener) const {
  if (candidate_->target == passes::Target::Batches) return monitor.read(batch, listener);
  std::vector<trace::Column> columns(batch.columns.begin(), batch.columns.end());
  trace::Batch row{1, batch.first, columns, batch.times};
  for (std::size_t i = 0; i < batch.size; ++i, ++row.first, ++row.times) {
    monitor.read(row, listener);
    for (trace::Column& column : columns) {
      ++column.tags;
      ++column.payloads;
      ++column.sizes;
    }
  }
}

std::vector<Violations> Replay::run() const {
  const auto monitor = candidate_->checker.engine(ranges_);
  BulkCounter counter(candidate_->checker.plan.properties.size());
  for (const trace::Batch& batch : recording_->batches()) feed(*monitor, batch, counter);
  monitor->finish(Ending::Closed, counter);
  return std::move(counter.violations);
}

Examination Replay::examine() const {
  const run::Plan& plan = candidate_->checker.plan;
  const auto monitor = candidate_->checker.engine(ranges_);
  Examination found;
  Counter read(plan.properties.size());
  std::size_t unweighed = 0;
  for (const trace::Batch& batch : recording_->batches()) {
    feed(*monitor, batch, read);
    // Weighing visits every key, so a large state is weighed less often, and the whole is linear.
    constexpr std::size_t kBytesWeighedForRow = 1024;
    unweighed += batch.size;
    const bool is_last = &batch == &recording_->batches().back();
    if (unweighed * kBytesWeighedForRow < found.state_bytes && !is_last) continue;
    unweighed = 0;
    const jit::Footprint footprint = jit::footprint_of(*monitor);
    found.state_bytes = std::max(found.state_bytes, footprint.state_bytes);
    found.code_bytes = footprint.code_bytes;
  }

  // See Note [Three values from two].
  Counter closed = read;
  Counter best = read;
  Counter worst = read;
  const std::vector<std::int64_t> triggers = monitor->finish(Ending::Closed, closed);
  refuse_fault(plan, closed);
  monitor->finish(Ending::Best, best);
  monitor->finish(Ending::Worst, worst);
  for (std::size_t i = 0; i < plan.properties.size(); ++i) {
    found.outcomes.push_back({closed.violations[i], best.violations[i],
                              worst.violations[i].count - best.violations[i].count, triggers[i]});
  }
  return found;
}

}  // namespace vigil::measure
