#include "vigil/report/sentences.h"

#include "vigil/monitor/compare.h"
#include "vigil/report/circumstances.h"
#include "vigil/report/wording.h"

namespace vigil::report {
namespace {

using ThreeLines = std::array<Words, 3>;
using Shape = run::Property::Shape;
using run::Phrase;
using run::Witness;

class Narrator {
 public:
  explicit Narrator(Evidence& evidence)
      : e_(evidence),
        property_(evidence.property),
        finding_(evidence.finding),
        range_(evidence.trace.ranges[property_.interval]),
        subject_(evidence.name(property_.subject)) {}

  ThreeLines sentence() {
    if (is_empty_stretch(e_)) {
      return {e_.say(e_.name(*property_.closes),
                     " held on the very first row, so no row came before it")};
    }
    switch (property_.shape) {
      case Shape::Forbids: return {blamed(property_.subject, "held")};
      case Shape::LimitsRuns:
      case Shape::LimitsRows: return {excess()};
      case Shape::Lasts: return {lead(*property_.trigger, "began"), e_.say("but ", cut_short())};
      case Shape::Ceases: return overlong();
      case Shape::Recurs:
        return {e_.say("after ", now(), ", ", subject_, " did not occur by ", the_deadline(e_))};
      case Shape::Recalls: return recollection();
      case Shape::Awaits: return after_lead(wait_in_vain());
      case Shape::AwaitsAt: return after_lead(absent_then());
      case Shape::Maintains: return after_lead(lapse());
      case Shape::Settles: return after_lead(unsettled());
      case Shape::Other: break;
    }
    if (property_.trigger || property_.demand.looks_ahead) return after_lead(unmet());
    return {blamed(property_.demand, "was false")};
  }

 private:
  [[nodiscard]] Words now() const { return e_.when(finding_.at); }

  Words lead(const Phrase& phrase, Words verb) {
    return e_.say(e_.name(phrase), " ", verb, " at ", now(), e_.values(phrase, finding_.at), ",");
  }
  Words blamed(const Phrase& phrase, Words verb) {
    return e_.say(e_.name(phrase), " ", verb, " at ", now(), e_.reasons(phrase, finding_.at));
  }

  /// Puts what gave rise to the obligation before its outcome.
  ThreeLines after_lead(Words outcome) {
    if (property_.trigger) {
      const bool looks_back = property_.shape == Shape::Recalls;
      Words verb = property_.trigger->links.empty() ? "held" : looks_back ? "began" : "ended";
      return {lead(*property_.trigger, verb), e_.say("but ", outcome)};
    }
    if (property_.at_first_row && property_.opens) {
      return {lead(*property_.opens, "opened the scope"), e_.say("but ", outcome)};
    }
    if (property_.shape == Shape::Settles) return {outcome};
    if (property_.shape == Shape::Awaits || property_.shape == Shape::AwaitsAt) {
      return {e_.say("the wait began at ", now(), ","), e_.say("but ", outcome)};
    }
    return {e_.say(property_.demand.looks_ahead ? "from" : "at", " ", now(), ", ", outcome)};
  }

  Words excess() {
    if (property_.most == 0) {
      return e_.say(blamed(property_.subject, "held"), ", but is allowed 0 times");
    }
    const bool runs = property_.shape == Shape::LimitsRuns;
    return e_.say(blamed(property_.subject, runs ? "began again" : "held"), ", beyond the ",
                  counted(property_.most, runs ? "time" : "row"), " allowed");
  }

  Words cut_short() {
    const Words least = e_.length(e_.plan.intervals[property_.interval].upper.value());
    if (direct_cause(e_) != Cause::Occurred) return e_.say("did not last ", least);
    const Witness& end = *finding_.decider;
    const Words text = e_.say("ended ", e_.where(end), e_.reasons(property_.subject, end));
    if (!end.has_time) return e_.say(text, ", before ", least, " had passed");
    return e_.say(text, ", after only ", e_.length(end.time - finding_.at.time));
  }

