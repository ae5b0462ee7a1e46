#include "vigil/run/driver.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "vigil/trace/printable.h"

namespace vigil::run {
namespace {

bool has_row_with(const trace::Batch& batch, const std::vector<std::size_t>& fields) {
  for (std::size_t i = 0; i < batch.size; ++i) {
    const auto is_there = [&](std::size_t field) {
      return batch.columns[field].tags[i] != Tag::Missing;
    };
    if (std::ranges::all_of(fields, is_there)) return true;
  }
  return false;
}

}  // namespace

Driver::Driver(const Plan& plan, const Options& options, std::unique_ptr<Monitor> monitor,
               TraceResult& result)
    : plan_(plan),
      options_(options),
      result_(result),
      monitor_(std::move(monitor)),
      history_(plan, result.ranges, options.show > 0),
      tally_(plan, options, history_),
      orders_(options.fail_fast || options.each),
      at_end_(plan.properties.size()),
      excuses_(plan.properties.size()) {
  for (const Property& property : plan.properties) {
    keyless_.push_back(property.per && !property.root);
  }
}

bool Driver::read(const trace::Batch& batch) {
  if (batch.size == 0) return !result_.is_partial();
  if (result_.rotations) note_rotations(batch);
  history_.begin(batch);
  last_read_ = batch.first + static_cast<RowNumber>(batch.size) - 1;
  now_ = batch.times[batch.size - 1];
  monitor_->read(batch, *this);
  settle();
  for (std::size_t i = 0; i < keyless_.size(); ++i) {
    keyless_[i] = keyless_[i] && !has_row_with(batch, plan_.properties[i].per->needed_fields);
  }
  if (stop_at_ != kNoRow) {
    stop_at(stop_at_);
    return false;
  }
  result_.rows += static_cast<std::int64_t>(batch.size);
  history_.retire(*monitor_);
  return !result_.error;
}

bool Driver::advance(Ticks now) {
  if (has_stopped()) return false;
  if (result_.rows == 0 || now < now_) return true;
  now_ = now;
  // The monitor puts what fails down to the row that is to come.
  monitor_->advance(now, *this);
  settle();
  if (stop_at_ != kNoRow) stop_at(last_read_);
  return !has_stopped();
}

std::optional<Ticks> Driver::next_deadline() const {
  return result_.rows == 0 || has_stopped() ? std::nullopt : monitor_->next_deadline();
}

void Driver::note_rotations(const trace::Batch& batch) {
  const std::int64_t newest = batch.file_rows != nullptr
                                  ? std::ranges::max(std::span(batch.lines, batch.size))
                                  : batch.lines[batch.size - 1];
  result_.rotations = std::max(*result_.rotations, trace::file_of(newest));
}

void Driver::settle() {
  // A violation that is known before a property gives up stands, and the reverse.
  if (stop_at_ < fault_.row) fault_ = {};
  if (fault_.row != kNoRow) stop_at_ = kNoRow;
  drain();
  note_giving_up();
}

void Driver::stop_at(RowNumber position) {
  stop_at_ = position;
  result_.rows = position + 1;
  result_.stopped_at = history_.origin(position).value().line;
}

void Driver::failed(const Failure& failure) {
  if (!is_well_formed(failure)) {
    refuse(failure);
  } else if (finishing_) {
    failed_at_end(failure);
  } else if (!orders_) {
    tally_.add(failure);
  } else if (failure.decided_at <= stop_at_) {
    put_off(failure);
    if (stops_at(failure)) stop_at_ = failure.decided_at;
  }
}

void Driver::refuse(const Failure& failure) {
  gave_up(failure.property, std::min(failure.decided_at, last_read_),
          "its monitor blamed a row that has not been read, or gave a cause that is none");
}

void Driver::put_off(const Failure& failure) {
  if (!plan_.properties[failure.property].root) return backlog_.add(failure);
  std::optional<Derivation> derivation = tally_.derive(failure.property);
  derivation ? backlog_.add(failure, std::move(*derivation)) : backlog_.add(failure);
}

void Driver::drain() {
  backlog_.drain(stop_at_, [&](const Failure& failure) {
    tally_.add(failure);
    if (!told_.empty() && told_[failure.property].take(failure.row)) return;
    if (options_.each) options_.each(result_, failure.property, tally_.describe(failure));
  });
  if (options_.flush) options_.flush();
}

void Driver::note_giving_up() {
  if (fault_.row == kNoRow || result_.error) return;
  const std::int64_t line = history_.origin(std::min(fault_.row, last_read_)).value().line;
  const std::string& path = result_.path_of(line);
  const std::string place = fmt::format("{}:{}", path == "-" ? "<stdin>" : trace::printable(path),
                                        trace::line_in_file(line));
  const std::string name = trace::printable(plan_.properties[fault_.property].name);
  if (!fault_.why.empty()) {
    result_.error = fmt::format("{}: property '{}': {}", place, name, trace::printable(fault_.why));
    return;
  }
  result_.error = fmt::format(
      "{}: a regular expression of '{}' met its limit on steps or memory on this row\n"
      "  help: simplify the pattern; repeats within repeats, as in (a+)+, take the most steps",
      place, name);
}

}  // namespace vigil::run
