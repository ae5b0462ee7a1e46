#include "vigil/host/live/member.h"

#include <utility>

#include "vigil/run/bind.h"

namespace vigil::host {

Member::Member(std::uint64_t id, logic::Spec alone, const trace::TimeBase& clock)
    : id_(id),
      name_(alone.properties.front().name),
      probability_(alone.properties.front().probability),
      ticks_per_number_(clock.ticks_per_number) {
  needs_.sources = pipeline::sources_of(alone, needs_.fields);
  pipeline::Checker checker =
      pipeline::compile(std::move(alone), {.advances = true, .explains = false});
  monitor_ = checker.engine(run::bind_intervals(checker.plan.intervals, clock));
  needs_.schema = std::move(checker.plan.schema);
}

void Member::Ear::failed(const run::Failure& failure) {
  Tally::failed(failure);
  if (tidings == nullptr) return;
  tidings->emplace_back(LiveViolation{member.name_, first_row, first_row + failure.row,
                                      member.first_time_ + failure.time / member.ticks_per_number_,
                                      failure.copies, std::string(failure.key)});
}

Standing Member::judge(End end, Tidings* tidings) const {
  Ear failed(*this);
  failed.first_row = heard_.first_row;
  failed.tidings = tidings;
  return {results_of(*monitor_, end, {&probability_, 1}, heard_, failed).front(), name_,
          heard_.first_row, rows_};
}

}  // namespace vigil::host