  ThreeLines overlong() {
    const run::Bound& most = e_.plan.intervals[property_.interval].upper.value();
    // A run that is under way when a stretch opens counts from there.
    const bool began = !property_.opens;
    Words outcome = e_.say("but lasted ", most.open ? "at least" : "more than", " ",
                           e_.length(most), began ? "" : " from then");
    if (e_.deadline()) {
      outcome =
          e_.say(outcome, ": it had to end ", most.open ? "before" : "by", " ", deadline_place(e_));
    }
    return {lead(*property_.trigger, began ? "began" : "held"), outcome};
  }

  [[nodiscard]] Words absent_then() const {
    const Words later = e_.say(e_.length(e_.plan.intervals[property_.interval].lower), " later");
    // A time between two ticks is that of no row, and cannot be written on this clock.
    const bool exact = e_.deadline() && range_.lower == range_.upper;
    return e_.say("no row exactly ", later,
                  exact ? e_.say(", at ", e_.when(*e_.deadline()), ",") : "", " had ", subject_,
                  confines(e_));
  }

  Words lapse() {
    const Cause cause = direct_cause(e_);
    if (cause == Cause::Row)
      return e_.say(subject_, " was false", e_.reasons(property_.subject, finding_.at));
    if (cause != Cause::Occurred)
      return e_.say(subject_, " did not hold throughout", settled_by(e_));
    return e_.say(subject_, " was false ", e_.where(*finding_.decider),
                  e_.reasons(property_.subject, *finding_.decider));
  }

  Words unsettled() {
    const Words text = e_.say(subject_, " did not come to hold for good");
    // The stretch of `Before` may have no row.
    if (property_.closes && !property_.opens && !finding_.closed) return text;
    if (finding_.last_row && !property_.per && direct_cause(e_) == Cause::End) {
      return e_.say(text, ": it was false on the last row, ", e_.line(*finding_.last_row),
                    e_.reasons(property_.subject, *finding_.last_row));
    }
    Words whose = property_.closes ? "the scope's" : property_.per ? "the key's" : "the";
    return e_.say(text, ": it was false on ", whose, " last row");
  }

  Words unmet() {
    const Phrase& demand = property_.demand;
    const Words name = e_.name(demand);
    // A scope or a trigger can put off the verdict on a demand that its own row settled.
    if (!demand.looks_ahead || finding_.cause == Cause::Row) {
      return e_.say(name, property_.trigger ? " did not" : " was false",
                    e_.reasons(demand, finding_.at));
    }
    if (const auto end = ending(e_)) return e_.say(*end, " with ", name, " not met");
    const Cause cause = direct_cause(e_);
    if (cause != Cause::Occurred && cause != Cause::Interrupted)
      return e_.say(name, " turned out false", settled_by(e_));
    return e_.say(name, " failed ", e_.where(*finding_.decider),
                  e_.values({"", demand.later_fields}, *finding_.decider));
  }

  Words wait_in_vain() {
    const Cause cause = direct_cause(e_);
    const bool timed = range_.lower != 0 || range_.upper != INT64_MAX;
    if (cause == Cause::Deadline && e_.deadline()) return missed_deadline();
    if (cause == Cause::Interrupted) return interruption(*finding_.decider);
    if (cause == Cause::Row && property_.barrier && range_.lower <= range_.upper) {
      return barrier_at(finding_.at, "on that same row");
    }
    const std::optional<Words> end = ending(e_);
    if (end && cause != Cause::Later) {
      return e_.say(*end, " before ", subject_, " came", range_.lower > 0 ? " in time" : "");
    }
    const bool is_chain = !property_.subject.links.empty();
    const Words limits = e_.limits();
    const Words text = e_.say(subject_, " did not follow",
                              !timed     ? ""
                              : is_chain ? e_.say(", starting ", limits, " later")
                                         : " in time",
                              proviso(e_));
    const bool is_qualified = timed || property_.barrier;
    if (!end)
      return e_.say(text, is_qualified && !confines(e_).empty() ? "," : "", confines(e_),
                    settled_by(e_));
    return e_.say(text, " before ", end->ends_with(',') ? end->substr(0, end->size() - 1) : *end);
  }

