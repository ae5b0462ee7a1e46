#include "vigil/report/circumstances.h"

#include "vigil/report/wording.h"

namespace vigil::report {

Cause direct_cause(const Evidence& e) {
  const auto looks_ahead = [](const auto& part) { return part && part->looks_ahead; };
  if (looks_ahead(e.property.trigger) || looks_ahead(e.property.opens) ||
      looks_ahead(e.property.closes) || looks_ahead(e.property.barrier) ||
      e.property.subject.looks_ahead || !e.property.subject.links.empty()) {
    return Cause::Later;
  }
  const Cause cause = e.finding.cause;
  const bool needs_row = cause == Cause::Occurred || cause == Cause::Interrupted;
  return needs_row && !e.finding.decider ? Cause::Later : cause;
}

bool is_empty_stretch(const Evidence& e) {
  return e.property.at_first_row && !e.property.opens && e.finding.closed &&
         e.finding.closed->position == e.finding.at.position;
}

bool is_decided_by_close(const Evidence& e) {
  const run::Finding& finding = e.finding;
  return finding.closed && finding.decider && finding.closed->position == finding.decider->position;
}

bool key_may_end(const Evidence& e) {
  return e.property.per && (e.property.per->until || e.property.per->idle);
}

Words confines(const Evidence& e) {
  if (e.property.closes) return " within the scope";
  return key_may_end(e) ? " before the key's trace ended" : "";
}

Words proviso(const Evidence& e) {
  if (!e.property.barrier) return "";
  const Words barrier = e.name(*e.property.barrier);
  return e.property.barrier_lasts ? e.say(" with ", barrier, " holding in between")
                                  : e.say(" without ", barrier, " in between");
}

std::optional<Words> ending(const Evidence& e) {
  const auto at = [&](const auto& row) { return row ? e.say(" ", e.where(*row)) : ""; };
  if (e.finding.cause == Cause::End) return e.say("the trace ended", at(e.finding.last_row));
  if (e.finding.cause == Cause::KeyClosed) {
    return e.say(braced(e.property.per->until.value()), " ended the key's trace",
                 at(e.finding.decider));
  }
  if (e.finding.cause != Cause::KeyIdle) return std::nullopt;
  return e.say("the key's trace ended, after ",
               e.length(e.plan.intervals[e.property.per->idle.value()].upper.value()),
               " without a row,");
}

Words settled_by(const Evidence& e) {
  if (e.finding.in_silence) return ", as was clear once time had passed";
  if (!e.finding.decider || e.finding.decider->position == e.finding.at.position) return "";
  return e.say(", as was clear by ", e.line(*e.finding.decider));
}

Words the_deadline(const Evidence& e) {
  return e.deadline() ? e.say("the deadline, ", deadline_place(e)) : "the deadline";
}

Words deadline_place(const Evidence& e) {
  const Ticks deadline = e.deadline().value();
  const Words place = e.when(deadline);
  if (e.finding.in_silence) return place;
  if (const auto& last = e.finding.last_row; last && e.finding.cause == Cause::Deadline) {
    return e.say(place, last->time == deadline ? " (" : " (after ", e.line(*last), ")");
  }
  const auto& next = e.finding.decider;
  if (!next || !next->has_time || next->time <= deadline) return place;
  return e.say(place, " (before ", e.line(*next), ")");
}

}  // namespace vigil::report
