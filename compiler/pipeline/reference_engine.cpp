#include "vigil/pipeline/reference_engine.h"

#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "vigil/monitor/kept.h"
#include "vigil/reference/judge.h"

namespace vigil::pipeline {
namespace {

class ReferenceMonitor : public run::Monitor {
 public:
  ReferenceMonitor(std::shared_ptr<const logic::Spec> spec, std::span<const TickRange> ranges)
      : spec_(std::move(spec)), ranges_(ranges.begin(), ranges.end()) {
    trace_.columns.resize(spec_->fields.size());
  }

  void read(const trace::Batch& batch, run::Listener& /*listener*/) override {
    trace_.times.insert(trace_.times.end(), batch.times, batch.times + batch.size);
    for (std::size_t field = 0; field < batch.columns.size(); ++field) {
      for (std::size_t i = 0; i < batch.size; ++i) {
        Value value = batch.columns[field][i];
        if (value.tag == Tag::Text || value.has_items()) value = owned_.emplace_back(value).value();
        trace_.columns[field].push_back(value);
      }
    }
  }

  std::vector<std::int64_t> finish(Ending ending, run::Listener& listener) const override {
    std::vector<std::int64_t> triggers;
    for (std::size_t property = 0; property < spec_->properties.size(); ++property) {
      const reference::Judgement judgement =
          reference::judge(*spec_, spec_->properties[property], trace_, ranges_,
                           ending == Ending::Closed ? End::Closed : End::Open);
      const Cause cause = spec_->graph.looks_ahead(spec_->properties[property].demand.node)
                              ? Cause::Later
                              : Cause::Row;
      const auto report = [&](const std::vector<RowNumber>& rows) {
        for (const RowNumber row : rows) {
          const Ticks time = trace_.times.empty() ? 0 : trace_.times[row];
          run::Failure failure{property, row, time, 1, cause, rows_read() - 1};
          if (judgement.keys.contains(row)) failure.key = judgement.keys.at(row);
          listener.failed(failure);
        }
      };
      report(judgement.violations);
      if (ending == Ending::Worst) report(judgement.pending);
      if (judgement.gave_up != kNoRow)
        listener.gave_up(property, judgement.gave_up, judgement.fault);
      triggers.push_back(judgement.triggers);
    }
    return triggers;
  }

  void undecided(std::size_t /*property*/, RowNumber from,
                 std::vector<RowNumber>& rows) const override {
    rows.push_back(0);
    for (RowNumber row = from; row < rows_read(); ++row) rows.push_back(row);
  }

 private:
  [[nodiscard]] RowNumber rows_read() const { return static_cast<RowNumber>(trace_.times.size()); }

  std::shared_ptr<const logic::Spec> spec_;
  std::vector<TickRange> ranges_;
  reference::Trace trace_;
  std::deque<Kept> owned_;
};

}  // namespace

run::Engine reference_engine(logic::Spec spec) {
  return [shared = std::make_shared<const logic::Spec>(std::move(spec))](
             std::span<const TickRange> ranges) {
    return std::make_unique<ReferenceMonitor>(shared, ranges);
  };
}

}  // namespace vigil::pipeline
