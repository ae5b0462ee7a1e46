#include "vigil/info/patterns.h"

#include <fmt/core.h>

#include <utility>

namespace vigil::info {
namespace {

using logic::Wording;
using Pattern = logic::Wording::Pattern;
using ScopeKind = logic::Scope::Kind;

class PatternTeller {
 public:
  PatternTeller(const logic::Spec& spec, const logic::Property& sentence, std::string place,
                Sentences& out)
      : spec_(spec),
        sentence_(sentence),
        words_(sentence.wording),
        time_(spec.graph[words_.time]),
        place_(std::move(place)),
        subject_(quoted(*words_.subject)),
        out_(out) {}

  void tell() {
    switch (words_.pattern) {
      case Pattern::Always: return invariant("true");
      case Pattern::Never: return invariant("false");
      case Pattern::AtMostRuns: return few_runs();
      case Pattern::AtMostRows: return few_rows();
      case Pattern::Eventually:
      case Pattern::After:
      case Pattern::Until: return occurrence();
      case Pattern::LongRun: return sentence_.probability ? invariant("true") : long_run();
      case Pattern::LastsAtLeast: return least_duration();
      case Pattern::LastsLessThan:
      case Pattern::LastsAtMost: return greatest_duration();
      case Pattern::Repeatedly: return time_.upper ? recurrence() : endless_recurrence();
      case Pattern::Precedence: return precedence();
      case Pattern::Response: return response();
      case Pattern::Continually: return continual_response();
      case Pattern::Formula: return;
    }
  }

 private:
  template <class... Parts>
  void say(fmt::format_string<Parts...> format, Parts&&... parts) {
    out_.push_back(fmt::format(format, std::forward<Parts>(parts)...));
  }

  void invariant(const char* truth) {
    say("{} bears an obligation: {} must be {} on it.", each_row_in_time(), subject_, truth);
  }

  void few_runs() {
    say("{} bears an obligation: it must not start a run of {}{}.", each_row_in_time(), subject_,
        words_.most == 0 ? ""
                         : fmt::format(" if {} {} already started", words_.most,
                                       words_.most == 1 ? "has" : "have"));
    say("A run is one or more consecutive rows with {}, and counts once however long it is. Runs "
        "are counted among those rows only, and one that is under way on the first of them starts "
        "there.",
        subject_);
  }

  void few_rows() {
    say("{} bears an obligation: {} must be false on it{}.", each_row_in_time(), subject_,
        words_.most == 0 ? ""
                         : fmt::format(" if it was already true on {} of those rows", words_.most));
  }

  void occurrence() {
    say("The first row of {} bears one obligation: {} must be true on {}.", place_, subject_,
        some_row(spec_, {words_.time}, Looking::Ahead));
    if (words_.cause) {
      say("{} must be true from the first row up to, but not including, that one.",
          quoted(*words_.cause));
    }
    fails_at_end();
  }

  void long_run() {
    say("The first row of {0} bears one obligation: from some row on, {1} must be true to the end. "
        "That comes down to {1} on the last row of {0}.",
        place_, subject_);
  }

  void least_duration() {
    say("Each row with {0} that directly follows one without it bears an obligation: {0} must be "
        "true on {1}.",
        subject_, every_row(spec_, {words_.time}, Looking::Ahead));
    say("A run of {0} that starts on the first row of {1} is not checked, and one that the end of "
        "{1} cuts short is no violation.",
        subject_, place_);
  }

  void greatest_duration() {
    say("Each row that starts a run of {0}, even the first row of {1}, bears an obligation: {0} "
        "must be false on {2}.",
        subject_, place_, some_row(spec_, {words_.time, true}, Looking::Ahead));
    excused_at_end();
  }

  void recurrence() {
    say("The first row of {1}, and each row with {0}, bears an obligation: {0} must be true on "
        "{2}.",
        subject_, place_, some_row(spec_, {words_.time}, Looking::Ahead));
    excused_at_end();
  }

  void endless_recurrence() {
    say("Each row of {1} bears an obligation: {0} must be true on that row or a later one. So the "
        "rows after the last {0} fail, and none does if the last row of {1} has {0}.",
        subject_, place_);
  }