  Words barrier_at(const Witness& row, Words place) {
    return e_.say(e_.name(*property_.barrier), " ", property_.barrier_lasts ? "was false" : "held",
                  " ", place, e_.reasons(*property_.barrier, row),
                  ", which cut short the wait for ", subject_);
  }

  Words interruption(const Witness& row) {
    if (property_.closes && (is_decided_by_close(e_) || !property_.barrier)) {
      return e_.say(e_.name(*property_.closes), " closed the scope ", e_.where(row),
                    e_.values(*property_.closes, row), " before ", subject_, " came",
                    range_.lower > 0 ? " in time" : "");
    }
    if (property_.barrier && (!property_.closes || finding_.closed))
      return barrier_at(row, e_.where(row));
    if (!property_.barrier)
      return e_.say("the wait for ", subject_, " was cut short ", e_.where(row));
    return e_.say("the wait for ", subject_, " was cut short ", e_.where(row), ", where ",
                  e_.name(*property_.closes), " held or ", e_.name(*property_.barrier), " ",
                  property_.barrier_lasts ? "was false" : "did",
                  e_.values(*property_.barrier, row));
  }

  Words missed_deadline() {
    // With a lower bound, the last row may show the very thing that was awaited, too early.
    if (range_.lower > 0 || range_.upper < 0) {
      return e_.say(subject_, " did not follow in the window that closed at ", deadline_place(e_));
    }
    const Phrase& subject = property_.subject;
    Words then;
    if (finding_.last_row && !property_.strict && subject.fields.size() == 1) {
      const std::optional<Value> first = e_.cell(finding_.at, subject.fields[0]);
      const std::optional<Value> last = e_.cell(*finding_.last_row, subject.fields[0]);
      if (last && last->is_number()) {
        e_.values(subject, *finding_.last_row);
        const Words name = e_.printable(e_.plan.schema.fields[subject.fields[0]].name);
        if (first && equal(*first, *last)) {
          return e_.say(name, " was still ", e_.shown(*last), " at ", the_deadline(e_));
        }
        then = e_.say(", when ", name, " was ", e_.shown(*last));
      }
    }
    return e_.say(subject_, " did not follow by ", the_deadline(e_), then);
  }

  ThreeLines recollection() {
    const Words limits = e_.limits();
    Words since = property_.opens   ? " within the scope"
                  : key_may_end(e_) ? " since the key's trace began"
                                    : "";
    ThreeLines lines = after_lead(e_.say(subject_, " had not occurred",
                                         limits.empty() ? "" : e_.say(" ", limits, " earlier"),
                                         since, proviso(e_)));
    if (!finding_.last_subject || property_.strict || property_.subject.looks_ahead) return lines;
    const Witness& last = *finding_.last_subject;
    const std::size_t used = lines[1].empty() ? 1 : 2;
    lines[used - 1] = e_.say(lines[used - 1], ";");
    lines[used] = e_.say("it last ", property_.subject.links.empty() ? "held" : "ended", " ",
                         e_.where(last), why_it_does_not_count(last));
    return lines;
  }

  [[nodiscard]] Words why_it_does_not_count(const Witness& last) const {
    const auto is_later = [&](const auto& row) { return row && row->position > last.position; };
    const Ticks age = finding_.at.time - last.time;
    if (is_later(finding_.opened)) return ", before the scope opened";
    if (last.has_time && (age > range_.upper || age < range_.lower)) {
      return e_.say(", ", e_.length(age), " earlier, which is too ",
                    age > range_.upper ? "long ago" : "recent");
    }
    if (is_later(finding_.reopened)) return ", before the scope opened again";
    if (!property_.barrier || !is_later(finding_.last_barrier)) return "";
    return e_.say(", and was cancelled when ", e_.name(*property_.barrier), " ",
                  property_.barrier_lasts ? "was false" : "held", " ",
                  e_.where(*finding_.last_barrier));
  }

  Evidence& e_;
  const run::Property& property_;
  const run::Finding& finding_;
  TickRange range_;
  Words subject_;
};

}  // namespace

std::array<Words, 3> sentence_from(Evidence& evidence) { return Narrator(evidence).sentence(); }

}  // namespace vigil::report
