#include "vigil/report/explain.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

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

class Explanation {
 public:
  Explanation(const run::Plan& plan, const run::TraceResult& trace, std::size_t property)
      : plan_(plan),
        trace_(trace),
        property_(plan.properties[property]),
        first_(*trace.properties[property].first) {}

  [[nodiscard]] std::vector<std::string> lines() const {
    const bool on_own_row = first_.cause == Cause::Row && !property_.sought;
    if (property_.trigger) {
      return {fmt::format("{} held at {}{},", quoted(*property_.trigger), when(first_.at),
                          values(*property_.trigger, first_.at)),
              "but " + outcome()};
    }
    if (on_own_row) {
      return {fmt::format("{} was false at {}{}", quoted(property_.demand), when(first_.at),
                          values(property_.demand, first_.at))};
    }
    return {
        fmt::format("{} {}, {}", property_.looks_back ? "at" : "from", when(first_.at), outcome())};
  }

 private:
  [[nodiscard]] std::string when(Ticks time) const {
    const bool rows = trace_.clock.kind == trace::TimeBase::Kind::Rows;
    return rows ? fmt::format("row {}", time) : "time " + trace::format_time(trace_.clock, time);
  }
  [[nodiscard]] std::string when(const run::Witness& row) const { return when(row.time); }
  [[nodiscard]] std::string where(const run::Witness& row) const {
    return fmt::format("{} (line {})", when(row), row.line);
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
    return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, ", "));
  }

  /// In a gap of a field that is held, the row does not say what the monitor saw.
  [[nodiscard]] bool knows(const run::Witness& row, std::size_t field) const {
    return field < row.values.size() &&
           !(plan_.holds[field] && row.values[field].value().is_missing());
  }

  [[nodiscard]] std::string outcome() const {
    const std::string demand = quoted(property_.demand);
    if (property_.sought) return what_became_of(*property_.sought);
    if (first_.cause == Cause::Row)
      return demand + " did not" + values(property_.demand, first_.at);
    if (first_.cause == Cause::End) return "the trace ended before " + demand + " was met";
    if (first_.cause == Cause::Later || !first_.decider) return demand + " turned out false";
    if (first_.cause == Cause::Deadline) {
      return fmt::format("{} ran out of time after {}", demand, where(*first_.decider));
    }
    return fmt::format("{} failed at {}{}", demand, where(*first_.decider),
                       values(property_.demand, *first_.decider));
  }

  [[nodiscard]] std::string what_became_of(const run::Phrase& sought) const {
    const TickRange range = trace_.ranges[property_.interval];
    const bool timed = range.lower != 0 || range.upper != INT64_MAX;
    if (property_.looks_back) {
      return fmt::format("no earlier {} met the requirement", quoted(sought));
    }
    if (first_.cause == Cause::Deadline && first_.decider) return missed_deadline(sought, range);
    if (first_.cause == Cause::End)
      return fmt::format("the trace ended before {} came{}", quoted(sought),
                         range.lower > 0 ? " in time" : "");
    if (first_.cause == Cause::Interrupted && first_.decider) {
      return fmt::format("the wait for {} was broken off at {}{}", quoted(sought),
                         where(*first_.decider), values(all_fields(), *first_.decider));
    }
    return fmt::format("{} did not follow{}", quoted(sought), timed ? " in time" : "");
  }

  [[nodiscard]] run::Phrase all_fields() const { return {"", property_.fields}; }

  [[nodiscard]] std::string missed_deadline(const run::Phrase& sought, TickRange range) const {
    const run::Witness& last = *first_.decider;
    const bool open = plan_.intervals[property_.interval].upper->open;
    const Ticks deadline = first_.at.time + range.upper + (open ? 1 : 0);
    const std::string place = fmt::format("{} ({}line {})", when(deadline),
                                          last.time == deadline ? "" : "after ", last.line);
    // With a lower bound, the last row may show the very thing that was sought, too early.
    if (range.lower == 0 && sought.fields.size() == 1 && knows(last, sought.fields[0])) {
      const Value value = last.values[sought.fields[0]].value();
      const auto& field = plan_.schema.fields[sought.fields[0]];
      if (value.is_number()) {
        const bool same = knows(first_.at, sought.fields[0]) &&
                          shown(first_.at.values[sought.fields[0]].value()) == shown(value);
        const std::string state =
            fmt::format("{} was {}{} at the deadline, {}", trace::printable(field.name),
                        same ? "still " : "", shown(value), place);
        return same ? state : fmt::format("{} did not follow: {}", quoted(sought), state);
      }
    }
    if (range.lower == 0)
      return fmt::format("{} did not follow by the deadline, {}", quoted(sought), place);
    return fmt::format("{} did not follow in the window that closed at {}", quoted(sought), place);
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
  return scoped ? "no row lay within the scope" : "no row lay within the time given";
}

}  // namespace vigil::report
