#include "vigil/report/explain.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "vigil/monitor/compare.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::report {
namespace {

/// Braces set a condition off from the sentence around it. One word needs none.
std::string quoted(const run::Phrase& phrase) {
  const bool one_word = std::ranges::all_of(phrase.text, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '"';
  });
  const std::string text = trace::printable(phrase.text);
  return one_word || text.find('{') != std::string::npos ? text : "{" + text + "}";
}

std::string length_of(const run::Bound& bound) {
  std::string length = to_string(bound.length);
  if (bound.length.unit) return length;
  return length + (length == "1" ? " time unit" : " time units");
}

/// ` at most 5s earlier`, or nothing if any age will do.
std::string age_in(const run::Interval& interval) {
  std::vector<std::string> limits;
  if (interval.lower.open || interval.lower.length.amount.billionths != 0) {
    limits.push_back((interval.lower.open ? "more than " : "at least ") +
                     length_of(interval.lower));
  }
  if (interval.upper) {
    limits.push_back((interval.upper->open ? "less than " : "at most ") +
                     length_of(*interval.upper));
  }
  return limits.empty() ? "" : fmt::format(" {} earlier", fmt::join(limits, " and "));
}

class Explanation {
  using Shape = run::Property::Shape;

 public:
  Explanation(const run::Plan& plan, const run::TraceResult& trace, std::size_t property)
      : plan_(plan),
        trace_(trace),
        property_(plan.properties[property]),
        first_(*trace.properties[property].first) {}

  [[nodiscard]] std::vector<std::string> lines() const {
    const auto state = [&](const run::Phrase& phrase, const char* verb) {
      return fmt::format("{} {} at {}{}", quoted(phrase), verb, when(first_.at.time),
                         values(phrase, first_.at));
    };
    if (property_.trigger) return {state(*property_.trigger, "held") + ",", "but " + outcome()};
    if (property_.shape == Shape::Forbids) return {state(property_.subject, "held")};
    if (property_.shape == Shape::Other && fails_in_place()) {
      return {state(property_.demand, "was false")};
    }
    return {fmt::format("{} {}, {}", property_.shape == Shape::Recalls ? "at" : "from",
                        when(first_.at.time), outcome())};
  }

 private:
  /// A scope or a trigger can put off the verdict on a demand that its own row settled.
  [[nodiscard]] bool fails_in_place() const {
    return first_.cause == Cause::Row || !property_.demand.looks_ahead;
  }

  [[nodiscard]] std::string when(Ticks time) const {
    if (trace_.clock.kind == trace::TimeBase::Kind::Rows) {
      return fmt::format("{} {}", plan_.schema.clock.needed ? "time" : "row", time);
    }
    return "time " + trace::format_time(trace_.clock, time);
  }
  [[nodiscard]] std::string where(const run::Witness& row, const run::Phrase& phrase) const {
    return fmt::format("{} on line {}{}", when(row.time), row.line, values(phrase, row));
  }

