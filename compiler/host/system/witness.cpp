#include "vigil/host/system/witness.h"

#include <algorithm>
#include <utility>

#include "vigil/trace/printable.h"

namespace vigil::host {
namespace {

std::unique_ptr<Lineup> empty_lineup() {
  std::vector<std::string> layout;
  return std::make_unique<Lineup>(0, Lineup::Members(), layout);
}

std::vector<runner::Field> views_of(const Emitted& emitted) {
  std::vector<runner::Field> fields;
  fields.reserve(emitted.fields.size());
  for (const Emitted::Field& field : emitted.fields) {
    std::visit([&](const auto& value) { fields.push_back({field.name, value}); }, field.value);
  }
  return fields;
}

}  // namespace

Witness::Witness(const SystemOptions& options)
    : options_(options),
      live_{.on_violation =
                [this](LiveViolation violation) {
                  if (!options_.on_violation) return;
                  violation.time -= shift_;
                  violations_.push_back(std::move(violation));
                }},
      stage_(live_, {.kind = trace::TimeBase::Kind::Numbers, .ticks_per_number = 1},
             empty_lineup()) {}

void Witness::deliver() {
  while (!violations_.empty() || !waiting_.empty()) {
    if (!violations_.empty()) {
      const LiveViolation violation = std::move(violations_.front());
      violations_.pop_front();
      options_.on_violation(violation);
      continue;
    }
    const auto news = std::move(waiting_.front());
    waiting_.pop_front();
    if (const auto* emitted = std::get_if<Emitted>(&news)) {
      judge(*emitted);
    } else if (const auto* fault = std::get_if<Fault>(&news)) {
      if (options_.on_fault) options_.on_fault(*fault);
    } else if (options_.on_handover) {
      options_.on_handover(std::get<Handover>(news));
    }
  }
}

void Witness::judge(const Emitted& emitted) {
  const std::vector<runner::Field> fields = views_of(emitted);
  const runner::Event raw{.name = emitted.name, .fields = fields, .time = emitted.time};
  std::optional<std::string> misfit = event_rows_->load(raw, emitted.feature, emitted.task);
  if (!misfit) {
    const auto error =
        stage_.push(stage_time(counts_rows_ ? rows_ : emitted.time), event_rows_->values());
    if (error) misfit = error->text;
  }
  if (misfit) {
    waiting_.emplace_front(Fault{Fault::Kind::BadEvent, emitted.feature,
                                 trace::printable(emitted.place + ": " + *misfit)});
    return;
  }
  const RowNumber row = rows_++;
  if (!options_.on_event) return;
  Event event{.name = emitted.name,
              .feature = emitted.feature,
              .task = emitted.task,
              .row = row,
              .time = std::chrono::nanoseconds(emitted.time),
              .json = event_rows_->json_of(raw, emitted.feature, emitted.task)};
  for (const runner::Field& field : fields) {
    event.fields.push_back({field.name, explore::value_of(field)});
  }
  options_.on_event(event);
}

std::int64_t Witness::stage_time(std::int64_t time) {
  shift_ = std::max(shift_, latest_ - time);
  return latest_ = time + shift_;
}

void Witness::swap_in(Watch watch) {
  stage_.swap_in(std::move(watch.lineup));
  event_rows_ = std::move(watch.rows);
  counts_rows_ = watch.counts_rows;
}

void Witness::advance_to(std::int64_t time) {
  if (!event_rows_ || counts_rows_) return;
  if (const auto error = stage_.advance_to(stage_time(time))) {
    note(Fault{Fault::Kind::BadEvent, "", error->text});
  }
}

bool Witness::is_owed(const Names& requirements) {
  if (requirements.empty()) return false;
  return std::ranges::any_of(stage_.results(), [&](const Standing& standing) {
    return standing.pending > 0 && std::ranges::count(requirements, standing.requirement) > 0;
  });
}

}  // namespace vigil::host
