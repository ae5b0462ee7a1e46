#include "vigil/live/roster/sentry.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "vigil/report/places.h"
#include "vigil/report/violation_text.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::live {
namespace {

/// Also those of any properties beside its own, whose obligations could otherwise wait for ever.
std::vector<std::size_t> fields_to_read(const run::Plan& plan) {
  std::set<std::size_t> fields;
  for (const run::Property& each : plan.properties) {
    fields.insert(each.fields.begin(), each.fields.end());
  }
  return {fields.begin(), fields.end()};
}

}  // namespace

Sentry::Sentry(Requirement requirement, const Duty& duty, const std::set<std::string>& names_seen)
    : requirement_(std::move(requirement)),
      duty_(duty),
      names_seen_(names_seen.begin(), names_seen.end()),
      recutter_(requirement_.plan.schema, fields_to_read(requirement_.plan), duty.request->reading,
                names_seen_),
      lines_(requirement_.plan, duty.wants.style),
      options_{duty.request->show, duty.request->by_key},
      result_{duty.trace} {
  options_.warm_up = requirement_.warm_up.get();
  options_.each = [this](const auto&, std::size_t property, const run::Finding& finding) {
    if (property == requirement_.own) hear(finding);
  };
  result_.properties.resize(requirement_.plan.properties.size());
  result_.rotations = 0;
}

void Sentry::start(const trace::TimeBase& clock, bool has_rows) {
  result_.clock = clock;
  session_.emplace(requirement_.plan, requirement_.engine, options_, result_, has_rows);
}

void Sentry::set_origin(Ticks time) {
  origin_ = time;
  trace::TimeBase& clock = result_.clock;
  if (clock.kind == trace::TimeBase::Kind::Rows) return;
  clock.origin.billionths += trace::Int128{time} * trace::Decimal::kOne / clock.ticks_per_number;
}

std::optional<std::string> Sentry::prepare(const trace::TimeBase& clock,
                                           const trace::Sheet* sample) {
  try {
    start(clock);
  } catch (const trace::Error& error) {
    return error.what();
  }
  if (sample == nullptr) return std::nullopt;
  if (const auto fault = recutter_.prepare(sample->form())) return placed(*fault, nullptr);
  trace::Recutter trial(requirement_.plan.schema, fields_to_read(requirement_.plan),
                        duty_.request->reading, names_seen_);
  const auto fault = trial.cut(*sample, [](auto /*columns*/, auto /*places*/) {});
  const std::optional<std::string> reason = fault ? fault->notice.message : trial.misspelling();
  if (!reason) return std::nullopt;
  return report::trace_name(duty_.trace) + ": on the latest row, " + *reason;
}

std::string Sentry::placed(const trace::Recutter::Remark& remark, const trace::Batch* whole) const {
  const std::string place = remark.place && whole != nullptr
                                ? report::file_and_line(result_, whole->lines[*remark.place])
                                : report::trace_name(duty_.trace);
  return place + ": " + remark.notice.message;
}

void Sentry::read(const trace::Sheet& sheet, const trace::Batch& whole,
                  const trace::TimeBase& clock) {
  if (fault()) return;
  if (!session_) result_.error = prepare(clock, nullptr);
  if (fault()) return;
  const std::int64_t rows = reach_.rows;
  const auto bad = recutter_.cut(sheet, [&](auto columns, auto places) {
    if (!fault()) judge(columns, places, whole);
  });
  if (bad && !fault()) result_.error = placed(*bad, &whole);
  if (!fault()) reach_.skipped += static_cast<std::int64_t>(sheet.rows()) - (reach_.rows - rows);
  if (reach_.rows >= warns_at_) {
    warns_at_ = 10 * reach_.rows;
    recutter_.warn_of_unseen(reach_.rows);
  }
  take_remarks(&whole);
}

void Sentry::take_remarks(const trace::Batch* whole) {
  for (const trace::Recutter::Remark& remark : recutter_.take_remarks()) {
    notices_.push_back({remark.notice.level, placed(remark, whole)});
  }
}

