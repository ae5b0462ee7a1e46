#include "vigil/info/traps.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/info/conditions.h"
#include "vigil/info/words.h"

namespace vigil::info {
namespace {

using fmt::format;
using logic::Condition;
using logic::NodeId;
using logic::Op;
using logic::Property;
using Pattern = logic::Wording::Pattern;
using ScopeKind = logic::Scope::Kind;

class Traps {
 public:
  Traps(const logic::Spec& spec, const Property& property)
      : spec_(spec),
        graph_(spec.graph),
        property_(property),
        scope_(property.scope),
        words_(property.wording),
        time_(graph_[words_.time]) {}

  std::vector<Warning> find(const Retention& retention) && {
    keys_that_pile_up(retention);
    if (scope_that_never_opens()) return std::move(warnings_);
    scope_opened_by_a_level();
    scope_that_may_not_close();
    runs_against_rows();
    answer_on_own_row();
    answer_out_of_reach();
    trigger_that_is_a_level();
    exact_times();
    no_deadline();
    last_row_alone();
    run_on_first_row();
    share_of_one();
    return std::move(warnings_);
  }

 private:
  void warn(const char* trap, Span span, std::string message, std::string help) {
    warnings_.push_back(
        {trap, {Diagnostic::Severity::Warning, span, std::move(message), std::move(help), {}}});
  }

  /// Nodes and intervals are shared, and know only where they were first written.
  [[nodiscard]] Span place_of(const std::string& text, bool last = false) const {
    const std::string_view whole = spec_.source[property_.span];
    const std::size_t at = last ? whole.rfind(text) : whole.find(text);
    if (at == std::string_view::npos) return property_.span;
    const auto begin = static_cast<std::uint32_t>(property_.span.begin + at);
    return {begin, static_cast<std::uint32_t>(begin + text.size())};
  }
  [[nodiscard]] Span place_of(const Condition& condition, bool last = false) const {
    return place_of("{" + condition.text + "}", last);
  }
  [[nodiscard]] Span place_of(const logic::Interval& interval) const {
    const Span all = property_.span;
    return interval.span.begin >= all.begin && interval.span.end <= all.end ? interval.span : all;
  }

  template <class... Patterns>
  [[nodiscard]] bool is(Patterns... patterns) const {
    return ((words_.pattern == patterns) || ...);
  }

  void keys_that_pile_up(const Retention& retention) {
    if (retention.lasting.empty() || property_.per->until || property_.per->idle) return;
    const std::string key = property_.per->parts.back().text;
    warn("keys-pile-up", property_.span,
         format("keys can pile up for ever, as each must remember {}", listed(retention.lasting)),
         format("unless there are few keys, say when one is done: 'per {0} until {{...}}' or "
                "'per {0} idle 1h'",
                property_.per->parts.size() > 1 ? "..." : key));
  }

  bool scope_that_never_opens() {
    if (!scope_.opens || !scope_.closes) return false;
    if (!implies(graph_, scope_.opens->node, scope_.closes->node)) return false;
    warn("scope-never-opens", place_of(*scope_.opens),
         format("no stretch can open, as every row with {} also has {}", quoted(*scope_.opens),
                quoted(*scope_.closes)),
         format("to check from one such row to the next, open with '{{previous ({})}}'",
                scope_.opens->text));
    return true;
  }

  /// Otherwise what holds in the stretch that opened first holds in the later ones too.
  [[nodiscard]] bool later_stretches_ask_more() const {
    if (!scope_.opens || (!scope_.closes && !scope_.every_opening)) return false;
    if (is(Pattern::Always, Pattern::Never, Pattern::AtMostRuns, Pattern::AtMostRows)) {
      return time_.upper.has_value();
    }
    return is(Pattern::Eventually, Pattern::After, Pattern::Until, Pattern::Precedence);
  }

  void scope_opened_by_a_level() {
    if (!later_stretches_ask_more() || is_occurrence(spec_, scope_.opens->node)) return;
    warn("scope-level", place_of(*scope_.opens),
         format("while {} stays true, each of its rows opens a stretch, and the pattern starts "
                "afresh",
                quoted(*scope_.opens)),
         format("to open one only when it becomes true, write '{{rise({})}}'", scope_.opens->text));
  }

