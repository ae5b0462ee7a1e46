#include "vigil/run/session.h"

#include <algorithm>
#include <utility>

#include "vigil/run/bind.h"
#include "vigil/run/driver.h"
#include "vigil/run/warm_up.h"

namespace vigil::run {

Session::Session(const Plan& plan, const Engine& engine, const Options& options,
                 TraceResult& result, bool has_rows) {
  result.properties.resize(plan.properties.size());
  const bool detects_clock = plan.schema.clock.source == trace::ClockRequest::Source::Detect;
  // With no rows there is no clock to bind to, and no bound is ever looked at.
  result.ranges = has_rows ? bind_intervals(plan.intervals, result.clock, detects_clock)
                           : std::vector<TickRange>(plan.intervals.size());
  std::unique_ptr<Monitor> monitor = engine(result.ranges);
  monitor->spread_over(options.cores);
  if (options.warm_up != nullptr) {
    monitor = warming_up(std::move(monitor), *options.warm_up, result.ranges,
                         result.clock.kind == trace::TimeBase::Kind::Rows);
  }
  driver_ = std::make_unique<Driver>(plan, options, std::move(monitor), result);
}

Session::~Session() = default;

bool Session::read(const trace::Batch& batch) { return driver_->read(batch); }
bool Session::advance(Ticks now) { return driver_->advance(now); }
Ticks Session::now() const { return driver_->now(); }
std::optional<Ticks> Session::next_deadline() const { return driver_->next_deadline(); }
bool Session::may_withhold() const { return driver_->may_withhold(); }
bool Session::hasten() { return driver_->hasten(); }
std::vector<Standing> Session::standings() const { return driver_->standings(); }
void Session::conclude(End end) && { std::move(*driver_).conclude(end); }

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

}  // namespace vigil::run
