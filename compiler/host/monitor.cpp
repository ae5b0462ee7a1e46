#include <deque>
#include <utility>

#include "vigil/host/code.h"
#include "vigil/host/row.h"
#include "vigil/host/tally.h"
#include "vigil/host/timeline.h"

namespace vigil::host {
namespace {

/// Holds failures until compiled code has returned: an exception from the host's callback could not
/// unwind through it, and the monitor's state is not whole meanwhile.
struct Outbox : Tally {
  using Tally::Tally;

  void failed(const run::Failure& failure) override {
    Tally::failed(failure);
    waiting.push_back(
        {failure.property, failure.row, failure.time, failure.copies, std::string(failure.key)});
  }

  std::deque<Violation> waiting;  ///< Their times are still in ticks.
};

}  // namespace

class Monitor::State {
 public:
  State(std::shared_ptr<const Spec::Code> code, Callback callback)
      : code_(std::move(code)),
        callback_(std::move(callback)),
        monitor_(code_->checker.engine(code_->ranges)),
        row_(code_->checker.plan.schema, code_->sources),
        timeline_(code_->clock.ticks_per_number),
        outbox_(code_->properties.size()) {}

  std::optional<Error> push(std::int64_t time, const std::vector<Value>& values) {
    if (counts_rows()) time = rows_;
    std::optional<std::string> fault = fault_in(time);
    if (!fault) fault = row_.load(values);
    if (fault) return Error{"row " + std::to_string(rows_) + ": " + *fault};

    timeline_.move_to(time);
    timeline_.mark_row();
    const Ticks now = timeline_.now();
    monitor_->read({.size = 1, .first = rows_++, .columns = row_.columns(), .times = &now},
                   outbox_);
    deliver();
    return std::nullopt;
  }

  std::optional<Error> advance_to(std::int64_t time) {
    if (counts_rows()) return Error{"time is counted in rows, so it passes only with a row"};
    if (std::optional<std::string> fault = fault_in(time)) return Error{std::move(*fault)};
    timeline_.move_to(time);
    if (rows_ > 0) monitor_->advance(timeline_.now(), outbox_);
    deliver();
    return std::nullopt;
  }

  void finish(End end) {
    if (!final_) {
      std::vector<Result> results = judge(end);
      monitor_->finish(failing_ending(end), outbox_);
      final_ = std::move(results);
    }
    deliver();
  }

  [[nodiscard]] std::vector<Result> results() const { return final_ ? *final_ : judge(End::Open); }

 private:
  [[nodiscard]] bool counts_rows() const {
    return code_->clock.kind == trace::TimeBase::Kind::Rows;
  }

  [[nodiscard]] std::optional<std::string> fault_in(std::int64_t time) const {
    if (final_) return "the monitor has finished";
    return timeline_.fault_in(time);
  }

  [[nodiscard]] std::vector<Result> judge(End end) const {
    Tally failed(code_->properties.size());
    return results_of(*monitor_, end, code_->probabilities, outbox_, failed);
  }

  void deliver() {
    while (!outbox_.waiting.empty()) {
      Violation violation = std::move(outbox_.waiting.front());
      outbox_.waiting.pop_front();
      violation.time = timeline_.time_at(violation.time);
      if (callback_) callback_(violation);
    }
  }

  std::shared_ptr<const Spec::Code> code_;
  Callback callback_;
  std::unique_ptr<run::Monitor> monitor_;
  Row row_;
  Timeline timeline_;
  Outbox outbox_;
  RowNumber rows_ = 0;
  std::optional<std::vector<Result>> final_;
};

Monitor::Monitor(const Spec& spec, Callback on_violation)
    : state_(std::make_unique<State>(spec.code_, std::move(on_violation))) {}

Monitor::Monitor(Monitor&& other) noexcept = default;
Monitor& Monitor::operator=(Monitor&& other) noexcept = default;
Monitor::~Monitor() = default;

std::optional<Error> Monitor::push(std::int64_t time, const std::vector<Value>& row) {
  return state_->push(time, row);
}

std::optional<Error> Monitor::advance_to(std::int64_t time) { return state_->advance_to(time); }

void Monitor::finish(End end) { state_->finish(end); }

std::vector<Result> Monitor::results() const { return state_->results(); }

}  // namespace vigil::host