  void precedence() {
    say("{} bears an obligation: {} on {}.", each_trigger("starts"),
        words_.subject_links.empty() ? subject_ + " must have been true"
                                     : "the required sequence must have ended",
        some_row(spec_, {words_.time}, Looking::Back));
    if (words_.without) {
      say("{} must be false on the rows after that one, up to and including the row that bears the "
          "obligation.",
          quoted(*words_.without));
    }
    sequences();
    say("One {} can serve many obligations{}.", answer(),
        sentence_.scope.opens ? ", but only if it lies in the stretch" : "");
  }

  void response() {
    say("{} bears an obligation: {} on {}.", each_trigger("ends"),
        words_.subject_links.empty() ? subject_ + " must be true"
                                     : "the required sequence must start",
        some_row(spec_, {words_.time}, Looking::Ahead));
    if (words_.without) {
      say("{} must be false from the row that bears the obligation up to, but not including, that "
          "one.",
          quoted(*words_.without));
    }
    sequences();
    fails_at_end(fmt::format("One {} can serve many obligations. ", answer()));
  }

  void continual_response() {
    say("{} bears an obligation: {} must be true on {}.", each_trigger("ends"), subject_,
        every_row(spec_, {words_.time}, Looking::Ahead));
    sequences();
    say("Nothing is asked past the end of {}.", place_);
  }

  [[nodiscard]] std::string each_row_in_time() const {
    const std::string limits = limits_of(spec_, words_.time);
    if (limits.empty()) return "Each row of " + place_;
    return fmt::format("Each row of {} that is {} after its first row{}", place_, limits,
                       admits_zero(time_) ? ", that row included," : "");
  }

  [[nodiscard]] std::string each_trigger(const char* verb) const {
    const char* where = sentence_.scope.kind == ScopeKind::Globally ? "" : " of the stretch";
    if (words_.cause_links.empty()) {
      return fmt::format("Each row{} with {}", where, quoted(*words_.cause));
    }
    return fmt::format("Each row{} that {} the triggering sequence", where, verb);
  }

  [[nodiscard]] std::string answer() const {
    return words_.subject_links.empty() ? "row with " + subject_ : "sequence";
  }

  void sequences() {
    if (words_.cause_links.empty() && words_.subject_links.empty()) return;
    sequence("triggering", *words_.cause, words_.cause_links);
    sequence("required", *words_.subject, words_.subject_links);
    say("Other rows may come between the steps of a sequence, but all of it must lie in {}.",
        place_);
  }

  void sequence(const char* name, const logic::Condition& first,
                const std::vector<Wording::Link>& links) {
    if (links.empty()) return;
    std::string steps = "a row with " + quoted(first);
    for (const Wording::Link& link : links) {
      steps += fmt::format("; then {} on {}", quoted(link.event),
                           some_row(spec_, {link.time, true}, Looking::Ahead));
      if (!link.without) continue;
      steps +=
          fmt::format(", with no {} on the step before or between the two", quoted(*link.without));
    }
    say("The {} sequence is {}.", name, steps);
  }

  void fails_at_end(const std::string& lead = "") {
    const ScopeKind scope = sentence_.scope.kind;
    const bool ends_with_input = scope != ScopeKind::Before && scope != ScopeKind::Between;
    say("{}An obligation that still waits at the end of {} fails{}.", lead, place_,
        ends_with_input ? "; with --end open, the end of the input leaves it pending" : "");
  }

  void excused_at_end() {
    const std::optional<logic::Condition>& closes = sentence_.scope.closes;
    say("It is excused if {} ends {} {} after the row that bears it.{}", place_,
        time_.upper->open ? "less than" : "at most", length_of(spec_, *time_.upper),
        closes ? fmt::format(" A stretch that {} closes ends at the time of that row.",
                             quoted(*closes))
               : "");
  }

  const logic::Spec& spec_;
  const logic::Property& sentence_;
  const Wording& words_;
  const logic::Interval& time_;
  std::string place_;
  std::string subject_;
  Sentences& out_;
};

}  // namespace

void tell_pattern(const logic::Spec& spec, const logic::Property& sentence,
                  const std::string& place, Sentences& out) {
  PatternTeller(spec, sentence, place, out).tell();
}

}  // namespace vigil::info