  /// ` (x = 1, y = 2)`, or nothing if that would add nothing.
  [[nodiscard]] std::string values(const run::Phrase& phrase, const run::Witness& row) const {
    constexpr std::size_t kMostShown = 6;
    std::vector<std::string> parts;
    for (const std::size_t field : phrase.fields) {
      if (!knows(row, field) || parts.size() == kMostShown) continue;
      const Value value = row.values[field].value();
      const std::string name = trace::printable(plan_.schema.fields[field].name);
      if ((value.is_bool() && phrase.text == name) || phrase.text == shown(value)) continue;
      parts.push_back(name + (value.is_missing() ? " is " : " = ") + shown(value));
    }
    if (phrase.uses_prev && row.starts_trace)
      parts.emplace_back("prev is missing on the first row");
    return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, ", "));
  }

  /// In a gap of a field that is held, the row does not say what the monitor saw.
  [[nodiscard]] bool knows(const run::Witness& row, std::size_t field) const {
    return field < row.values.size() &&
           !(plan_.holds[field] && row.values[field].value().is_missing());
  }

  [[nodiscard]] std::string outcome() const {
    if (property_.shape == Shape::Awaits) return wait_in_vain();
    if (property_.shape == Shape::Recalls) {
      return fmt::format("{} had not occurred{}{}{}", quoted(property_.subject),
                         age_in(plan_.intervals[property_.interval]),
                         property_.opens ? " within the scope" : "", proviso());
    }
    if (property_.shape == Shape::Maintains) {
      const std::string subject = quoted(property_.subject);
      if (first_.cause == Cause::Row)
        return subject + " was false" + values(property_.subject, first_.at);
      if (first_.cause != Cause::Occurred || !first_.decider) return subject + " did not last";
      return subject + " was false at " + where(*first_.decider, property_.subject);
    }
    const std::string demand = quoted(property_.demand);
    if (fails_in_place()) return demand + " did not" + values(property_.demand, first_.at);
    if (first_.cause == Cause::End) return "the trace ended before " + demand + " was met";
    if (first_.cause == Cause::Later || first_.cause == Cause::Deadline || !first_.decider) {
      return demand + " turned out false";
    }
    return demand + " failed at " + where(*first_.decider, {"", property_.demand.later_fields});
  }

  [[nodiscard]] std::string proviso() const {
    if (!property_.barrier) return "";
    const std::string barrier = quoted(*property_.barrier);
    return property_.barrier_lasts ? " with " + barrier + " holding in between"
                                   : " without " + barrier + " in between";
  }

  /// What is read on each row of a wait.
  [[nodiscard]] run::Phrase watched() const {
    run::Phrase all;
    for (const auto& part :
         {property_.closes, property_.barrier, std::optional(property_.subject)}) {
      if (!part) continue;
      for (const std::size_t field : part->fields) {
        if (std::ranges::count(all.fields, field) == 0) all.fields.push_back(field);
      }
    }
    return all;
  }

  [[nodiscard]] std::string wait_in_vain() const {
    const std::string subject = quoted(property_.subject);
    const TickRange range = trace_.ranges[property_.interval];
    if (first_.cause == Cause::Deadline && first_.decider) return missed_deadline(range);
    if (first_.cause == Cause::End) {
      return fmt::format("the trace ended before {} came{}", subject,
                         range.lower > 0 ? " in time" : "");
    }
    if (first_.cause == Cause::Interrupted && first_.decider) {
      return fmt::format("the wait for {} was cut short at {}", subject,
                         where(*first_.decider, watched()));
    }
    if (first_.cause == Cause::Row && property_.barrier && range.lower <= range.upper) {
      return fmt::format("{} {} on that same row{}, which cut short the wait for {}",
                         quoted(*property_.barrier), property_.barrier_lasts ? "was false" : "held",
                         values(*property_.barrier, first_.at), subject);
    }
    const bool timed = range.lower != 0 || range.upper != INT64_MAX;
    return fmt::format("{} did not follow{}{}", subject, timed ? " in time" : "", proviso());
  }

  [[nodiscard]] std::string missed_deadline(TickRange range) const {
    const run::Phrase& subject = property_.subject;
    const run::Witness& last = *first_.decider;
    const bool open = plan_.intervals[property_.interval].upper->open;
    const Ticks deadline = first_.at.time + range.upper + (open ? 1 : 0);
    const std::string place = fmt::format("{} ({}line {})", when(deadline),
                                          last.time == deadline ? "" : "after ", last.line);
    // With a lower bound, the last row may show the very thing that was awaited, too early.
    if (range.lower > 0) {
      return fmt::format("{} did not follow in the window that closed at {}", quoted(subject),
                         place);
    }
    if (subject.fields.size() == 1 && knows(first_.at, subject.fields[0]) &&
        knows(last, subject.fields[0])) {
      const std::size_t field = subject.fields[0];
      const Value value = last.values[field].value();
      if (value.is_number() && equal(value, first_.at.values[field].value())) {
        return fmt::format("{} was still {} at the deadline, {}",
                           trace::printable(plan_.schema.fields[field].name), shown(value), place);
      }
    }
    return fmt::format("{} did not follow by the deadline, {}", quoted(subject), place);
  }

  const run::Plan& plan_;
  const run::TraceResult& trace_;
  const run::Property& property_;
  const run::FirstViolation& first_;
};

}  // namespace

std::vector<std::string> explain_violation(const run::Plan& plan, const run::TraceResult& trace,
                                           std::size_t property) {
  return Explanation(plan, trace, property).lines();
}

std::string explain_vacuity(const run::Property& property, const run::TraceResult& trace) {
  if (trace.rows == 0) return "the trace has no rows";
  const bool scoped = property.opens || property.closes;
  if (property.trigger) {
    return quoted(*property.trigger) + " never occurred" + (scoped ? " within the scope" : "");
  }
  if (property.has_window) return "no row lay within the time given";
  if (!property.opens) return "no row came before an occurrence of " + quoted(*property.closes);
  const std::string opens = quoted(*property.opens);
  if (!property.closes) return opens + " never occurred";
  return fmt::format(property.needs_close ? fmt::runtime("{} never occurred with {} to follow")
                                          : fmt::runtime("{} never occurred without {}"),
                     opens, quoted(*property.closes));
}

}  // namespace vigil::report