  void scope_that_may_not_close() {
    if (scope_.kind != ScopeKind::Before && scope_.kind != ScopeKind::Between) return;
    const Condition& r = *scope_.closes;
    warn("scope-unclosed", place_of(r),
         format("if {} does not come, the stretch is not checked at all", quoted(r)),
         format("to check it to the end of the trace, write 'After {{{}}} until {{{}}}'",
                scope_.opens ? scope_.opens->text : "not previous true", r.text));
  }

  void runs_against_rows() {
    if (!is(Pattern::AtMostRuns) || words_.most == 0) return;
    if (is_edge(graph_, words_.subject->node)) return;
    warn(
        "runs-not-rows", place_of("at most"),
        format("this counts runs, so consecutive rows with {} count once", quoted(*words_.subject)),
        format("to count every row, write 'on at most {} row{}'", words_.most,
               words_.most == 1 ? "" : "s"));
  }

  [[nodiscard]] bool is_plain_conditional() const {
    if (!words_.cause_links.empty() || !words_.subject_links.empty()) return false;
    return is(Pattern::Response, Pattern::Precedence);
  }

  void answer_on_own_row() {
    const logic::Node& demand = graph_[property_.demand.node];
    const bool is_search = demand.op == Op::Until || demand.op == Op::Since;
    const bool is_formula =
        is(Pattern::Formula) && is_search && property_.trigger && property_.sought;
    if (!is_formula && !is_plain_conditional()) return;
    const auto timing = std::get<logic::Timing>(demand.detail);
    if (timing.strict || !admits_zero(graph_[timing.interval])) return;

    const Condition& trigger = *property_.trigger;
    const Condition& answer = *property_.sought;
    const bool always = implies(graph_, trigger.node, answer.node);
    if (!always && !overlap(spec_, trigger.node, answer.node)) return;
    const bool ahead = demand.op == Op::Until;
    warn("own-row", is_formula ? property_.span : place_of(answer, true),
         format("a row with {} {} {} too, and then meets its own obligation", quoted(trigger),
                always ? "always has" : "can have", quoted(answer)),
         is_formula ? "to leave that row out, put 'strictly' before the operator"
                    : format("to leave that row out, write a formula with 'strictly {}'",
                             ahead ? "eventually" : "once"));
  }

  void answer_out_of_reach() {
    if (is_plain_conditional() && words_.without &&
        implies(graph_, words_.cause->node, words_.without->node)) {
      warn("own-row-forbidden", place_of(*words_.without, true),
           format("'in between' includes the row with {}, so the obligation {}",
                  quoted(*words_.cause),
                  admits_zero(time_) ? "fails unless that very row has " + quoted(*words_.subject)
                                     : "always fails"),
           format("to leave that row out, write a formula with 'strictly {}'",
                  is(Pattern::Response) ? "until" : "since"));
    }
    if (scope_.closes &&
        is(Pattern::Eventually, Pattern::After, Pattern::Until, Pattern::Response) &&
        implies(graph_, words_.subject->node, scope_.closes->node)) {
      warn("answer-closes-scope", place_of(*words_.subject, true),
           format("this can never be met, as a row with {} closes the stretch and is outside it",
                  quoted(*words_.subject)),
           "leave the end out of the scope, or ask for a response instead");
    }
  }

  /// A flag may well be a pulse, but a threshold or a held field is a state.
  [[nodiscard]] bool is_surely_a_level(NodeId id) const {
    return std::ranges::any_of(parts_of(graph_, {id}), [&](NodeId part) {
      const logic::Node& node = graph_[part];
      const auto* field = std::get_if<logic::FieldId>(&node.detail);
      return (node.op >= Op::Less && node.op <= Op::GreaterEqual) ||
             (field != nullptr && spec_.fields[index(*field)].hold);
    });
  }

  void trigger_that_is_a_level() {
    if (!is(Pattern::Response) || !words_.cause_links.empty()) return;
    const Condition& trigger = *words_.cause;
    if (is_occurrence(spec_, trigger.node)) return;
    if (!property_.probability && !is_surely_a_level(trigger.node)) return;
    warn("trigger-level", place_of(trigger),
         format("while {} stays true, each of its rows asks for a response, and counts by itself",
                quoted(trigger)),
         format("to ask only when it becomes true, write '{{rise({})}}'", trigger.text));
  }

