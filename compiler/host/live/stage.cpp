#include "vigil/host/live/stage.h"

#include <string_view>
#include <unordered_set>
#include <utility>

namespace vigil::host {
namespace {

Changed names_changed(const std::vector<const Member*>& gone,
                      std::span<const std::shared_ptr<Member>> come) {
  std::unordered_set<std::string_view> vacant;
  for (const Member* member : gone) vacant.insert(member->name());
  Changed names;
  for (const std::shared_ptr<Member>& member : come) {
    (vacant.erase(member->name()) > 0 ? names.replaced : names.added).push_back(member->name());
  }
  for (const Member* member : gone) {
    if (vacant.contains(member->name())) names.removed.push_back(member->name());
  }
  return names;
}

}  // namespace

Stage::Stage(const LiveOptions& options, const trace::TimeBase& clock,
             std::unique_ptr<Lineup> first)
    : options_(options),
      counts_rows_(clock.kind == trace::TimeBase::Kind::Rows),
      timeline_(clock.ticks_per_number),
      lineup_(std::move(first)),
      sweeper_(options.remembered, options.on_violation != nullptr) {
  for (const std::shared_ptr<Member>& member : lineup_->members()) {
    member->start(0, violations_go_to());
  }
}

void Stage::swap_in(std::unique_ptr<Lineup> next) {
  // Both are in the order of their ids, so the kept members come first.
  std::vector<const Member*> gone;
  auto member = next->members().begin();
  const auto end = next->members().end();
  for (const std::shared_ptr<Member>& old : lineup_->members()) {
    if (member != end && *member == old) {
      ++member;
    } else {
      gone.push_back(old.get());
    }
  }
  if (options_.on_swap) {
    tidings_.emplace_back(Swap{names_changed(gone, {member, end}), next->version(), rows_});
  }
  for (; member != end; ++member) (*member)->start(rows_, violations_go_to());
  sweeper_.take(std::exchange(lineup_, std::move(next)), std::move(gone));
}

std::optional<Error> Stage::advance_to(std::int64_t time) {
  if (counts_rows_) return Error{"time is counted in rows, so it passes only with a row"};
  if (std::optional<std::string> fault = fault_in(time)) return Error{std::move(*fault)};
  timeline_.move_to(time);
  for (const std::shared_ptr<Member>& member : lineup_->members()) member->advance_to(time);
  deliver();
  return std::nullopt;
}

void Stage::finish(End end) {
  if (!final_) {
    sweeper_.wait();
    sweeper_.collect(tidings_);
    final_ = judge(end, violations_go_to());
  }
  deliver();
}

std::vector<Standing> Stage::results() {
  deliver();
  return final_ ? *final_ : judge(End::Open, nullptr);
}

Retired Stage::retired() {
  Retired all = sweeper_.retired();
  deliver();
  return all;
}

std::vector<Standing> Stage::judge(End end, Tidings* tidings) const {
  std::vector<Standing> standings;
  standings.reserve(lineup_->members().size());
  for (const std::shared_ptr<Member>& member : lineup_->members()) {
    standings.push_back(member->judge(end, tidings));
  }
  return standings;
}

void Stage::deliver() {
  if (sweeper_.has_tidings()) sweeper_.collect(tidings_);
  while (!tidings_.empty()) {
    const Tidings::value_type first = std::move(tidings_.front());
    tidings_.pop_front();
    if (const auto* violation = std::get_if<LiveViolation>(&first)) {
      options_.on_violation(*violation);
    } else {
      options_.on_swap(std::get<Swap>(first));
    }
  }
}

}  // namespace vigil::host