void Sentry::judge(std::span<const trace::Column> columns, std::span<const std::size_t> places,
                   const trace::Batch& whole) {
  if (reach_.rows == 0) set_origin(whole.times[places.front()]);
  const bool counts_rows = result_.clock.kind == trace::TimeBase::Kind::Rows;
  times_.resize(places.size());
  row_lines_.resize(places.size());
  numbers_.resize(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::size_t place = places[i];
    times_[i] = counts_rows ? reach_.rows + static_cast<Ticks>(i) : whole.times[place] - origin_;
    row_lines_[i] = whole.lines[place];
    numbers_[i] = whole.file_rows != nullptr ? whole.file_rows[place]
                                             : whole.first + static_cast<RowNumber>(place);
  }
  const bool is_as_numbered =
      whole.file_rows == nullptr && numbers_.back() + 1 == reach_.rows + std::ssize(places);
  session_->read({places.size(), reach_.rows, columns, times_.data(), row_lines_.data(),
                  is_as_numbered ? nullptr : numbers_.data()});
  if (reach_.rows == 0) reach_.first = numbers_.front();
  reach_.last = numbers_.back();
  reach_.rows += std::ssize(places);
}

void Sentry::hear(const run::Finding& finding) {
  const run::Plan& plan = requirement_.plan;
  const RowNumber decided = finding.decider ? finding.decider->position : finding.at.position;
  Tiding tiding{.is_decisive = !requirement_.property().probability,
                .order = std::max(reach_.rows_before + reach_.skipped + decided,
                                  tidings_.empty() ? 0 : tidings_.back().order)};
  if (duty_.wants.lines) {
    lines_.add(result_, requirement_.own, finding);
    tiding.line = lines_.take();
  }
  if (duty_.wants.text) {
    tiding.text = report::as_text(plan, result_, requirement_.own, finding, duty_.wants.style);
  }
  tidings_.push_back(std::move(tiding));
}

void Sentry::advance(Ticks now) {
  if (reach_.rows != 0 && !fault()) session_->advance(now - origin_);
}

std::optional<Ticks> Sentry::next_deadline() const {
  std::optional<Ticks> deadline;
  if (reach_.rows != 0 && !fault()) deadline = session_->next_deadline();
  if (deadline && __builtin_add_overflow(*deadline, origin_, &*deadline)) return std::nullopt;
  return deadline;
}

void Sentry::hasten() {
  if (reach_.rows != 0 && !fault() && session_->may_withhold()) session_->hasten();
}

run::Standing Sentry::standing() const {
  return reach_.rows != 0 ? session_->standings().at(requirement_.own) : run::Standing();
}

void Sentry::hand_over(std::vector<Tiding>& tidings, std::vector<trace::Notice>& notices) {
  std::ranges::move(tidings_, std::back_inserter(tidings));
  std::ranges::move(notices_, std::back_inserter(notices));
  tidings_.clear();
  notices_.clear();
}

Roll::Entry Sentry::save() const {
  return {requirement_.name(), requirement_.automata,
          reach_.rows != 0 ? std::optional(session_->save()) : std::nullopt, reach_, origin_};
}

void Sentry::restore(const Roll::Entry& entry, const trace::TimeBase& clock) {
  reach_ = entry.reach;
  if (!entry.session) return;
  start(clock);
  set_origin(entry.origin);
  session_->restore(*entry.session);
  recutter_.note_begun();
}

report::Stint Sentry::conclude(End end, const std::optional<std::string>& error,
                               bool is_disordered) {
  std::optional<std::string> lack = reach_.rows != 0 ? recutter_.conclude() : std::nullopt;
  const bool has_skipped_all = reach_.rows == 0 && reach_.skipped != 0;
  if (has_skipped_all)
    lack = trace::printable(requirement_.name()) + " could read none of its rows";
  take_remarks(nullptr);
  if (lack && !fault()) result_.error = report::trace_name(duty_.trace) + ": " + *lack;
  const bool is_cut_short = error && !fault();
  if (is_cut_short) result_.error = error;
  if (!session_) start({}, false);
  std::move(*session_).conclude(end);
  result_.absent_events = recutter_.absent_events();
  // As in run::forget_unfounded.
  if (lack || (is_disordered && !requirement_.property().is_row_local)) {
    result_.properties[requirement_.own] = {};
  }
  report::Stint stint = stint_of(requirement_.plan, result_, requirement_.own, duty_.wants.style);
  stint.reach = reach_;
  if (!is_cut_short) stint.error = result_.error;
  if (lack) stint.words = has_skipped_all ? "unknown" : "unknown: a field is never there";
  if (reach_.rows == 0 && !fault()) stint.words = "has judged nothing";
  return stint;
}

}  // namespace vigil::live