  void exact_times() {
    if (spec_.clock.source == trace::ClockRequest::Source::Rows) return;
    std::vector<NodeId> roots{property_.demand.node};
    for (const auto& condition : {property_.trigger, scope_.opens, scope_.closes}) {
      if (condition) roots.push_back(condition->node);
    }
    std::set<logic::IntervalId> intervals{property_.window};
    for (const NodeId id : parts_of(graph_, roots)) {
      const auto* timing = std::get_if<logic::Timing>(&graph_[id].detail);
      if (timing != nullptr) intervals.insert(timing->interval);
    }
    for (const logic::IntervalId id : intervals) {
      const logic::Interval& ages = graph_[id];
      if (!is_one_instant(ages) || admits_zero(ages)) continue;
      warn("exact-time", place_of(ages),
           format("only a row exactly {} away counts, and irregular times may give none",
                  length_of(spec_, *ages.upper)),
           is(Pattern::After) && id == words_.time
               ? "allow a range with 'eventually between a and b', or declare 'time rows;'"
               : "allow a range of times, or declare 'time rows;'");
    }
  }

  void no_deadline() {
    const auto vet = [&](const logic::Interval& ages) {
      if (ages.upper || admits_zero(ages)) return;
      warn("no-deadline", place_of(ages),
           format("this sets no deadline: any time from {} on will do",
                  length_of(spec_, ages.lower)),
           "for a deadline, write 'within b' or 'between a and b'");
    };
    if (is(Pattern::Eventually, Pattern::Until, Pattern::Response)) vet(time_);
    if (!is(Pattern::Response)) return;
    for (const logic::Wording::Link& link : words_.subject_links) vet(graph_[link.time]);
  }

  /// The `a` of `eventually a`, with no interval.
  [[nodiscard]] std::optional<NodeId> awaited(NodeId id) const {
    const logic::Node& node = graph_[id];
    const bool waits = node.op == Op::Until && is_constant(graph_, node.operands[0], true) &&
                       std::get<logic::Timing>(node.detail) == logic::Timing{};
    return waits ? std::optional(node.operands[1]) : std::nullopt;
  }

  /// `always eventually a` and `eventually always a`, in either notation.
  void last_row_alone() {
    const std::optional<NodeId> goal = awaited(property_.demand.node);
    if (!goal || property_.trigger || property_.probability) return;
    const bool repeats = property_.at == Property::At::EveryRow;
    if (!repeats && (graph_[*goal].op != Op::Not || !awaited(graph_[*goal].operands[0]))) return;
    warn("last-row",
         is(Pattern::Formula) ? property_.span
                              : place_of(repeats ? "repeatedly" : "in the long run"),
         format("the last row {}alone decides this",
                scope_.kind == ScopeKind::Globally ? "" : "of a stretch "),
         repeats ? "to limit the gaps, write '{P} holds repeatedly every t'"
                 : "to ask for it from some time on, write 'it is always the case that {P} after "
                   "t'; or add a probability");
  }

  void run_on_first_row() {
    if (!is(Pattern::LastsAtLeast)) return;
    warn("first-run", place_of(*words_.subject, true),
         format("a run of {} that starts on the first row{} is not checked",
                quoted(*words_.subject), scope_.kind == ScopeKind::Globally ? "" : " of a stretch"),
         "its start is unknown; if it should count, write the formula "
         "'always (P and not previous P -> always[0, t) P)'");
  }

  void share_of_one() {
    if (!property_.probability || property_.per || property_.at != Property::At::FirstRow) return;
    if (scope_.opens && (scope_.closes || scope_.every_opening)) return;
    warn("share-of-one", place_of("with a probability"),
         "there is at most one obligation in a trace, so the share is 0 or 1",
         "use 'per', or a scope or a trigger that comes many times");
  }

  const logic::Spec& spec_;
  const logic::Graph& graph_;
  const Property& property_;
  const logic::Scope& scope_;
  const logic::Wording& words_;
  const logic::Interval& time_;
  std::vector<Warning> warnings_;
};

}  // namespace

std::vector<Warning> traps_of(const logic::Spec& spec, const Property& property,
                              const Retention& retention) {
  return Traps(spec, property).find(retention);
}

}  // namespace vigil::info
